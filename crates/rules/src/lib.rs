//! The game's tables, and the card language's tree.

#[macro_use]
mod labels;
mod keywords;

pub use keywords::Keyword;
pub use labels::{CardType, Class, Race, Rarity, School, letters};
