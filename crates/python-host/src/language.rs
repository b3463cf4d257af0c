//! The card language in Python: its words as objects, and a class as a [`Design`].

use std::rc::Rc;

use rules::{CardType, Class, Core, Design, Head, Kind, LanguageError, Race, Term, Word};
use rustpython_vm::builtins::{PyFunction, PyInt, PyList, PyStr, PyTuple, PyType, PyTypeRef};
use rustpython_vm::function::FuncArgs;
use rustpython_vm::scope::Scope;
use rustpython_vm::{PyObject, PyObjectRef, VirtualMachine};
use simulator::{CardSpec, Cause, Fault, Origin, Outcome, catalogue};

use crate::arguments::raw_method;
use crate::classes::{Members, new_class};
use crate::compile::{Compiled, Declaration};
use crate::runtime::Language;
use crate::world::{Cx, Meaning, ToPython, type_name};

const ALL_TRIBES: &str = "all_tribes";
/// What any card may state, besides its type's stats.
const COMMON: [&str; 5] = ["name", "cost", "classes", "rarity", "abilities"];
/// Lists may hold lists to this depth, which also stops one that holds itself.
const MAX_SPLICING: usize = 8;

impl Language {
    pub fn new(vm: &VirtualMachine) -> Self {
        let plain = |name: &str| new_class(vm, name, Vec::new(), Members::new(vm));
        let mut callable = Members::new(vm);
        callable.add(("__call__", raw_method(vm, "__call__", call_word)));
        Self {
            word: new_class(vm, "word", Vec::new(), callable),
            term: plain("term"),
            bases: CardType::ALL.iter().map(|&kind| (kind, plain(&kind.base()))).collect(),
        }
    }
}

fn call_word(cx: &Cx, this: &PyObject, given: FuncArgs) -> Outcome<PyObjectRef> {
    let Some(Meaning::Word(word)) = cx.meaning(this) else {
        return Err(Fault::wrong_type("this is not a word of the card language"));
    };
    if !given.kwargs.is_empty() {
        return Err(Fault::wrong_type(format!("{} takes no keyword arguments", word.signature())));
    }
    let mut arguments = Vec::new();
    for argument in &given.args {
        cx.read_terms(argument, 0, &mut arguments)?;
    }
    let term = Term::call(word, arguments).map_err(refusal)?;
    let names = term.bound().filter(|(parameter, _)| parameter.kind == Kind::BuiltIn);
    if let Some(name) = names.filter_map(|(_, name)| name.text()).find(|name| !is_built_in(name)) {
        return Err(Fault::new(Cause::NoSuchCard, format!("there is no card named '{name}'")));
    }
    Ok(cx.instance(cx.runtime.language.term.clone(), Meaning::Term(Rc::new(term))))
}

fn is_built_in(name: &str) -> bool {
    catalogue::find(name).is_some() || catalogue::declared(name).is_some()
}

pub fn refusal(error: LanguageError) -> Fault {
    match error {
        LanguageError::NoSuchWord(_) => Fault::script("NameError", error.to_string()),
        LanguageError::TooLarge => Fault::script("ValueError", error.to_string()),
        _ => Fault::wrong_type(error.to_string()),
    }
}

impl Cx<'_> {
    /// Runs a program of the language. Its functions are handles of this battle.
    pub fn declare(&self, program: &Compiled) -> Outcome<Declaration> {
        let (vm, globals) = (self.vm, self.vm.ctx.new_dict());
        for name in &program.names {
            if let Some(value) = self.global(name)? {
                self.catch(globals.set_item(name.as_str(), value, vm))?;
            }
        }
        self.catch(globals.set_item("__name__", self.text(program.role.module()), vm))?;
        let scope = Scope::with_builtins(None, globals.clone(), vm);
        self.catch(vm.run_code_obj(program.code.clone(), scope))?;

        // A later class may extend an earlier one, so the last is the card.
        let card = program.classes.iter().rev().find_map(|(name, _)| {
            let class = globals.get_item_opt(name.as_str(), vm).ok()??.downcast::<PyType>().ok()?;
            let mut bases = self.runtime.language.bases.iter();
            let (card_type, _) = bases.find(|(_, base)| class.fast_issubclass(base))?;
            Some(Reader { cx: self, source: &program.source, class, card_type: *card_type })
        });
        let reader =
            card.ok_or_else(|| Fault::script("LookupError", "the program defines no card"))?;
        let design = reader.design()?;
        let spec = CardSpec::declared(&design)
            .map_err(|error| refusal(error).at(reader.origin("abilities")))?;
        Ok(Declaration { class_name: reader.class.name().to_string(), spec, design: design.into() })
    }

    fn global(&self, name: &str) -> Outcome<Option<PyObjectRef>> {
        let language = &self.runtime.language;
        let word =
            |name| Some(self.instance(language.word.clone(), Meaning::Word(Word::named(name)?)));
        if name == ALL_TRIBES {
            let tribes: Vec<_> = Race::ALL.iter().filter_map(|tribe| word(tribe.name())).collect();
            return tribes.to_python(self).map(Some);
        }
        let base = || language.bases.iter().find(|(_, base)| *base.name() == *name);
        Ok(word(name).or_else(|| Some(base()?.1.clone().into())))
    }

    /// Adds the term that an object stands for, or those of a list.
    fn read_terms(&self, object: &PyObject, depth: usize, terms: &mut Vec<Term>) -> Outcome {
        if object.downcast_ref::<PyList>().is_some() || object.downcast_ref::<PyTuple>().is_some() {
            if depth == MAX_SPLICING {
                return Err(refusal(LanguageError::TooLarge));
            }
            let items = self.items(object)?;
            return items.iter().try_for_each(|item| self.read_terms(item, depth + 1, terms));
        }
        let term = match self.meaning(object) {
            Some(Meaning::Term(term)) => Term::clone(&term),
            Some(Meaning::Word(word)) => Term::call(word, Vec::new()).map_err(refusal)?,
            _ if object.downcast_ref::<PyInt>().is_some() => self.number(object)?.into(),
            _ if object.downcast_ref::<PyStr>().is_some() => Term::from(&*self.string(object)?),
            _ if object.downcast_ref::<PyFunction>().is_some() => {
                Head::Function(self.keep(object.to_owned()).0).into()
            }
            _ => {
                let class = object.downcast_ref::<PyType>().map(|class| class.name().to_string());
                let name = class.unwrap_or_else(|| type_name(object));
                return Err(Fault::wrong_type(format!("{name} is not part of the card language")));
            }
        };
        self.game.spend(term.descendants().count() as i64)?;
        terms.push(term);
        Ok(())
    }
}

/// Reads the attributes of a card's class.
struct Reader<'a> {
    cx: &'a Cx<'a>,
    source: &'a str,
    class: PyTypeRef,
    card_type: CardType,
}

impl Reader<'_> {
    fn design(&self) -> Outcome<Design> {
        self.refuse_strays()?;
        let name = self.required("name")?;
        let name = self.cx.string(&name).map_err(|fault| self.blame("name", fault))?;
        let mut design = Design::new(&name, self.card_type);
        design.cost = self.number("cost")?;
        for &stat in self.card_type.stats() {
            *match stat {
                "attack" => &mut design.attack,
                "armor" => &mut design.armor,
                _ => &mut design.health,
            } = self.number(stat)?;
        }
        design.classes = self.labels("classes", "a class", |core| match core {
            Core::Class(class) => Some(class),
            _ => None,
        })?;
        design.classes.retain(|&class| class != Class::Neutral);
        design.tribes = self.labels("tribes", "a tribe", |core| match core {
            Core::Tribe(tribe) => Some(tribe),
            _ => None,
        })?;
        design.school = self.label("school", "a spell school", |core| match core {
            Core::School(school) => Some(school),
            _ => None,
        })?;
        design.rarity = self.label("rarity", "a rarity", |core| match core {
            Core::Rarity(rarity) => Some(rarity),
            _ => None,
        })?;
        design.abilities = self.terms("abilities")?;
        match design.abilities.iter().find(|clause| !clause.fits(Kind::Clause)) {
            Some(other) => {
                Err(refusal(LanguageError::NoClause(other.describe())).at(self.origin("abilities")))
            }
            None => Ok(design),
        }
    }

    /// A misspelt attribute, or one of another type of card, must not pass for a no-op.
    fn refuse_strays(&self) -> Outcome {
        let own: &[&str] = match self.card_type {
            CardType::Minion => &["tribes"],
            CardType::Spell => &["school"],
            _ => &[],
        };
        let known = [&COMMON, self.card_type.stats(), own].concat();
        let attributes = self.class.get_attributes(&self.cx.vm.ctx);
        let stray = attributes.iter().find(|(name, value)| {
            let name = name.to_string();
            let is_function = value.downcast_ref::<PyFunction>().is_some();
            !name.starts_with('_') && !is_function && !known.contains(&name.as_str())
        });
        let Some(name) = stray.map(|(name, _)| name.to_string()) else { return Ok(()) };
        let (base, known) = (self.card_type.base(), known.join(", "));
        let message = format!("a {base} has no '{name}', only {known}");
        Err(Fault::new(Cause::Lacking, message).at(self.origin(&name)))
    }

    fn get(&self, name: &str) -> Option<PyObjectRef> {
        let vm = self.cx.vm;
        self.class.get_attr(vm.ctx.intern_str(name)).filter(|value| !vm.is_none(value))
    }

    fn required(&self, name: &str) -> Outcome<PyObjectRef> {
        self.get(name).ok_or_else(|| {
            let message = format!("a {} must state its {name}", self.card_type.base());
            Fault::new(Cause::Lacking, message).at(self.origin(name))
        })
    }

    fn number(&self, name: &str) -> Outcome<i64> {
        match self.cx.number(&*self.required(name)?) {
            Ok(..0) => Err(Fault::script("ValueError", "it cannot be negative")),
            number => number,
        }
        .map_err(|fault| self.blame(name, fault))
    }

    fn terms(&self, name: &str) -> Outcome<Vec<Term>> {
        let mut terms = Vec::new();
        if let Some(value) = self.get(name) {
            self.cx.read_terms(&value, 0, &mut terms).map_err(|fault| self.blame(name, fault))?;
        }
        Ok(terms)
    }

    fn labels<T: PartialEq>(
        &self,
        name: &str,
        wanted: &str,
        read: fn(Core) -> Option<T>,
    ) -> Outcome<Vec<T>> {
        let mut labels = Vec::new();
        for term in self.terms(name)? {
            let wrong = || Fault::wrong_type(format!("{} is not {wanted}", term.describe()));
            let label = term.core().and_then(read).ok_or_else(|| self.blame(name, wrong()))?;
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        Ok(labels)
    }

    fn label<T: PartialEq>(
        &self,
        name: &str,
        wanted: &str,
        read: fn(Core) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let mut labels = self.labels(name, wanted, read)?;
        if labels.len() > 1 {
            return Err(self.blame(name, Fault::wrong_type("a card has only one")));
        }
        Ok(labels.pop())
    }

    fn blame(&self, name: &str, fault: Fault) -> Fault {
        Fault::new(fault.kind, format!("{name}: {}", fault.message)).at(self.origin(name))
    }

    /// The line that assigns to an attribute, or else the class's own.
    fn origin(&self, name: &str) -> Option<Origin> {
        let assigns = |line: &str| {
            let targets = line.split_once('=').map_or("", |(targets, _)| targets);
            targets.split(',').any(|target| target.trim() == name)
        };
        let header = format!("class {}(", self.class.name());
        let lines = || self.source.split('\n').zip(1..);
        let (line, number) = (lines().find(|(line, _)| assigns(line)))
            .or_else(|| lines().find(|(line, _)| line.starts_with(&header)))?;
        let (start, end) = (line.len() - line.trim_start().len(), line.trim_end().len());
        Some(Origin { start: (number, start as u32 + 1), end: (number, end as u32 + 1) })
    }
}
