//! Classes, tribes and rarities as the numbers that Hearthbreaker's programs use for them.

use rules::{Class, Race, Rarity};

fn number(words: &str, label: &str) -> Option<i64> {
    words.split(' ').position(|word| word.eq_ignore_ascii_case(label)).map(|at| at as i64)
}

fn word(words: &str, number: i64) -> Option<&str> {
    words.split(' ').nth(usize::try_from(number).ok().filter(|&number| number > 0)?)
}

/// A later class has a number that no constant of Hearthbreaker's has.
pub(crate) fn class_number(class: Class) -> i64 {
    number(CLASSES, class.label()).unwrap_or(100 + class as i64)
}

pub(crate) fn class(number: i64) -> Option<Class> {
    let word = word(CLASSES, number)?;
    Class::ALL.iter().copied().find(|class| class.label().eq_ignore_ascii_case(word))
}

pub(crate) fn tribe_number(tribe: Race) -> Option<i64> {
    number(TRIBES, tribe.label())
}

pub(crate) fn tribe(number: i64) -> Option<Race> {
    let word = word(TRIBES, number)?;
    Race::ALL.iter().copied().find(|tribe| tribe.label().eq_ignore_ascii_case(word))
}

pub(crate) fn rarity_number(rarity: Rarity) -> i64 {
    number(RARITIES, rarity.label()).unwrap_or_default()
}

// A word's position is its value.
pub(super) const CLASSES: &str =
    "neutral mage hunter shaman warrior druid priest paladin rogue warlock - dream";

pub(super) const RARITIES: &str = "- free common rare epic legendary";

pub(super) const TRIBES: &str = "- beast murloc dragon giant demon pirate totem mech";
