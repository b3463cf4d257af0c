//! Who has abilities, so that an event or a refresh need not look at every card in the game.

use rules::{Ability, Core, Event, Term};

use super::grants::Expiry;
use super::{Change, Grant};
use crate::{CardKind, Game, Id, List};
use std::cell::Cell;

/// Nothing is ever struck off, so whatever is listed still has to be looked at.
#[derive(Clone, Default)]
pub(super) struct Holders {
    /// Each with the events that its abilities name, as bits.
    listeners: List<(Id, u64)>,
    /// The events that any of them names.
    awaited: Cell<u64>,
    /// Those with an aura, or another ability that holds without an event.
    pub passive: List<Id>,
    /// Whether there has been any ability, any `Next`, any change for a time, and any that lasts
    /// while something is in play.
    pub has_ability: Cell<bool>,
    pub has_pending: Cell<bool>,
    pub has_timer: Cell<bool>,
    pub has_tie: Cell<bool>,
}

impl Holders {
    pub fn waiting_for(&self, event: Event) -> Vec<Id> {
        if self.awaited.get() & bit(event) == 0 {
            return Vec::new();
        }
        let waits = |&(id, events): &(Id, u64)| (events & bit(event) != 0).then_some(id);
        self.listeners.read(|all| all.iter().filter_map(waits).collect())
    }

    pub fn len(&self) -> usize {
        self.listeners.len() + self.passive.len()
    }
}

fn bit(event: Event) -> u64 {
    1 << event as u64
}

fn events_in(term: &Term) -> u64 {
    let own = if let Some(Core::Event(event)) = term.core() { bit(event) } else { 0 };
    term.arguments().iter().fold(own, |events, part| events | events_in(part))
}

pub(super) fn waits_for(clause: &Term, event: Event) -> bool {
    events_in(clause) & bit(event) != 0
}

/// `is_away` is for the card of a minion, a weapon or a Location, which is never itself in play.
fn is_passive(term: &Term, is_away: bool) -> bool {
    use Ability::*;
    let wraps = |is_away| {
        let mut inner = term.all("abilities").iter().chain(term.get("trigger"));
        inner.any(|inner| is_passive(inner, is_away))
    };
    match term.core() {
        Some(Core::Ability(InHand | InDeck)) => wraps(false),
        Some(Core::Ability(While | Once | Secret)) => wraps(is_away),
        Some(Core::Ability(Aura | SpellDamage | PowerDamage)) => !is_away,
        Some(Core::Ability(Has) | Core::Keyword(_)) => true,
        _ => false,
    }
}

impl Game {
    pub(super) fn keep_grant(&self, id: Id, grant: Grant) {
        let holders = &self.ledger.holders;
        match &grant.change {
            Change::Clause(term) => self.enrol(id, term),
            Change::Pending { .. } => {
                holders.has_ability.set(true);
                holders.has_pending.set(true);
            }
            _ => {}
        }
        match grant.span.until {
            Expiry::StartOfTurn(_) | Expiry::EndOfTurn(_) => holders.has_timer.set(true),
            Expiry::WhileInPlay(_) => holders.has_tie.set(true),
            Expiry::Never | Expiry::Used => {}
        }
        self[id].marks.grants.push(grant);
    }

    pub(super) fn enrol(&self, id: Id, clause: &Term) {
        use CardKind::{Location, Minion, Weapon};
        let holders = &self.ledger.holders;
        holders.has_ability.set(true);
        let events = events_in(clause);
        if events != 0 {
            holders.awaited.set(holders.awaited.get() | events);
            let listeners = &holders.listeners;
            match listeners.live().zip(0..).find(|((other, _), _)| *other == id) {
                Some(((_, known), place)) => _ = listeners.set(place, (id, known | events)),
                None => listeners.push((id, events)),
            }
        }
        let is_away = matches!(self.card_kind(id), Some(Minion | Weapon | Location));
        if is_passive(clause, is_away) && holders.passive.position(&id).is_none() {
            holders.passive.push(id);
        }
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
