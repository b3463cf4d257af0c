//! The parts of a board that can be picked or marked.

use card::example::{Side, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// With the player's mana and deck.
    Hero(Side),
    /// By its index. One past the last is the place for another.
    Card(Side, Zone, usize),
}
