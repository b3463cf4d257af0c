//! All that the player may see of a match.

use rules::{CardType, Class};
use serde::{Deserialize, Serialize};
use simulator::{Id, Outcome};

use super::piece::{Viewer, read_back};
use super::{Legal, Piece};
use crate::steer::Pending;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub phase: Phase,
    /// From 1. It counts one turn of each player.
    pub round: i64,
    pub goes_first: bool,
    pub friendly: Seat,
    pub enemy: Seat,
    /// Empty but in [`Phase::YourMove`].
    pub moves: Vec<Legal>,
    pub can_undo: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Mulligan,
    YourMove,
    /// A move waits for an answer. The board is still as it was before that move.
    Question(Asked),
    BotMove,
    Over(Ending),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asked {
    /// A Discover or a Dredge.
    Cards(Vec<Piece>),
    /// Characters, some of which the move itself may have summoned.
    Targets(Vec<Piece>),
    /// Each as its read-back.
    Options(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    Lost,
    Drawn,
    /// A move could not be finished, as when effects set each other off without end.
    Broken(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub class: Class,
    pub hero: Piece,
    pub power: Piece,
    pub is_power_used: bool,
    pub weapon: Option<Piece>,
    /// With the Locations among them.
    pub minions: Vec<Piece>,
    pub hand: Vec<Held>,
    pub secrets: Vec<Held>,
    pub quests: Vec<Piece>,
    pub mana: i64,
    pub max_mana: i64,
    /// Crystals that the next turn will lack, and that this one lacks.
    pub overload: i64,
    pub locked: i64,
    pub spell_damage: i64,
    pub corpses: i64,
    pub deck: i64,
    pub fatigue: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub id: Id,
    /// `None` for the bot's.
    pub card: Option<Piece>,
}

impl Asked {
    pub(super) fn new(viewer: &Viewer, pending: Pending) -> Outcome<Self> {
        let pieces =
            |ids: Vec<Id>| ids.into_iter().map(|id| viewer.piece(id)).collect::<Outcome<_>>();
        Ok(match pending {
            Pending::Cards(cards) => Self::Cards(pieces(cards)?),
            Pending::Targets(targets) => Self::Targets(pieces(targets)?),
            Pending::Options(options) => Self::Options(
                options.iter().map(|it| read_back(it.all("do"), CardType::Spell)).collect(),
            ),
        })
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Cards(pieces) | Self::Targets(pieces) => pieces.len(),
            Self::Options(options) => options.len(),
        }
    }
}

impl Viewer<'_> {
    pub(super) fn seat(&self, player: Id) -> Outcome<Seat> {
        let (game, side) = (self.game, self.game.side(player));
        let held = |id| {
            let card = (player == self.seating.player()).then(|| self.piece(id)).transpose()?;
            Ok(Held { id, card })
        };
        // The placeholder of a minion whose play broke off has no card of its own.
        let minions = side.minions.live().filter(|&id| game[id].born.get() >= 0);
        Ok(Seat {
            class: self.seating.classes[player.side()],
            hero: self.piece(side.hero.get())?,
            power: self.piece(game.power_of(player)?)?,
            is_power_used: game[game.power_of(player)?].used.on(),
            weapon: side.weapon.get().map(|id| self.piece(id)).transpose()?,
            minions: minions.map(|id| self.piece(id)).collect::<Outcome<_>>()?,
            hand: side.hand.live().map(held).collect::<Outcome<_>>()?,
            secrets: side.secrets.live().map(held).collect::<Outcome<_>>()?,
            quests: side.quests.live().map(|id| self.piece(id)).collect::<Outcome<_>>()?,
            mana: side.mana.get(),
            max_mana: side.max_mana.get(),
            overload: side.upcoming_overload.get(),
            locked: side.current_overload.get(),
            spell_damage: side.spell_damage.get(),
            corpses: side.corpses.get(),
            deck: side.deck_left.get(),
            fatigue: side.fatigue.get(),
        })
    }
}
