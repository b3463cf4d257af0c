//! Writes a meaning's facets. A name is looked up in the rule being written, then in the rules that
//! called for it, and last among the phrases.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use crate::derive::{Node, Value};
use crate::names::{Flags, Name};
use crate::style::{PROPER, Style};
use crate::tables::{Facet, TABLES};
use crate::template::{Alternative, Piece, Reference};

const NUMBER_WORDS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A facet with the first alternative taken everywhere.
pub(crate) fn code(node: &Node, facet: &str) -> String {
    write(node, facet, None).replace(PROPER, "")
}

pub(crate) fn text(node: &Node, style: Style, rng: &mut Pcg32) -> String {
    write(node, "say", Some((style, rng)))
}

/// What the rules add to the card's class, in the text's order.
pub(crate) fn parts(node: &Node) -> Vec<(&'static str, String)> {
    let mut parts = Vec::new();
    gather(&Scope::root(node), &mut parts);
    parts
}

/// Writes one of a word's synonyms, if the style has any.
pub(crate) fn synonym(choices: &[Alternative], style: Style, rng: &mut Pcg32) -> Option<String> {
    let allowed = choices.iter().filter(|choice| style.is_shorthand || !choice.is_shorthand);
    match allowed.choose(rng)?.template.first() {
        Some(Piece::Literal(text)) => Some((*text).to_owned()),
        _ => Some(String::new()),
    }
}

fn write(node: &Node, facet: &str, dice: Option<(Style, &mut Pcg32)>) -> String {
    let mut writer = Writer { out: String::new(), indent: 0, dice };
    if let Some(facet) = TABLES.names.get(facet) {
        writer.reference(&Reference { slot: None, facet, alias: None }, &Scope::root(node));
    }
    writer.out
}

fn gather(scope: &Scope, parts: &mut Vec<(&'static str, String)>) {
    for part in &scope.node.rule.parts {
        let mut writer = Writer { out: String::new(), indent: 0, dice: None };
        writer.facet(part, scope);
        if !writer.out.is_empty() {
            let name = TABLES.names.spellings[usize::from(part.name)];
            parts.push((name, writer.out.replace(PROPER, "")));
        }
    }
    for slot in &scope.node.slots {
        if let Value::Node(node) = slot {
            gather(&scope.enter(node), parts);
        }
    }
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    node: &'a Node,
    alias: Option<(Name, Name)>,
    outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    fn root(node: &'a Node) -> Self {
        Self { node, alias: None, outer: None }
    }

    fn enter(&'a self, node: &'a Node) -> Self {
        Self { node, alias: None, outer: Some(self) }
    }

    fn outwards(&'a self) -> impl Iterator<Item = &'a Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }
}

/// A rule's own facet, or that of a slot which is mixed in, with the node that has it.
fn find(node: &Node, name: Name) -> Option<(&Node, &'static Facet)> {
    let own = node.rule.facets.iter().find(|facet| facet.name == name);
    own.map(|facet| (node, facet)).or_else(|| {
        node.rule.slots.iter().zip(&node.slots).find_map(|(slot, value)| match value {
            Value::Node(inner) if slot.is_mixed_in => find(inner, name),
            _ => None,
        })
    })
}

struct Writer<'a> {
    out: String,
    /// Of the line on which the template being written began.
    indent: usize,
    dice: Option<(Style, &'a mut Pcg32)>,
}

impl Writer<'_> {
    fn template(&mut self, pieces: &[Piece], scope: &Scope) {
        for piece in pieces {
            match piece {
                Piece::Literal(text) => self.out.push_str(text),
                Piece::Proper(text) => {
                    self.out.push(PROPER);
                    self.out.push_str(text);
                }
                Piece::Newline => {
                    self.out.push('\n');
                    self.out.extend(std::iter::repeat_n(' ', self.indent));
                }
                Piece::Reference(reference) => self.reference(reference, scope),
                Piece::Choice(alternatives) => self.choice(alternatives, scope),
                Piece::Optional(inner) => {
                    let dice = self.dice.as_mut();
                    if dice.is_some_and(|(style, rng)| rng.random_bool(style.wordiness)) {
                        self.template(inner, scope);
                    }
                }
            }
        }
    }

    fn reference(&mut self, reference: &Reference, scope: &Scope) {
        let scope = &Scope { alias: reference.alias, ..scope.enter(scope.node) };
        let spelling = |name: Name| TABLES.names.spellings[usize::from(name)];
        let mut name = reference.facet;
        match reference.slot.map(|slot| &scope.node.slots[slot]) {
            Some(&Value::Number(number)) => match NUMBER_WORDS.get(number as usize) {
                Some(word) if spelling(name) == "word" => self.out.push_str(word),
                _ => self.out.push_str(&number.to_string()),
            },
            Some(Value::Node(node)) => {
                let found = find(node, name);
                let (owner, facet) = found.unwrap_or_else(|| panic!("no .{}", spelling(name)));
                self.facet(facet, &scope.enter(node).enter(owner));
            }
            None => {
                let near = |outer: &&Scope| !outer.node.is_fresh || outer.alias.is_some();
                let mut aliases = scope.outwards().take_while(near).filter_map(|scope| scope.alias);
                name = aliases.find(|alias| alias.0 == name).map_or(name, |alias| alias.1);
                let phrase = TABLES.phrases[usize::from(name)].as_ref();
                let found = scope.outwards().find_map(|scope| find(scope.node, name));
                let found = found.or(phrase.map(|phrase| (scope.node, phrase)));
                let (owner, facet) = found.unwrap_or_else(|| panic!("no ${}", spelling(name)));
                self.facet(facet, &scope.enter(owner));
            }
        }
    }

    fn facet(&mut self, facet: &Facet, scope: &Scope) {
        if !facet.is_code {
            return self.choice(&facet.alternatives, scope);
        }
        let line = self.out.rsplit('\n').next().unwrap_or_default();
        let outer = std::mem::replace(&mut self.indent, line.len() - line.trim_start().len());
        if let Some(first) = admitted(&facet.alternatives, scope.node.flags).next() {
            self.template(&first.template, scope);
        }
        self.indent = outer;
    }

    /// The first alternative that the flags admit is official, and so is any that is marked.
    fn choice(&mut self, alternatives: &[Alternative], scope: &Scope) {
        let mut open = admitted(alternatives, scope.node.flags);
        let chosen = match &mut self.dice {
            Some((style, rng)) if alternatives.len() > 1 => {
                let is_faithful = rng.random_bool(style.faith);
                let fits = |(place, choice): &(usize, &Alternative)| match is_faithful {
                    true => *place == 0 || choice.is_official,
                    false => *place == 0 || style.is_shorthand || !choice.is_shorthand,
                };
                let mut fitting = open.enumerate().filter(fits);
                let count = fitting.clone().count().max(1);
                fitting.nth(rng.random_range(0..count)).map(|(_, choice)| choice)
            }
            _ => open.next(),
        };
        if let Some(chosen) = chosen {
            self.template(&chosen.template, scope);
        }
    }
}

fn admitted(all: &[Alternative], flags: Flags) -> impl Iterator<Item = &Alternative> + Clone {
    all.iter().filter(move |alternative| alternative.guard.admits(flags))
}
