//! Setting off the abilities that wait for an event, oldest holder first.

use rules::{Ability, Action, Core, Event, Selection, Term};

use super::auras::Active;
use super::feats::Feat;
use super::history::names_this;
use super::past::Happening;
use super::scope::{Reply, Scope};
use super::summary::waits_for;
use super::traits::Place;
use super::{Change, Grant};
use crate::{CardKind, Game, Id, Kind, Outcome, Signal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    Whenever,
    After,
}

impl Game {
    /// Something that has no before and after.
    #[inline]
    pub(crate) fn happen(&self, happening: Happening) -> Outcome {
        self.begin(happening)?;
        self.finish(happening)
    }

    /// Puts it in the history, and sets off what acts whenever it happens.
    #[inline]
    pub(crate) fn begin(&self, happening: Happening) -> Outcome<Reply> {
        self.ledger.history.push(happening);
        self.set_off(Timing::Whenever, happening)
    }

    #[inline]
    pub(crate) fn finish(&self, happening: Happening) -> Outcome {
        self.set_off(Timing::After, happening).map(drop)
    }

    #[inline]
    pub(crate) fn set_off(&self, timing: Timing, happening: Happening) -> Outcome<Reply> {
        let ever = self.ledger.holders.ever.get();
        let refreshes =
            !self.is_today() || (timing == Timing::Whenever && changes_auras(happening.event));
        if ever.has_ability && (refreshes || ever.may_await(happening.event)) {
            self.call_listeners(timing, happening, refreshes)
        } else {
            Ok(Reply::default())
        }
    }

    fn call_listeners(
        &self,
        timing: Timing,
        happening: Happening,
        refreshes: bool,
    ) -> Outcome<Reply> {
        let mut reply = Reply::default();
        let listeners = || self.listeners(happening.event, happening.subject);
        if !refreshes && listeners().is_empty() {
            return Ok(reply);
        }
        self.refresh()?;
        let mut due = Vec::new();
        for holder in listeners() {
            let grants = self.held_clauses(holder, |term| waits_for(term, happening.event));
            due.extend(grants.into_iter().map(|grant| (holder, grant)));
        }
        due.sort_by_key(|(holder, _)| self[*holder].born.get());
        for (holder, grant) in due {
            let key = (holder, grant.serial);
            let is_held = self.still_holds(holder, grant.serial);
            if is_held && !reply.is_stopped && self.ledger.acting.position(&key).is_none() {
                self.ledger.acting.push(key);
                let outcome =
                    self.nested(|| self.consider(holder, &grant, timing, happening, &mut reply));
                self.ledger.acting.remove(&key)?;
                outcome?;
            }
        }
        Ok(reply)
    }

    fn consider(
        &self,
        holder: Id,
        grant: &Grant,
        timing: Timing,
        happening: Happening,
        reply: &mut Reply,
    ) -> Outcome {
        let (Change::Clause(clause), Some(player)) = (&grant.change, self.owner(holder)) else {
            return Ok(());
        };
        // What happens to a card itself finds it even once it has gone.
        let place = self.locate(holder).map(|(_, place)| place);
        if self.is_asleep_to(holder, clause) || (place.is_none() && holder != happening.subject) {
            return Ok(());
        }
        let (mut scope, mut found) = (self.scope_of(holder, player, grant), Vec::new());
        self.unwrap(clause, (Place::Play, place), &mut scope, &mut found)?;
        for active in found {
            let Some(event) = active.term.get("event") else { continue };
            if self.timing_of(&active, &happening) == timing
                && (place.is_some() || names_this(event))
                && self.is_event(event, &happening, None, &mut scope)?
            {
                let mut scope = self.about(happening, scope.clone());
                self.act_on(&active, grant, &mut scope)?;
                reply.is_stopped |= scope.reply.is_stopped;
                reply.new_target = scope.reply.new_target.or(reply.new_target);
            }
        }
        Ok(())
    }

    fn timing_of(&self, active: &Active, happening: &Happening) -> Timing {
        // A Secret lets a played minion have its Battlecry, unless it counters the card.
        let waits = active.is_secret
            && happening.event == Event::Plays
            && self[happening.subject].kind == Kind::Minion
            && !active.term.descendants().any(|t| t.core() == Some(Core::Action(Action::Counter)));
        if active.ability == Ability::Whenever && !waits { Timing::Whenever } else { Timing::After }
    }

    fn about(&self, happening: Happening, scope: Scope) -> Scope {
        use Event::*;
        let Happening { event, subject, other, amount, .. } = happening;
        let is_own = subject == scope.this || subject == self.side(scope.player).hero.get();
        let it = match event {
            TurnStarts | TurnEnds | GameStarts => scope.it.clone(),
            Deals | Kills | Overkills | KillsExactly | AttacksAndKills => {
                other.into_iter().collect()
            }
            Attacks | Attacked if is_own => other.into_iter().collect(),
            _ => vec![subject],
        };
        Scope { it, cause: Some(happening), that_much: amount, excess: amount, ..scope }
    }

    fn act_on(&self, active: &Active, grant: &Grant, scope: &mut Scope) -> Outcome {
        let (holder, actions) = (scope.this, active.term.all("do"));
        let marks = &self[holder].marks;
        match active.ability {
            Ability::Quest | Ability::Upgrade => {
                marks.progress.add(scope.cause.map_or(1, |cause| progress(&cause)));
                if marks.upgraded.get()
                    || marks.progress.get() < self.number(active.term, "goal", scope)?
                {
                    return Ok(());
                }
                marks.upgraded.set(true);
                self.credit(holder, Feat::Triggered);
                if active.ability == Ability::Upgrade {
                    let at_once = actions.iter().filter(|action| changes_this(action));
                    return self.run(&at_once.collect::<Vec<_>>(), scope);
                }
                self.side(scope.player).quests.discard(|quest| *quest == holder);
            }
            _ if active.is_secret && self.is_a(holder, CardKind::Secret) => {
                return self.spring(actions, scope);
            }
            _ if active.is_once => marks.grants.discard(|held| held.serial == grant.serial),
            _ => {}
        }
        self.credit(holder, Feat::Triggered);
        let is_turn_end = scope.cause.is_some_and(|cause| cause.event == Event::TurnEnds);
        if is_turn_end && self.has_rule(scope.player, rules::Keyword::DoubleEndOfTurn) {
            self.run_effect_of(actions, &mut scope.clone())?;
        }
        self.run_effect_of(actions, scope)
    }

    fn spring(&self, actions: &[Term], scope: &mut Scope) -> Outcome {
        let (secret, player) = (scope.this, scope.player);
        let is_turn_start = scope.cause.is_some_and(|cause| cause.event == Event::TurnStarts);
        let is_on_watch = player != self.current_player() || is_turn_start;
        let acts = if self.is_today() { Self::could_act } else { Self::old_secret_acts };
        if !is_on_watch || !self.unseen(|| acts(self, actions, &mut scope.clone()))? {
            return Ok(());
        }
        self.trigger(player, Signal::SecretRevealed, &[secret.into()])?;
        self.side(player).secrets.discard(|other| *other == secret);
        self[secret].marks.spent.set(true);
        self.credit(secret, Feat::Triggered);
        self.run_effect_of(actions, scope)?;
        if scope.has_destroyed && !self.is_today() {
            self.resolve_deaths()?;
        }
        self.happen(self.happening(Event::Reveals, secret))
    }

    /// Whether the first of these actions, on which the rest hang, would do anything.
    pub(super) fn could_act(&self, actions: &[Term], scope: &mut Scope) -> Outcome<bool> {
        let Some((term, Some(Core::Action(action)))) = actions.first().map(|a| (a, a.core()))
        else {
            return Ok(true);
        };
        let is_own = term.get("player").is_none();
        Ok(match action {
            Action::If if self.is_met(term, "condition", scope)? => {
                self.could_act(term.all("do"), scope)?
            }
            Action::If => {
                term.get("otherwise").is_some() || self.could_act_after(actions, scope)?
            }
            Action::Summon if is_own => self.has_room(scope.player),
            Action::Get if is_own => self.has_hand_room(scope.player),
            // A dead minion can be returned, but nothing else can be done to it.
            Action::Return => true,
            _ if term.get("targets").is_some() && action != Action::Pick => {
                let targets = self.selected(term, "targets", scope)?;
                targets.iter().any(|&id| !self[id].dead.on() && !self[id].removed.on())
                    || self.could_act_after(actions, scope)?
            }
            _ => true,
        })
    }

    fn could_act_after(&self, actions: &[Term], scope: &mut Scope) -> Outcome<bool> {
        Ok(actions.len() > 1 && self.could_act(&actions[1..], scope)?)
    }
}

/// What an upgrade does while its card is still in the hand.
pub(super) fn changes_this(action: &Term) -> bool {
    matches!(action.core(), Some(Core::Action(Action::Give | Action::Transform)))
        && action.get("targets").and_then(Term::core) == Some(Core::Selection(Selection::this))
        && action.get("time").is_none()
}

fn progress(happening: &Happening) -> i64 {
    use Event::*;
    match happening.event {
        Deals | Damaged | Healed | GainsArmor | Overloads | SpendsMana | SpendsCorpses => {
            happening.amount
        }
        _ => 1,
    }
}

/// Whether the move goes on to read what auras do, after something that may have changed that. Other
/// events bring the auras up to date only for a trigger's sake.
fn changes_auras(event: Event) -> bool {
    use Event::*;
    matches!(event, Plays | Summons | Equips | Draws | Gets | UsesPower | UsesLocation | TurnStarts)
}
