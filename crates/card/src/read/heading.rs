//! What a key or a column's heading names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Name,
    Kind,
    Cost,
    Attack,
    Health,
    Durability,
    Class,
    Race,
    Rarity,
    Text,
    School,
    Armor,
    /// Attack and health, as in `3/4`.
    Stats,
    Classes,
    Races,
    Mechanics,
    Examples,
}

/// Which of two headings for one slot is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// It may mean something else: beside `Text`, `Description` is the flavour.
    Loose,
    Usual,
    /// HearthstoneJSON's `collectionText`, beside which `text` holds placeholders.
    Preferred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    pub slot: Slot,
    pub rank: Rank,
}

impl Heading {
    /// Letter case, spaces, marks and a remark in brackets make no difference.
    pub fn read(text: &str) -> Option<Self> {
        use Rank::{Loose, Preferred, Usual};
        let (words, remark) = text.split_once('(').unwrap_or((text, ""));
        let (slot, rank) = match squeezed(words).as_str() {
            "name" | "cardname" => (Slot::Name, Usual),
            "card" | "title" | "cardtitle" => (Slot::Name, Loose),
            "type" | "kind" | "cardtype" => (Slot::Kind, Usual),
            "cost" | "mana" | "manacost" => (Slot::Cost, Usual),
            "cardcost" | "crystals" | "cmc" => (Slot::Cost, Loose),
            "attack" => (Slot::Attack, Usual),
            "atk" | "att" | "attk" | "power" | "attackdamage" => (Slot::Attack, Loose),
            "health" => (Slot::Health, Usual),
            "hp" | "life" | "hitpoints" | "def" | "defense" | "defence" | "toughness"
            | "healthdurability" | "healthordurability" | "durabilityhealth" | "healthdur"
            | "hpdurability" | "hpdur" => (Slot::Health, Loose),
            "durability" => (Slot::Durability, Usual),
            "dur" | "dura" | "uses" | "charges" => (Slot::Durability, Loose),
            "class" | "cardclass" | "playerclass" => (Slot::Class, Usual),
            "heroclass" | "hero" => (Slot::Class, Loose),
            "race" | "tribe" => (Slot::Race, Usual),
            "miniontype" | "subtype" | "creaturetype" | "racetribe" | "triberace" => {
                (Slot::Race, Loose)
            }
            "rarity" => (Slot::Rarity, Usual),
            "quality" | "cardrarity" => (Slot::Rarity, Loose),
            "collectiontext" => (Slot::Text, Preferred),
            "text" | "cardtext" => (Slot::Text, Usual),
            "description" | "desc" | "carddescription" | "effect" | "effects" | "cardeffect"
            | "effecttext" | "ability" | "abilities" | "abilitytext" | "rules" | "rulestext" => {
                (Slot::Text, Loose)
            }
            "spellschool" => (Slot::School, Usual),
            "school" => (Slot::School, Loose),
            "armor" | "armour" => (Slot::Armor, Usual),
            "stats" | "attackhealth" | "atkhp" => (Slot::Stats, Loose),
            "classes" | "otherclasses" | "class1" | "class2" | "secondclass" => {
                (Slot::Classes, Usual)
            }
            "races" | "tribes" | "otherraces" | "race1" | "race2" | "tribe1" | "tribe2"
            | "secondtribe" => (Slot::Races, Usual),
            "mechanics" | "mechanic" | "keywords" | "keyword" => (Slot::Mechanics, Usual),
            "examples" => (Slot::Examples, Usual),
            _ => return None,
        };
        // Beside "Cost", "Cost (dust)" is another matter.
        Some(Self { slot, rank: if remark.is_empty() { rank } else { Loose } })
    }
}

impl Slot {
    /// What messages call it.
    pub fn field(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Kind => "type",
            Self::Cost => "cost",
            Self::Attack => "attack",
            Self::Health => "health",
            Self::Durability => "durability",
            Self::Class | Self::Classes => "class",
            Self::Race | Self::Races => "race",
            Self::Rarity => "rarity",
            Self::Text => "text",
            Self::School => "school",
            Self::Armor => "armor",
            Self::Stats => "stats",
            Self::Mechanics => "mechanics",
            Self::Examples => "examples",
        }
    }
}

/// Only the letters and digits, in lower case.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
