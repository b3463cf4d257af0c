//! How Hearthbreaker's programs usually spell a text, where that plays otherwise than today's game.
//! A card of the language follows suit when it plays by Hearthbreaker's rules.

use rules::{Action, Core, Event, Filter, Keyword, Selection, Term};

use super::Change;
use super::change::{Expiry, Span};
use super::filters::{names, names_a_place};
use super::scope::Scope;
use super::sequence::chosen_in;
use crate::{Game, Id, Kind, Outcome};

impl Game {
    /// Whether a spell cannot be cast for want of its first action's random minions, its weapon, or
    /// room for what it steals.
    pub(super) fn is_pointless(&self, first: &Term, scope: &mut Scope) -> Outcome<bool> {
        let Some(targets) = first.get("targets").filter(|_| self.is_old_spell(scope)) else {
            return Ok(false);
        };
        let filters = targets.all("filters");
        let wanted = match targets.core() {
            _ if first.core() == Some(Core::Action(Action::TakeControl))
                && !self.has_room(scope.player) =>
            {
                return Ok(true);
            }
            _ if names_a_place(filters) => 0,
            Some(Core::Selection(Selection::Random)) => {
                self.number_or(targets, "count", 1, scope)?
            }
            _ if first.core() == Some(Core::Action(Action::Give)) => {
                i64::from(names(filters, Filter::weapon))
            }
            _ => 0,
        };
        Ok(wanted > 0 && (self.matching(filters, scope)?.len() as i64) < wanted)
    }

    /// Whether it is a spell or a Secret in a game of Hearthbreaker's, where those are plain Python.
    /// Such a card also finds the dead that are still on the board.
    pub(super) fn is_old_spell(&self, scope: &Scope) -> bool {
        !self.is_today() && self.is_a_spell(scope.this)
    }

    /// A spell gives these with no buff, so Silence leaves them and a copy lacks them. What it gives
    /// a weapon, the hero also has for the turn. Returns whether it was one of them.
    pub(super) fn give_by_hand(
        &self,
        id: Id,
        change: &Change,
        span: Span,
        scope: &Scope,
    ) -> Outcome<bool> {
        let own = &self[id];
        match (own.kind, change) {
            _ if !self.is_old_spell(scope) || span.until != Expiry::Never => return Ok(false),
            (Kind::Minion, Change::Keyword(Keyword::Taunt)) => own.taunt.set(1),
            (Kind::Minion, Change::Keyword(Keyword::DivineShield)) => own.divine_shield.set(1),
            (Kind::Weapon, &Change::Attack(more)) if more > 0 => {
                own.base_attack.add(more);
                self.add_attack_this_turn(self.side(self.controller(id)?).hero.get(), more)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether a Battlecry that found no target still does this: what is no part of aiming at one.
    pub(super) fn outlives_its_aim(&self, action: &Term, scope: &Scope) -> bool {
        use {
            Selection::{it, target, this},
            rules::Amount::{excess, that_much},
        };
        let hangs_on = |part: &Term| {
            matches!(
                part.core(),
                Some(Core::Selection(it | target | this) | Core::Amount(that_much | excess))
            )
        };
        !self.is_today()
            && !self.is_a_spell(scope.this)
            && chosen_in(action).is_none()
            && !action.descendants().any(hangs_on)
    }

    /// A Secret lets a minion that has gone be, and otherwise acts even in vain. Only one that copies
    /// a minion, puts one in the way or picks at random looks first.
    pub(super) fn old_secret_acts(&self, actions: &[Term], scope: &mut Scope) -> Outcome<bool> {
        let mover = scope.cause.and_then(|cause| match cause.event {
            Event::Plays | Event::Attacks => Some(cause.subject),
            Event::Attacked => cause.other,
            _ => None,
        });
        if mover.is_some_and(|id| self[id].removed.on()) {
            return Ok(false);
        }
        let looks = |part: &Term| match part.core() {
            Some(Core::Action(Action::Summon)) => {
                part.get("cards").and_then(Term::core) == Some(Core::Selection(Selection::Copy))
            }
            core => matches!(
                core,
                Some(
                    Core::Action(Action::Redirect | Action::If)
                        | Core::Selection(Selection::Random)
                )
            ),
        };
        Ok(!actions.iter().flat_map(Term::descendants).any(looks)
            || self.could_act(actions, scope)?)
    }
}
