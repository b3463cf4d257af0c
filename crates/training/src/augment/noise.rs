//! Changes to a text that leave its program as it is, so that the model bears small rewordings.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::piece::Piece;
use super::words::words;

/// Words that a text can lose and still be understood.
const SLIGHT: [&str; 12] =
    ["be", "card", "from", "has", "in", "is", "of", "on", "that", "the", "to", "with"];

pub(super) struct Noise {
    /// Reminders in brackets.
    asides: Vec<String>,
    /// The texts of cards that do nothing.
    flavour: Vec<String>,
    /// The words of both that no effect has, and the slight ones.
    idle: Vec<String>,
}

/// A text without its closing reminder in brackets, and that reminder.
pub(super) fn split_aside(text: &str) -> (&str, &str) {
    let start =
        text.rfind('(').filter(|at| text.ends_with(')') && text[*at..].split(' ').count() > 2);
    text.split_at(start.unwrap_or(text.len()))
}

impl Noise {
    pub fn learn<'a>(texts: impl Iterator<Item = &'a str>, cards: &[Piece]) -> Self {
        let asides: Vec<String> = texts
            .map(|text| split_aside(text).1)
            .filter(|a| !a.is_empty())
            .map(String::from)
            .collect();
        let (blank, active): (Vec<&Piece>, Vec<_>) =
            cards.iter().partition(|card| card.nodes().next().is_none());
        let flavour: Vec<String> =
            blank.iter().map(|card| card.text.clone()).filter(|t| !t.is_empty()).collect();
        let used: BTreeSet<String> = active.iter().flat_map(|card| words(&card.text)).collect();
        let is_idle = |word: &String| !used.contains(word) && word.len() > 4;
        let unused = asides.iter().chain(&flavour).flat_map(|text| words(text)).filter(is_idle);
        let slight = used.iter().filter(|word| SLIGHT.contains(&word.as_str())).cloned();
        let idle = unused.chain(slight).collect();
        Self { asides, flavour, idle }
    }

    /// The text of a card that does nothing, with some words from `other`.
    pub fn flavour(&self, other: &str, dice: &mut Dice) -> Option<Piece> {
        let donors: Vec<&str> =
            other.split(' ').filter(|word| word.chars().all(char::is_lowercase)).collect();
        let mut chunks: Vec<&str> =
            dice.one_of(&self.flavour)?.split_inclusive([' ', '!']).collect();
        chunks.truncate(chunks.len() - dice.below(chunks.len() / 2));
        let swap = |chunk: &str| match dice.one_of(&donors).filter(|_| dice.chance(0.4)) {
            Some(word) => format!("{word}{}", chunk.trim_start_matches(char::is_alphanumeric)),
            None => chunk.to_owned(),
        };
        Some(Piece::new(&chunks.into_iter().map(swap).collect::<String>(), Vec::new()))
    }

    pub fn add(&self, text: &mut String, dice: &mut Dice) -> Option<()> {
        if dice.chance(0.14) {
            let mut chunks: Vec<&str> = text.split(' ').collect();
            // Never within a name.
            let places: Vec<usize> = (1..chunks.len())
                .filter(|at| {
                    chunks[*at].starts_with(char::is_lowercase)
                        && !chunks.get(at + 1).is_some_and(|next| {
                            next.starts_with(char::is_uppercase) && chunks[*at] == "of"
                        })
                })
                .collect();
            let at = *dice.one_of(&places)?;
            let is_slight = SLIGHT.contains(&chunks[at]);
            let strays = usize::from(!is_slight) + dice.below(if is_slight { 3 } else { 1 });
            let strays: Vec<&str> =
                (0..strays).filter_map(|_| dice.one_of(&self.idle)).map(String::as_str).collect();
            chunks.splice(at..at + usize::from(is_slight), strays);
            *text = chunks.join(" ");
        }
        if dice.chance(0.03) && !text.is_empty() {
            *text = format!("{text} {}", dice.one_of(&self.asides)?);
        }
        // People leave punctuation out.
        if dice.chance(0.06) {
            text.retain(|c| !":,.()".contains(c));
        }
        Some(())
    }
}
