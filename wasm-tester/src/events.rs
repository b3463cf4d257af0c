//! The things that happen around the card under test. Either player may do any of them.

use Event::{Attack, Cast, Perish, PlayKin, Power};
use Mark::{Focus, Foe, FoeHero, Friend, OwnHero};

/// Whom an event is aimed at, as its doer sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The card's minion, the minion that it was cast on, or one that it made.
    Focus,
    /// A minion of the kind that the card cares about.
    Kin,
    Friend,
    Foe,
    OwnHero,
    FoeHero,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Cast(&'static str, Mark),
    /// Plays a minion of the kind that the card cares about.
    PlayKin,
    /// The first attacks the second.
    Attack(Mark, Mark),
    Power(Mark),
    /// Takes fatal damage, whatever protects it from spells.
    Perish(Mark),
}

pub const AXE: &str = "Woodcutter's Axe";
pub const SECRET: &str = "Hidden Rampart";
pub const SPELL_DAMAGE: &str = "Rune Scribe";

/// Dealt out over a test's battles, so that each comes up several times for each player.
pub const EPISODES: &[&[Event]] = &[
    &[Cast("Spark", Focus)],
    &[Cast("Spark", Focus), Cast("Warm Broth", Focus)],
    &[Cast("Royal Favour", Focus), Cast("Static Jolt", Focus)],
    &[Cast("Spark", Friend), Cast("Warm Broth", Friend)],
    &[Cast("Spark", Foe), Cast("Warm Broth", Foe)],
    &[Cast("Spark", OwnHero), Cast("Warm Broth", OwnHero)],
    &[Cast("Static Jolt", FoeHero), Cast("Warm Broth", FoeHero)],
    &[Cast("Sleet Dart", Foe)],
    &[Cast("Meteor Shard", Friend)],
    &[Cast("Trapdoor", Foe)],
    &[Cast("Rash Bargain", FoeHero)],
    &[Cast("Night Study", Friend)],
    &[Cast(SECRET, Friend)],
    &[Cast(AXE, Friend), Attack(OwnHero, Foe)],
    &[Cast(AXE, Friend), Attack(OwnHero, FoeHero)],
    &[Cast("Sling Scout", Foe)],
    &[Cast("Powder Monkey", Friend), Perish(Friend)],
    &[Cast("Hill Drover", Friend)],
    &[Cast("Dust Mote", Friend), Cast("Brass Porter", Friend)],
    &[PlayKin],
    &[PlayKin, PlayKin],
    &[PlayKin, Perish(Mark::Kin)],
    &[Power(Foe)],
    &[Power(Friend)],
    &[Attack(Friend, Foe)],
    &[Attack(Friend, Focus)],
    &[Attack(Friend, FoeHero)],
];

/// What happens while the card is still in hand: combos, frozen targets and changes to its cost.
pub const PRELUDES: &[&[Event]] = &[
    &[],
    &[Cast("Spark", FoeHero)],
    &[Cast("Sleet Dart", FoeHero)],
    &[Perish(Friend)],
    &[Cast("Royal Favour", Foe), Cast("Dust Mote", Friend)],
    &[],
    &[PlayKin, Perish(Mark::Kin), Perish(Foe)],
];

/// How the enemy gets rid of the card in the end.
pub const ENDINGS: &[&[Event]] = &[
    &[Perish(Focus)],
    &[Cast("Hush", Focus), Cast("Spark", Focus), Perish(Focus)],
    &[Cast("Trapdoor", Focus)],
    &[Cast("Meteor Shard", Focus), Attack(Friend, Focus)],
    &[Cast("Hush", Focus)],
];
