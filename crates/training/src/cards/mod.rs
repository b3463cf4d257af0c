//! The lessons of the card language: real and invented cards as they are, recombinations in their own
//! words, and new abilities in the read-back's.

mod corpus;
mod cutting;
mod pair;
mod parts;
mod swaps;
mod terms;
mod typing;
mod vague;

use card::{Card, Kind};
use grammar::Grammar;
use model::{Example, Vocabulary};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::Word;
use wording::Voice;

pub use self::corpus::{Corpus, Overlap, References};
pub use self::pair::Pair;
use self::parts::Parts;
use self::swaps::Swaps;
use self::terms::Terms;
use crate::TrainError;

/// The shares of the lessons that are a card of the corpus, and a recombination in real words. The
/// rest are printed.
const WHOLE_SHARE: f64 = 0.36;
const RECOMBINED_SHARE: f64 = 0.45;
/// Of the corpus's cards, the share that are real, if there are invented ones.
const REAL_SHARE: f64 = 0.45;
const BLANK_SHARE: f64 = 0.004;
const RETYPED_SHARE: f64 = 0.35;
/// Draws before giving up on a lesson that cannot be linked, or is worded as a held-out card.
const TRIES: usize = 50;
/// For each card of the corpus, the printed lessons that words and merges are also learned from.
const SAMPLE: usize = 3;
/// A rarer word is most likely a name or a typo. The corpus's own uses count double.
const LEAST_USES: usize = 5;

pub struct Curriculum {
    corpus: Corpus,
    parts: Parts,
    swaps: Swaps,
    terms: Terms,
    seed: u64,
    designs: usize,
}

impl Curriculum {
    /// There will be at most `designs` different recombinations, each in many wordings.
    pub fn new(corpus: Corpus, seed: u64, designs: usize) -> Result<Self, TrainError> {
        if corpus.real.is_empty() {
            return Err(TrainError::NoLessons);
        }
        let pairs: Vec<&Pair> = corpus.real.iter().chain(&corpus.invented).collect();
        let (parts, terms) = (Parts::new(&pairs), Terms::new(&pairs, &corpus.built_in));
        let swaps = Swaps::new(&pairs, &parts);
        Ok(Self { corpus, parts, swaps, terms, seed, designs })
    }

    pub(crate) fn grammar(&self) -> &Grammar {
        &self.corpus.grammar
    }

    /// A lesson, in a wording that no held-out card has.
    pub fn draw(&self, rng: &mut Pcg32) -> Pair {
        let sort: f64 = rng.random();
        if sort < BLANK_SHARE {
            return Pair::new(
                "Blank",
                *Kind::ALL.choose(rng).unwrap_or(&Kind::Spell),
                "",
                Vec::new(),
            );
        }
        let attempt = |_| {
            let pair = match sort {
                ..WHOLE_SHARE => self.whole(rng),
                _ if sort < WHOLE_SHARE + RECOMBINED_SHARE => {
                    self.recombined(&mut self.design(rng))?
                }
                _ => self.printed(rng)?,
            };
            let is_held_out = |pair: &Pair| self.corpus.overlap.contains(&pair.card);
            let pair = (!is_held_out(&pair)).then(|| self.varied(pair, rng))?;
            (!is_held_out(&pair)).then_some(pair)
        };
        (0..TRIES).find_map(attempt).unwrap_or_else(|| self.corpus.real[0].clone())
    }

    pub fn example(&self, vocabulary: &Vocabulary, rng: &mut Pcg32) -> Result<Example, TrainError> {
        let grammar = &vocabulary.grammar;
        let attempt = |_| {
            let pair = self.draw(rng);
            let passage = grammar.passage(&pair.card);
            let actions = grammar.encode_abilities(&pair.abilities, &passage).ok()?;
            vocabulary.example_of(&passage, None, actions).ok()
        };
        (0..TRIES).find_map(attempt).ok_or(TrainError::NoLessons)
    }

    /// The same lesson with other names, and perhaps typed in a hurry.
    pub(crate) fn varied(&self, mut pair: Pair, rng: &mut Pcg32) -> Pair {
        self.swaps.rename(&mut pair, rng);
        if rng.random_bool(RETYPED_SHARE) {
            typing::retype(&mut pair, rng);
        }
        pair
    }

    /// A lesson whose text leaves an amount open.
    pub(crate) fn vague(&self, rng: &mut Pcg32) -> Option<Pair> {
        let pair = (0..TRIES).find_map(|_| vague::vague(&self.draw(rng), rng))?;
        (!self.corpus.overlap.contains(&pair.card)).then_some(pair)
    }

    /// The card of this text with its recorded battles, if it has any.
    pub(crate) fn recorded(&self, text: &str) -> Option<&Card> {
        self.corpus.battles.get(text)
    }

    /// The card with a wrong program.
    pub(crate) fn mutant(&self, pair: &Pair, rng: &mut Pcg32) -> Option<Pair> {
        let right = (pair.card.kind, pair.abilities.clone());
        let abilities = (0..TRIES).find_map(|_| self.terms.mutant(&right, rng))?;
        Some(Pair { card: pair.card.clone(), abilities })
    }

    pub fn vocabulary(&self, seed: u64) -> Result<Vocabulary, TrainError> {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let own = || self.corpus.real.iter().chain(&self.corpus.invented);
        let printed = (0..SAMPLE * own().count()).filter_map(|_| self.printed(rng));
        let mut sample: Vec<Pair> = printed.collect();
        let programs = own().chain(&sample).map(|pair| (&pair.card, &pair.abilities[..]));
        let grammar = self.grammar().with_merges(programs)?;

        // Printing repeats the corpus's names, which would then seem common.
        sample.retain(|pair| pair.quoted().is_empty());
        // A word of the tables is always known, so that it is never taken for a slip.
        let english = Word::all().iter().map(|word| word.english);
        let tables = english.chain(self.corpus.built_in.iter().map(String::as_str));
        let tables: Vec<Card> = (tables.chain(typing::other_words()))
            .zip(Kind::ALL.iter().cycle())
            .map(|(text, &kind)| Pair::new("", kind, text, Vec::new()).card)
            .collect();
        let cards = (own().flat_map(|pair| [&pair.card; 2]))
            .chain(sample.iter().map(|pair| &pair.card))
            .chain(tables.iter().flat_map(|card| [card; LEAST_USES]));
        Ok(Vocabulary::new(grammar, cards, LEAST_USES))
    }

    fn whole(&self, rng: &mut Pcg32) -> Pair {
        let Corpus { real, invented, .. } = &self.corpus;
        let pairs =
            if invented.is_empty() || rng.random_bool(REAL_SHARE) { real } else { invented };
        pairs[rng.random_range(0..pairs.len())].clone()
    }

    /// The dice that make one of the designs.
    fn design(&self, rng: &mut Pcg32) -> Pcg32 {
        let number = rng.random_range(0..self.designs.max(1) as u64);
        Pcg32::seed_from_u64(!self.seed.rotate_left(32) ^ number)
    }

    fn recombined(&self, rng: &mut Pcg32) -> Option<Pair> {
        if rng.random_bool(0.2) {
            let mut pair = self.whole(rng);
            let swapped = [self.swaps.retarget(&mut pair, rng), self.swaps.relabel(&mut pair, rng)];
            return swapped.iter().any(Option::is_some).then_some(pair);
        }
        let (kind, piece) = self.parts.draw(rng)?;
        let mut pair = Pair::new("Invention", kind, &piece.text, piece.terms);
        if rng.random_bool(0.4) {
            self.swaps.retarget(&mut pair, rng);
        }
        if rng.random_bool(0.4) {
            self.swaps.relabel(&mut pair, rng);
        }
        Some(pair)
    }

    fn printed(&self, rng: &mut Pcg32) -> Option<Pair> {
        let design = &mut self.design(rng);
        let (kind, abilities) = match design.random_range(0..20) {
            0..4 => self.terms.host(design)?,
            4..7 => {
                let pair = self.recombined(design).filter(|p| !p.has_unknown())?;
                (pair.card.kind, pair.abilities)
            }
            7..14 => self.terms.swapped(&self.terms.host(design)?, design)?,
            _ => self.terms.around_a_word(design)?,
        };
        let voice = *[Voice::Official, Voice::Varied, Voice::Varied, Voice::Casual, Voice::Casual]
            .choose(rng)?;
        let text = wording::say(&abilities, kind, voice, rng);
        (text.len() <= card::MAX_TEXT_CHARS / 2)
            .then(|| Pair::new("Invention", kind, &text, abilities))
    }
}
