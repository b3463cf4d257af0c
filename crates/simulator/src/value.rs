//! The values that a game is made of.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

/// The same moves give the same ids. One that was read from outside must not index a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub(crate) u32);

impl Id {
    pub const PLAYERS: [Self; 2] = [Self(0), Self(1)];
    pub const GAME: Self = Self(2);
    pub const DECKS: [Self; 2] = [Self(3), Self(4)];
    pub const AGENT: Self = Self(5);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The side of a player or a deck.
    pub fn side(self) -> usize {
        usize::from(self == Self::PLAYERS[1] || self == Self::DECKS[1])
    }

    /// A player's opponent.
    #[must_use]
    pub fn opponent(self) -> Self {
        Self::PLAYERS[1 - self.side()]
    }
}

/// An object that belongs to the host, such as a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub usize);

/// An event's argument, or whatever else a card may put where a target belongs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    None,
    Number(i64),
    Entity(Id),
    Opaque(Handle),
}

impl Value {
    pub fn is_truthy(self) -> bool {
        !matches!(self, Self::None | Self::Number(0))
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Self {
        Self::Entity(id)
    }
}

impl From<Option<Id>> for Value {
    fn from(id: Option<Id>) -> Self {
        id.map_or(Self::None, Self::Entity)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

/// A count, or a flag that is on while it is not zero.
#[derive(Clone, Debug, Default)]
pub struct Number(pub(crate) Cell<i64>);

impl Number {
    /// Far beyond any game, and small enough that the product of two cannot overflow.
    pub const LIMIT: i64 = 1_000_000_000;

    pub fn get(&self) -> i64 {
        self.0.get()
    }

    pub fn set(&self, value: impl Into<i64>) {
        self.0.set(Self::bound(value.into()));
    }

    pub fn add(&self, amount: i64) {
        self.set(self.get().saturating_add(amount));
    }

    pub fn on(&self) -> bool {
        self.get() != 0
    }

    pub fn bound(value: i64) -> i64 {
        value.clamp(-Self::LIMIT, Self::LIMIT)
    }
}
