//! The paper's Test-Acc, by round.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    pub cards: usize,
    pub passed: usize,
    /// How many cards first passed in each round.
    pub passed_in_round: Vec<usize>,
}

impl Score {
    pub fn new(rounds: usize) -> Self {
        Self { passed_in_round: vec![0; rounds], ..Self::default() }
    }

    /// Counts a card, given the index of the round that got it right.
    pub fn record(&mut self, round: Option<usize>) {
        self.cards += 1;
        if let Some(count) = round.and_then(|round| self.passed_in_round.get_mut(round)) {
            *count += 1;
            self.passed += 1;
        }
    }
}
