//! What a caller may do to a game.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Where a character stands: `0h` is side 0's hero, and `1m2` is side 1's third minion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Address {
    Hero {
        side: usize,
    },
    Minion {
        side: usize,
        index: usize,
    },
    /// Something that is not on the board, written `?`.
    Elsewhere,
}

impl Address {
    pub fn side(self) -> Option<usize> {
        match self {
            Self::Hero { side } | Self::Minion { side, .. } => Some(side),
            Self::Elsewhere => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not an address such as 0h or 1m2")]
pub struct BadAddress(String);

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let bad = || BadAddress(text.to_owned());
        let (side, place) = match text.split_at_checked(1).ok_or_else(bad)? {
            ("?", "") => return Ok(Self::Elsewhere),
            ("0", place) => (0, place),
            ("1", place) => (1, place),
            _ => return Err(bad()),
        };
        if place == "h" {
            return Ok(Self::Hero { side });
        }
        let index = place.strip_prefix('m').and_then(|index| index.parse().ok()).ok_or_else(bad)?;
        Ok(Self::Minion { side, index })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hero { side } => write!(f, "{side}h"),
            Self::Minion { side, index } => write!(f, "{side}m{index}"),
            Self::Elsewhere => f.write_str("?"),
        }
    }
}

impl TryFrom<String> for Address {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

/// In a deck or a move, this stands for the card under test. Other cards go by reference name.
pub const SUBJECT: &str = "$";

/// How a game starts: inside side 0's turn, without mana or hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Reference names; see [`crate::catalogue::HEROES`].
    pub heroes: [String; 2],
    /// Top card first. Draws take the top card, without a roll.
    pub decks: [Vec<String>; 2],
}

/// One step of a game. From `Play` on they are a player's moves; the others arrange a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Move {
    Mana {
        side: usize,
        mana: i64,
        max: i64,
    },
    /// Appends to the hand, even past ten cards.
    Give {
        side: usize,
        cards: Vec<String>,
    },
    /// Summons rightmost and ready to attack, without battlecries. The board must have room.
    Summon {
        side: usize,
        cards: Vec<String>,
    },
    /// Equips without a battlecry.
    Equip {
        side: usize,
        cards: Vec<String>,
    },
    Secret {
        side: usize,
        cards: Vec<String>,
    },
    Draw {
        side: usize,
        count: usize,
    },
    /// Deals damage from no source, then resolves deaths.
    Damage {
        hits: Vec<(Address, i64)>,
    },
    /// Plays a card of the active side's hand. The [`crate::Driver`] aims and places it.
    Play {
        index: usize,
    },
    Attack {
        attacker: Address,
    },
    Power,
    /// Trades a card of the active side's hand.
    Trade {
        index: usize,
    },
    Forge {
        index: usize,
    },
    Use {
        location: Address,
    },
    /// Ends the turn and, unless the game is over, starts the next.
    End,
}

/// The decisions that come with a move. Each answers the first question of its kind that the move
/// raises, if it raises one. The [`crate::Driver`] answers the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// As the board stands before the move.
    pub target: Option<Address>,
    pub option: Option<usize>,
    /// Where a played minion goes, from 0 at the left.
    pub position: Option<usize>,
}
