//! Everything that can be observed of a game.

use std::rc::Rc;

use rules::Keyword;
use rules::Race;
use serde::{Deserialize, Serialize};

use crate::{Address, Move};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The active side.
    pub turn: usize,
    pub over: bool,
    pub sides: [SideState; 2],
}

/// Cards go by reference name. `can_attack`, `can_power` and `playable` are false off turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideState {
    pub health: i64,
    pub max_health: i64,
    pub armor: i64,
    pub attack: i64,
    pub frozen: bool,
    pub immune: bool,
    pub can_attack: bool,
    pub power: Rc<str>,
    pub can_power: bool,
    pub mana: i64,
    pub max_mana: i64,
    /// Crystals that the next turn will lack.
    pub overload: i64,
    /// Crystals that this turn lacks.
    pub locked: i64,
    pub spell_damage: i64,
    /// How many cards are left to draw.
    pub deck: i64,
    pub fatigue: i64,
    pub secrets: Vec<Rc<str>>,
    pub weapon: Option<WeaponState>,
    pub hand: Vec<HandCard>,
    /// With the Locations among them.
    pub minions: Vec<MinionState>,
    #[serde(default)]
    pub corpses: i64,
    #[serde(default)]
    pub quests: Vec<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponState {
    /// Empty for a weapon that was equipped without a card.
    pub name: Rc<str>,
    pub attack: i64,
    pub durability: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct HandCard {
    pub name: Rc<str>,
    pub cost: i64,
    pub playable: bool,
    #[serde(default)]
    pub tradeable: bool,
    #[serde(default)]
    pub forgeable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct MinionState {
    pub name: Rc<str>,
    pub attack: i64,
    pub health: i64,
    pub max_health: i64,
    /// In the order of their declaration.
    pub keywords: Vec<Keyword>,
    /// Hearthbreaker's `MINION_TYPE` value; 0 is none.
    pub tribe: i64,
    #[serde(default)]
    pub tribes: Vec<Race>,
    /// Its `health` is then its uses, and `CanAttack` says that it can be used.
    #[serde(default)]
    pub location: bool,
}

impl State {
    /// Without all that Hearthbreaker's game lacks. Its recorded games are compared with this.
    #[must_use]
    pub fn of_2015(mut self) -> Self {
        for side in &mut self.sides {
            (side.corpses, side.quests) = (0, Vec::new());
            for card in &mut side.hand {
                (card.tradeable, card.forgeable) = (false, false);
            }
            for minion in &mut side.minions {
                minion.tribes.clear();
                minion.keywords.retain(|&keyword| keyword <= Keyword::Windfury);
            }
        }
        self
    }

    /// The moves open to the active side; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.over {
            return Vec::new();
        }
        let (side, own) = (self.turn, &self.sides[self.turn]);
        let held = own.hand.iter().enumerate();
        let with_cards = held.flat_map(|(index, card)| {
            let moves = [
                (card.playable, Move::Play { index }),
                (card.tradeable, Move::Trade { index }),
                (card.forgeable, Move::Forge { index }),
            ];
            moves.into_iter().filter_map(|(is_open, step)| is_open.then_some(step))
        });
        let ready = own.minions.iter().enumerate();
        let ready = ready.filter(|(_, minion)| minion.keywords.contains(&Keyword::CanAttack));
        let with_minions = ready.map(|(index, minion)| match (Address::Minion { side, index }) {
            location if minion.location => Move::Use { location },
            attacker => Move::Attack { attacker },
        });
        with_cards
            .chain(with_minions)
            .chain(own.can_attack.then_some(Move::Attack { attacker: Address::Hero { side } }))
            .chain(own.can_power.then_some(Move::Power))
            .chain([Move::End])
            .collect()
    }
}
