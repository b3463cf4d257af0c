//! What each action does.

use std::rc::Rc;

use rules::{Action, Core, Event, Keyword, Player, Selection, Stat, Term};

use super::Change;
use super::change::{Expiry, Span};
use super::feats::Feat;
use super::scope::Scope;
use super::sequence::{chosen_in, speaks_of_it};
use super::traits::is_deathrattle;
use crate::{Game, Id, Kind, Number, Outcome, Value};

impl Game {
    /// Does an action for each of its players, and makes `it` what the action touched.
    pub(super) fn perform_action(&self, action: Action, term: &Term, scope: &mut Scope) -> Outcome {
        let chosen = chosen_in(term).filter(|_| term.get("do").is_none());
        if let Some(chosen) = chosen
            && self.aim(chosen, scope)?.is_none()
        {
            return Ok(());
        }
        let own = scope.player;
        let (players, named) = match term.get("player").and_then(Term::core) {
            Some(Core::Player(named @ Player::opponent)) => (vec![own.opponent()], Some(named)),
            Some(Core::Player(named @ Player::each_player)) => {
                let first = if self.is_today() { own } else { own.opponent() };
                (vec![first, first.opponent()], Some(named))
            }
            Some(Core::Player(named @ Player::its_owner)) => {
                let owned = chosen.and(scope.target).or(scope.it.first().copied());
                let moves_cards =
                    term.get("cards").is_some_and(|cards| !speaks_of_it(cards)) && !scope.has_acted;
                let owner = owned.and_then(|id| self.owner(id)).or(moves_cards.then_some(own));
                (owner.into_iter().collect(), Some(named))
            }
            _ => (vec![own], None),
        };
        // What you put among the opponent's cards still comes from yours.
        let is_gift = named == Some(Player::opponent)
            && matches!(
                action,
                Action::Get | Action::Shuffle | Action::PutOnTop | Action::PutOnBottom
            );
        let mut touched = None;
        for player in players {
            scope.actor = if is_gift { own } else { player };
            let outcome = self.act_for(player, action, term, scope);
            scope.actor = own;
            if let Some(ids) = outcome? {
                touched.get_or_insert_with(Vec::new).extend(ids);
            }
        }
        if touched.as_ref().is_none_or(|touched| !touched.is_empty()) {
            self.credit(scope.this, Feat::Acted);
        }
        let is_fixed = |selection: &Term| {
            use Selection::{Leftmost, enemy_hero, my_hero, this};
            matches!(selection.core(), Some(Core::Selection(this | my_hero | enemy_hero)))
                || (selection.core() == Some(Core::Selection(Leftmost))
                    && selection.name() == "Next")
        };
        let keeps_it = !matches!(action, Action::Transform | Action::Pick)
            && term.get("targets").is_some_and(is_fixed);
        if let Some(touched) = touched.filter(|_| !keeps_it) {
            scope.is_aimless |= action == Action::Pick
                && touched.is_empty()
                && term.get("targets").is_some_and(|it| it.name() == "Random");
            (scope.it, scope.has_acted) = (touched, true);
        }
        Ok(())
    }

    /// One that is picked at random is one that is not Frozen yet.
    fn freeze_all(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let random =
            term.get("targets").filter(|it| it.core() == Some(Core::Selection(Selection::Random)));
        let targets = match random.filter(|_| self.is_today()) {
            Some(random) => {
                let mut open = self.matching(random.all("filters"), scope)?;
                open.retain(|&id| !self[id].frozen.on());
                self.some_of(open, self.number_or(random, "count", 1, scope)?.max(0) as usize)?
            }
            None => self.selected(term, "targets", scope)?,
        };
        let mut standing = targets
            .iter()
            .filter(|&&id| Kind::CHARACTER.contains(&self[id].kind) && self.is_in_play(id));
        standing.try_for_each(|&id| self.freeze(id)).map(|()| targets.clone())
    }

    /// Returns what it touched, if it is an action that touches things.
    fn act_for(
        &self,
        player: Id,
        action: Action,
        term: &Term,
        scope: &mut Scope,
    ) -> Outcome<Option<Vec<Id>>> {
        let each = |scope: &mut Scope, work: &dyn Fn(Id) -> Outcome| {
            let targets = self.selected(term, "targets", scope)?;
            targets.iter().try_for_each(|&id| work(id)).map(|()| targets)
        };
        let is_character = |id: Id| Kind::CHARACTER.contains(&self[id].kind) && self.is_in_play(id);
        let touched = match action {
            Action::Damage | Action::DamageFrom => self.deal_damage(term, scope)?,
            Action::Split | Action::SplitHeal => self.scatter(action, term, scope)?,
            Action::Heal | Action::FullHeal => self.restore(term, scope)?,
            Action::Destroy => {
                let targets = each(scope, &|id| self.destroy(id))?;
                (scope.that_much, scope.has_destroyed) = (targets.len() as i64, true);
                targets
            }
            Action::Silence => {
                each(scope, &|id| if is_character(id) { self.silence(id) } else { Ok(()) })?
            }
            Action::Freeze => self.freeze_all(term, scope)?,
            Action::Give => self.give_boons(term, scope)?,
            Action::Swap => self.swap(term, scope)?,
            Action::Summon | Action::Equip => self.bring_into_play(term, player, scope)?,
            Action::Get | Action::Shuffle | Action::PutOnTop | Action::PutOnBottom => {
                self.hand_out(action, term, player, scope)?
            }
            Action::Return => {
                let mut targets = self.selected(term, "targets", scope)?;
                if self.is_old_spell(scope) {
                    targets.sort_by_key(|&id| self[id].born.get());
                }
                let returned = targets.into_iter().map(|id| self.return_to_hand(id));
                returned.collect::<Outcome<Vec<_>>>()?.into_iter().flatten().collect()
            }
            Action::Draw | Action::DrawUntil => self.draw_some(action, term, player, scope)?,
            Action::Discard => {
                let cards = self.selected(term, "cards", scope)?;
                scope.that_much = cards.len() as i64;
                cards.iter().try_for_each(|&card| self.discard_card(card)).map(|()| cards)?
            }
            Action::Discover => self.discover(term.all("filters"), scope)?,
            Action::Dredge => self.dredge(scope)?,
            Action::Transform | Action::Evolve | Action::Devolve => {
                self.transform_all(action, term, scope)?
            }
            Action::TakeControl => self.take_control(term, player, scope)?,
            Action::Fight => return self.force_attacks(term, scope).map(|()| None),
            Action::Cast => self.cast_all(term, player, scope)?,
            Action::TriggerDeathrattle => each(scope, &|id| self.trigger_deathrattles(id, player))?,
            Action::RepeatBattlecry => {
                let this = scope.this;
                each(scope, &|id| self.repeat_battlecry(id, this, player))?
            }
            Action::Sleep => {
                let turns = self.number(term, "turns", scope)?;
                each(scope, &|id| self.put_to_sleep(id, turns))?
            }
            Action::Awaken => each(scope, &|id| self.awaken(id))?,
            Action::AttackAgain => each(scope, &|id| {
                let made = &self[id].attacks_performed;
                made.set((made.get() - 1).max(0));
                Ok(())
            })?,
            Action::Reopen => each(scope, &|id| {
                self[id].marks.wait.set(0);
                Ok(())
            })?,
            Action::Pick => self.selected(term, "targets", scope)?,
            _ => return self.act_on_game(player, action, term, scope).map(|()| None),
        };
        Ok(Some(touched))
    }

    /// The actions that touch no card.
    fn act_on_game(&self, player: Id, action: Action, term: &Term, scope: &mut Scope) -> Outcome {
        match action {
            Action::SpendCorpses => {
                let (amount, body) = (self.number(term, "amount", scope)?, term.all("do"));
                if self.side(player).corpses.get() >= amount {
                    self.credit(scope.this, Feat::ConditionHeld);
                    self.spend_corpses(player, amount)?;
                    self.run(&body.iter().collect::<Vec<_>>(), scope)?;
                }
            }
            Action::SetPower => {
                if let Some(&card) = self.selected(term, "power", scope)?.first() {
                    self.install_power(card, player)?;
                }
            }
            Action::Counter | Action::Prevent => scope.reply.is_stopped = true,
            Action::Redirect => {
                scope.reply.new_target = self.selected(term, "targets", scope)?.first().copied()
            }
            Action::Again => scope.wants_again = true,
            Action::InTurns | Action::AtTurnEnd => {
                let from = match action {
                    Action::InTurns => {
                        self.own_turn(player, self.number(term, "turns", scope)?.max(1))
                    }
                    _ => self.ledger.turn.get(),
                };
                let (due, span) = (
                    Change::Due(scope.this, Rc::new(term.clone())),
                    Span { from, until: Expiry::Never },
                );
                self.bestow(self.side(player).hero.get(), due, span, &scope.it)?;
            }
            _ => self.use_resource(player, action, term, scope)?,
        }
        Ok(())
    }

    /// What this source makes of an amount of damage.
    fn empowered(&self, amount: i64, scope: &Scope) -> Outcome<i64> {
        let (source, player) = (scope.this, scope.player);
        Ok(if self.is_a_spell(source) {
            self.spell_damage(player, amount + self.extra_spell_damage(source, player)?)
        } else if self.is_a_power(source) {
            self.power_scaled(player, amount + self.power_damage(player)?)
        } else {
            amount
        })
    }

    fn deal_damage(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let source = match term.get("source") {
            Some(source) => self.select_by(source, scope)?.first().copied(),
            None => Some(scope.this),
        };
        let Some(source) = source else { return Ok(Vec::new()) };
        if source != scope.this {
            scope.it = vec![source];
        }
        let mut targets = self.selected(term, "targets", scope)?;
        targets.retain(|&id| Kind::CHARACTER.contains(&self[id].kind) && self.is_in_play(id));
        let amounts = self.for_each_of(&targets, scope, |scope| {
            let amount = self.number(term, "amount", scope)?;
            if source == scope.this { self.empowered(amount, scope) } else { Ok(amount) }
        })?;
        let blows: Vec<_> =
            targets.iter().zip(amounts).map(|(&id, amount)| (id, amount, source.into())).collect();
        let before = self.sum(&targets, Self::health_of)?;
        scope.that_much = self.strike(&blows)?;
        scope.excess = (scope.that_much - before).max(0);
        Ok(targets)
    }

    /// One point at a time, each to a random one of those that can still take it.
    fn scatter(&self, action: Action, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let (amount, heals) = (self.number(term, "amount", scope)?, action == Action::SplitHeal);
        let points =
            if heals { self.healing_by(amount, scope) } else { self.empowered(amount, scope)? };
        let mut touched = Vec::new();
        for _ in 0..points.abs() {
            let mut open = self.selected(term, "targets", scope)?;
            open.retain(|&id| Kind::CHARACTER.contains(&self[id].kind));
            open.retain(|&id| !self[id].dead.on() || self.is_old_spell(scope));
            open.retain(|&id| !heals || points < 0 || self.missing_health(id) > 0);
            let Some(id) = self.some_of(open, 1)?.pop() else { break };
            self.heal(id, if heals { points.signum() } else { -1 }, scope.this.into())?;
            touched.extend((!touched.contains(&id)).then_some(id));
        }
        scope.that_much = points;
        Ok(touched)
    }

    /// Negative if the healing does damage.
    fn healing_by(&self, amount: i64, scope: &Scope) -> i64 {
        let player = scope.player;
        let is_doubled = (self.is_a_spell(scope.this)
            && self.has_rule(player, Keyword::DoubleSpells))
            || (self.is_a_power(scope.this) && self.has_rule(player, Keyword::DoublePower));
        match self.is_a_spell(scope.this) || !self.is_today() {
            true => self.healing(player, amount),
            false => self.plain_healing(player, Number::bound(amount << u32::from(is_doubled))),
        }
    }

    fn restore(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let mut targets = self.selected(term, "targets", scope)?;
        targets.retain(|&id| Kind::CHARACTER.contains(&self[id].kind) && self.is_in_play(id));
        let amounts =
            self.for_each_of(&targets, scope, |scope| self.number(term, "amount", scope))?;
        let before = self.sum(&targets, Self::health_of)?;
        for (&id, amount) in targets.iter().zip(amounts) {
            let amount =
                if term.get("amount").is_some() { amount } else { self.missing_health(id) };
            self.heal(id, self.healing_by(amount, scope), scope.this.into())?;
        }
        scope.that_much = (self.sum(&targets, Self::health_of)? - before).max(0);
        Ok(targets)
    }

    pub(crate) fn freeze(&self, id: Id) -> Outcome {
        if self.was_given(id, Keyword::CantBeFrozen) {
            return Ok(());
        }
        self.change(id, Change::Keyword(Keyword::Frozen))?;
        self.happen(self.happening(Event::IsFrozen, id))
    }

    fn swap(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let mut pair = self.selected(term, "first", scope)?;
        pair.extend(self.selected(term, "second", scope)?);
        let [first, second] = pair[..] else { return Ok(Vec::new()) };
        let changes = |id| -> Outcome<Vec<Change>> {
            let (attack, health) =
                (Change::SetAttack(self.attack_of(id)?), Change::SetHealth(self.health_of(id)?));
            Ok(match term.get("stat").and_then(Term::core) {
                Some(Core::Stat(Stat::by_attack)) => vec![attack],
                Some(Core::Stat(Stat::by_health)) => vec![health],
                Some(_) => vec![Change::SetCost(self.cost_of(id)?)],
                None => vec![attack, health],
            })
        };
        for (id, changes) in [(first, changes(second)?), (second, changes(first)?)] {
            changes.into_iter().try_for_each(|change| self.change(id, change))?;
        }
        pair.retain(|&id| id != scope.this);
        Ok(pair)
    }

    fn force_attacks(&self, term: &Term, scope: &mut Scope) -> Outcome {
        let can_fight = |id: Id| {
            Kind::CHARACTER.contains(&self[id].kind) && self.is_in_play(id) && !self[id].dead.on()
        };
        let attackers = self.selected(term, "attackers", scope)?;
        let mut fought = Vec::new();
        for &attacker in &attackers {
            for defender in self.selected(term, "defenders", scope)? {
                let is_rematch = fought.contains(&(defender, attacker));
                if attacker != defender && !is_rematch && can_fight(attacker) && can_fight(defender)
                {
                    fought.push((attacker, defender));
                    self.fight(attacker, defender, true)?;
                }
            }
        }
        if attackers == [scope.this] {
            scope.it = fought.into_iter().map(|(_, defender)| defender).collect();
        }
        Ok(())
    }

    fn trigger_deathrattles(&self, id: Id, player: Id) -> Outcome {
        for tag in self[id].deathrattles.to_vec() {
            self.run_untargeted(&tag, id)?;
        }
        self.run_deathrattles(id, player)
    }

    pub(crate) fn run_deathrattles(&self, id: Id, player: Id) -> Outcome {
        let is_doubled = self.side(player).double_deathrattle.on()
            || self.has_rule(player, Keyword::DoubleDeathrattles);
        for grant in self.held_clauses(id, is_deathrattle) {
            let key = (id, grant.serial);
            if let Change::Clause(term) = &grant.change
                && self.ledger.acting.position(&key).is_none()
            {
                self.ledger.acting.push(key);
                let outcome = (0..=usize::from(is_doubled)).try_for_each(|_| {
                    self.run_effect_of(term.all("do"), &mut self.scope_of(id, player, &grant))
                });
                self.ledger.acting.remove(&key)?;
                outcome?;
            }
        }
        Ok(())
    }

    fn destroy(&self, id: Id) -> Outcome {
        match self[id].kind {
            Kind::Minion | Kind::Hero if self.is_in_play(id) => self.kill(id, Value::None),
            Kind::Weapon if self.is_in_play(id) => self.destroy_weapon(id),
            Kind::Card => {
                self[id].marks.spent.set(true);
                self.take_out(id)
            }
            _ => Ok(()),
        }
    }
}
