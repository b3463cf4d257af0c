//! The source of a game's rolls and decisions.

use std::{cell::RefCell, rc::Rc};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::Term;

use crate::{Address, Game, Id};

/// One of the things that a random pick is made from, in a form that sorts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Candidate {
    Number(i64),
    Character(Address),
    Card { cost: i64, name: Rc<str> },
    Other,
}

/// A decision of the active player's.
#[derive(Clone, Copy, Debug)]
pub enum Question<'a> {
    Target(&'a [Id]),
    /// Where a minion goes among so many.
    Position(usize),
    /// Which of a Choose One's options, of those that are open.
    Option {
        options: &'a [Term],
        open: &'a [usize],
    },
    /// Which card to Discover or Dredge.
    Card(&'a [Id]),
}

/// The game never offers an empty list or range. An answer outside it is a fault.
pub trait Driver {
    /// Is asked first, and answers with a position or an index into what is offered or open. It may
    /// read the game, but not make it roll. `None` leaves it to the move and the methods below.
    fn decide(&mut self, _: &Game, _: Question) -> Option<usize> {
        None
    }

    /// A driver that says so is asked for a roll in place of [`Driver::pick`], which is quicker.
    fn ignores_candidates(&self) -> bool {
        false
    }

    /// A number from `low` to `high`, both included.
    fn roll(&mut self, low: i64, high: i64) -> i64;

    /// The index of a random candidate. A driver that ranks them first gives the same outcome to
    /// two programs that list the same candidates in different orders.
    fn pick(&mut self, candidates: &[Candidate]) -> usize {
        self.roll(0, candidates.len() as i64 - 1) as usize
    }

    /// The index of the card that the player Discovers or Dredges.
    fn choose_card(&mut self, offered: &[Candidate]) -> usize {
        self.pick(offered)
    }

    /// An index into `offered`.
    fn choose_target(&mut self, offered: &[Address]) -> usize;

    /// Where a played minion goes, from 0 to `minions`, both included.
    fn choose_position(&mut self, minions: usize) -> usize;

    /// One of the values in `legal`.
    fn choose_option(&mut self, legal: &[usize]) -> usize;
}

/// The caller keeps a clone, to steer the driver between moves and to read what it was asked.
pub type SharedDriver = Rc<RefCell<dyn Driver>>;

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
