//! A program of the card language as English, and how it differs from a card's text.
//!
//! A word's English is in its row in `rules`. `tables/idioms.txt` has what spans several words, and
//! the phrasebook's other tables have other ways to say the same. `reading` goes the other way.

mod amounts;
mod casual;
mod choose;
mod dice;
mod draft;
mod english;
mod lists;
mod menus;
mod nouns;
mod pattern;
mod phrasebook;
mod reading;
mod speaker;
mod template;
mod terms;

use std::ops::Range;

use rules::{CardType, Design, Term, Word};

pub use crate::reading::{Account, Difference, Obstacle, account, compare, obstacle};
use crate::speaker::Speaker;
pub use crate::speaker::Voice;
pub use menus::{Choice, Menu, Question, menus};

/// The program as card text, in the game's own wording.
pub fn read_back(design: &Design) -> String {
    official(&design.abilities, design.card_type)
}

fn official(abilities: &[Term], card_type: CardType) -> String {
    with_clauses(abilities, card_type).0
}

/// The read-back, and the bytes of each ability in it.
fn with_clauses(abilities: &[Term], card_type: CardType) -> (String, Vec<Range<usize>>) {
    let mut speaker = Speaker::new(card_type);
    speaker.clauses(abilities);
    speaker.draft.contract();
    let (text, marks) = speaker.draft.finish_with_marks(true);
    (text, marks.chunks_exact(2).map(|ends| ends[0]..ends[1]).collect())
}

/// A text for these abilities. It has all their numbers (as digits or words, and 1 perhaps as "a"),
/// their tokens' names, and the words of each `Unknown` unchanged.
pub fn say(
    abilities: &[Term],
    card_type: CardType,
    voice: Voice,
    rng: &mut impl rand::Rng,
) -> String {
    match voice {
        Voice::Official => official(abilities, card_type),
        _ => loosely(abilities, card_type, voice, dice::Dice(rng.next_u64())),
    }
}

fn loosely(abilities: &[Term], card_type: CardType, voice: Voice, mut dice: dice::Dice) -> String {
    let looseness = dice.pick(if voice == Voice::Casual { &[35, 55, 75] } else { &[25, 40, 55] });
    let variants = Some(&*phrasebook::VARIANTS);
    let mut speaker = Speaker { voice, variants, dice, looseness, ..Speaker::new(card_type) };
    speaker.clauses(abilities);
    speaker.draft.contract();
    match voice {
        Voice::Casual => casual::type_out(speaker.draft, &mut speaker.dice),
        _ => speaker.draft.finish(true),
    }
}

/// A word's English for people to read, with its holes but no other marks.
pub fn english(word: &Word) -> String {
    let mut parts = word.english.split('{');
    let first = parts.next().unwrap_or("").to_owned();
    let text = parts.fold(first, |text, part| match part.split_once('}').unwrap_or((part, "")) {
        ("...", rest) => text + rest,
        (hole @ ("you" | "your"), rest) => text + hole + rest,
        (hole, rest) => format!("{text}{{{}}}{rest}", hole.split(':').next().unwrap_or(hole)),
    });
    let is_third = !["you ", "{targets} "].iter().any(|subject| text.starts_with(subject));
    let conjugated = |word: &str| match word.strip_prefix('*') {
        Some(verb) => english::present(verb, is_third),
        None => word.to_owned(),
    };
    text.split(' ').map(conjugated).collect::<Vec<_>>().join(" ")
}
