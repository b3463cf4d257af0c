//! A user's own example: a board, some moves and the expected result. docs/examples.md has the
//! format. An example always goes through that format, so that a stored one is checked again.

mod json;
mod labels;
mod moves;
mod piece;
mod words;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::json::read_all;
pub use self::labels::{Printed, Side, Stat, Zone};
pub use self::moves::{Decisions, Held, Move, Place};
pub use self::piece::{Piece, Sort, traits};
use crate::Class;

/// The newest version of the format. An example that has no `printed` is written as version 1.
pub const VERSION: u32 = 2;
pub const MAX_EXAMPLES: usize = 20;
pub const MAX_MOVES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "serde_json::Value")]
pub struct Example {
    pub name: Option<String>,
    /// The result need only be possible, where otherwise it must hold whatever the dice.
    pub random: bool,
    /// The board during the friendly side's turn. What it leaves out has a default.
    pub given: Board,
    pub moves: Vec<Move>,
    /// The board after the moves. What it leaves out is not checked.
    pub expect: Board,
    /// A move that must be illegal after the others.
    pub cannot: Option<Move>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub friendly: Player,
    pub enemy: Player,
    /// In `expect`: the numbers of the card for which this was expected. A program is given them
    /// while it plays the example, which so outlasts a change to the card's cost or stats.
    pub printed: BTreeMap<Printed, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Chooses the hero, and so the hero power.
    pub class: Option<Class>,
    pub stats: BTreeMap<Stat, u32>,
    pub zones: BTreeMap<Zone, Vec<Piece>>,
}

/// Why an example cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("example {number}: {cause}")]
pub struct ExampleError {
    /// From 1.
    pub number: usize,
    /// The part at fault and what is wrong with it, as in `move 2: "fly" is no move`.
    pub cause: String,
}

impl Example {
    /// One that does not is refused, as it would test nothing.
    pub fn uses_the_card(&self) -> bool {
        self.pieces().any(|piece| piece.sort == Sort::This)
    }

    /// The cards that it puts in the game.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let zones = self.given.friendly.zones.values().chain(self.given.enemy.zones.values());
        zones.flatten().chain(self.moves.iter().chain(&self.cannot).flat_map(Move::pieces))
    }
}

impl Board {
    pub fn player(&self, side: Side) -> &Player {
        match side {
            Side::Friendly => &self.friendly,
            Side::Enemy => &self.enemy,
        }
    }

    pub fn player_mut(&mut self, side: Side) -> &mut Player {
        match side {
            Side::Friendly => &mut self.friendly,
            Side::Enemy => &mut self.enemy,
        }
    }
}
