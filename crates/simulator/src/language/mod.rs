//! The card language's interpreter. Its cards share a game with those of Hearthbreaker's API, and
//! act through the same rules, of whichever [`Era`] the game is.

mod actions;
mod auras;
mod boons;
mod change;
mod declared;
mod feats;
mod filters;
mod glance;
mod grants;
mod habits;
mod history;
mod holders;
pub(crate) mod ledger;
mod making;
mod past;
mod play;
mod powers;
mod resources;
mod scope;
mod selections;
mod sequence;
mod summary;
mod summoning;
mod tags;
mod traits;
mod triggers;
mod turns;
mod values;
mod zones;

pub(crate) use self::change::{Change, Grant};
pub use self::declared::{Declared, Nature};
pub use self::glance::Glance;
pub use self::past::Happening;
pub(crate) use self::scope::Reply;
pub(crate) use self::triggers::Timing;
