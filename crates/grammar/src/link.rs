//! Between a plain tree and one that points at the card for whatever the card says.

use crate::naming::token_name;
use crate::passage::{Passage, Role, class_name};
use crate::tree::{Form, Node, TOKEN_NUMBERS};

/// Replaces each name, number and constant that comes from the card by a [`Form::Copy`], and each
/// token that the text describes by a [`Form::TokenClass`].
pub fn link(tree: &Node, passage: &Passage) -> Node {
    link_with(tree, passage, true)
}

pub(crate) fn link_with(tree: &Node, passage: &Passage, names_tokens: bool) -> Node {
    let mut linked = tree.clone();
    if names_tokens {
        link_tokens(&mut linked, passage);
    }
    let count = passage.tokens.len();
    let mut linker = Linker { passage, uses: vec![0; count], is_stat: vec![false; count] };
    let statements = linked.fields.first_mut().map_or(&mut [][..], Vec::as_mut_slice);
    let card = statements.iter().position(|node| node.is(Form::Class, &passage.class_name));
    let card = card.or_else(|| statements.iter().rposition(|node| node.form == Form::Class));
    for (index, statement) in statements.iter_mut().enumerate() {
        let owner = if card == Some(index) { Owner::Card } else { Owner::Other };
        linker.visit(statement, "", owner, 0);
    }
    linked
}

/// The inverse of [`link`], except that it chooses the class name of a described token itself. Given
/// another card's passage, it writes that card's values.
pub fn unlink(linked: &Node, passage: &Passage) -> Node {
    let mut tree = linked.clone();
    let mut tokens: Vec<Described> = Vec::new();
    for class in tree.fields.iter_mut().flatten().filter(|node| node.form == Form::TokenClass) {
        let token = Described::new(name_span(class), passage, &tokens);
        class.rewrite(&mut |node| {
            if node.form == Form::TokenName {
                *node = Node::leaf(Form::Str, &token.name);
            }
        });
        *class = Node::new(Form::Class, &token.class, class.fields.drain(..).skip(1).collect());
        tokens.push(token);
    }
    tree.rewrite(&mut |node| match node.form {
        Form::CardClass => (node.form, node.word) = (Form::Class, passage.class_name.clone()),
        Form::Copy(index) => {
            let value = passage.tokens.get(usize::from(index)).and_then(|t| t.value.clone());
            *node = value.unwrap_or_else(|| Node::leaf(Form::Name, "None"));
        }
        Form::TokenCall => {
            let token = TOKEN_NUMBERS.iter().zip(&tokens).find(|(number, _)| **number == node.word);
            *node = Node::call(token.map_or(UNNAMED, |(_, token)| &token.class), Vec::new());
        }
        _ => {}
    });
    tree
}

/// The first and last word of a [`Form::TokenClass`]'s name.
fn name_span(class: &Node) -> Option<(u16, u16)> {
    match class.field(0) {
        [Node { form: Form::Copy(first), .. }, Node { form: Form::Copy(last), .. }] => {
            Some((*first, *last))
        }
        _ => None,
    }
}

/// Turns the top-level minions and weapons that the text names into [`Form::TokenClass`]es.
fn link_tokens(module: &mut Node, passage: &Passage) {
    let mut numbers = TOKEN_NUMBERS.iter();
    let mut taken = Vec::new();
    for index in 0..module.field(0).len() {
        let Some(name) = defined_token(module, index, passage).map(String::from) else { continue };
        let span = find_name(&name, passage, &taken);
        if span.is_none() && name != UNNAMED {
            continue;
        }
        let Some(&number) = numbers.next() else { return };
        taken.extend(span);
        let class = &mut module.fields[0][index];
        let identifier = std::mem::take(&mut class.word);
        class.rewrite(&mut |node| {
            if node.is(Form::Str, &name) {
                *node = Node::leaf(Form::TokenName, "");
            }
        });
        let words = span.into_iter().flat_map(<[u16; 2]>::from);
        class.fields.insert(0, words.map(|word| Node::leaf(Form::Copy(word), "")).collect());
        class.form = Form::TokenClass;
        module.rewrite(&mut |node| {
            if node.is(Form::Call, &identifier) {
                *node = Node::leaf(Form::TokenCall, number);
            }
        });
    }
}

/// The name of the token that a statement defines, if the program only ever calls its class.
fn defined_token<'a>(module: &'a Node, index: usize, passage: &Passage) -> Option<&'a str> {
    let class = module.field(0).get(index).filter(|node| node.form == Form::Class)?;
    let base = &class.child(0)?.word;
    let is_last = !module.field(0)[index + 1..].iter().any(|node| node.form == Form::Class);
    let has_card = module.field(0).iter().any(|node| node.is(Form::Class, &passage.class_name));
    let is_card = class.word == passage.class_name || (is_last && !has_card);
    if is_card || !matches!(base.as_str(), "MinionCard" | "WeaponCard") {
        return None;
    }
    let is_other_use = |node: &Node| match node.form {
        Form::Str | Form::Attribute | Form::Method => false,
        Form::Call => !node.field(0).is_empty(),
        _ => !std::ptr::eq(node, class),
    };
    let header = class.descendants().find(|node| node.is(Form::Method, "__init__"))?;
    let name = header.child(1).filter(|name| name.form == Form::Str)?;
    let mut uses = module.descendants().filter(|node| node.word == class.word);
    (!uses.any(is_other_use)).then_some(&name.word)
}

/// The words that give this name: preferably ones not `taken`, and then ones that follow stats.
fn find_name(name: &str, passage: &Passage, taken: &[(u16, u16)]) -> Option<(u16, u16)> {
    let count = u16::try_from(passage.tokens.len()).unwrap_or(u16::MAX);
    let pieces = crate::split_words(name).len().checked_sub(1)?;
    let spans = (0..count).filter_map(|first| Some((first, first.checked_add(pieces as u16)?)));
    let follows_stats = |first: u16| {
        let slash = usize::from(first).checked_sub(2).and_then(|index| passage.tokens.get(index));
        slash.is_some_and(|token| token.word == "/")
    };
    spans
        .filter(|&span| Described::name(span, passage).is_some_and(|found| found == name))
        .min_by_key(|span| (taken.contains(span), !follows_stats(span.0)))
}

/// Whose class a node is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Card,
    /// A described token, with the first word of its name.
    Token(Option<u16>),
    Other,
}

struct Linker<'a> {
    passage: &'a Passage,
    uses: Vec<usize>,
    /// The numbers that gave a described token its stats.
    is_stat: Vec<bool>,
}

impl Linker<'_> {
    /// `context` is the nearest enclosing call or keyword, and `classes` counts enclosing classes.
    fn visit(&mut self, node: &mut Node, context: &str, mut owner: Owner, classes: usize) {
        if let Some(index) = self.text_source(node, context) {
            return self.point(node, index);
        }
        if node.form == Form::Class && node.word == self.passage.class_name {
            (node.form, node.word) = (Form::CardClass, String::new());
        }
        if node.form == Form::TokenClass {
            owner = Owner::Token(name_span(node).map(|(first, _)| first));
        }
        match owner {
            Owner::Card if classes == 1 => self.link_attributes(node),
            Owner::Token(name) => self.link_stats(node, name),
            _ => {}
        }
        let is_class = node.form.is_class();
        let named = matches!(node.form, Form::Call | Form::Method | Form::Keyword);
        let context = if named { node.word.clone() } else { context.to_owned() };
        // A text does not give the cost of a token or of a choice.
        let is_helper = owner != Owner::Card && node.is(Form::Method, "__init__");
        let constant = if is_helper { Some((1, 1)) } else { constant_child(node) };
        for (field, children) in node.fields.iter_mut().enumerate() {
            for (index, child) in children.iter_mut().enumerate() {
                if constant != Some((field, index)) {
                    self.visit(child, &context, owner, classes + usize::from(is_class));
                }
            }
        }
    }

    /// Links a token's attack and health to the two halves of the "2/3" nearest to its name.
    fn link_stats(&mut self, node: &mut Node, name: Option<u16>) {
        let is_maker = node.is(Form::Call, "Minion") || node.is(Form::Call, "Weapon");
        let arguments = node.fields.first_mut().filter(|_| is_maker).map(Vec::as_mut_slice);
        let Some([attack, health, ..]) = arguments else { return };
        let tokens = &self.passage.tokens;
        let gives = |index: usize, stat: &Node| {
            tokens[index].role == Role::Number && tokens[index].value.as_ref() == Some(stat)
        };
        let starts = (0..tokens.len().saturating_sub(2)).filter(|&start| {
            gives(start, attack) && gives(start + 2, health) && tokens[start + 1].role == Role::Word
        });
        let starts =
            starts.filter(|&start| !tokens[start + 1].word.starts_with(char::is_alphabetic));
        let distance = |start: usize| name.map_or(0, |name| (start + 3).abs_diff(name.into()));
        if let Some(start) = starts.min_by_key(|&start| (distance(start), self.uses[start])) {
            for (stat, index) in [(attack, start), (health, start + 2)] {
                self.point(stat, index);
                self.is_stat[index] = true;
            }
        }
    }

    /// Attributes are known by their place, as a cost of 2 is not an attack of 2.
    fn link_attributes(&mut self, node: &mut Node) {
        let roles: &[Role] = match (node.form, node.word.as_str()) {
            (Form::Method, "__init__") => &[Role::Name, Role::Cost, Role::Class, Role::Rarity],
            (Form::Call, "Minion" | "Weapon") => &[Role::Attack, Role::Health],
            (Form::Keyword, "minion_type") => &[Role::Race],
            _ => return,
        };
        for (argument, role) in node.fields.last_mut().into_iter().flatten().zip(roles) {
            let mut tokens = self.passage.tokens.iter();
            let source = tokens.position(|t| t.role == *role && t.value.as_ref() == Some(argument));
            if let Some(index) = source {
                self.point(argument, index);
            }
        }
    }

    /// Among equal tokens that are no stats, prefers one beside a word of the context ("2 damage" for `Damage(2)`),
    /// then a number in words for a count, then the least used, then the first: so "+2/+2" gives its
    /// first 2 to the attack.
    fn text_source(&self, node: &Node, context: &str) -> Option<usize> {
        let tokens = &self.passage.tokens;
        let beside_context = |index: usize| {
            let context = context.to_lowercase();
            let near = &tokens[index.saturating_sub(3)..tokens.len().min(index + 2)];
            let words = near.iter().filter(|token| !token.span.is_empty());
            words.filter_map(|token| token.word.get(..4)).any(|stem| context.contains(stem))
        };
        let counts = matches!(context, "range" | "count");
        let in_words =
            |i: usize| self.passage.text[tokens[i].span.clone()].starts_with(char::is_alphabetic);
        (0..tokens.len())
            .filter(|&i| !tokens[i].span.is_empty() || tokens[i].role == Role::Number)
            .filter(|&i| tokens[i].value.as_ref() == Some(node))
            .min_by_key(|&index| {
                (
                    self.is_stat[index],
                    !beside_context(index),
                    in_words(index) != counts,
                    self.uses[index],
                )
            })
    }

    fn point(&mut self, node: &mut Node, index: usize) {
        if let Ok(short) = u16::try_from(index) {
            self.uses[index] += 1;
            *node = Node::leaf(Form::Copy(short), "");
        }
    }
}

/// The field and index of a child whose number belongs to an idiom, whatever the text says: the 0 of
/// `range(0, n)` and `value=0`, and the 7 of `len(minions) < 7`.
fn constant_child(node: &Node) -> Option<(usize, usize)> {
    let first = node.child(0)?;
    match node.form {
        Form::Call if node.word == "range" && node.field(0).len() == 2 => Some((0, 0)),
        Form::Keyword if first.is(Form::Number, "0") => Some((0, 0)),
        Form::Compare if first.is(Form::Call, "len") => Some((1, 0)),
        _ => None,
    }
}

/// The name of a token whose text gives it none.
pub(crate) const UNNAMED: &str = "Token";

/// A token that a program defines.
pub(crate) struct Described {
    pub name: String,
    pub class: String,
}

impl Described {
    /// `span` is the first and last word of its name. Its class differs from the `earlier` ones.
    pub fn new(span: Option<(u16, u16)>, passage: &Passage, earlier: &[Self]) -> Self {
        let name = span.and_then(|span| Self::name(span, passage)).unwrap_or(UNNAMED.into());
        let mut class = class_name(&name, &passage.tokens);
        while class == passage.class_name || earlier.iter().any(|other| other.class == class) {
            class.push('_');
        }
        Self { name, class }
    }

    pub fn name((first, last): (u16, u16), passage: &Passage) -> Option<String> {
        passage.is_name(first, last).then(|| {
            let [first, last] = [first, last].map(|word| &passage.tokens[usize::from(word)].span);
            token_name(&passage.text[first.start..last.end])
        })
    }
}
