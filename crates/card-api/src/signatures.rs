//! Constructors, methods and builtins, with the kind and default of each parameter.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::tables::sections;
use crate::{Kinds, Parameter, Takes, class, classes};

const TABLE: &str = include_str!("signatures.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub parameter: Parameter,
    pub takes: Takes,
    /// Python source for a value that does the same as leaving it out.
    pub default: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub slots: Vec<Slot>,
    /// What any number of further positional arguments may be.
    pub rest: Option<Takes>,
}

impl Signature {
    /// The index of the slot that a keyword fills.
    pub fn named(&self, keyword: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.parameter.name == keyword)
    }

    /// The slot that the argument at this position fills.
    pub fn at(&self, position: usize) -> Option<&Slot> {
        self.slots.get(position).filter(|slot| !slot.parameter.keyword_only)
    }
}

/// By section of the table, and name.
static SIGNATURES: LazyLock<BTreeMap<&str, BTreeMap<&str, Signature>>> = LazyLock::new(|| {
    let mut meanings = BTreeMap::new();
    let mut callables = Vec::new();
    for (section, line) in sections(TABLE) {
        let (names, rest) = line.split_once(" :").expect("a line of the table has a colon");
        for name in names.split(' ') {
            match section {
                "parameters" => drop(meanings.insert(name, meaning(rest))),
                _ => callables.push((section, name, Parameter::parse_all(rest))),
            }
        }
    }
    callables
        .extend(classes().iter().map(|class| ("classes", class.name, class.parameters.clone())));
    let mut signatures = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (section, name, parameters) in callables {
        let slot = |parameter: Parameter| {
            let own = meanings.get(&*format!("{name}.{}", parameter.name));
            let found = own.or_else(|| meanings.get(parameter.name));
            let (takes, default) = found.copied().unwrap_or((Takes::ANY, None));
            Slot { parameter, takes, default: default.filter(|_| !parameter.required) }
        };
        let is_variadic = class(name).is_some_and(|class| class.variadic);
        let rest = is_variadic.then_some(Takes::one(Kinds::CONDITION));
        let slots = parameters.into_iter().map(slot).collect();
        signatures.entry(section).or_default().insert(name, Signature { slots, rest });
    }
    signatures
});

/// Reads kinds and a default, such as `Buff [Buff] = None`.
fn meaning(text: &'static str) -> (Takes, Option<&'static str>) {
    let (kinds, default) = text.split_once(" = ").map_or((text, None), |(k, d)| (k, Some(d)));
    let mut takes = Takes::default();
    for word in kinds.split_whitespace() {
        let kind = Kinds::named(word.trim_matches(['[', ']', '(', ')'])).expect("a kind's word");
        takes = match word.as_bytes()[0] {
            b'[' => Takes { value: takes.value | Kinds::LIST, items: takes.items | kind },
            b'(' => Takes { value: takes.value | Kinds::TUPLE, items: takes.items | kind },
            _ => Takes { value: takes.value | kind, ..takes },
        };
    }
    (if takes.value == Kinds::ANY { Takes::ANY } else { takes }, default)
}

fn find(section: &str, name: &str) -> Option<&'static Signature> {
    SIGNATURES.get(section)?.get(name)
}

/// The signature of a class's constructor, by its name or alias.
pub fn constructor(name: &str) -> Option<&'static Signature> {
    find("classes", class(name)?.name)
}

/// The signature of a builtin that programs often call.
pub fn builtin(name: &str) -> Option<&'static Signature> {
    find("builtins", name)
}

/// The signature that a method has on most objects.
pub fn method(name: &str) -> Option<&'static Signature> {
    find("methods", name)
}

/// The receivers on which a method has another signature, each by the word before the dot.
pub fn overloads(name: &str) -> Vec<(&'static str, &'static Signature)> {
    let overload = |&section: &&'static str| {
        Some((section.strip_prefix("methods of ")?, find(section, name)?))
    };
    SIGNATURES.keys().filter_map(overload).collect()
}

/// The methods that a subclass of this class must define before it can be called.
pub fn required_methods(class: &str) -> &'static [&'static str] {
    match class {
        "MinionCard" => &["__init__", "create_minion"],
        "WeaponCard" => &["__init__", "create_weapon"],
        "SecretCard" => &["__init__", "_reveal", "activate", "deactivate"],
        "SpellCard" | "ChoiceCard" | "HeroCard" | "Card" => &["__init__"],
        _ => &[],
    }
}
