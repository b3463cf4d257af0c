//! The colours and sigil of each class, the colour of each rarity, and the shape of each type.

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
    /// gable, a crest and an octagon.
    pub(super) fn window(self) -> &'static str {
        match self {
            Self::Minion => "M22 226V112C22 52 76 20 150 20S278 52 278 112V226Z",
            Self::Spell => "M22 226V42A20 20 0 0 0 42 22H258A20 20 0 0 0 278 42V226Z",
            Self::Secret => "M80 226A115 115 0 1 1 220 226Z",
            Self::Weapon => {
                "M150 20C190 32 236 34 277 30V118C277 170 244 206 200 226H100C56 206 23 170 23 118\
                 V30C64 34 110 32 150 20Z"
            }
            Self::Location => "M32 226V94H21V80L150 19L279 80V94H268V226Z",
            Self::Hero => {
                "M23 226V116C23 92 36 76 58 72C62 36 116 44 150 19C184 44 238 36 242 72\
                 C264 76 277 92 277 116V226Z"
            }
            Self::HeroPower => "M94 21H206L272 82V166L212 226H88L28 166V82Z",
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
        Self::of_classes(&classes(fields))
    }

    pub(super) fn of_classes(classes: &[Class]) -> Self {
        let first = Self::of_class(classes.first().copied().unwrap_or(Class::Neutral));
        Self { glow: classes.get(1).map_or(first, |&class| Self::of_class(class)).glow, ..first }
    }

    pub(super) fn of_class(class: Class) -> Self {
        let (frame, night, glow) = match class {
            Class::Neutral => ("#4a5170", "#161a2c", "#b4c2f5"),
            Class::Druid => ("#566a1f", "#19210a", "#c5de8a"),
            Class::Hunter => ("#176a49", "#062217", "#8fe3b8"),
            Class::Mage => ("#13649a", "#061f33", "#8fd5ff"),
            Class::Paladin => ("#8f6212", "#2b1b03", "#f7cd80"),
            Class::Priest => ("#8a4a73", "#2a1122", "#fbb9e2"),
            Class::Rogue => ("#37484b", "#0f191b", "#a3d6d9"),
            Class::Shaman => ("#3444b0", "#10153d", "#aebcff"),
            Class::Warlock => ("#66349a", "#1f0e30", "#dab0ff"),
            Class::Warrior => ("#9c2b23", "#2f0c09", "#ffb09f"),
            Class::DemonHunter => ("#22452f", "#0a1912", "#b9f06a"),
            Class::DeathKnight => ("#284a60", "#0b1520", "#9ff0f5"),
        };
        Self { frame, night, glow }
    }
}

/// Each of the card's classes once, and never none.
pub fn classes(fields: &Fields) -> Vec<Class> {
    let mut classes = Vec::new();
    for class in fields.class.split(['/', ',']).filter_map(Class::from_label) {
        if class != Class::Neutral && !classes.contains(&class) {
            classes.push(class);
        }
    }
    if classes.is_empty() { vec![Class::Neutral] } else { classes }
}

/// A line drawing, 24 units wide, around the origin.
pub fn sigil(class: Class) -> &'static str {
    match class {
        // A compass star, a leaf, a drawn bow, a snowflake, a sun and a chalice.
        Class::Neutral => "M0-11L3-3L11 0L3 3L0 11L-3 3L-11 0L-3-3Z",
        Class::Druid => "M-7 7C-11-3-3-9 9-9C9 3 3 11-7 7ZM-9 9L3-3M-3 3V-2M-3 3H2",
        Class::Hunter => "M-8-7C3-9 9-3 7 8L-4 4ZM-8 8L9-9M4-9H9V-4",
        Class::Mage => "M0-11V11M-9.5-5.5L9.5 5.5M-9.5 5.5L9.5-5.5M0-6L5.2-3V3L0 6L-5.2 3V-3Z",
        Class::Paladin => {
            "M0-4.5A4.5 4.5 0 0 1 0 4.5A4.5 4.5 0 0 1 0-4.5M0-11V-8M0 11V8M-11 0H-8M11 0H8\
             M-8-8L-6-6M8 8L6 6M-8 8L-6 6M8-8L6-6"
        }
        Class::Priest => "M-7-8H7C7-1 4 3 0 3S-7-1-7-8ZM0 3V9M-5 9H5M-6-4H6",
        // A dagger, lightning, an eye, crossed swords, horns and a skull.
        Class::Rogue => "M0 11L-3 5V-4H3V5ZM-7-4H7M0-4V-10M-2-10H2",
        Class::Shaman => "M3-11L-7 2H-1L-3 11L7-2H1Z",
        Class::Warlock => "M-11 0Q0-13 11 0Q0 13-11 0ZM0-5Q4 0 0 5Q-4 0 0-5Z",
        Class::Warrior => "M-8-8L8 8M8-8L-8 8M2 7L7 2M-2 7L-7 2M-8-5V-8H-5M8-5V-8H5",
        Class::DemonHunter => "M-6-9C-13-1-8 6 0 10C8 6 13-1 6-9C7-3 4 0 0 2C-4 0-7-3-6-9Z",
        Class::DeathKnight => "M-4 9V5C-12 1-9-9 0-9S12 1 4 5V9ZM-4-2L-3-1M4-2L3-1M0 6V9",
    }
}

pub fn gem_colour(rarity: Rarity) -> Option<&'static str> {
    match rarity {
        Rarity::Free => None,
        Rarity::Common => Some("#cfd3da"),
        Rarity::Rare => Some("#2f86f0"),
        Rarity::Epic => Some("#a94df0"),
        Rarity::Legendary => Some("#f78c0c"),
    }
}
