//! What the language does at the edges of a turn, and when a minion arrives.

use rules::{Ability, Action, Core, Event, Keyword, Term};

use super::Change;
use super::change::{Expiry, Span};
use super::scope::Scope;
use crate::{Game, Id, Kind, Outcome};

impl Game {
    /// Before a turn's triggers: durations end, sleepers stir and Locations reopen.
    pub(crate) fn open_turn(&self, player: Id) -> Outcome {
        let now = self.ledger.turn.get();
        if self.ledger.holders.has_timer.get() {
            for id in self.everything() {
                self.expire(id, |until| matches!(until, Expiry::StartOfTurn(turn) if turn <= now))?;
            }
        }
        for minion in self.side(player).minions.to_vec() {
            let wait = &self[minion].marks.wait;
            if wait.on() {
                wait.add(-1);
                if !wait.on() {
                    self.awaken(minion)?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn announce_turn(&self, player: Id) -> Outcome {
        self.happen(self.act_of(Event::TurnStarts, player, 0))?;
        self.do_what_is_due(player, Action::InTurns)
    }

    pub(crate) fn announce_turn_end(&self, player: Id) -> Outcome {
        self.happen(self.act_of(Event::TurnEnds, player, 0))?;
        [player, player.opponent()]
            .into_iter()
            .try_for_each(|player| self.do_what_is_due(player, Action::AtTurnEnd))
    }

    fn do_what_is_due(&self, player: Id, delay: Action) -> Outcome {
        let grants = &self[self.side(player).hero.get()].marks.grants;
        let is_due = |grant: &super::Grant| {
            matches!(&grant.change, Change::Due(_, term) if term.core() == Some(Core::Action(delay)))
                && grant.span.from <= self.ledger.turn.get()
        };
        while let Some(grant) = grants.take_first(is_due) {
            if let Change::Due(source, term) = &grant.change {
                let mut scope = Scope { it: grant.memory.to_vec(), ..Scope::new(*source, player) };
                self.run_effect_of(term.all("do"), &mut scope)?;
            }
        }
        Ok(())
    }

    /// After a turn's triggers: durations end, and Temporary cards go.
    pub(crate) fn close_turn(&self, player: Id) -> Outcome {
        if !self.ledger.in_use.get() {
            return Ok(());
        }
        for card in self.side(player).hand.to_vec() {
            match self.was_given(card, Keyword::Temporary) {
                // An Echo only fades.
                true if self.was_given(card, Keyword::Echo) => self.take_out(card)?,
                true => self.discard_card(card)?,
                false => {}
            }
        }
        if !self.ledger.holders.has_timer.get() {
            return Ok(());
        }
        let now = self.ledger.turn.get();
        let decks = Id::PLAYERS.into_iter().flat_map(|player| self.undrawn(player));
        self.everything().chain(decks.collect::<Vec<_>>()).try_for_each(|id| {
            self.expire(id, |until| matches!(until, Expiry::EndOfTurn(turn) if turn <= now))
        })
    }

    /// The abilities that say how a new minion starts out.
    pub(crate) fn settle_in(&self, minion: Id, player: Id) -> Outcome {
        let scope = &mut Scope::new(minion, player);
        for clause in self.clauses(minion) {
            match (clause.core(), clause.get("keyword").and_then(Term::core)) {
                (Some(Core::Ability(Ability::DormantFor)), _) => {
                    self.put_to_sleep(minion, self.number(&clause, "turns", scope)?)?;
                }
                (Some(Core::Ability(Ability::ForOneTurn)), Some(Core::Keyword(keyword))) => {
                    let span =
                        Span { from: 0, until: Expiry::StartOfTurn(self.own_turn(player, 1)) };
                    self.bestow(minion, Change::Keyword(keyword), span, &[])?;
                }
                _ => continue,
            }
            self[minion]
                .marks
                .grants
                .discard(|grant| grant.change == Change::Clause(clause.clone()));
        }
        Ok(())
    }

    /// With no turns, until it is awakened.
    pub(super) fn put_to_sleep(&self, id: Id, turns: i64) -> Outcome {
        if self[id].kind != Kind::Minion {
            return Ok(());
        }
        self[id].marks.wait.set(turns.max(0));
        self.change(id, Change::Keyword(Keyword::Dormant))
    }

    pub(super) fn awaken(&self, id: Id) -> Outcome {
        if self[id].kind != Kind::Minion || !self.was_given(id, Keyword::Dormant) {
            return Ok(());
        }
        self.take_keyword(id, Keyword::Dormant)?;
        self[id].marks.wait.set(0);
        self[id].exhausted.set(true);
        self.happen(self.happening(Event::Awakens, id))
    }

    /// Counts the cards in both hands as held since an earlier turn.
    pub fn age_hands(&self) {
        for card in self.sides.iter().flat_map(|side| side.hand.live()) {
            self[card].marks.held_from.set(Some(self.ledger.history.len()));
        }
        for player in Id::PLAYERS {
            self.ledger
                .history
                .push(super::Happening { turn: -9, ..self.act_of(Event::TurnStarts, player, 0) });
        }
    }

    /// Forgets what arranging a position put in the history.
    pub fn forget_history(&self) {
        self.ledger.history.clear();
    }

    /// After a minion's Deathrattles.
    pub(crate) fn mourn(&self, minion: Id, player: Id) -> Outcome {
        let card = self.face(minion);
        self[card].marks.spent.set(true);
        if !self[minion].marks.is_location.get() {
            self.side(player).corpses.add(i64::from(self.is_today()));
        }
        self.happen(self.happening(Event::Dies, minion))?;
        if self.was_given(minion, Keyword::Reborn) && self.has_room(player) {
            let card = self.fresh(minion, player)?;
            self.take_keyword(card, Keyword::Reborn)?;
            self.change(card, Change::HealthLeft(1))?;
            self.summon_card(card, player, self.vacated_place(minion))?;
        }
        Ok(())
    }

    /// A body that is leaving play keeps its Attack, and what auras gave it, for its Deathrattles.
    pub(crate) fn take_likeness(&self, body: Id) -> Outcome {
        let marks = &self[body].marks;
        if !self.ledger.in_use.get() || marks.last_attack.get().is_some() {
            return Ok(());
        }
        marks.last_attack.set(Some(self.attack_value(body)?));
        let lasts = |change: &Change| {
            matches!(change, Change::Clause(_) | Change::Keyword(Keyword::Reborn))
        };
        let lent: Vec<Change> = marks.aura.live().filter(lasts).collect();
        marks.aura.replace(Vec::new());
        lent.into_iter().try_for_each(|change| self.change(body, change))
    }
}
