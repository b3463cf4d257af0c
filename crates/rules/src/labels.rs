//! The labels printed on a card. Readers, the form, examples and the language all follow these lists.

/// Declares an enum whose variants have a printed label.
#[macro_export]
macro_rules! labelled {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $label:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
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

            /// Its name in programs.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant)),+
                }
            }

            /// Reads a label in any letter case, with or without its spaces.
            pub fn from_label(text: &str) -> Option<Self> {
                let text = $crate::letters(text);
                Self::ALL.iter().copied().find(|value| $crate::letters(value.label()) == text)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.label())
            }
        }
    };
}

/// A label in lower case, without what joins its words.
pub fn letters(text: &str) -> String {
    text.to_lowercase().replace([' ', '\u{a0}', '_', '-'], "")
}

labelled! {
    /// A Secret is a spell whose text starts with "Secret:".
    CardType {
        Minion = "Minion", Spell = "Spell", Weapon = "Weapon",
        Hero = "Hero", Enchantment = "Enchantment", Location = "Location",
        HeroPower = "Hero Power",
    }
}

labelled! {
    Class {
        Neutral = "Neutral", Druid = "Druid", Hunter = "Hunter", Mage = "Mage",
        Paladin = "Paladin", Priest = "Priest", Rogue = "Rogue", Shaman = "Shaman",
        Warlock = "Warlock", Warrior = "Warrior",
        DemonHunter = "Demon Hunter", DeathKnight = "Death Knight",
    }
}

labelled! {
    /// The tribes. A minion of the tribe All has every one.
    Race {
        Beast = "Beast", Demon = "Demon", Dragon = "Dragon", Mech = "Mech",
        Murloc = "Murloc", Pirate = "Pirate", Totem = "Totem",
        Elemental = "Elemental", Naga = "Naga", Quilboar = "Quilboar",
        Undead = "Undead", Draenei = "Draenei",
    }
}

labelled! {
    School {
        Arcane = "Arcane", Fel = "Fel", Fire = "Fire", Frost = "Frost", Holy = "Holy",
        Nature = "Nature", Shadow = "Shadow",
    }
}

labelled! {
    Rarity {
        Free = "Free", Common = "Common", Rare = "Rare", Epic = "Epic", Legendary = "Legendary",
    }
}
