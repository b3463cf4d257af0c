//! The game's tables, and the card language's tree.
//!
//! A program is a [`Design`]: what is printed on a card, and a list of [`Term`]s. Each term is a
//! number, a text, or a [`Word`] of the tables in `words` with its arguments. Most words are defined
//! by others, and [`Term::lowered`] leaves only the [`Core`] ones, which the engine plays.

#[macro_use]
mod labels;
mod design;
mod json;
mod keywords;
mod kind;
mod lower;
mod parse;
mod print;
mod term;
mod tidy;
mod word;
mod words;

pub use design::{Design, is_declaration};
pub use keywords::Keyword;
pub use kind::{Count, Kind, Parameter};
pub use labels::{CardType, Class, Race, Rarity, School, letters};
pub use parse::parse;
pub use print::print;
pub use term::{Head, LanguageError, MAX_DEPTH, Term};
pub use word::Word;
pub use words::{
    Ability, Action, Amount, Boon, Condition, Core, Event, Filter, Meaning, Part, Player,
    Selection, Side, Stat, Time,
};
