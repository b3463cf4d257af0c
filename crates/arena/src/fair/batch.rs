//! A share of the games of a fair cost, and what came of it.

use rules::Design;
use serde::{Deserialize, Serialize};

use super::Trial;
use super::trial::Ladder;
use crate::Error;

/// Pairs of games at one Cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub seed: u64,
    pub cost: i64,
    pub first_pair: u32,
    pub pairs: u32,
}

/// What came of the games at one Cost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub cost: i64,
    /// How many pairs gave the card 0 to 4 points, where a win is 2 and a draw 1.
    pub pairs: [u32; 5],
    /// The pairs that were left out because a move could not be finished, and one such cause.
    pub broken: u32,
    pub fault: Option<String>,
    /// The card's copies that were drawn, that were played, and that were played and worked.
    pub held: u32,
    pub played: u32,
    pub worked: u32,
    /// The most telling game, after its rank.
    pub witness: Option<(i64, Trial)>,
}

impl Tally {
    pub(super) fn count(&self) -> u32 {
        self.pairs.iter().sum()
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.pairs.iter_mut().zip(other.pairs).for_each(|(sum, count)| *sum += count);
        self.broken += other.broken;
        self.fault = self.fault.take().into_iter().chain(other.fault).min();
        self.held += other.held;
        self.played += other.played;
        self.worked += other.worked;
        self.witness = self.witness.into_iter().chain(other.witness).min();
    }
}

/// More than any game's turns, so that a game which the card won is told before one that it lost.
const LOST: i64 = 1000;

/// Plays a batch's games. The card's own Cost is not looked at.
pub fn play(design: &Design, batch: Batch) -> Result<Tally, Error> {
    let ladder = Ladder::new(design, batch.cost, batch.seed)?;
    let mut tally = Tally { cost: batch.cost, ..Tally::default() };
    for pair in batch.first_pair..batch.first_pair.saturating_add(batch.pairs) {
        let trials = [true, false].map(|goes_first| Trial { cost: batch.cost, pair, goes_first });
        let games = match trials.map(|trial| ladder.play(trial)) {
            [Ok(first), Ok(second)] => [first, second],
            [Err(fault), _] | [_, Err(fault)] => {
                tally.broken += 1;
                tally.fault.get_or_insert_with(|| fault.message.to_string());
                continue;
            }
        };
        let points = games[0].points + games[1].points;
        tally.pairs[points as usize] += 1;
        for (trial, game) in trials.into_iter().zip(games) {
            tally.held += game.held;
            tally.played += game.played;
            tally.worked += game.worked;
            // The same seat with the same dice lost with the plain minion, or else won with it.
            let telling = match points {
                4 if game.worked > 0 => Some(game.turns),
                0 if game.played > 0 => Some(game.turns + LOST),
                _ => None,
            };
            tally.witness = tally.witness.into_iter().chain(telling.map(|it| (it, trial))).min();
        }
    }
    Ok(tally)
}
