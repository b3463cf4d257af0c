//! The colours of each class and rarity, and the shape of each type.

use card::{Class, Fields, Kind, Rarity, plain_text};

/// What a player would call a card. To the rules, a secret is a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Minion,
    Spell,
    Secret,
    Weapon,
    Location,
    Hero,
    HeroPower,
}

impl Shape {
    pub const ALL: [Self; 7] = [
        Self::Minion,
        Self::Spell,
        Self::Secret,
        Self::Weapon,
        Self::Location,
        Self::Hero,
        Self::HeroPower,
    ];

    pub fn of(fields: &Fields) -> Self {
        let is_secret = || plain_text(&fields.text).to_ascii_lowercase().starts_with("secret:");
        match Kind::from_label(&fields.kind) {
            Some(Kind::Minion) => Self::Minion,
            Some(Kind::Weapon) => Self::Weapon,
            Some(Kind::Location) => Self::Location,
            Some(Kind::Hero) => Self::Hero,
            Some(Kind::HeroPower) => Self::HeroPower,
            Some(Kind::Spell) if is_secret() => Self::Secret,
            _ => Self::Spell,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Minion => "Minion",
            Self::Spell => "Spell",
            Self::Secret => "Secret",
            Self::Weapon => "Weapon",
            Self::Location => "Location",
            Self::Hero => "Hero",
            Self::HeroPower => "Hero Power",
        }
    }

    /// The opening that the art shows through: an arch, a notched plate, a disc, a shield, a
    /// gable, a crown and an octagon.
    pub(super) fn window(self) -> &'static str {
        match self {
            Self::Minion => "M32 206V128C32 62 84 24 150 24S268 62 268 128V206Z",
            Self::Spell => {
                "M44 26H256A18 18 0 0 0 274 44V188A18 18 0 0 0 256 206H44A18 18 0 0 0 26 188V44\
                 A18 18 0 0 0 44 26Z"
            }
            Self::Secret => "M150 24A91 91 0 0 1 150 206A91 91 0 0 1 150 24Z",
            Self::Weapon => "M150 22L262 44V122C262 166 206 194 150 208C94 194 38 166 38 122V44Z",
            Self::Location => "M42 206V96H26L150 22L274 96H258V206Z",
            Self::Hero => "M50 206L30 62L96 84L150 22L204 84L270 62L250 206Z",
            Self::HeroPower => "M112 24H188L241 77V153L188 206H112L59 153V77Z",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Palette {
    pub frame: &'static str,
    pub night: &'static str,
    pub glow: &'static str,
}

impl Palette {
    /// A second class lends its glow.
    pub fn of(fields: &Fields) -> Self {
        let mut classes = fields.class.split('/').map(Class::from_label).map(Self::of_class);
        let first = classes.next().unwrap_or(Self::of_class(None));
        Self { glow: classes.next().unwrap_or(first).glow, ..first }
    }

    fn of_class(class: Option<Class>) -> Self {
        let (frame, night, glow) = match class {
            Some(Class::Neutral) | None => ("#434b6b", "#161a2c", "#b4c2f5"),
            Some(Class::Druid) => ("#4d5f1f", "#19210a", "#c5de8a"),
            Some(Class::Hunter) => ("#176044", "#062217", "#8fe3b8"),
            Some(Class::Mage) => ("#135a86", "#061f33", "#8fd5ff"),
            Some(Class::Paladin) => ("#7d5712", "#2b1b03", "#f7cd80"),
            Some(Class::Priest) => ("#7c4468", "#2a1122", "#fbb9e2"),
            Some(Class::Rogue) => ("#37484b", "#0f191b", "#a3d6d9"),
            Some(Class::Shaman) => ("#34439c", "#10153d", "#aebcff"),
            Some(Class::Warlock) => ("#5f3486", "#1f0e30", "#dab0ff"),
            Some(Class::Warrior) => ("#8b2c25", "#2f0c09", "#ffb09f"),
            Some(Class::DemonHunter) => ("#27493a", "#0a1912", "#b9f06a"),
            Some(Class::DeathKnight) => ("#2c4157", "#0b1520", "#9ff0f5"),
        };
        Self { frame, night, glow }
    }
}

pub fn gem_colour(fields: &Fields) -> Option<&'static str> {
    match Rarity::from_label(&fields.rarity)? {
        Rarity::Free => None,
        Rarity::Common => Some("#d9d6cd"),
        Rarity::Rare => Some("#3d8fee"),
        Rarity::Epic => Some("#b062f0"),
        Rarity::Legendary => Some("#f7991c"),
    }
}
