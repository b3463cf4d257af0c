//! The names and signatures that card programs may use. The tester binds arguments by this table,
//! and the grammar takes its vocabulary from it. The names are Hearthbreaker's.

mod classes;
mod export;
mod kinds;
mod names;
mod signatures;
mod tables;
mod words;

use std::collections::BTreeSet;

use crate::tables::{CARDS, sections};

pub use classes::{Class, Parameter, class, classes};
pub use export::{export, module_of};
pub use kinds::{Kinds, Takes};
pub use names::{ALIASES, CONSTANTS};
pub use signatures::{Signature, Slot, builtin, constructor, method, overloads, required_methods};

/// Every name in a program's scope that is neither a card nor a Python builtin.
pub fn global_names() -> impl Iterator<Item = &'static str> {
    let classes = classes().iter().filter(|class| class.is_global()).map(|class| class.name);
    classes
        .chain(ALIASES.iter().map(|(alias, _)| *alias))
        .chain(CONSTANTS.iter().map(|(holder, _)| *holder))
        .chain(names::OTHER_GLOBALS.split(' '))
}

/// The Python builtins in a program's scope.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    names::BUILTINS.split(' ')
}

/// The cards that exist without the benchmark, each as its module under `cards` and its class.
pub fn cards() -> impl Iterator<Item = (&'static str, &'static str)> {
    card_rows().map(|(module, name, _)| (module, name))
}

/// The attack, and the health or durability, of a minion or weapon among [`cards`].
pub fn stats(card: &str) -> Option<(u32, u32)> {
    let (attack, health) = card_rows().find(|row| row.1 == card)?.2.split_once('/')?;
    attack.parse().ok().zip(health.parse().ok())
}

fn card_rows() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    sections(CARDS).flat_map(|(module, line)| {
        let rows = line.split(' ').map(|row| row.split_once('=').unwrap_or((row, "")));
        rows.map(move |(name, stats)| (module, name, stats))
    })
}

/// The class names of the cards and tokens that exist without the benchmark.
pub fn card_names() -> impl Iterator<Item = &'static str> {
    let names: BTreeSet<_> = cards().map(|(_, name)| name).collect();
    names.into_iter().filter(|name| class(name).is_none())
}

/// Everything that may follow a dot, apart from the names of cards.
pub fn attribute_names() -> impl Iterator<Item = &'static str> {
    let words = [names::MEMBERS, names::MODULE_PARTS, names::TARGETING];
    let constants = CONSTANTS.iter().flat_map(|(_, members)| members.iter().map(|(name, _)| *name));
    let powers = classes().iter().filter(|class| !class.is_global()).map(|class| class.name);
    let words = words.into_iter().flat_map(|words| words.split(' '));
    words.chain(constants).chain(powers).collect::<BTreeSet<_>>().into_iter()
}

/// What `bind`, `bind_once` and `trigger` take.
pub fn event_names() -> impl Iterator<Item = &'static str> {
    names::EVENTS.split(' ')
}

/// A constructor's signature without `self`; `None` if it is unknown or variadic.
pub fn parameters(callable: &str) -> Option<&'static [Parameter]> {
    class(callable).filter(|class| !class.variadic).map(|class| class.parameters.as_slice())
}

/// The value of a constant such as `MINION_TYPE.BEAST`.
pub fn constant(holder: &str, name: &str) -> Option<i64> {
    members(holder).find(|member| member.0 == name).map(|member| member.1)
}

/// The name that a value has in a holder such as `MINION_TYPE`.
pub fn constant_name(holder: &str, value: i64) -> Option<&'static str> {
    members(holder).find(|member| member.1 == value).map(|member| member.0)
}

fn members(holder: &str) -> impl Iterator<Item = &'static (&'static str, i64)> {
    CONSTANTS.iter().filter(move |(name, _)| *name == holder).flat_map(|(_, members)| *members)
}
