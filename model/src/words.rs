//! The words that a model knows.

use std::collections::BTreeMap;

use grammar::Language;
use serde::{Deserialize, Serialize};

pub(crate) const UNKNOWN_WORD: u32 = 0;
/// Shorter words lie too close to one another to be corrected.
const SHORTEST_CORRECTED: usize = 4;
/// From this length on, a word may have two slips.
const LONG: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Words {
    /// Sorted.
    words: Vec<String>,
    /// Their places, commonest first.
    commonest: Vec<u32>,
}

impl Words {
    /// The words that occur at least `least` times.
    pub fn learn(all: impl Iterator<Item = String>, least: usize) -> Self {
        let mut counts = BTreeMap::<String, usize>::new();
        all.for_each(|word| *counts.entry(word).or_default() += 1);
        let (words, counts): (Vec<_>, Vec<_>) = counts.into_iter().filter(|w| w.1 >= least).unzip();
        let mut commonest: Vec<u32> = (0..words.len() as u32).collect();
        commonest.sort_by_key(|&place| std::cmp::Reverse(counts[place as usize]));
        Self { words, commonest }
    }

    /// How many ids there are.
    pub fn count(&self) -> usize {
        self.words.len() + 1
    }

    /// The word's id, or else that of the word that it is likeliest to be a slip for. The network
    /// still sees the spelling as it was typed.
    pub fn id(&self, word: &str, language: Language) -> u32 {
        self.place(word)
            .or_else(|| self.nearest(word, language))
            .map_or(UNKNOWN_WORD, |place| place as u32 + 1)
    }

    pub fn knows(&self, word: &str) -> bool {
        self.place(word).is_some()
    }

    /// The word that an unknown one is read as.
    pub fn correction(&self, word: &str, language: Language) -> Option<String> {
        self.nearest(word, language).map(|place| self.words[place].clone())
    }

    fn place(&self, word: &str) -> Option<usize> {
        self.words.binary_search_by(|known| known.as_str().cmp(word)).ok()
    }

    fn nearest(&self, word: &str, language: Language) -> Option<usize> {
        // With another initial, a short word is nearly always another word: "were" is not "here".
        // The benchmark's weights keep the reading that their figures were measured with.
        let keeps_initial = language == Language::Cards && word.len() < LONG;
        let slips = if word.len() >= LONG { 2 } else { 1 };
        let distance = |&place: &u32| {
            let known = self.words.get(place as usize)?;
            // Slips seldom touch both ends, and this spares most comparisons.
            let (ours, theirs) = (word.as_bytes(), known.as_bytes());
            let shares_an_end = ours.first() == theirs.first()
                || (ours.last() == theirs.last()
                    && !(keeps_initial && ours.get(1..) == theirs.get(1..)));
            let is_close = shares_an_end && word.len().abs_diff(known.len()) <= slips;
            is_close.then(|| (strsim::osa_distance(word, known), place as usize))
        };
        let known = self.commonest.iter().filter(|_| word.len() >= SHORTEST_CORRECTED);
        let near = known.filter_map(distance).filter(|(distance, _)| *distance <= slips);
        near.min_by_key(|(distance, _)| *distance).map(|(_, place)| place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_corrected_but_another_initial_is_not() {
        let words = Words::learn(["here", "draw"].map(str::to_owned).into_iter(), 1);
        let read = |word| words.correction(word, Language::Cards);
        assert_eq!(
            ["darw", "rdaw", "were"].map(read),
            [Some("draw".into()), Some("draw".into()), None]
        );
    }
}
