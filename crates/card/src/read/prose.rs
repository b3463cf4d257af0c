//! Whether a column that has no known heading may hold a card's text.

use super::heading::squeezed;
use crate::{Keyword, plain_text};

/// Enough of a cell to judge it by, in bytes.
const SAMPLE: usize = 400;
/// With the [`Keyword`]s, what a card's text starts with,
const LABELS: &str = "battlecry choose combo deathrattle enrage finale frenzy inspire outcast \
    overkill overload quest secret spell spellburst";
/// or else one of these
const OPENERS: &str = "add adjacent after all at can cast change choose copy costs deal destroy \
    discard discover double draw enemy equip freeze friendly gain get give has heal if put reduce \
    refresh restore resurrect return set shuffle silence summon swap take transform when whenever \
    while your";
/// with a number or one of these after it.
const THINGS: &str = "armor attack card cards character characters damage deck enemies enemy hand \
    health hero mana minion minions spell spells turn weapon";
/// A heading with one of these words is never over a card's text,
const NEVER_TEXT: &str = "arrow code earn flavor flavour flavortext lore quote reference";
/// and one with one of these seldom is.
const SELDOM_TEXT: &str = "art artist artwork author comment comments credit credits designer \
    expansion feedback id image note notes set source status tag tags todo url";

/// How likely a column is to hold the text, going by its heading.
#[derive(Clone, Copy, PartialEq)]
pub enum Odds {
    Never,
    Seldom,
    Maybe,
}

pub fn odds(heading: &str) -> Odds {
    // As in `flavorText`.
    let mut spaced = String::new();
    for c in sample(heading).chars() {
        let starts_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
    }
    let has = |list| spaced.split(|c: char| !c.is_alphabetic()).any(|word| among(list, word));
    match () {
        () if has(NEVER_TEXT) || is_ours(heading) => Odds::Never,
        () if has(SELDOM_TEXT) => Odds::Seldom,
        () => Odds::Maybe,
    }
}

/// Whether the column is one that we write, and not its maker's own.
pub fn is_ours(heading: &str) -> bool {
    among("program generatedprogram readback verdict", &squeezed(sample(heading)))
}

/// Whether it starts as a card's text does.
pub fn reads_as_rules(text: &str) -> bool {
    let text = plain_text(sample(text));
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let Some(first) = words.next() else { return false };
    let is_keyword = |keyword: &Keyword| {
        keyword.label().split(' ').next().is_some_and(|word| among(word, first))
    };
    // "Rush job" is a note.
    let stands_alone = !text.split_once(' ').is_some_and(|(head, tail)| {
        head.ends_with(char::is_alphabetic) && tail.starts_with(char::is_lowercase)
    });
    let is_thing = |word: &str| word.starts_with(char::is_numeric) || among(THINGS, word);
    (stands_alone && (among(LABELS, first) || Keyword::ALL.iter().any(is_keyword)))
        || ((among(OPENERS, first) || text.starts_with('+')) && words.any(is_thing))
}

/// Whether it is more than a name, a label or a number.
pub fn is_sentence(text: &str) -> bool {
    let words =
        || sample(text).split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let is_ended = text.trim_end().ends_with(['.', '!', '?']);
    (is_ended && words().count() > 1)
        || (words().count() > 2 && words().any(|word| word.starts_with(char::is_lowercase)))
}

/// Whether a word is in a list of words, in any letter case.
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE)]
}
