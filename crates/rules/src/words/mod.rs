//! The tables. A row is a word's name, its parameters and its English, under a note of what the
//! English leaves unsaid. A row of `core` is also a variant, which the engine must match. A row of
//! `defined` ends in its meaning in other words, and the engine never hears of it.

use crate::{Class, Keyword, Kind, Race, Rarity, School};

pub(crate) struct Row {
    pub name: &'static str,
    pub kind: Kind,
    pub parameters: &'static str,
    pub english: &'static str,
    pub note: &'static [&'static str],
    pub meaning: Meaning,
}

macro_rules! table {
    (
        $table:ident
        core { $($(#[doc = $note:literal])* $name:ident $(: $kind:ident)? $takes:literal $says:literal;)+ }
        defined { $($(#[doc = $note2:literal])* $name2:ident $takes2:literal $says2:literal = $means:literal;)* }
    ) => {
        /// Variants are spelled as programs spell them.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($(#[doc = $note])* $name),+
        }

        impl $table {
            pub(super) fn rows() -> Vec<super::Row> {
                use $crate::{Core, Kind, Meaning};
                vec![
                    $(super::Row {
                        name: stringify!($name),
                        kind: table!(@kind $table $($kind)?),
                        parameters: $takes,
                        english: $says,
                        note: &[$($note),*],
                        meaning: Meaning::Core(Core::$table(Self::$name)),
                    },)+
                    $(super::Row {
                        name: stringify!($name2),
                        kind: Kind::$table,
                        parameters: $takes2,
                        english: $says2,
                        note: &[$($note2),*],
                        meaning: Meaning::Defined($means),
                    },)*
                ]
            }
        }
    };
    (@kind $table:ident) => { Kind::$table };
    (@kind $table:ident $kind:ident) => { Kind::$kind };
}

mod abilities;
mod actions;
mod events;
mod selections;
mod values;

pub use abilities::{Ability, Boon};
pub use actions::{Action, Part, Player};
pub use events::{Event, Time};
pub use selections::{Filter, Selection, Side, Stat};
pub use values::{Amount, Condition};

pub(crate) fn rows() -> impl Iterator<Item = Row> {
    [
        Ability::rows(),
        Action::rows(),
        Part::rows(),
        Player::rows(),
        Boon::rows(),
        Selection::rows(),
        Side::rows(),
        Filter::rows(),
        Stat::rows(),
        Amount::rows(),
        Condition::rows(),
        Event::rows(),
        Time::rows(),
    ]
    .into_iter()
    .flatten()
}

/// A word that the engine itself plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    Ability(Ability),
    Action(Action),
    Amount(Amount),
    Boon(Boon),
    Condition(Condition),
    Event(Event),
    Filter(Filter),
    Part(Part),
    Player(Player),
    Selection(Selection),
    Side(Side),
    Stat(Stat),
    Time(Time),
    Keyword(Keyword),
    Tribe(Race),
    School(School),
    Class(Class),
    Rarity(Rarity),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Core(Core),
    /// In the language itself, with `$name` for a parameter's arguments.
    Defined(&'static str),
}
