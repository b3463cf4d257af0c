//! Where in a tree the next action goes.

use crate::tree::Symbol;

/// Where the next action goes: what the model is told of the tree's shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The kind of child expected, below [`Place::SYMBOLS`].
    pub symbol: usize,
    /// How many siblings come before it.
    pub siblings: usize,
    /// The rules of its ancestors, nearest first.
    pub path: Vec<u32>,
    /// The steps that made its parent and grandparent, from 1; 0 is the start.
    pub parent_steps: [usize; 2],
}

impl Place {
    /// A kind for each symbol in each of a node's three fields, and one for spelling.
    pub const SYMBOLS: usize = 3 * (Symbol::Clause as usize + 1) + 1;
}
