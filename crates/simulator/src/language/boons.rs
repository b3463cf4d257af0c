//! Giving: from the boons that a program names to the changes that they are now.

use std::rc::Rc;

use rules::{Ability, Boon, Core, Event, Filter, Term, Time};

use super::change::{Change, Expiry, Span};
use super::past::Happening;
use super::scope::Scope;
use crate::{Game, Id, Number, Outcome};

impl Game {
    pub(super) fn changes(&self, boons: &[Term], scope: &mut Scope) -> Outcome<Vec<Change>> {
        let mut times = 1;
        for each in boons.iter().filter(|boon| boon.core() == Some(Core::Boon(Boon::ForEach))) {
            times = Number::bound(times * self.number(each, "times", scope)?);
        }
        let mut changes = Vec::new();
        for term in boons {
            match term.core() {
                Some(Core::Boon(boon)) => changes.extend(self.boon(boon, term, times, scope)?),
                Some(Core::Keyword(keyword)) => changes.push(Change::Keyword(keyword)),
                Some(Core::Ability(Ability::SpellDamage)) if times != 1 => {
                    let each =
                        std::iter::repeat_n(Rc::new(term.clone()), times.clamp(0, 99) as usize);
                    changes.extend(each.map(Change::Clause));
                }
                Some(Core::Ability(_)) => changes.push(Change::Clause(Rc::new(term.clone()))),
                _ => {}
            }
        }
        Ok(changes)
    }

    fn boon(&self, boon: Boon, term: &Term, times: i64, scope: &mut Scope) -> Outcome<Vec<Change>> {
        let mut number = |name| self.number(term, name, scope).map(|n| Number::bound(n * times));
        Ok(match boon {
            Boon::Stats => {
                vec![Change::Attack(number("attack")?), Change::Health(number("health")?)]
            }
            Boon::Attack => vec![Change::Attack(number("attack")?)],
            Boon::Health => vec![Change::Health(number("health")?)],
            Boon::LessStats => {
                vec![Change::Attack(-number("attack")?), Change::Health(-number("health")?)]
            }
            Boon::LessAttack => vec![Change::Attack(-number("attack")?)],
            Boon::LessHealth => vec![Change::Health(-number("health")?)],
            Boon::SetStats => {
                vec![Change::SetAttack(number("attack")?), Change::SetHealth(number("health")?)]
            }
            Boon::SetAttack => vec![Change::SetAttack(number("attack")?)],
            Boon::SetHealth => vec![Change::SetHealth(number("health")?)],
            Boon::HealthLeft => vec![Change::HealthLeft(number("health")?)],
            Boon::LeastHealth => vec![Change::LeastHealth(number("health")?)],
            Boon::DoubleAttack => vec![Change::DoubleAttack],
            Boon::DoubleHealth => vec![Change::DoubleHealth],
            Boon::FlipStats => vec![Change::FlipStats],
            Boon::Cheaper => {
                let least = term.get("least").and_then(Term::number).unwrap_or(0);
                vec![Change::Cost { by: -number("cost")?, least }]
            }
            Boon::Dearer => vec![Change::Cost { by: number("cost")?, least: 0 }],
            Boon::SetCost => vec![Change::SetCost(number("cost")?)],
            Boon::ForEach => Vec::new(),
            Boon::Without => match term.get("keyword").and_then(Term::core) {
                Some(Core::Keyword(keyword)) => vec![Change::Without(keyword)],
                _ => Vec::new(),
            },
            Boon::DeathrattleOf => {
                let cards = self.selected(term, "cards", scope)?;
                cards.into_iter().flat_map(|id| self.deathrattles(id)).map(Change::Clause).collect()
            }
            Boon::StatsOf | Boon::SameStats => {
                let cards = self.selected(term, "cards", scope)?;
                let attack = self.sum(&cards, Self::attack_of)?;
                let health = self.sum(&cards, Self::health_of)?;
                match boon {
                    _ if cards.is_empty() => Vec::new(),
                    Boon::StatsOf => vec![Change::Attack(attack), Change::Health(health)],
                    _ => vec![Change::SetAttack(attack), Change::SetHealth(health)],
                }
            }
        })
    }

    /// The action `Give`. Returns those who were given something.
    pub(super) fn give_boons(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let (boons, time) = (term.all("boons"), term.get("time"));
        let span = self.span(time, boons, scope)?;
        if let Some(next) = term.get("targets").filter(|targets| is_next(targets)) {
            let uses = self.number_or(next, "count", 1, scope)?;
            let (selection, changes) = (Rc::new(next.clone()), self.changes(boons, scope)?.into());
            let hero = self.side(scope.player).hero.get();
            self.bestow(hero, Change::Pending { selection, changes, uses }, span, &[])?;
            return Ok(Vec::new());
        }
        let targets = self.selected(term, "targets", scope)?;
        let changes = self.for_each_of(&targets, scope, |scope| self.changes(boons, scope))?;
        for (&id, changes) in targets.iter().zip(changes) {
            let gain = |change: &Change| match *change {
                Change::Attack(more) | Change::Health(more) => more.max(0),
                _ => 0,
            };
            let amount = changes.iter().map(gain).max().unwrap_or(0);
            for change in changes {
                if !self.give_by_hand(id, &change, span, scope)? {
                    self.bestow(id, change, span, &scope.it)?;
                }
            }
            if amount > 0 && self.is_in_play(id) {
                self.happen(Happening { amount, ..self.happening(Event::GainsStats, id) })?;
            }
        }
        Ok(targets)
    }

    /// The turn that is the player's `count`th from now.
    pub(super) fn own_turn(&self, player: Id, count: i64) -> i64 {
        self.ledger.turn.get() + 2 * count - i64::from(player != self.current_player())
    }

    pub(super) fn span(
        &self,
        time: Option<&Term>,
        boons: &[Term],
        scope: &mut Scope,
    ) -> Outcome<Span> {
        let Some((term, Some(Core::Time(time)))) = time.map(|term| (term, term.core())) else {
            return Ok(Span::default());
        };
        let (now, next) = (self.ledger.turn.get(), self.own_turn(scope.player, 1));
        let until = match time {
            Time::this_turn => Expiry::EndOfTurn(now),
            Time::until_next_turn => Expiry::StartOfTurn(next),
            Time::next_turn => return Ok(Span { from: next, until: Expiry::EndOfTurn(next) }),
            Time::Turns => {
                let last = self.own_turn(scope.player, self.number(term, "turns", scope)?);
                let mut terms = boons.iter().flat_map(Term::descendants);
                // So that a trigger at the start of a turn acts as often as one at its end.
                match terms.any(|term| term.core() == Some(Core::Event(Event::TurnStarts))) {
                    true => Expiry::EndOfTurn(last),
                    false => Expiry::StartOfTurn(last),
                }
            }
            Time::while_alive => Expiry::WhileInPlay(scope.this),
            Time::this_game | Time::last_turn | Time::while_held => Expiry::Never,
        };
        Ok(Span { from: 0, until })
    }
}

fn is_next(selection: &Term) -> bool {
    let is_mark = |filter: &Term| filter.core() == Some(Core::Filter(Filter::yet_to_play));
    selection.all("filters").iter().any(is_mark)
}
