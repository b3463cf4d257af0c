//! The things in a game.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::kind::Kind;
use crate::language::ledger::Marks;
use crate::listener::Binding;
use crate::tag::{ActionTag, Aura, Buff, Effect};
use crate::value::{Id, Number, Value};
use crate::{CardSpec, List, Power};

/// One record serves every kind. [`crate::FIELDS`] says which numbers each kind has.
#[derive(Clone, Default)]
pub struct Entity {
    pub kind: Kind,
    pub(crate) bindings: List<Binding>,

    pub player: Cell<Option<Id>>,
    /// Whether it has been told its game, as a minion or weapon is when it comes from a card.
    pub in_game: Number,
    pub(crate) attached: Number,
    pub effects: List<Rc<Effect>>,
    pub auras: List<Rc<Aura>>,
    pub buffs: List<Rc<Buff>>,
    /// The card that a minion, hero or weapon came from.
    pub card: Cell<Option<Id>>,
    /// Whom a character is attacking, or whom a card's battlecries are aimed at.
    pub current_target: Cell<Value>,

    pub base_attack: Number,
    pub health: Number,
    pub base_health: Number,
    pub health_delta: Number,
    pub attacks_performed: Number,
    pub dead: Number,
    pub removed: Number,
    pub frozen: Number,
    pub immune: Number,
    pub stealth: Number,
    pub divine_shield: Number,
    pub enraged: Number,
    pub(crate) attack_is_health: Number,
    /// The order of arrival on the board.
    pub born: Number,
    pub enrage: List<Rc<Aura>>,
    /// Who dealt each death that has not been announced yet.
    pub(crate) killers: List<Value>,

    pub index: Number,
    pub taunt: Number,
    pub exhausted: Number,
    pub targetable: Number,
    pub deathrattles: List<Rc<ActionTag>>,
    pub(crate) replaced_by: Cell<Option<Id>>,

    pub armor: Number,
    pub power_targets_minions: Number,
    /// A hero's power, or a power's hero.
    pub partner: Cell<Option<Id>>,
    pub power: Cell<Option<&'static Power>>,
    pub used: Number,

    pub durability: Number,

    pub(crate) spec: RefCell<Option<Rc<CardSpec>>>,
    pub mana: Number,
    pub class: Number,
    pub rarity: Number,
    pub tribe: Number,
    pub overload: Number,
    pub collectible: Number,
    pub cancel: Number,
    pub drawn: Number,
    /// Absent until a card without targeting is played.
    pub target: Cell<Option<Value>>,
    /// What the last `can_use` found.
    pub targets: List<Id>,
    /// The 0/0 minion that holds a played card's place on the board.
    pub(crate) placeholder: Cell<Option<Id>>,

    pub(crate) marks: Marks,
}

/// What a player has.
#[derive(Clone)]
pub struct Side {
    pub hero: Cell<Id>,
    pub weapon: Cell<Option<Id>>,
    pub minions: List<Id>,
    pub hand: List<Id>,
    pub secrets: List<Id>,
    /// Drawn cards keep their place, marked as drawn.
    pub deck: List<Id>,
    pub deck_left: Number,
    pub dead_this_turn: List<Id>,
    pub graveyard: List<Rc<str>>,
    /// The auras in force, apart from those on players, which act once and are never consulted.
    pub(crate) auras: List<Rc<Aura>>,
    pub mana: Number,
    pub max_mana: Number,
    pub upcoming_overload: Number,
    pub current_overload: Number,
    pub fatigue: Number,
    pub cards_played: Number,
    pub spell_damage: Number,
    pub spell_multiplier: Number,
    pub heal_multiplier: Number,
    pub heal_does_damage: Number,
    pub double_deathrattle: Number,
    pub corpses: Number,
    pub quests: List<Id>,
    pub extra_turns: Number,
    /// The part of `spell_damage` that the card language's auras give.
    pub(crate) declared_spell_damage: Number,
}

impl Default for Side {
    fn default() -> Self {
        Self {
            // A stand-in until `Game::start`.
            hero: Cell::new(Id::GAME),
            weapon: Cell::default(),
            minions: List::default(),
            hand: List::default(),
            secrets: List::default(),
            deck: List::default(),
            deck_left: Number::default(),
            dead_this_turn: List::default(),
            graveyard: List::default(),
            auras: List::default(),
            mana: Number::default(),
            max_mana: Number::default(),
            upcoming_overload: Number::default(),
            current_overload: Number::default(),
            fatigue: Number::default(),
            cards_played: Number::default(),
            spell_damage: Number::default(),
            spell_multiplier: Number(Cell::new(1)),
            heal_multiplier: Number(Cell::new(1)),
            heal_does_damage: Number::default(),
            double_deathrattle: Number::default(),
            corpses: Number::default(),
            quests: List::default(),
            extra_turns: Number::default(),
            declared_spell_damage: Number::default(),
        }
    }
}
