//! The things that a card may do or care about, as a text and as a program name each.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::super::outline::Outline;
use super::Fault;
use super::reading::{Reading, set_words};
use crate::host::Act;

const TABLE: &str = include_str!("notions.txt");

/// Known words that hint at nothing.
const FILLERS: &str = "a all also an and another any are at be both by card cards character \
    characters each enemies every for friendly from gain gains get gets give gives hand has have \
    hero heroes in instead into is it its minion minions of on one or other owners player players \
    guy lol shield too upon that the their them then this to you your youre";

#[derive(Default)]
struct Notion {
    name: &'static str,
    /// Patterns that surely mean it, and those that do so in a plain text.
    said: &'static str,
    said_plainly: &'static str,
    /// Words of which a program that has it has one, in lower case. `(code)` is any `if` or loop.
    signs: &'static str,
    /// Calls or names that surely are it.
    calls: &'static str,
    names: &'static str,
    /// Patterns that may mean it.
    hints: &'static str,
    /// A token defined elsewhere may have it.
    is_trait: bool,
}

static NOTIONS: LazyLock<Vec<Notion>> = LazyLock::new(|| {
    let read = |block: &'static str| {
        let (name, rows) = block.strip_prefix('[')?.split_once(']')?;
        let row = |key| rows.lines().find_map(|row| row.strip_prefix(key)).unwrap_or_default();
        Some(Notion {
            name,
            said: row("said: "),
            said_plainly: row("said plainly: "),
            signs: row("signs: "),
            calls: row("calls: "),
            names: row("names: "),
            hints: row("hints: "),
            is_trait: rows.starts_with(" trait"),
        })
    };
    TABLE.split("\n\n").filter_map(read).collect()
});

static VOCABULARY: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let hinted = NOTIONS.iter().flat_map(|notion| notion.hints.split([' ', ';', '|', '?']));
    hinted.chain(FILLERS.split_whitespace()).chain(set_words()).collect()
});

pub fn is_known(word: &str) -> bool {
    VOCABULARY.contains(word)
}

pub fn act_name(act: Act) -> &'static str {
    match act {
        Act::Damage => "damage",
        Act::Heal => "restore",
        Act::Kill => "destroy",
        Act::Silence => "silence",
        Act::Bounce => "return",
        Act::Steal => "take control",
        Act::Transform => "transform",
        Act::Freeze => "freeze",
        Act::Boost => "bonus",
        Act::Grant => "keyword",
        Act::Armor => "armor",
        Act::Draw => "draw",
        Act::Summon => "summon",
    }
}

/// The patterns that may mean a notion.
pub fn hints(name: &str) -> &'static str {
    NOTIONS.iter().find(|notion| notion.name == name).map_or("", |notion| notion.hints)
}

/// How many places in a program do an act, if they are known by their calls.
pub fn places(act: Act, outline: &Outline) -> Option<usize> {
    let notion = NOTIONS.iter().find(|notion| notion.name == act_name(act))?;
    (!notion.calls.is_empty()).then(|| outline.calls_of(notion.calls).count())
}

pub fn check_stated(text: &Reading, outline: &Outline) -> Result<(), Fault> {
    let borrows = outline.borrows_a_card();
    // A borrowed option does all its work out of sight.
    let hides_all = borrows && outline.mentions("choose_option");
    let is_lacking = |notion: &&Notion| {
        let is_coded = outline.branches && notion.signs.ends_with(" (code)");
        !(hides_all || (notion.is_trait && borrows) || is_coded || outline.mentions(notion.signs))
            && (text.has(notion.said) || (text.is_plain && text.has(notion.said_plainly)))
    };
    NOTIONS.iter().find(is_lacking).map_or(Ok(()), |notion| Err(Fault::Lacks(notion.name)))
}

pub fn check_unstated(text: &Reading, outline: &Outline) -> Result<(), Fault> {
    let is_extra = |notion: &&Notion| {
        let in_name = |word: &String| word.starts_with(notion.name);
        text.is_plain
            && (outline.calls_of(notion.calls).next().is_some() || outline.mentions(notion.names))
            && !(text.has(notion.hints) || text.words.iter().any(in_name))
    };
    NOTIONS.iter().find(is_extra).map_or(Ok(()), |notion| Err(Fault::Adds(notion.name)))
}
