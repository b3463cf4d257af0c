//! Whole games of cards in the card language: a [`Bot`], a [`Match`] against it, and a card's
//! [`fair`] cost. All is seeded, and nothing here needs Python, threads or a clock.

mod bot;
mod choice;
mod decks;
mod dice;
pub mod fair;
mod play;
mod random;
mod steer;
mod table;

pub use bot::{Bot, Effort};
pub use choice::{Action, Choice};
pub use play::{
    Asked, Decision, Ending, Happened, Held, Legal, Match, Named, Offer, Phase, Piece, Record,
    Seat, Setup, View, What,
};
pub use random::{Broken, RandomPlayer, checked_game};
pub use simulator::Id;
pub use table::{Player, Table};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0} has an action written in Python, and whole games play only the card language")]
    Function(String),
    #[error("{name} cannot be played: {cause}")]
    Language { name: String, cause: rules::LanguageError },
    #[error("the rules do not allow that now")]
    Illegal,
    #[error("the saved game does not fit today's cards, from its decision {0} on")]
    Stale(usize),
    #[error("the game cannot go on: {0}")]
    Fault(String),
}

impl From<simulator::Fault> for Error {
    fn from(fault: simulator::Fault) -> Self {
        Self::Fault(fault.message.to_string())
    }
}
