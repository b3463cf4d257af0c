//! Amounts and conditions.

use std::collections::HashSet;

use rules::{Amount, Condition, Core, Event, Term};

use super::scope::Scope;
use crate::board::{BOARD_SIZE, HAND_SIZE};
use crate::{CardKind, Game, Id, Kind, Number, Outcome};

impl Game {
    /// The amount that is a term's argument.
    pub(super) fn number(&self, term: &Term, name: &str, scope: &mut Scope) -> Outcome<i64> {
        self.number_or(term, name, 0, scope)
    }

    pub(super) fn number_or(
        &self,
        term: &Term,
        name: &str,
        usual: i64,
        scope: &mut Scope,
    ) -> Outcome<i64> {
        term.get(name).map_or(Ok(usual), |amount| self.value(amount, scope))
    }

    fn value(&self, term: &Term, scope: &mut Scope) -> Outcome<i64> {
        let Some(Core::Amount(amount)) = term.core() else {
            return Ok(Number::bound(term.number().unwrap_or(0)));
        };
        let (side, actor) = (self.side(scope.player), self.side(scope.actor));
        let mut total =
            |of: fn(&Self, Id) -> Outcome<i64>| self.sum(&self.selected(term, "of", scope)?, of);
        Ok(Number::bound(match amount {
            Amount::AttackOf => total(Self::attack_of)?,
            Amount::HealthOf => total(Self::health_of)?,
            Amount::CostOf => total(Self::cost_of)?,
            Amount::ArmorOf => total(|game, id| Ok(game[id].armor.get()))?,
            Amount::MissingHealthOf => total(|game, id| {
                Ok(if Kind::CHARACTER.contains(&game[id].kind) {
                    game.missing_health(id)
                } else {
                    0
                })
            })?,
            Amount::Between => {
                let (least, most) =
                    (self.number(term, "least", scope)?, self.number(term, "most", scope)?);
                self.roll(least.min(most), most.max(least))?
            }
            Amount::Count => self.matching(term.all("filters"), scope)?.len() as i64,
            Amount::Tally => self.recall(term, None, scope)?.len() as i64,
            Amount::Total => self.recall(term, None, scope)?.iter().map(|past| past.amount).sum(),
            Amount::that_much => scope.that_much,
            Amount::excess => scope.excess,
            Amount::Sum => term
                .all("amounts")
                .iter()
                .map(|part| self.value(part, scope))
                .sum::<Outcome<i64>>()?,
            Amount::Less => {
                (self.number(term, "amount", scope)? - self.number(term, "less", scope)?).max(0)
            }
            Amount::Times => {
                self.number(term, "factor", scope)? * self.number(term, "amount", scope)?
            }
            Amount::Half => (self.number(term, "amount", scope)? + 1) / 2,
            Amount::mana_left => side.mana.get(),
            Amount::crystals => side.max_mana.get(),
            Amount::enemy_crystals => self.side(scope.player.opponent()).max_mana.get(),
            Amount::overloaded => side.current_overload.get() + side.upcoming_overload.get(),
            Amount::spell_damage => side.spell_damage.get(),
            Amount::corpses => side.corpses.get(),
            Amount::board_space => BOARD_SIZE.saturating_sub(actor.minions.len()) as i64,
            Amount::hand_space => HAND_SIZE.saturating_sub(actor.hand.len()) as i64,
            Amount::turns_held => {
                let history = &self.ledger.history;
                let from =
                    self[self.face(scope.this)].marks.held_from.get().unwrap_or(history.len());
                let since = history.since(from);
                since
                    .filter(|past| past.event == Event::TurnStarts && past.player == scope.player)
                    .count() as i64
            }
            Amount::Kinds => {
                let all = self.matching(term.all("filters"), scope)?;
                let tribes: HashSet<_> = all.iter().flat_map(|&id| self.tribes_of(id)).collect();
                let schools: HashSet<_> = all.iter().filter_map(|&id| self.school_of(id)).collect();
                (tribes.len() + schools.len()).min(all.len()) as i64
            }
        }))
    }

    /// Whether the condition that is a term's argument holds.
    pub(super) fn is_met(&self, term: &Term, name: &str, scope: &mut Scope) -> Outcome<bool> {
        term.get(name).map_or(Ok(true), |condition| self.is_true(condition, scope))
    }

    fn is_true(&self, term: &Term, scope: &mut Scope) -> Outcome<bool> {
        let Some(Core::Condition(condition)) = term.core() else { return Ok(false) };
        let mut compared = || -> Outcome<std::cmp::Ordering> {
            Ok(self.number(term, "amount", scope)?.cmp(&self.number(term, "bound", scope)?))
        };
        Ok(match condition {
            Condition::AtLeast => compared()?.is_ge(),
            Condition::AtMost => compared()?.is_le(),
            Condition::Exactly => compared()?.is_eq(),
            Condition::MoreThan => compared()?.is_gt(),
            Condition::Is => {
                let mut holds = false;
                for id in self.selected(term, "of", scope)? {
                    holds = holds || self.fits_all(term.all("filters"), id, scope)?;
                }
                holds
            }
            Condition::Not => !self.is_met(term, "condition", scope)?,
            Condition::And | Condition::Or => {
                let settles = condition == Condition::Or;
                for part in term.all("conditions") {
                    if self.is_true(part, scope)? == settles {
                        return Ok(settles);
                    }
                }
                !settles
            }
            Condition::Chance => self.roll(0, 99)? < self.number(term, "percent", scope)?,
            Condition::my_turn => scope.player == self.current_player(),
            Condition::no_duplicates => {
                let deck: Vec<Id> = self.undrawn(scope.player).collect();
                deck.len() == self.distinct(deck).len()
            }
            Condition::Joust => self.joust(term.all("filters"), scope)?,
            Condition::at_hand_edge => {
                let (card, hand) = (self.face(scope.this), &self.side(scope.player).hand);
                let held = hand.position(&card).map(|at| at == 0 || at + 1 == hand.len());
                held.unwrap_or(self[card].marks.played_from_edge.get())
            }
        })
    }

    fn joust(&self, filters: &[Term], scope: &mut Scope) -> Outcome<bool> {
        let mut champions = [None, None];
        for (champion, player) in champions.iter_mut().zip([scope.player, scope.player.opponent()])
        {
            let mut fitting = Vec::new();
            for card in self.undrawn(player) {
                // In Hearthbreaker any card of your own may be revealed.
                let is_usual = !filters.is_empty()
                    || (!self.is_today() && player == scope.player)
                    || self.is_a(card, CardKind::Minion);
                if is_usual && self.fits_all(filters, card, scope)? {
                    fitting.push(card);
                }
            }
            *champion = self.some_of(fitting, 1)?.pop();
        }
        scope.it = champions[0].into_iter().collect();
        Ok(match champions {
            [Some(own), Some(theirs)] => self.cost_of(own)? > self.cost_of(theirs)?,
            [own, _] => own.is_some(),
        })
    }
}
