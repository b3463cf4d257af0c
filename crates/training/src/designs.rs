//! The synthetic cards that a run may learn from: designs that the tester has passed, in wordings that
//! no held-out card has.

use std::collections::HashSet;

use card::{Card, plain_text};
use futures::executor::block_on;
use grammar::{Node, Passage, Role};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use repair::{TestRequest, Tester};
use synthetic::Design;

use crate::parallel::{in_parallel, with_workers};
use crate::tidy::tidy;
use crate::{Lesson, TrainError};

/// Wordings tried before giving up on a design.
const ATTEMPTS: usize = 8;

/// Texts that synthetic cards must not have. They serve only to drop cards.
#[derive(Debug, Default)]
pub struct Overlap(HashSet<String>);

impl Overlap {
    /// The texts of the held-out cards that no training card has.
    pub fn new<'a>(
        held_out: impl IntoIterator<Item = &'a Card>,
        train: impl IntoIterator<Item = &'a Card>,
    ) -> Self {
        let known: HashSet<String> = train.into_iter().map(masked).collect();
        Self(held_out.into_iter().map(masked).filter(|text| !known.contains(text)).collect())
    }

    pub fn contains(&self, card: &Card) -> bool {
        self.0.contains(&masked(card))
    }
}

/// A card's words in lower case, with numbers masked and without markup or punctuation.
fn masked(card: &Card) -> String {
    let Passage { tokens, text, .. } = Passage::new(card, &[]);
    let words = tokens.iter().map(|token| match token.role {
        Role::Number => "0",
        _ => &text[token.span.clone()],
    });
    let words: Vec<&str> = words.filter(|word| word.starts_with(char::is_alphanumeric)).collect();
    words.join(" ").to_lowercase()
}

#[derive(Default)]
pub struct Designs {
    /// Each with its tidied program.
    designs: Vec<(Design, Node)>,
    overlap: Overlap,
}

impl Designs {
    /// The numbers, below `count`, of the seed's designs whose programs fail in the tester.
    pub fn rejected(
        seed: u64,
        count: usize,
        testers: &mut [impl Tester + Send],
    ) -> Result<Vec<usize>, TrainError> {
        let passes = with_workers(0..count, testers, |tester, number| {
            let Some((design, program)) = drawn(seed, number) else { return Ok(false) };
            let (card, program) = (design.official(), grammar::print(&program));
            let request = TestRequest { card, program, reference: None, seed: number as u64 };
            let report = block_on(tester.test(&request));
            report.map(|r| r.verdict.passed()).map_err(|e| TrainError::Tester(e.to_string()))
        });
        let passes = passes.into_iter().collect::<Result<Vec<bool>, _>>()?;
        Ok((0..count).filter(|&number| !passes[number]).collect())
    }

    /// `rejected` is sorted.
    pub fn new(
        seed: u64,
        count: usize,
        rejected: &[usize],
        overlap: Overlap,
        threads: usize,
    ) -> Self {
        let numbers = (0..count).filter(|number| rejected.binary_search(number).is_err());
        let designs = in_parallel(numbers, threads, |number| drawn(seed, number));
        Self { designs: designs.into_iter().flatten().collect(), overlap }
    }

    pub fn count(&self) -> usize {
        self.designs.len()
    }

    /// A design in a fresh wording.
    pub fn draw(&self, rng: &mut Pcg32) -> Option<Lesson> {
        let (design, program) = self.designs.choose(rng)?;
        let card = (0..ATTEMPTS).map(|_| design.worded(rng)).find(|c| !self.overlap.contains(c))?;
        Some(Lesson {
            card: Card { text: plain_text(&card.text), ..card },
            program: program.clone(),
        })
    }
}

fn drawn(seed: u64, number: usize) -> Option<(Design, Node)> {
    let design = Design::draw(&mut Pcg32::seed_from_u64(!seed.rotate_left(32) ^ number as u64));
    let program = grammar::parse(&design.program()).ok()?;
    let program = tidy(program, &Passage::new(&design.official(), &[]));
    Some((design, program))
}
