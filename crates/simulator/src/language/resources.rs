//! Armor, Mana, Corpses and turns.

use rules::{Action, Event, Keyword, Term};

use super::Happening;
use super::scope::Scope;
use crate::player::MAX_MANA;
use crate::{Game, Id, Number, Outcome, Value};

impl Game {
    pub(super) fn use_resource(
        &self,
        player: Id,
        action: Action,
        term: &Term,
        scope: &mut Scope,
    ) -> Outcome {
        let side = self.side(player);
        let armor = &self[side.hero.get()].armor;
        let amount = self.number_or(term, "amount", Number::LIMIT, scope)?.max(0);
        let room = (MAX_MANA - side.max_mana.get()).max(0);
        let usable = || side.max_mana.get() - side.current_overload.get();
        match action {
            Action::Armor if amount > 0 => self.gain_armor(side.hero.get(), amount)?,
            Action::LoseArmor => {
                scope.that_much = amount.min(armor.get());
                armor.add(-scope.that_much);
            }
            Action::GainMana => side.mana.set((side.mana.get() + amount).min(MAX_MANA)),
            Action::GainCrystals => {
                side.max_mana.add(amount.min(room));
                let most = if self.is_today() { MAX_MANA } else { Number::LIMIT };
                side.mana.set((side.mana.get() + amount).min(most));
            }
            Action::EmptyCrystals => side.max_mana.add(amount.min(room)),
            Action::LoseCrystals | Action::SetCrystals => {
                let before = side.max_mana.get();
                let left = if action == Action::SetCrystals { amount } else { before - amount };
                side.max_mana.set(left.clamp(0, MAX_MANA));
                // Today the empty crystals go first, and in Hearthbreaker the full ones.
                let lost = if self.is_today() { 0 } else { before - side.max_mana.get() };
                side.mana.set((side.mana.get() - lost.max(0)).clamp(0, side.max_mana.get()));
            }
            Action::RefreshMana => {
                side.mana.set((side.mana.get() + amount).min(usable()).max(side.mana.get()))
            }
            Action::SpendAllMana => {
                scope.that_much = side.mana.get();
                self.spend_mana(player, scope.this, scope.that_much)?;
            }
            Action::LockMana => self.overload(player, amount)?,
            Action::UnlockMana => {
                scope.that_much = side.current_overload.get() + side.upcoming_overload.get();
                side.mana.add(side.current_overload.get());
                side.current_overload.set(0);
                side.upcoming_overload.set(0);
            }
            Action::GainCorpses => side.corpses.add(amount),
            Action::SpendCorpsesUpTo => {
                scope.that_much = amount.min(side.corpses.get());
                self.spend_corpses(player, scope.that_much)?;
            }
            Action::RefreshPower => self[self.power_of(player)?].used.set(0),
            Action::ExtraTurn => side.extra_turns.add(1),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn overload(&self, player: Id, amount: i64) -> Outcome {
        self.side(player).upcoming_overload.add(amount);
        if amount > 0 { self.happen(self.act_of(Event::Overloads, player, amount)) } else { Ok(()) }
    }

    pub(super) fn spend_corpses(&self, player: Id, amount: i64) -> Outcome {
        self.side(player).corpses.add(-amount);
        if amount > 0 {
            self.happen(self.act_of(Event::SpendsCorpses, player, amount))
        } else {
            Ok(())
        }
    }

    pub(crate) fn spend_mana(&self, player: Id, on: Id, amount: i64) -> Outcome {
        self.side(player).mana.add(-amount);
        let spending = Happening { player, amount, ..self.happening(Event::SpendsMana, on) };
        if amount > 0 { self.happen(spending) } else { Ok(()) }
    }

    /// How much the player could pay for a card, in whatever it costs.
    pub(crate) fn means(&self, player: Id, card: Id) -> i64 {
        let side = self.side(player);
        let hero = &self[side.hero.get()];
        match self.currency(card) {
            Some(Keyword::CostsHealth) => hero.health.get() + hero.armor.get() - 1,
            Some(Keyword::CostsArmor) => hero.armor.get(),
            Some(_) => side.corpses.get(),
            None => side.mana.get(),
        }
    }

    pub(crate) fn currency(&self, card: Id) -> Option<Keyword> {
        let others = [Keyword::CostsHealth, Keyword::CostsArmor, Keyword::CostsCorpses];
        others.into_iter().find(|&keyword| self.was_given(card, keyword))
    }

    pub(crate) fn pay(
        &self,
        player: Id,
        card: Id,
        cost: i64,
        currency: Option<Keyword>,
    ) -> Outcome {
        let hero = self.side(player).hero.get();
        match currency {
            Some(Keyword::CostsHealth) => self.damage(hero, cost, Value::None),
            Some(Keyword::CostsArmor) => {
                self[hero].armor.add(-cost);
                Ok(())
            }
            Some(_) => self.spend_corpses(player, cost),
            None => self.spend_mana(player, card, cost),
        }
    }
}
