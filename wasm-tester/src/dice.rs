//! Rolls and decisions that are coupled between two programs.
//!
//! Each step has its own random stream, and candidates are ranked before one is picked. So two
//! programs get the same outcomes even if they list candidates in another order, and a spare roll
//! in one step does not shift the next.

use python_host::{Address, Candidate, Driver};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// How the player decides during one step.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// The first of these that is offered is the target. Failing that, any is.
    pub targets: Vec<Address>,
    /// Counts round the legal options.
    pub option: usize,
}

/// What the player was asked during one step, in a form that no program's order affects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Questions {
    pub targets: Vec<Vec<Address>>,
    pub options: Vec<Vec<usize>>,
}

pub struct Dice {
    rolls: Pcg32,
    /// Decisions use one draw a step, so that their order does not matter.
    whim: u32,
    aim: Aim,
    pub asked: Questions,
    pub chosen: Option<Address>,
}

impl Dice {
    pub fn new(seed: u64, step: usize, aim: Aim) -> Self {
        let mut rolls = stream(seed, step as u64);
        Self { whim: rolls.random(), rolls, aim, asked: Questions::default(), chosen: None }
    }
}

/// One of a seed's independent streams.
pub fn stream(seed: u64, number: u64) -> Pcg32 {
    Pcg32::seed_from_u64(Pcg32::seed_from_u64(seed).random::<u64>() ^ number)
}

/// Scales a draw to `0..count`, so that ranges of nearly one size give nearly the same outcome.
fn below(draw: u32, count: u128) -> u128 {
    (u128::from(draw) * count) >> u32::BITS
}

impl Driver for Dice {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        if low >= high {
            return low;
        }
        let offset = below(self.rolls.random(), u128::from(high.abs_diff(low)) + 1);
        low.wrapping_add_unsigned(offset as u64)
    }

    fn pick(&mut self, candidates: &[Candidate]) -> usize {
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        order.sort_by_key(|&index| &candidates[index]);
        order[self.roll(0, candidates.len() as i64 - 1) as usize]
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        let mut ranked = offered.to_vec();
        ranked.sort();
        let wanted = self.aim.targets.iter().copied().find(|target| offered.contains(target));
        let chosen = wanted.unwrap_or(ranked[below(self.whim, ranked.len() as u128) as usize]);
        self.chosen = Some(chosen);
        self.asked.targets.push(ranked);
        self.asked.targets.sort();
        offered.iter().position(|&target| target == chosen).unwrap_or_default()
    }

    fn choose_position(&mut self, minions: usize) -> usize {
        below(self.whim.swap_bytes(), minions as u128 + 1) as usize
    }

    fn choose_option(&mut self, legal: &[usize]) -> usize {
        self.asked.options.push(legal.to_vec());
        legal[self.aim.option % legal.len()]
    }
}
