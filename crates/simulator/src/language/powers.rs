//! Hero Powers and Hero cards of the language, and what the language does to any Hero Power.

use rules::{Event, Keyword};

use super::Happening;
use super::change::Expiry;
use crate::{CardKind, Game, Id, Kind, Number, Outcome, Signal};

const USUAL_COST: i64 = 2;

impl Game {
    pub fn power_cost(&self, power: Id) -> i64 {
        self.changed_cost(
            power,
            self[power].card.get().map_or(USUAL_COST, |card| self[card].mana.get()),
        )
    }

    /// Whether the player has a use of it left this turn, and can pay.
    pub(crate) fn can_afford_power(&self, power: Id, player: Id) -> bool {
        let uses = match self.has_rule(player, Keyword::PowerUnlimited) {
            true => Number::LIMIT,
            false => 1 + i64::from(self.has_rule(player, Keyword::PowerTwice)),
        };
        (0..uses).contains(&self[power].used.get())
            && self.means(player, power) >= self.power_cost(power)
    }

    /// A Hero Power's damage or healing, after the keywords that double it.
    pub(crate) fn power_scaled(&self, player: Id, amount: i64) -> i64 {
        Number::bound(amount << u32::from(self.has_rule(player, Keyword::DoublePower)))
    }

    /// Pays for a power, and says that it is being used.
    pub(crate) fn begin_power(
        &self,
        power: Id,
        player: Id,
        target: Option<Id>,
    ) -> Outcome<Happening> {
        let (cost, currency) = (self.power_cost(power), self.currency(power));
        self[power].player.set(Some(player));
        self.commit(power, player)?;
        self.pay(player, power, cost, currency)?;
        self[power].used.add(1);
        let happening = Happening { other: target, ..self.happening(Event::UsesPower, power) };
        self.begin(happening)?;
        // In Hearthbreaker, Inspire comes before the power.
        if !self.is_today() {
            self.finish(happening)?;
        }
        Ok(happening)
    }

    pub(crate) fn finish_power(&self, happening: Happening) -> Outcome {
        self.expire(happening.subject, |until| until == Expiry::Used)?;
        if self.is_today() {
            self.resolve_deaths()?;
            self.finish(happening)?;
        }
        Ok(())
    }

    pub(crate) fn can_use_declared_power(&self, power: Id, player: Id) -> Outcome<bool> {
        Ok(self.can_afford_power(power, player)
            && !self.lacks_room(power, player)
            && self.declared_targets(power, player)?.is_none_or(|targets| !targets.is_empty()))
    }

    pub(crate) fn use_declared_power(&self, power: Id, player: Id) -> Outcome {
        let offered = self.declared_targets(power, player)?;
        let target = offered.map(|offered| self.choose_target(&offered)).transpose()?;
        self.trigger(player, Signal::UsedPower, &[])?;
        let happening = self.begin_power(power, player, target)?;
        self.resolve(power, player, target, true)?;
        self.finish_power(happening)
    }

    /// Gives the player a fresh power like this one, or like this card.
    pub(crate) fn install_power(&self, model: Id, player: Id) -> Outcome<Option<Id>> {
        if !self.is_a(model, CardKind::Power) {
            return Ok(None);
        }
        let (power, hero) = (self.store.add(Kind::Power)?, self.side(player).hero.get());
        let own = &self[power];
        own.power.set(self[model].power.get());
        own.card.set(Some(self.face(model)).filter(|&card| self[card].kind == Kind::Card));
        own.player.set(Some(player));
        own.partner.set(Some(hero));
        self.copy_grants(model, power);
        self[hero].partner.set(Some(power));
        Ok(Some(power))
    }

    /// A Hero Power that is played from the hand replaces the hero's, and is used at once.
    pub(crate) fn play_power(&self, card: Id, player: Id, target: Option<Id>) -> Outcome {
        let Some(power) = self.install_power(card, player)? else { return Ok(()) };
        self[power].used.set(1);
        let happening = Happening { other: target, ..self.happening(Event::UsesPower, power) };
        self.begin(happening)?;
        self.resolve(power, player, target, true)?;
        self.finish_power(happening)
    }

    /// A Hero card keeps the hero's Health and power, and leaves it its own lasting abilities.
    pub(crate) fn play_hero(&self, card: Id, player: Id) -> Outcome {
        let hero = self.side(player).hero.get();
        let armor = self.declared(card).map_or(0, |declared| declared.design.armor);
        if armor > 0 {
            self.gain_armor(hero, armor)?;
        }
        self.bequeath(card, hero, true);
        self.inherit(hero)?;
        self.resolve(card, player, None, true)
    }
}
