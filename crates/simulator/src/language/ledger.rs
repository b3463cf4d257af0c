//! What the language keeps beside a game and its entities.

use std::cell::{Cell, RefCell};

use super::change::{Change, Grant};
use super::past::Past;
use super::summary::AbilitySummary;
use crate::{Era, Id, List, Number};

/// What the language keeps for a game.
#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub era: Cell<Era>,
    /// Until a declared card is dealt, there is nothing to trigger or to refresh.
    pub in_use: Cell<bool>,
    /// From 0, counting both players' turns.
    pub turn: Number,
    pub history: Past,
    pub(super) holders: Holders,
    /// Those that auras changed at the last refresh.
    pub(super) touched: List<Id>,
    /// The triggers that are acting now, by holder and serial number. None sets itself off.
    pub(super) acting: List<(Id, i64)>,
    pub(super) serials: Number,
}

/// What the language keeps for an entity.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    pub grants: List<Grant>,
    /// Its card's grants, until it is attached.
    pub(super) heritage: RefCell<Vec<Grant>>,
    /// What auras do to it now.
    pub aura: List<Change>,
    pub aura_health: Number,
    /// What its Battlecry touched.
    pub(super) remembered: List<Id>,
    /// Towards its Quest or its upgrade.
    pub(super) progress: Number,
    pub(super) upgraded: Cell<bool>,
    pub(super) feats: Feats,
    /// Of all that it has been given or lent.
    pub(super) summary: Cell<AbilitySummary>,
    /// A card that has been played or discarded. Whatever wants it again gets a new one.
    pub(super) spent: Cell<bool>,
    /// A spell that is resolving.
    pub(super) casting: Cell<bool>,
    pub(super) created: Cell<bool>,
    /// The minion that a card is an exact copy of, until it reaches a hand or a deck.
    pub(super) likeness: Cell<Option<Id>>,
    /// The minion or weapon that a played card became.
    pub body: Cell<Option<Id>>,
    /// The length of the history when it came to the hand.
    pub(super) held_from: Cell<Option<usize>>,
    pub(super) played_from_edge: Cell<bool>,
    /// Its Attack when it left play.
    pub last_attack: Cell<Option<i64>>,
    /// The nearest survivor to the right of a dead minion, which marks its place.
    pub right_neighbor: Cell<Option<Id>>,
    pub is_location: Cell<bool>,
    /// Its owner's turns until it awakens or reopens.
    pub(super) wait: Number,
}

/// Whatever is listed may have lost its ability since, and still has to be looked at.
#[derive(Clone, Default)]
pub(super) struct Holders {
    /// Each with the events that it may wait for.
    pub(super) listeners: List<(Id, u64)>,
    /// Those with an aura, or another ability that holds without an event.
    pub passive: List<Id>,
    /// What any of them has ever had.
    pub ever: Cell<AbilitySummary>,
    /// Whether there has been any `Next`, any change for a time, and any that lasts while something
    /// is in play.
    pub has_pending: Cell<bool>,
    pub has_timer: Cell<bool>,
    pub has_tie: Cell<bool>,
}

impl Holders {
    pub fn len(&self) -> usize {
        self.listeners.len() + self.passive.len()
    }
}

#[derive(Clone, Default)]
pub(super) struct Feats(pub Cell<u8>);
