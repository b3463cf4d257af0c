//! A rules engine for Hearthstone cards. By its [`Era`] it plays today's game, or Hearthbreaker's with
//! all its quirks.
//!
//! Everything in a [`Game`] is an [`Entity`] with an [`Id`]. A card's behaviour is a program of
//! the card language, Hearthbreaker's [`tag`]s, or a callback into a host's [`Scripts`], which may
//! call straight back into the game.
//! State lives in cells that lend nothing out, so no borrow is ever held across a callback.
//!
//! Card programs are often wrong, so ids carry no static kind: an operation on the wrong kind of
//! thing is a [`Fault`], raised when it is reached.

mod actions;
mod attachments;
mod board;
mod cards;
pub mod catalogue;
mod character;
mod conditions;
mod driver;
mod entity;
mod events;
mod fault;
mod fields;
mod fork;
mod game;
mod hiding;
mod kind;
mod language;
mod list;
mod listener;
mod moves;
mod observe;
mod player;
mod power_table;
mod powers;
mod query;
mod question;
mod scripts;
mod selectors;
mod signal;
mod spec;
mod state;
mod statuses;
mod store;
pub mod tag;
mod today;
mod turns;
mod using;
mod value;

pub use driver::SeededDriver;
pub use entity::{Entity, Side};
pub use fault::{Cause, Fault, Origin, Outcome};
pub use fields::{FIELDS, Field};
pub use game::{Driver, Game, SharedDriver};
pub use kind::{CardKind, Era, Kind};
pub use language::{Declared, Glance, Happening, Nature};
pub use list::List;
pub use listener::Listener;
pub use moves::{Address, BadAddress, Choices, Move, SUBJECT, Setup};
pub use power_table::{POWERS, Power};
pub use question::{Candidate, Question};
pub use rules::Keyword;
pub use scripts::{Lookup, NoScripts, Scripts};
pub use signal::Signal;
pub use spec::{Body, CardSpec, Hook, Reach, Targeting};
pub use state::{HandCard, MinionState, SideState, State, WeaponState};
pub use statuses::Stat;
pub use value::{Handle, Id, Number, Value};
