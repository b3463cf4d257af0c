//! What is printed on a card.

use serde::{Deserialize, Serialize};

use crate::example::Example;
use crate::{Class, Kind, Race, Rarity, School};

/// A validated card. `text` may still hold markup; see [`crate::plain_text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub cost: u32,
    pub attack: Option<u32>,
    pub health: Option<u32>,
    /// A weapon's, or a Location's uses.
    pub durability: Option<u32>,
    pub class: Class,
    pub race: Option<Race>,
    pub rarity: Option<Rarity>,
    pub text: String,
    /// A spell's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub school: Option<School>,
    /// What a Hero card gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub armor: Option<u32>,
    /// A card's classes and tribes after the first. The tribe All is every tribe.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_classes: Vec<Class>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_races: Vec<Race>,
    /// Its maker's own tests. They are not printed on it, and the model does not read them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
}

impl Card {
    /// Never empty: a card of no class is Neutral.
    pub fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        [self.class].into_iter().chain(self.other_classes.iter().copied())
    }

    pub fn races(&self) -> impl Iterator<Item = Race> + '_ {
        self.race.iter().chain(&self.other_races).copied()
    }

    /// Whether its tribe is All.
    pub fn has_every_race(&self) -> bool {
        self.races().count() == Race::ALL.len()
    }
}
