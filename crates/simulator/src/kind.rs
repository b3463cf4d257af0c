//! The kinds of things, of cards, and of rules.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Game,
    Player,
    Deck,
    /// What programs ask for decisions.
    Agent,
    Card,
    Minion,
    Hero,
    Weapon,
    Power,
}

impl Kind {
    pub const CHARACTER: &[Self] = &[Self::Minion, Self::Hero];
    /// What can carry buffs, auras and effects.
    pub const OBJECT: &[Self] = &[Self::Minion, Self::Hero, Self::Weapon, Self::Card];
    /// What a card becomes.
    pub const BODY: &[Self] = &[Self::Minion, Self::Hero, Self::Weapon];
    pub const MINION: &[Self] = &[Self::Minion];
    pub const HERO: &[Self] = &[Self::Hero];
    pub const WEAPON: &[Self] = &[Self::Weapon];
    pub const CARD: &[Self] = &[Self::Card];
    pub const PLAYER: &[Self] = &[Self::Player];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardKind {
    Minion,
    Spell,
    Secret,
    Weapon,
    Hero,
    Location,
    Power,
    /// One option of a choose-one spell.
    Choice,
    #[default]
    Plain,
}

/// Whose rules a game is played by. It is the one switch for all of Hearthbreaker's quirks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Era {
    #[default]
    Hearthbreaker,
    Today,
}
