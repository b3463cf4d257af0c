//! A battle as plain data: showing it takes no simulator.
//!
//! Its moves are those of an [example](card::example), so that one can be made from it.

mod expectation;

use std::collections::BTreeMap;

use card::example::{Move, Printed, Side};
use card::{Race, School};
use serde::{Deserialize, Serialize};

/// The version of the JSON form.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub version: u32,
    pub origin: Origin,
    pub opening: Opening,
    /// Up to and including the step at fault.
    pub steps: Vec<Step>,
    /// What the last step should have led to, where a reference or an example says.
    pub expected: Option<State>,
}

/// Which of a test's battles it was, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Battle(usize),
    Example(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// The name that the tested card goes by in states and decks.
    pub card: String,
    /// Its cost and stats in this battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed: BTreeMap<Printed, u32>,
    pub friendly: Start,
    pub enemy: Start,
    /// Absent if the program raised before anything could be seen.
    pub state: Option<State>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub hero: String,
    /// Top card first.
    pub deck: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// With the decisions that were taken. It prints as a caption.
    #[serde(rename = "move")]
    pub action: Move,
    /// Absent if the move raised, or was not allowed.
    pub state: Option<State>,
}

/// All that the players can see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub turn: Side,
    pub over: bool,
    pub friendly: Player,
    pub enemy: Player,
}

/// Most of these are usually zero, and are then left out of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub health: i64,
    pub max_health: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub frozen: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub immune: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub can_attack: bool,
    pub power: String,
    #[serde(skip_serializing_if = "is_default")]
    pub can_power: bool,
    pub mana: i64,
    pub max_mana: i64,
    /// Crystals that the next turn will lack.
    #[serde(skip_serializing_if = "is_default")]
    pub overload: i64,
    /// Crystals that this turn lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub locked: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub spell_damage: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub corpses: i64,
    pub deck: i64,
    pub fatigue: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub secrets: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub quests: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Weapon>,
    pub hand: Vec<HandCard>,
    pub minions: Vec<Minion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    pub attack: i64,
    pub durability: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandCard {
    pub name: String,
    pub cost: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub playable: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub races: Vec<Race>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub school: Option<School>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minion {
    pub name: String,
    pub attack: i64,
    pub health: i64,
    pub max_health: i64,
    /// As messages word them: `taunt`, `divine shield`, `can attack`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub race: Option<Race>,
    /// Its tribes after the first. The tribe All is every tribe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_races: Vec<Race>,
    /// A Location's `health` is its uses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub location: bool,
}

impl Minion {
    pub fn races(&self) -> impl Iterator<Item = Race> + '_ {
        self.race.iter().chain(&self.other_races).copied()
    }
}

impl Replay {
    /// The state after so many steps, if it was reached.
    pub fn state(&self, steps: usize) -> Option<&State> {
        match steps.checked_sub(1) {
            Some(index) => self.steps.get(index)?.state.as_ref(),
            None => self.opening.state.as_ref(),
        }
    }

    /// The last state that was reached.
    pub fn outcome(&self) -> Option<&State> {
        (0..=self.steps.len()).rev().find_map(|steps| self.state(steps))
    }
}

impl State {
    pub fn player(&self, side: Side) -> &Player {
        match side {
            Side::Friendly => &self.friendly,
            Side::Enemy => &self.enemy,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
