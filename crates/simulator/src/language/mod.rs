//! The card language's interpreter. Its cards share a game with those of Hearthbreaker's API, and
//! act through the same rules, of whichever [`Era`] the game is.

mod actions;
mod auras;
mod boons;
mod feats;
mod filters;
mod glance;
mod grants;
mod habits;
mod history;
mod holders;
mod making;
mod past;
mod play;
mod powers;
mod resources;
mod selections;
mod sequence;
mod summoning;
mod tags;
mod traits;
mod triggers;
mod turns;
mod values;
mod zones;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use rules::{Design, Term};

pub use self::glance::{Glance, Nature};
pub(crate) use self::grants::{Change, Grant};
pub use self::history::Happening;
pub(crate) use self::triggers::{Reply, Timing};
use crate::{Era, Id, List, Number};

/// A card of the language.
#[derive(Debug)]
pub struct Declared {
    /// As it was written.
    pub design: Design,
    /// Its abilities in the words that the engine plays.
    clauses: Vec<Rc<Term>>,
    /// Those as a new card has them.
    printed: Vec<Grant>,
    traces: holders::Traces,
    pub nature: Nature,
}

/// What the language keeps for a game.
#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub era: Cell<Era>,
    /// Until a declared card is dealt, there is nothing to trigger or to refresh.
    pub in_use: Cell<bool>,
    /// From 0, counting both players' turns.
    pub turn: Number,
    pub history: past::Past,
    holders: holders::Holders,
    /// Those that auras changed at the last refresh.
    touched: List<Id>,
    /// The triggers that are acting now, by holder and serial number. None sets itself off.
    acting: List<(Id, i64)>,
    serials: Number,
}

/// What the language keeps for an entity.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    pub grants: List<Grant>,
    /// Its card's grants, until it is attached.
    heritage: RefCell<Vec<Grant>>,
    /// What auras do to it now.
    pub aura: List<Change>,
    pub aura_health: Number,
    /// What its Battlecry touched.
    remembered: List<Id>,
    /// Towards its Quest or its upgrade.
    progress: Number,
    upgraded: Cell<bool>,
    feats: feats::Feats,
    /// Of all that it has been given or lent.
    traces: Cell<holders::Traces>,
    /// A card that has been played or discarded. Whatever wants it again gets a new one.
    spent: Cell<bool>,
    /// A spell that is resolving.
    casting: Cell<bool>,
    created: Cell<bool>,
    /// The minion that a card is an exact copy of, until it reaches a hand or a deck.
    likeness: Cell<Option<Id>>,
    /// The minion or weapon that a played card became.
    pub body: Cell<Option<Id>>,
    /// The length of the history when it came to the hand.
    held_from: Cell<Option<usize>>,
    played_from_edge: Cell<bool>,
    /// Its Attack when it left play.
    pub last_attack: Cell<Option<i64>>,
    /// The nearest survivor to the right of a dead minion, which marks its place.
    pub right_neighbor: Cell<Option<Id>>,
    pub is_location: Cell<bool>,
    /// Its owner's turns until it awakens or reopens.
    wait: Number,
}

/// Who is acting, and what the words `it`, `target` and `that_much` mean now.
#[derive(Clone)]
struct Scope {
    this: Id,
    player: Id,
    /// Whose hand and deck are meant when no side is given.
    actor: Id,
    it: Vec<Id>,
    /// Whether an action has said what `it` is, even if that is nothing.
    has_acted: bool,
    target: Option<Id>,
    /// Whether the player takes its decisions. If not, the dice do.
    asks: bool,
    cause: Option<Happening>,
    that_much: i64,
    excess: i64,
    reply: Reply,
    /// It needed a target and there was none, so the rest is not done.
    is_aimless: bool,
    wants_again: bool,
    /// Whether an action has destroyed something.
    has_destroyed: bool,
}

impl Scope {
    fn new(this: Id, player: Id) -> Self {
        Self {
            this,
            player,
            actor: player,
            it: Vec::new(),
            has_acted: false,
            target: None,
            asks: false,
            cause: None,
            that_much: 0,
            excess: 0,
            reply: Reply::default(),
            is_aimless: false,
            wants_again: false,
            has_destroyed: false,
        }
    }
}
