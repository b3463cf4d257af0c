//! A player's move, in ids, which stay the same while cards come and go around them.

use serde::{Deserialize, Serialize};
use simulator::{Address, Fault, Game, Id, Move, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play(Id),
    /// With a minion or the hero.
    Attack(Id),
    Power,
    /// A Location.
    Use(Id),
    Trade(Id),
    Forge(Id),
    End,
}

/// An action, with what is decided before it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub action: Action,
    /// Of a Choose One, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub option: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    /// From 0 at the left. A minion with none goes to the right end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
}

impl From<Action> for Choice {
    fn from(action: Action) -> Self {
        Self { action, option: None, target: None, position: None }
    }
}

impl Action {
    /// Those open to the player whose turn it is. `End` is last.
    pub fn all(game: &Game) -> Outcome<Vec<Self>> {
        let side = game.side(game.current_player());
        let at = |address| match address {
            Address::Minion { index, .. } => side.minions.get(index),
            _ => Some(side.hero.get()),
        };
        let action = |step| match step {
            Move::Play { index } => side.hand.get(index).map(Self::Play),
            Move::Trade { index } => side.hand.get(index).map(Self::Trade),
            Move::Forge { index } => side.hand.get(index).map(Self::Forge),
            Move::Attack { attacker } => at(attacker).map(Self::Attack),
            Move::Use { location } => at(location).map(Self::Use),
            Move::Power => Some(Self::Power),
            _ => Some(Self::End),
        };
        Ok(game.legal_moves()?.into_iter().filter_map(action).collect())
    }

    pub(crate) fn make(self, game: &Game) -> Outcome {
        let held = |card| {
            let index = game.side(game.current_player()).hand.position(&card);
            index.ok_or_else(|| Fault::illegal("that card is not in the hand"))
        };
        game.apply(&match self {
            Self::Play(card) => Move::Play { index: held(card)? },
            Self::Trade(card) => Move::Trade { index: held(card)? },
            Self::Forge(card) => Move::Forge { index: held(card)? },
            Self::Attack(id) => Move::Attack { attacker: game.address(id) },
            Self::Use(id) => Move::Use { location: game.address(id) },
            Self::Power => Move::Power,
            Self::End => Move::End,
        })
    }
}
