//! What is printed on a card, and what a minion or weapon starts with.

use std::rc::Rc;

use crate::kind::CardKind;
use crate::tag::{ActionTag, Aura, Buff, Effect};
use crate::{Declared, Handle, Power};

/// The characters that a spell may be aimed at, as seen by the active player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub friends: bool,
    pub enemies: bool,
    pub heroes: bool,
}

impl Reach {
    pub const CHARACTERS: Self = Self { friends: true, enemies: true, heroes: true };
    pub const FRIENDS: Self = Self { enemies: false, ..Self::CHARACTERS };
    pub const ENEMIES: Self = Self { friends: false, ..Self::CHARACTERS };
    pub const MINIONS: Self = Self { heroes: false, ..Self::CHARACTERS };
    pub const FRIENDLY_MINIONS: Self = Self { heroes: false, ..Self::FRIENDS };
    pub const ENEMY_MINIONS: Self = Self { heroes: false, ..Self::ENEMIES };
}

#[derive(Clone, Copy, Debug)]
pub enum Targeting {
    /// Those in reach that are alive and open to spells.
    Within(Reach),
    /// The host knows. The handle is passed back to [`crate::Scripts::targets`].
    Scripted(Handle),
}

#[derive(Clone, Default)]
pub struct CardSpec {
    pub kind: CardKind,
    pub name: Rc<str>,
    /// Tells apart cards that share a name.
    pub ref_name: Rc<str>,
    /// What faults call it.
    pub type_name: Rc<str>,
    pub cost: i64,
    pub class: i64,
    pub rarity: i64,
    pub tribe: i64,
    pub collectible: bool,
    pub overload: i64,
    pub targeting: Option<Targeting>,
    pub battlecries: Vec<Rc<ActionTag>>,
    pub combo: Option<Rc<ActionTag>>,
    pub choices: Vec<Rc<ActionTag>>,
    /// In force while the card is in a hand.
    pub effects: Vec<Rc<Effect>>,
    pub buffs: Vec<Rc<Buff>>,
    /// A hero card's health and power.
    pub hero: Option<(i64, &'static Power)>,

    /// What a spell does, when that is data.
    pub steps: Vec<Rc<ActionTag>>,
    /// A spell that needs a free place on the board.
    pub needs_room: bool,
    /// What a secret waits for, when that is data.
    pub trap: Option<Rc<Effect>>,
    /// The catalogue's row, for a built-in card.
    pub entry: Option<&'static Entry>,

    /// Its program, for a card of the card language.
    pub design: Option<Rc<Declared>>,

    /// The host made it, and makes others like it.
    pub scripted: bool,
    /// The parts of its behaviour that the host supplies.
    pub hooks: Vec<Hook>,
}

/// A minion or a weapon before it exists.
#[derive(Clone, Default)]
pub struct Body {
    pub attack: i64,
    /// A weapon's durability.
    pub health: i64,
    pub deathrattles: Vec<Rc<ActionTag>>,
    pub effects: Vec<Rc<Effect>>,
    pub auras: Vec<Rc<Aura>>,
    pub buffs: Vec<Rc<Buff>>,
    pub enrage: Vec<Rc<Aura>>,
}

/// A part of a card's behaviour that a host may supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// Takes the player and the game.
    Use,
    /// Takes the player and the game; gives 1 or 0.
    CanUse,
    /// Takes the player; gives 1 or 0.
    CanChoose,
    ManaCost,
    /// Takes the player; gives a minion.
    CreateMinion,
    /// Takes the player; gives a weapon.
    CreateWeapon,
    /// A secret starts to listen. Takes the player.
    Activate,
    Deactivate,
}

/// A row of `cards.txt`.
#[derive(Debug, Default)]
pub struct Entry {
    /// What programs call it, or `-`. Of two cards with one class name, one has an `@` suffix.
    pub key: &'static str,
    pub name: &'static str,
    pub ref_name: &'static str,
    pub kind: CardKind,
    pub class: i64,
    pub(crate) cost: i64,
    pub(crate) rarity: i64,
    pub(crate) tribe: i64,
    pub(crate) overload: i64,
    pub(crate) collectible: bool,
    pub(crate) attack: i64,
    pub(crate) health: i64,
    pub(crate) power: Option<&'static Power>,
    pub(crate) keywords: Vec<&'static str>,
    /// Its place in [`entries`].
    pub(crate) index: usize,
}
