//! A summary of abilities that is quick to test.

use rules::{Ability, Boon, Core, Event, Keyword, Selection, Term};

use super::Change;
use crate::CardKind;

/// What some changes could have to do with. It may say too much, but never too little.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AbilitySummary {
    pub(super) events: u64,
    pub(super) keywords: u64,
    pub(super) is_passive: bool,
    /// Whether a trigger may act from a hand, and from a deck.
    pub(super) hears_in_hand: bool,
    pub(super) hears_in_deck: bool,
    pub has_ability: bool,
    pub changes_cost: bool,
}

impl AbilitySummary {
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

pub(super) fn bit(event: Event) -> u64 {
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
