//! What is printed on a card.

use serde::{Deserialize, Serialize};

use crate::example::Example;

/// A validated card. `text` may still hold markup; see [`crate::plain_text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub cost: u32,
    pub attack: Option<u32>,
    pub health: Option<u32>,
    pub durability: Option<u32>,
    pub class: Class,
    pub race: Option<Race>,
    pub rarity: Option<Rarity>,
    pub text: String,
    /// A card's classes and tribes after the first. The simulator has no such cards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_classes: Vec<Class>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_races: Vec<Race>,
    /// Its maker's own tests. They are not printed on it, and the model does not read them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
}

/// Declares an enum whose variants have a printed label.
macro_rules! labelled {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $label:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $label)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label),+
                }
            }

            /// Reads a label in any letter case, with or without its spaces.
            pub fn from_label(text: &str) -> Option<Self> {
                use crate::description::letters;
                Self::ALL.iter().copied().find(|value| letters(value.label()) == letters(text))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.label())
            }
        }
    };
}

pub(crate) fn letters(text: &str) -> String {
    text.to_lowercase().replace([' ', '\u{a0}', '_', '-'], "")
}

labelled! {
    /// A secret is a spell whose text starts with "Secret:".
    Kind {
        Minion = "Minion", Spell = "Spell", Weapon = "Weapon",
        Hero = "Hero", Enchantment = "Enchantment", Location = "Location",
        HeroPower = "Hero Power",
    }
}

labelled! {
    /// The game's classes, including those that the simulator lacks.
    Class {
        Neutral = "Neutral", Druid = "Druid", Hunter = "Hunter", Mage = "Mage",
        Paladin = "Paladin", Priest = "Priest", Rogue = "Rogue", Shaman = "Shaman",
        Warlock = "Warlock", Warrior = "Warrior",
        DemonHunter = "Demon Hunter", DeathKnight = "Death Knight",
    }
}

labelled! {
    /// The game's tribes, including those that the simulator lacks.
    Race {
        Beast = "Beast", Demon = "Demon", Dragon = "Dragon", Mech = "Mech",
        Murloc = "Murloc", Pirate = "Pirate", Totem = "Totem",
        Elemental = "Elemental", Naga = "Naga", Quilboar = "Quilboar",
        Undead = "Undead", Draenei = "Draenei",
    }
}

labelled! {
    Rarity {
        Free = "Free", Common = "Common", Rare = "Rare", Epic = "Epic", Legendary = "Legendary",
    }
}

impl Card {
    pub(crate) fn has_every_race(&self) -> bool {
        self.other_races.len() + 1 == Race::ALL.len()
    }
}

impl Kind {
    pub fn is_supported(self) -> bool {
        matches!(self, Self::Minion | Self::Spell | Self::Weapon)
    }
}

impl Class {
    pub fn is_supported(self) -> bool {
        !matches!(self, Self::DemonHunter | Self::DeathKnight)
    }
}

impl Race {
    pub fn is_supported(self) -> bool {
        !matches!(
            self,
            Self::Elemental | Self::Naga | Self::Quilboar | Self::Undead | Self::Draenei
        )
    }
}
