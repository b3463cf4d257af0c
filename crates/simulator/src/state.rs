//! Everything that can be observed of a game.

use std::rc::Rc;

use rules::Keyword;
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
    pub minions: Vec<MinionState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponState {
    /// Empty for a weapon that was equipped without a card.
    pub name: Rc<str>,
    pub attack: i64,
    pub durability: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandCard {
    pub name: Rc<str>,
    pub cost: i64,
    pub playable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MinionState {
    pub name: Rc<str>,
    pub attack: i64,
    pub health: i64,
    pub max_health: i64,
    /// In the order of their declaration.
    pub keywords: Vec<Keyword>,
    /// A `MINION_TYPE` value; 0 is none.
    pub tribe: i64,
}

impl State {
    /// The moves open to the active side; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.over {
            return Vec::new();
        }
        let (side, own) = (self.turn, &self.sides[self.turn]);
        let playable = own.hand.iter().enumerate().filter(|(_, card)| card.playable);
        let ready = own.minions.iter().enumerate();
        let ready = ready.filter(|(_, minion)| minion.keywords.contains(&Keyword::CanAttack));
        let attackers = ready
            .map(|(index, _)| Address::Minion { side, index })
            .chain(own.can_attack.then_some(Address::Hero { side }));
        playable
            .map(|(index, _)| Move::Play { index })
            .chain(attackers.map(|attacker| Move::Attack { attacker }))
            .chain(own.can_power.then_some(Move::Power))
            .chain([Move::End])
            .collect()
    }
}
