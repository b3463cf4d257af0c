//! What a key or a column's heading names.

use std::collections::BTreeSet;

/// No heading has more bytes.
const LONGEST: usize = 120;

rules::labelled! {
    /// What a column can be taken for. Each label is a heading that is read as that field.
    Field {
        Name = "Name", Kind = "Type", Cost = "Cost", Attack = "Attack", Health = "Health",
        Durability = "Durability", Class = "Class", Race = "Tribe", Rarity = "Rarity",
        Text = "Text", School = "School", Armor = "Armor", Stats = "Attack/Health",
        Classes = "Other classes", Races = "Other tribes", Mechanics = "Keywords",
        Examples = "Examples",
    }
}

/// Which of two headings for one field is believed.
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
    pub field: Field,
    pub rank: Rank,
}

impl Heading {
    /// Letter case, spaces, marks and a remark in brackets make no difference.
    pub fn read(text: &str) -> Option<Self> {
        use Rank::{Loose, Preferred, Usual};
        let (words, remark) = text.split_once('(').unwrap_or((text, ""));
        if words.len() > LONGEST {
            return None;
        }
        let (field, rank) =
            match squeezed(words).as_str() {
                "name" | "cardname" => (Field::Name, Usual),
                "card" | "title" | "cardtitle" => (Field::Name, Loose),
                "type" | "kind" | "cardtype" => (Field::Kind, Usual),
                "cost" | "mana" | "manacost" | "basemanacost" => (Field::Cost, Usual),
                "cardcost" | "crystals" | "cmc" => (Field::Cost, Loose),
                "attack" | "baseattack" => (Field::Attack, Usual),
                "atk" | "att" | "attk" | "power" | "attackdamage" => (Field::Attack, Loose),
                "health" | "basehp" => (Field::Health, Usual),
                "hp" | "life" | "hitpoints" | "def" | "defense" | "defence" | "toughness"
                | "healthdurability" | "healthordurability" | "durabilityhealth" | "healthdur"
                | "hpdurability" | "hpdur" => (Field::Health, Loose),
                "durability" => (Field::Durability, Usual),
                "dur" | "dura" | "uses" | "charges" => (Field::Durability, Loose),
                "class" | "cardclass" | "playerclass" => (Field::Class, Usual),
                "heroclass" | "hero" => (Field::Class, Loose),
                "race" | "tribe" => (Field::Race, Usual),
                "miniontype" | "subtype" | "creaturetype" | "racetribe" | "triberace" => {
                    (Field::Race, Loose)
                }
                "rarity" => (Field::Rarity, Usual),
                "quality" | "cardrarity" => (Field::Rarity, Loose),
                "collectiontext" => (Field::Text, Preferred),
                "text" | "cardtext" => (Field::Text, Usual),
                "description" | "desc" | "carddescription" | "effect" | "effects"
                | "cardeffect" | "effecttext" | "ability" | "abilities" | "abilitytext"
                | "rules" | "rulestext" | "cardability" | "cardabilities" | "cardeffects"
                | "specialability" | "whatitdoes" | "ability1" | "ability2" | "ability3"
                | "effect1" | "effect2" | "effect3" => (Field::Text, Loose),
                "spellschool" => (Field::School, Usual),
                "school" => (Field::School, Loose),
                "armor" | "armour" => (Field::Armor, Usual),
                "stats" | "attackhealth" | "atkhp" => (Field::Stats, Loose),
                "classes" | "otherclasses" | "heroclasses" | "class1" | "class2"
                | "secondclass" => (Field::Classes, Usual),
                "races" | "tribes" | "otherraces" | "race1" | "race2" | "tribe1" | "tribe2"
                | "secondtribe" | "othertribes" => (Field::Races, Usual),
                "mechanics" | "mechanic" | "keywords" | "keyword" => (Field::Mechanics, Usual),
                "examples" => (Field::Examples, Usual),
                _ => return None,
            };
        // Beside "Cost", "Cost (dust)" is another matter.
        Some(Self { field, rank: if remark.is_empty() { rank } else { Loose } })
    }

    /// Those of one table or object. A loose one means something else beside a firmer one.
    pub fn read_all<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Vec<Option<Self>> {
        let mut headings: Vec<_> = texts.clone().map(Self::read).collect();
        let firm = headings.iter().flatten().filter(|heading| heading.rank > Rank::Loose);
        let firm: BTreeSet<Field> = firm.map(|heading| heading.field).collect();
        let attacks = headings.iter().flatten().filter(|h| h.field == Field::Attack).count();
        for (heading, text) in headings.iter_mut().zip(texts) {
            heading.take_if(|Self { field, rank }| {
                let is_outranked = *rank == Rank::Loose && firm.contains(field) && !field.is_list();
                is_outranked || (attacks > 1 && is_power(text))
            });
        }
        headings
    }
}

/// Some sheets head the attack so, and some the text.
pub fn is_power(heading: &str) -> bool {
    heading.trim().eq_ignore_ascii_case("power")
}

impl Field {
    /// Whether several columns add up to it.
    pub(super) fn is_list(self) -> bool {
        matches!(self, Self::Classes | Self::Races | Self::Mechanics)
    }

    /// What messages call it.
    pub(super) fn key(self) -> &'static str {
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
