//! Who has abilities, so that an event or a refresh need not look at every card in the game.

use std::cell::Cell;

use rules::{Ability, Boon, Core, Event, Keyword, Selection, Term};

use super::grants::Expiry;
use super::traits::Place;
use super::{Change, Grant};
use crate::{CardKind, Game, Id, Kind, List};

/// Whatever is listed may have lost its ability since, and still has to be looked at.
#[derive(Clone, Default)]
pub(super) struct Holders {
    /// Each with the events that it may wait for.
    listeners: List<(Id, u64)>,
    /// Those with an aura, or another ability that holds without an event.
    pub passive: List<Id>,
    /// What any of them has ever had.
    pub ever: Cell<Traces>,
    /// Whether there has been any `Next`, any change for a time, and any that lasts while something
    /// is in play.
    pub has_pending: Cell<bool>,
    pub has_timer: Cell<bool>,
    pub has_tie: Cell<bool>,
}

/// What some changes could have to do with. It may say too much, but never too little.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traces {
    events: u64,
    keywords: u64,
    is_passive: bool,
    /// Whether a trigger may act from a hand, and from a deck.
    hears_in_hand: bool,
    hears_in_deck: bool,
    pub has_ability: bool,
    pub changes_cost: bool,
}

impl Traces {
    /// `kind` is that of the card that has the change, if a card has.
    pub fn of(change: &Change, kind: Option<CardKind>) -> Self {
        use CardKind::{Location, Minion, Weapon};
        // Such a card is never itself in play, so most of its abilities are only for its body.
        let is_away = matches!(kind, Some(Minion | Weapon | Location));
        let none = Self::default();
        let has = |term, ability| mentions(term, &|core| core == Core::Ability(ability));
        match change {
            Change::Keyword(keyword) => Self { keywords: keyword_bit(*keyword), ..none },
            Change::Clause(term) if events_in(term) == 0 => {
                Self { is_passive: is_passive(term, is_away), has_ability: true, ..none }
            }
            Change::Clause(term) => Self {
                events: if is_away { events_while_away(term) } else { events_in(term) },
                is_passive: is_passive(term, is_away),
                hears_in_hand: has(term, Ability::InHand) || has(term, Ability::Upgrade),
                hears_in_deck: has(term, Ability::InDeck),
                has_ability: true,
                ..none
            },
            Change::Pending { .. } => Self { has_ability: true, ..none },
            _ => Self { changes_cost: change.is_about_cost(), ..none },
        }
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            events: self.events | other.events,
            keywords: self.keywords | other.keywords,
            is_passive: self.is_passive || other.is_passive,
            hears_in_hand: self.hears_in_hand || other.hears_in_hand,
            hears_in_deck: self.hears_in_deck || other.hears_in_deck,
            has_ability: self.has_ability || other.has_ability,
            changes_cost: self.changes_cost || other.changes_cost,
        }
    }

    #[inline]
    pub fn may_await(self, event: Event) -> bool {
        self.events & bit(event) != 0
    }

    #[inline]
    pub fn may_have(self, keyword: Keyword) -> bool {
        self.keywords & keyword_bit(keyword) != 0
    }
}

impl Holders {
    pub fn len(&self) -> usize {
        self.listeners.len() + self.passive.len()
    }
}

fn bit(event: Event) -> u64 {
    1 << event as u64
}

#[inline]
fn keyword_bit(keyword: Keyword) -> u64 {
    1 << (keyword as u32 % u64::BITS)
}

fn mentions(term: &Term, is_meant: &impl Fn(Core) -> bool) -> bool {
    term.core().is_some_and(is_meant) || term.arguments().iter().any(|it| mentions(it, is_meant))
}

fn events_in(term: &Term) -> u64 {
    let own = if let Some(Core::Event(event)) = term.core() { bit(event) } else { 0 };
    term.arguments().iter().fold(own, |events, part| events | events_in(part))
}

/// Those that it waits for in a hand or a deck, and what a player does with the card itself.
fn events_while_away(term: &Term) -> u64 {
    use Ability::{InDeck, InHand, Upgrade};
    let is_this = |core| core == Core::Selection(Selection::this);
    match term.core() {
        Some(Core::Ability(InHand | InDeck | Upgrade)) => events_in(term),
        Some(Core::Event(event)) if event.is_a_players() && mentions(term, &is_this) => bit(event),
        _ => term.arguments().iter().fold(0, |events, part| events | events_while_away(part)),
    }
}

pub(super) fn waits_for(clause: &Term, event: Event) -> bool {
    mentions(clause, &|core| core == Core::Event(event))
}

pub(super) fn is_passive(term: &Term, is_away: bool) -> bool {
    use Ability::*;
    let wraps = |is_away| {
        let mut inner = term.all("abilities").iter().chain(term.get("trigger"));
        inner.any(|inner| is_passive(inner, is_away))
    };
    let is_about_cost = |core| match core {
        Core::Keyword(keyword) => Change::Keyword(keyword).is_about_cost(),
        _ => matches!(core, Core::Boon(Boon::Cheaper | Boon::Dearer | Boon::SetCost)),
    };
    match term.core() {
        Some(Core::Ability(InHand | InDeck)) => wraps(false),
        Some(Core::Ability(While | Once | Secret)) => wraps(is_away),
        Some(Core::Ability(Aura | SpellDamage | PowerDamage)) => !is_away,
        Some(Core::Ability(Has) | Core::Keyword(_)) => !is_away || mentions(term, &is_about_cost),
        _ => false,
    }
}

impl Game {
    pub(super) fn keep_grant(&self, id: Id, grant: Grant) {
        let holders = &self.ledger.holders;
        self.enrol(id, Traces::of(&grant.change, self.card_kind(id)));
        if matches!(grant.change, Change::Pending { .. }) {
            holders.has_pending.set(true);
        }
        match grant.span.until {
            Expiry::StartOfTurn(_) | Expiry::EndOfTurn(_) => holders.has_timer.set(true),
            Expiry::WhileInPlay(_) => holders.has_tie.set(true),
            Expiry::Never | Expiry::Used => {}
        }
        self[id].marks.grants.push(grant);
    }

    /// Call it for every change that an entity is given or lent.
    pub(super) fn enrol(&self, id: Id, traces: Traces) {
        let (holders, own) = (&self.ledger.holders, &self[id].marks.traces);
        own.set(own.get().and(traces));
        holders.ever.set(holders.ever.get().and(traces));
        if traces.events != 0 {
            let (listeners, entry) = (&holders.listeners, (id, own.get().events));
            match listeners.read(|all| all.iter().position(|(other, _)| *other == id)) {
                Some(place) => _ = listeners.set(place as i64, entry),
                None => listeners.push(entry),
            }
        }
        if traces.is_passive && holders.passive.position(&id).is_none() {
            holders.passive.push(id);
        }
    }

    /// Those that may wait for an event where they are, and what the event is about.
    pub(super) fn listeners(&self, event: Event, subject: Id) -> Vec<Id> {
        let can_hear = |id: Id| {
            let (own, traces) = (&self[id], self[id].marks.traces.get());
            // This spares a search of the decks.
            let is_undrawn = own.kind == Kind::Card && !own.drawn.on() && self.is_today();
            (traces.hears_in_deck || !is_undrawn)
                && self.locate(id).is_some_and(|(_, place)| match place {
                    Place::Play => true,
                    Place::Hand => traces.hears_in_hand,
                    Place::Deck => traces.hears_in_deck,
                })
        };
        let hears = |&(id, events): &(Id, u64)| {
            (events & bit(event) != 0 && (id == subject || can_hear(id))).then_some(id)
        };
        self.ledger.holders.listeners.read(|all| all.iter().filter_map(hears).collect())
    }

    /// Strikes off those that have left the game for good. Call it between moves.
    pub(crate) fn forget_the_gone(&self) {
        let is_gone = |id: Id| {
            let own = &self[id];
            let was_used_up = own.marks.spent.get() && self.declared(id).is_some();
            (if own.kind == Kind::Card {
                was_used_up
            } else {
                own.marks.last_attack.get().is_some()
            }) && self.locate(id).is_none()
        };
        let holders = &self.ledger.holders;
        holders.passive.discard(|&id| is_gone(id));
        holders.listeners.discard(|&(id, _)| is_gone(id));
    }
}

#[cfg(test)]
mod tests {
    use rules::{Core, Meaning, Word};

    #[test]
    fn every_event_and_keyword_has_a_bit() {
        let is_beyond = |word: &&Word| match word.meaning {
            Meaning::Core(Core::Event(event)) => event as u32 >= u64::BITS,
            Meaning::Core(Core::Keyword(keyword)) => keyword as u32 >= u128::BITS,
            _ => false,
        };
        assert_eq!(Word::all().iter().find(is_beyond), None);
    }
}
