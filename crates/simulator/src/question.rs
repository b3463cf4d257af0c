//! What a game asks its driver.

use std::rc::Rc;

use rules::Term;

use crate::{Address, Id};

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
