//! What a program's source tells without being run: where its parts are, and what it mentions.

use std::collections::{BTreeMap, BTreeSet};

use card::example::Printed;
use report::Span;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprCall, Keyword, Number, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};
use rules::{Design, Kind};

use crate::clauses::{self, Clause};

/// The arguments that state the card's attributes and not its effect.
const ATTRIBUTES: [&str; 9] = [
    "name",
    "mana",
    "character_class",
    "rarity",
    "minion_type",
    "attack",
    "health",
    "attack_power",
    "durability",
];

#[derive(Default)]
pub struct Outline {
    source: String,
    /// The card's own class by part: `class`, each method's body, the calls `__init__()`, `Minion()`
    /// and `Weapon()`, and their arguments by parameter.
    parts: BTreeMap<String, Span>,
    /// Where the card's cost and stats are written.
    pub printed: BTreeMap<Printed, Span>,
    /// Names, attributes, keywords and strings in lower case, the card's attributes aside.
    words: BTreeSet<String>,
    /// Integer literals, the card's attributes aside.
    pub numbers: BTreeSet<i64>,
    /// The names of the other cards that the program defines.
    pub tokens: BTreeSet<String>,
    /// Strings and class names in conditions, which may name cards that the effect looks for.
    pub sought: BTreeSet<String>,
    /// A declared card's abilities, if its source lists them one by one.
    clauses: Vec<Clause>,
    /// Whether it leaves the engine to name one of its tokens.
    pub has_nameless_token: bool,
}

impl Outline {
    pub fn new(source: &str, card_class: &str) -> Self {
        let outline = Self { source: source.to_owned(), ..Self::default() };
        let Ok(module) = ruff_python_parser::parse_module(source) else { return outline };
        let mut reader = Reader { outline, card_class, base: None };
        reader.visit_body(&module.syntax().body);
        reader.outline
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Of a program in the card language.
    pub fn of_declaration(source: &str, card_class: &str, design: &Design) -> Self {
        let mut outline = Self { source: source.to_owned(), ..Self::default() };
        let words = design.abilities.iter().flat_map(clauses::words);
        outline.words.extend(words.map(str::to_lowercase));
        for term in design.terms() {
            outline.numbers.extend(term.number());
            let name = term.get("name").and_then(|name| name.text()).map(str::to_owned);
            let is_token = term.word().is_some_and(|word| {
                word.kind == Kind::Selection && word.parameters.iter().any(|p| p.kind == Kind::Name)
            });
            outline.has_nameless_token |= is_token && name.is_none();
            if is_token { &mut outline.tokens } else { &mut outline.sought }.extend(name);
        }
        let Ok(module) = ruff_python_parser::parse_module(source) else { return outline };
        let classes = module.syntax().body.iter().filter_map(Stmt::as_class_def_stmt);
        for class in classes.filter(|class| class.name.as_str() == card_class) {
            let header = class.arguments.as_ref().map_or(class.name.range, |bases| bases.range);
            outline.parts.insert("class".to_owned(), span(class.name.range.cover(header)));
            for assignment in class.body.iter().filter_map(Stmt::as_assign_stmt) {
                for target in &assignment.targets {
                    outline.assigned(target, &assignment.value, design);
                }
            }
        }
        outline
    }

    fn assigned(&mut self, target: &Expr, value: &Expr, design: &Design) {
        if let (Expr::Tuple(targets), Expr::Tuple(values)) = (target, value) {
            let pairs = targets.elts.iter().zip(&values.elts);
            return pairs.for_each(|(target, value)| self.assigned(target, value, design));
        }
        self.parts.insert(last_name(target).to_owned(), span(value.range()));
        self.value(last_name(target), value);
        if let ("abilities", Expr::List(list)) = (last_name(target), value)
            && list.elts.len() == design.abilities.len()
        {
            let pairs = design.abilities.iter().zip(&list.elts);
            self.clauses =
                pairs.map(|(term, item)| Clause::new(term, span(item.range()))).collect();
        }
    }

    fn value(&mut self, name: &str, value: &Expr) {
        let printed = match name {
            "mana" => Some(Printed::Cost),
            "attack_power" => Some(Printed::Attack),
            _ => Printed::from_label(name),
        };
        self.printed.extend(printed.map(|printed| (printed, span(value.range()))));
    }

    /// The likeliest cause of a symptom: the first of the named parts that the card has, or else
    /// its class's name. A declared card's abilities stand in for the parts of their roles.
    pub fn explain(&self, parts: &[&str], symptom: &str) -> Option<Span> {
        let named = || parts.iter().find_map(|&part| self.parts.get(part).copied());
        clauses::likeliest(&self.clauses, parts, symptom)
            .or_else(named)
            .or_else(|| self.clause(None))
    }

    /// One of a declared card's abilities, or else all of them.
    pub fn clause(&self, index: Option<usize>) -> Option<Span> {
        let all = || ["abilities", "class"].iter().find_map(|&part| self.parts.get(part).copied());
        index.and_then(|index| Some(self.clauses.get(index)?.span)).or_else(all)
    }

    pub fn has_part(&self, name: &str) -> bool {
        self.parts.contains_key(name)
    }

    /// Whether the source lists a declared card's abilities one by one.
    pub fn lists_clauses(&self) -> bool {
        !self.clauses.is_empty()
    }

    /// Whether it has any of these words, which are in lower case and apart by spaces.
    pub fn mentions(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.words.contains(word))
    }
}

struct Reader<'a> {
    outline: Outline,
    card_class: &'a str,
    /// The base of the card's class, while directly inside that class.
    base: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn part(&mut self, name: &str, range: TextRange) {
        self.outline.parts.entry(name.to_owned()).or_insert(span(range));
    }

    fn word(&mut self, word: &str) {
        self.outline.words.insert(word.to_lowercase());
    }

    fn method(&mut self, method: &StmtFunctionDef) {
        let is_boilerplate =
            |line: &&Stmt| self.outline.source[line.range()].starts_with("super().use(");
        let first = method.body.iter().find(|line| !is_boilerplate(line)).or(method.body.first());
        if let (Some(first), Some(last)) = (first, method.body.last()) {
            self.part(&method.name, first.range().cover(last.range()));
        }
    }

    /// Reads the card's own `super().__init__(...)`, `Minion(...)` or `Weapon(...)`.
    fn constructor(&mut self, call: &'a ExprCall, class: &str) {
        let parameters = card_api::parameters(class).unwrap_or_default();
        let positional = call.arguments.args.iter().enumerate().map(|(index, value)| {
            (parameters.get(index).map_or("", |parameter| parameter.name), value, value.range())
        });
        let named = call.arguments.keywords.iter().map(|keyword| {
            (keyword.arg.as_ref().map_or("", |name| name.as_str()), &keyword.value, keyword.range)
        });
        for (name, value, range) in positional.chain(named) {
            self.part(name, range);
            self.outline.value(name, value);
            if !ATTRIBUTES.contains(&name) {
                self.word(name);
                self.visit_expr(value);
            }
        }
    }

    fn call(&mut self, call: &ExprCall) {
        let keywords = call.arguments.keywords.iter().map(|keyword| &keyword.value);
        for argument in call.arguments.args.iter().chain(keywords) {
            let (list, name) = match (last_name(&call.func), argument) {
                ("__init__", Expr::StringLiteral(s)) => {
                    (&mut self.outline.tokens, s.value.to_str())
                }
                (_, Expr::StringLiteral(s)) => (&mut self.outline.sought, s.value.to_str()),
                ("InGraveyard", Expr::Call(c)) => (&mut self.outline.sought, last_name(&c.func)),
                _ => continue,
            };
            list.insert(name.to_owned());
        }
    }
}

impl<'a> Visitor<'a> for Reader<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let outer = self.base;
        match statement {
            Stmt::ClassDef(class) if class.name.as_str() == self.card_class => {
                self.base = class.bases().first().map(last_name);
                let header = class.arguments.as_ref().map_or(class.name.range, |bases| bases.range);
                self.part("class", class.name.range.cover(header));
            }
            Stmt::ClassDef(_) => self.base = None,
            Stmt::FunctionDef(method) if self.base.is_some() => self.method(method),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
        self.base = outer;
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Call(call) => match (last_name(&call.func), self.base) {
                (name @ ("__init__" | "Minion" | "Weapon"), Some(base))
                    if !self.outline.parts.contains_key(&format!("{name}()")) =>
                {
                    self.part(&format!("{name}()"), call.range());
                    return self.constructor(call, if name == "__init__" { base } else { name });
                }
                _ => self.call(call),
            },
            Expr::Name(_) | Expr::Attribute(_) => self.word(last_name(expression)),
            Expr::StringLiteral(text) => self.word(text.value.to_str()),
            Expr::NumberLiteral(literal) => {
                if let Number::Int(number) = &literal.value
                    && let Some(number) = number.as_i32().map(i64::from)
                {
                    self.outline.numbers.insert(number);
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_keyword(&mut self, keyword: &'a Keyword) {
        if let Some(name) = &keyword.arg {
            self.word(name);
        }
        visitor::walk_keyword(self, keyword);
    }
}

fn span(range: TextRange) -> Span {
    Span { start: range.start().into(), end: range.end().into() }
}

/// `c` of `a.b.c`.
fn last_name(expression: &Expr) -> &str {
    match expression {
        Expr::Name(name) => &name.id,
        Expr::Attribute(attribute) => &attribute.attr,
        _ => "",
    }
}
