//! A driver that leaves everything to seeded dice.

use std::cell::RefCell;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::Address;
use crate::game::{Driver, SharedDriver};

/// Takes every roll and decision at random, from a seed.
#[derive(Clone, Debug)]
pub struct SeededDriver(Pcg32);

impl SeededDriver {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn shared(seed: u64) -> SharedDriver {
        Rc::new(RefCell::new(Self::new(seed)))
    }

    fn below(&mut self, count: usize) -> usize {
        self.roll(0, count as i64 - 1) as usize
    }
}

impl Driver for SeededDriver {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.0.random_range(low..=high)
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        self.below(offered.len())
    }

    fn choose_position(&mut self, minions: usize) -> usize {
        self.below(minions + 1)
    }

    fn choose_option(&mut self, legal: &[usize]) -> usize {
        legal[self.below(legal.len())]
    }
}
