//! Which games to play next. They come in rounds, each planned from the whole rounds before it, so
//! that it does not matter who plays a batch, or when.

use serde::{Deserialize, Serialize};

use super::MOST_COST;
use super::batch::{Batch, Tally};
use super::estimate::{Belief, Estimate};

const PAIRS_PER_BATCH: u32 = 4;
/// After the first round, which has a batch for each Cost.
const BATCHES_PER_ROUND: usize = 8;
/// Unless it is told how many games to play, a study stops once its interval is this narrow.
const WANTED_WIDTH: f64 = 1.0;
const FEWEST_GAMES: u32 = 400;
const MOST_GAMES: u32 = 2400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Study {
    seed: u64,
    games: Option<u32>,
    /// For each Cost: what has come in, and how many pairs have been planned.
    tallies: Vec<Tally>,
    planned: Vec<u32>,
    /// Of this round: those not handed out yet, and how many have not come in.
    queue: Vec<Batch>,
    open: usize,
}

impl Study {
    /// It plays so many `games`, rounded up to a pair, or else until its interval is one mana wide.
    pub fn new(seed: u64, games: Option<u32>) -> Self {
        let tallies: Vec<_> =
            (0..=MOST_COST).map(|cost| Tally { cost, ..Tally::default() }).collect();
        let planned = vec![0; tallies.len()];
        let mut study = Self { seed, games, tallies, planned, queue: Vec::new(), open: 0 };
        // From the middle out, in case the games do not reach to all.
        let mut costs: Vec<i64> = (0..=MOST_COST).collect();
        costs.sort_by_key(|cost| (cost - MOST_COST / 2).abs());
        let pairs = (study.pairs_left() / costs.len() as u32).clamp(1, PAIRS_PER_BATCH);
        study.plan(costs, pairs);
        study
    }

    /// `None` once the round's batches are all out. There may be more when they have been recorded.
    pub fn next_batch(&mut self) -> Option<Batch> {
        self.queue.pop()
    }

    /// Takes the tally of a batch that was handed out.
    pub fn record(&mut self, tally: Tally) {
        let Some(own) = self.tallies.iter_mut().find(|own| own.cost == tally.cost) else { return };
        own.merge(tally);
        self.open = self.open.saturating_sub(1);
        if self.open > 0 {
            return;
        }
        let belief = Belief::new(&self.tallies);
        let is_narrow =
            self.games.is_none() && self.played() >= FEWEST_GAMES && belief.width() <= WANTED_WIDTH;
        if !is_narrow && self.fault().is_none() {
            self.plan(belief.costs_to_try(BATCHES_PER_ROUND), PAIRS_PER_BATCH);
        }
    }

    pub fn is_done(&self) -> bool {
        self.open == 0
    }

    /// From 0 to 1. It is a guess, unless the number of games was given.
    pub fn progress(&self) -> f64 {
        let share = |games: u32| f64::from(self.played()) / f64::from(games.max(1));
        match self.games {
            _ if self.is_done() => 1.0,
            Some(games) => share(games).min(1.0),
            // An interval narrows as the root of the games.
            None => {
                let narrowed = (WANTED_WIDTH / Belief::new(&self.tallies).width()).powi(2);
                narrowed.min(share(FEWEST_GAMES)).max(share(MOST_GAMES)).min(0.99)
            }
        }
    }

    /// Why there is no fair cost, if most games could not be finished.
    pub fn fault(&self) -> Option<&str> {
        let broken: u32 = self.tallies.iter().map(|tally| tally.broken).sum();
        let fault = self.tallies.iter().find_map(|tally| tally.fault.as_deref());
        fault.filter(|_| 2 * broken > self.played())
    }

    /// From all that has come in. `None` before the first game, or with a [`Self::fault`].
    pub fn estimate(&self) -> Option<Estimate> {
        (self.played() > 0 && self.fault().is_none()).then(|| Estimate::new(&self.tallies))
    }

    fn played(&self) -> u32 {
        self.tallies.iter().map(|tally| 2 * tally.count()).sum()
    }

    fn pairs_left(&self) -> u32 {
        self.games.unwrap_or(MOST_GAMES).div_ceil(2) - self.planned.iter().sum::<u32>()
    }

    fn plan(&mut self, costs: Vec<i64>, pairs: u32) {
        for cost in costs {
            let (pairs, planned) = (pairs.min(self.pairs_left()), &mut self.planned[cost as usize]);
            let batch = Batch { seed: self.seed, cost, first_pair: *planned, pairs };
            *planned += pairs;
            self.queue.extend((pairs > 0).then_some(batch));
        }
        self.queue.reverse();
        self.open = self.queue.len();
    }
}
