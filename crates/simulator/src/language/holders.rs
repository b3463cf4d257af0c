//! Who has abilities, so that an event or a refresh need not look at every card in the game.

use rules::Event;

use super::change::Expiry;
use super::summary::{AbilitySummary, bit};
use super::traits::Place;
use super::{Change, Grant};
use crate::{Game, Id, Kind};

impl Game {
    pub(super) fn keep_grant(&self, id: Id, grant: Grant) {
        let holders = &self.ledger.holders;
        self.enrol(id, AbilitySummary::of(&grant.change, self.card_kind(id)));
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
    pub(super) fn enrol(&self, id: Id, summary: AbilitySummary) {
        let (holders, own) = (&self.ledger.holders, &self[id].marks.summary);
        own.set(own.get().and(summary));
        holders.ever.set(holders.ever.get().and(summary));
        if summary.events != 0 {
            let (listeners, entry) = (&holders.listeners, (id, own.get().events));
            match listeners.read(|all| all.iter().position(|(other, _)| *other == id)) {
                Some(place) => _ = listeners.set(place as i64, entry),
                None => listeners.push(entry),
            }
        }
        if summary.is_passive && holders.passive.position(&id).is_none() {
            holders.passive.push(id);
        }
    }

    /// Those that may wait for an event where they are, and what the event is about.
    pub(super) fn listeners(&self, event: Event, subject: Id) -> Vec<Id> {
        let can_hear = |id: Id| {
            let (own, summary) = (&self[id], self[id].marks.summary.get());
            // This spares a search of the decks.
            let is_undrawn = own.kind == Kind::Card && !own.drawn.on() && self.is_today();
            (summary.hears_in_deck || !is_undrawn)
                && self.locate(id).is_some_and(|(_, place)| match place {
                    Place::Play => true,
                    Place::Hand => summary.hears_in_hand,
                    Place::Deck => summary.hears_in_deck,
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
