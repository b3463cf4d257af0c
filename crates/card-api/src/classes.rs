//! The classes of `classes.txt`.

use std::sync::LazyLock;

use crate::ALIASES;
use crate::tables::{self, sections};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub required: bool,
    pub keyword_only: bool,
}

impl Parameter {
    /// Reads a signature in the table's notation, such as `amount? * value`.
    pub fn parse_all(signature: &'static str) -> Vec<Self> {
        let (positional, keywords) = signature.split_once('*').unwrap_or((signature, ""));
        let parse = |words: &'static str, keyword_only| {
            words.split_whitespace().map(move |word| Self {
                name: word.trim_end_matches('?'),
                required: !word.ends_with('?'),
                keyword_only,
            })
        };
        parse(positional, false).chain(parse(keywords, true)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: &'static str,
    /// Its module under `hearthbreaker`.
    pub module: &'static str,
    pub base: Option<&'static str>,
    pub is_abstract: bool,
    /// It takes any number of positional arguments, and `parameters` is empty.
    pub variadic: bool,
    pub parameters: Vec<Parameter>,
}

impl Class {
    /// Whether programs name it directly. Hero powers are reached through their module.
    pub fn is_global(&self) -> bool {
        self.module != "powers"
    }

    /// This class, then its ancestors.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |child| class(child.base?))
    }
}

static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let mut classes = Vec::new();
    for (module, line) in sections(tables::CLASSES) {
        let (base, rest) = line.split_once(" > ").expect("a line of the table names a base");
        let (names, signature) = rest.split_once(" :").expect("a line of the table has a colon");
        let variadic = signature == " *conditions";
        classes.extend(names.split(' ').map(|name| Class {
            name: name.trim_end_matches('!'),
            module,
            base: (base != "-").then_some(base),
            is_abstract: name.ends_with('!'),
            variadic,
            parameters: if variadic { Vec::new() } else { Parameter::parse_all(signature) },
        }));
    }
    classes.sort_by_key(|class| class.name);
    classes
});

/// Every class, sorted by name.
pub fn classes() -> &'static [Class] {
    &CLASSES
}

/// A class by its name or alias.
pub fn class(name: &str) -> Option<&'static Class> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, real)| real);
    CLASSES.binary_search_by_key(&name, |class| class.name).ok().map(|index| &CLASSES[index])
}
