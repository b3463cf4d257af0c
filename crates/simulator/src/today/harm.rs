//! Damage and healing.

use rules::{Event, Keyword};

use crate::language::{Happening, Timing};
use crate::{Game, Id, Kind, Number, Outcome, Signal, Value};

/// Whom, how much, and from what.
pub(crate) type Blow = (Id, i64, Value);

/// A blow that has landed.
struct Hit {
    id: Id,
    amount: i64,
    source: Value,
    /// The Health that it had.
    before: i64,
}

impl Game {
    /// Today all the blows land before any trigger acts. Returns the damage dealt.
    pub(crate) fn strike(&self, blows: &[Blow]) -> Outcome<i64> {
        let mut dealt = 0;
        if !self.is_today() {
            for &(id, amount, source) in blows {
                dealt += amount * i64::from(!self[id].divine_shield.on());
                self.damage(id, amount, source)?;
            }
            return Ok(Number::bound(dealt));
        }
        let mut hits = Vec::new();
        for &blow in blows {
            hits.extend(self.land(blow)?);
        }
        for hit in &hits {
            dealt += hit.amount;
            self.react(hit)?;
        }
        Ok(Number::bound(dealt))
    }

    /// Whether the source of damage has a keyword. An attacking hero has its weapon's.
    pub(crate) fn strikes_with(&self, source: Value, keyword: Keyword) -> bool {
        let Value::Entity(id) = source else { return false };
        // In Hearthbreaker these are effects, which end before a minion's Deathrattle.
        if !self.is_today() && self[id].removed.on() {
            return false;
        }
        let weapon = self.wielded(id).filter(|_| self[id].current_target.get().is_truthy());
        weapon.into_iter().chain([id]).any(|id| self.was_given(id, keyword))
    }

    fn is_safe(&self, id: Id) -> bool {
        let is_attacking = self[id].current_target.get().is_truthy();
        self[id].dead.on()
            || self.is_untouchable(id)
            || self.has(id, Keyword::Immune)
            || self.wielded(id).is_some_and(|weapon| self.was_given(weapon, Keyword::Immune))
            || (is_attacking && self.strikes_with(id.into(), Keyword::ImmuneWhileAttacking))
    }

    fn land(&self, (id, amount, source): Blow) -> Outcome<Option<Hit>> {
        let own = &self[id];
        if amount <= 0 || self.is_safe(id) {
            return Ok(None);
        }
        let doublings = u32::from(self.was_given(id, Keyword::TakesDoubleDamage))
            + u32::from(self.strikes_with(source, Keyword::DealsDoubleDamage));
        let amount = if self.was_given(id, Keyword::TakesOneDamage) {
            1
        } else {
            Number::bound(amount << doublings)
        };
        if self.lose_shield(id) {
            return self.happen(self.happening(Event::LosesShield, id)).map(|()| None);
        }
        self.announce(id, Signal::PreDamage, &[id.into(), source, amount.into()])?;
        let reply = self.warn_of_damage(id, amount, source)?;
        if let Some(other) = reply
            .new_target
            .filter(|&other| other != id && Kind::CHARACTER.contains(&self[other].kind))
        {
            return self.nested(|| self.land((other, amount, source)));
        }
        if reply.is_stopped || self.is_safe(id) {
            return Ok(None);
        }
        let (before, absorbed) = (own.health.get(), amount.min(own.armor.get()));
        let floor = self.least_health(id)?;
        own.armor.add(-absorbed);
        own.health.add(absorbed - amount);
        if floor > 0 {
            own.health.set(own.health.get().max(floor.min(before)));
        }
        let is_poisoned = own.kind == Kind::Minion && self.strikes_with(source, Keyword::Poisonous);
        if own.health.get() <= 0 || is_poisoned {
            self.kill(id, source)?;
        }
        Ok(Some(Hit { id, amount, source, before }))
    }

    /// Lets triggers prevent or redirect damage. It is no part of the history.
    pub(crate) fn warn_of_damage(
        &self,
        id: Id,
        amount: i64,
        source: Value,
    ) -> Outcome<crate::language::Reply> {
        let warning =
            |event| Happening { other: entity(source), amount, ..self.happening(event, id) };
        let reply = self.set_off(Timing::Whenever, warning(Event::WouldBeDamaged))?;
        let is_fatal = amount >= self[id].health.get() + self[id].armor.get();
        match is_fatal && !reply.is_stopped && reply.new_target.is_none() {
            true => self.set_off(Timing::Whenever, warning(Event::WouldDie)),
            false => Ok(reply),
        }
    }

    fn react(&self, &Hit { id, amount, source, before }: &Hit) -> Outcome {
        if let Some(striker) =
            entity(source).filter(|&striker| Kind::CHARACTER.contains(&self[striker].kind))
        {
            self.trigger(striker, Signal::DidDamage, &[id.into(), amount.into()])?;
        }
        self.trigger(id, Signal::Damaged, &[amount.into(), source])?;
        self.announce(id, Signal::CharacterDamaged, &[id.into(), source, amount.into()])?;
        self.tell_of_dealing(id, amount, source)?;
        self.tell_of_damage(id, amount, source, before)?;
        self.enrage_if_hurt(id)
    }

    /// What damage means for its source.
    pub(crate) fn tell_of_dealing(&self, id: Id, amount: i64, source: Value) -> Outcome {
        let Some(striker) = entity(source) else { return Ok(()) };
        if self.strikes_with(source, Keyword::Freezing) {
            self.freeze(id)?;
        }
        if let Some(player) =
            self[striker].player.get().filter(|_| self.strikes_with(source, Keyword::Lifesteal))
        {
            let healing = self.plain_healing(player, amount);
            // Healing that hurts must not steal life again.
            self.heal(
                self.side(player).hero.get(),
                healing,
                if healing > 0 { source } else { Value::None },
            )?;
        }
        self.happen(Happening { other: Some(id), amount, ..self.happening(Event::Deals, striker) })
    }

    /// What damage means for its victim, who had `before` Health.
    pub(crate) fn tell_of_damage(
        &self,
        id: Id,
        amount: i64,
        source: Value,
        before: i64,
    ) -> Outcome {
        let taken =
            |event| Happening { other: entity(source), amount, ..self.happening(event, id) };
        let is_slain = self[id].dead.on() || self[id].health.get() <= 0;
        self.happen(taken(Event::Damaged))?;
        if !is_slain {
            return if self[id].dead.on() { Ok(()) } else { self.happen(taken(Event::Survives)) };
        }
        let Some(killer) = entity(source).filter(|_| self[id].kind == Kind::Minion) else {
            return Ok(());
        };
        let kill =
            |event, amount| Happening { other: Some(id), amount, ..self.happening(event, killer) };
        self.happen(kill(Event::Kills, amount))?;
        match amount - before {
            _ if self[killer].player.get() != Some(self.current_player()) => Ok(()),
            0 => self.happen(kill(Event::KillsExactly, 0)),
            excess if excess > 0 => self.happen(kill(Event::Overkills, excess)),
            _ => Ok(()),
        }
    }

    /// Only Health that is really restored counts as healing.
    pub(crate) fn mend(&self, id: Id, amount: i64, source: Value) -> Outcome {
        if self[id].dead.on() || self.is_untouchable(id) {
            return Ok(());
        }
        let restored = amount.min(self.missing_health(id)).max(0);
        let healing = |event, amount| Happening {
            other: entity(source),
            amount,
            ..self.happening(event, id)
        };
        self[id].health.add(restored);
        if restored > 0 {
            self.trigger(id, Signal::Healed, &[restored.into()])?;
            self.announce(id, Signal::CharacterHealed, &[id.into(), restored.into()])?;
            self.calm_if_whole(id)?;
            self.trigger(id, Signal::HealthChanged, &[])?;
            self.happen(healing(Event::Healed, restored))?;
        }
        if amount > restored {
            self.happen(healing(Event::Overhealed, amount - restored))
        } else {
            Ok(())
        }
    }
}

pub(crate) fn entity(value: Value) -> Option<Id> {
    if let Value::Entity(id) = value { Some(id) } else { None }
}
