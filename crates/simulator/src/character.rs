//! What minions and heroes have in common: attacking, damage, healing and death.

use std::rc::Rc;

use crate::{
    Fault, Game, Id, Kind, List, Listener, Outcome, Signal, Stat, Value,
    tag::{ActionTag, Amount, Buff, Event, Players, Status},
};

impl Game {
    /// The attack of a character or a weapon.
    pub fn attack_value(&self, id: Id) -> Outcome<i64> {
        if self[id].attack_is_health.on() {
            return Ok(self[id].health.get());
        }
        let weapon = self.wielded(id).map_or(0, |weapon| self[weapon].base_attack.get());
        self.stat(id, Stat::Attack, self[id].base_attack.get() + weapon)
    }

    pub fn max_health(&self, id: Id) -> i64 {
        self[id].base_health.get() + self[id].health_delta.get()
    }

    pub(crate) fn missing_health(&self, id: Id) -> i64 {
        self.max_health(id) - self[id].health.get()
    }

    pub(crate) fn cap_health(&self, id: Id) {
        self[id].health.set(self[id].health.get().min(self.max_health(id)));
    }

    pub fn attacks_allowed(&self, id: Id) -> Outcome<i64> {
        self.stat(id, Stat::AttacksPerTurn, 1)
    }

    pub fn has_charge(&self, id: Id) -> Outcome<bool> {
        Ok(self.stat(id, Stat::Charge, 0)? > 0)
    }

    pub fn can_attack(&self, id: Id) -> Outcome<bool> {
        let own = &self[id];
        Ok((own.kind == Kind::Hero || self.has_charge(id)? || !own.exhausted.on())
            && self.stat(id, Stat::MayAttack, 1)? > 0
            && self.attack_value(id)? > 0
            && own.attacks_performed.get() < self.attacks_allowed(id)?
            && !own.frozen.on()
            && self.is_valid(id)?)
    }

    pub fn spell_targetable(&self, id: Id) -> bool {
        let own = &self[id];
        let hidden = own.stealth.on() && own.player.get() != Some(self.current_player());
        own.kind == Kind::Hero || (!hidden && own.targetable.on())
    }

    pub fn attack(&self, id: Id) -> Outcome {
        if !self.can_attack(id)? {
            return Err(Fault::illegal("That minion cannot attack"));
        }
        let own = &self[id];
        let target = Value::from(self.choose_target(&self.attack_targets())?);
        self.lose_stealth(id)?;
        own.current_target.set(target);
        self.announce(id, Signal::CharacterAttack, &[id.into(), target])?;
        self.trigger(id, Signal::Attack, &[own.current_target.get()])?;
        if self.is_valid(id)? {
            self.exchange_blows(id)?;
        }
        let weapon = self.side(self.controller(id)?).weapon.get();
        if let Some(weapon) = weapon.filter(|_| own.kind == Kind::Hero) {
            self[weapon].durability.add(-1);
            if !self[weapon].durability.on() {
                self.destroy_weapon(weapon)?;
            }
        }
        Ok(())
    }

    fn attack_targets(&self) -> Vec<Id> {
        let enemy = self.side(self.other_player());
        let visible = || enemy.minions.live().filter(|&minion| !self[minion].stealth.on());
        let guards: Vec<_> = visible().filter(|&minion| self[minion].taunt.on()).collect();
        if guards.is_empty() { visible().chain([enemy.hero.get()]).collect() } else { guards }
    }

    fn exchange_blows(&self, id: Id) -> Outcome {
        let own = &self[id];
        let target = self.need(own.current_target.get(), Kind::CHARACTER, "calculate_attack")?;
        let (dealt, taken) = (self.attack_value(id)?, self.attack_value(target)?);
        if taken > 0 {
            self.damage(id, taken, target.into())?;
        }
        self.damage(target, dealt, id.into())?;
        self.resolve_deaths()?;
        self.trigger(id, Signal::AttackCompleted, &[])?;
        own.attacks_performed.add(1);
        own.stealth.set(0);
        own.current_target.set(Value::None);
        Ok(())
    }

    fn lose_stealth(&self, id: Id) -> Outcome {
        let buffs = &self[id].buffs;
        if self[id].stealth.on() {
            for buff in buffs.live().filter(|buff| buff.is(&Status::STEALTH)) {
                self.stop_buff(&buff)?;
            }
            buffs.discard(|buff| buff.is(&Status::STEALTH));
        }
        Ok(())
    }

    /// Returns whether there was a shield.
    pub(crate) fn lose_shield(&self, id: Id) -> bool {
        let shielded = self[id].divine_shield.on();
        if shielded {
            self[id].buffs.discard(|buff| buff.is(&Status::DIVINE_SHIELD));
            self[id].divine_shield.set(0);
        }
        shielded
    }

    /// A minion's shield, or a hero's armor, takes it first.
    pub fn damage(&self, id: Id, amount: i64, source: Value) -> Outcome {
        let armor = &self[id].armor;
        if self[id].kind == Kind::Minion {
            return if self.lose_shield(id) { Ok(()) } else { self.wound(id, amount, source) };
        }
        let excess = amount - armor.get();
        armor.set((-excess).max(0));
        match source {
            _ if excess > 0 => self.wound(id, excess, source),
            Value::Entity(attacker) if Kind::CHARACTER.contains(&self[attacker].kind) => {
                self.trigger(attacker, Signal::DidDamage, &[id.into(), 0.into()])
            }
            _ => Ok(()),
        }
    }

    fn wound(&self, id: Id, amount: i64, source: Value) -> Outcome {
        let own = &self[id];
        if own.dead.on() {
            return Ok(());
        }
        let report = [id.into(), source, amount.into()];
        self.announce(id, Signal::PreDamage, &report)?;
        if own.immune.on() {
            return Ok(());
        }
        let striker = source.is_truthy().then(|| self.need(source, Kind::OBJECT, "is_character"));
        let striker = striker.transpose()?.filter(|&striker| {
            Kind::CHARACTER.contains(&self[striker].kind) && own.health.get() >= 0
        });
        own.health.add(-amount);
        if let Some(striker) = striker {
            self.trigger(striker, Signal::DidDamage, &[id.into(), amount.into()])?;
            self.lose_stealth(striker)?;
        }
        let floor = self.stat(id, Stat::MinimumHealth, 0)?;
        own.health.set(own.health.get().max(floor));
        self.trigger(id, Signal::Damaged, &[amount.into(), source])?;
        self.announce(id, Signal::CharacterDamaged, &report)?;
        if own.health.get() <= 0 {
            self.kill(id, source)?;
        }
        self.trigger(id, Signal::HealthChanged, &[])?;
        if !own.enraged.on() && self.missing_health(id) != 0 {
            own.enraged.set(true);
            self.trigger(id, Signal::Enraged, &[])?;
            own.enrage.live().try_for_each(|aura| self.add_aura(id, &aura))?;
        }
        Ok(())
    }

    /// A negative amount is damage.
    pub fn heal(&self, id: Id, amount: i64, source: Value) -> Outcome {
        if amount <= 0 {
            return if amount < 0 { self.damage(id, -amount, source) } else { Ok(()) };
        }
        self.trigger(id, Signal::Healed, &[amount.into()])?;
        self.announce(id, Signal::CharacterHealed, &[id.into(), amount.into()])?;
        self[id].health.add(amount);
        self.cap_health(id);
        self.calm_if_whole(id)?;
        self.trigger(id, Signal::HealthChanged, &[])
    }

    fn calm_if_whole(&self, id: Id) -> Outcome {
        if self[id].enraged.on() && self.missing_health(id) == 0 {
            self[id].enraged.set(false);
            self.trigger(id, Signal::Unenraged, &[])?;
            self.end_enrage(id)?;
        }
        Ok(())
    }

    fn end_enrage(&self, id: Id) -> Outcome {
        self[id].enrage.live().try_for_each(|aura| self.remove_aura(id, &aura))
    }

    pub fn add_attack_this_turn(&self, id: Id, amount: i64) -> Outcome {
        let until = Event::of(Players::Current, Signal::TurnEnded);
        self.add_buff(id, Buff::until(Status::AddAttack(Amount::Fixed(amount)), until))?;
        self.trigger(id, Signal::AttackChanged, &[amount.into()])
    }

    pub fn increase_health(&self, id: Id, amount: i64) -> Outcome {
        self.trigger(id, Signal::HealthIncreased, &[amount.into()])?;
        self.add_buff(id, Buff::new(Status::AddHealth(Amount::Fixed(amount))))?;
        self.trigger(id, Signal::HealthChanged, &[])
    }

    pub fn decrease_health(&self, id: Id, amount: i64) -> Outcome {
        self.calm_if_whole(id)?;
        self.add_buff(id, Buff::new(Status::AddHealth(Amount::Fixed(-amount))))?;
        self.trigger(id, Signal::HealthChanged, &[])?;
        self.trigger(id, Signal::HealthDecreased, &[amount.into()])
    }

    /// Auras add their health on top. The character stays marked as enraged.
    pub fn set_health(&self, id: Id, health: i64) -> Outcome {
        self.need_game(id)?;
        let was_hurt = self.missing_health(id) > 0;
        let mut change = health - self.max_health(id);
        for aura in self.all_auras() {
            if self.covers(&aura, id)?
                && let Status::AddHealth(Amount::Fixed(bonus)) = *aura.status.borrow()
            {
                change += bonus;
            }
        }
        if change > 0 {
            self.increase_health(id, change)?;
        } else if change < 0 {
            self.decrease_health(id, -change)?;
        }
        self[id].health.set(self.max_health(id));
        if was_hurt {
            self.end_enrage(id)?;
            self.trigger(id, Signal::Unenraged, &[])?;
        }
        Ok(())
    }

    pub fn gain_armor(&self, hero: Id, amount: i64) -> Outcome {
        self.announce(hero, Signal::ArmorIncreased, &[amount.into()])?;
        self[hero].armor.add(amount);
        Ok(())
    }

    pub fn silence(&self, id: Id) -> Outcome {
        let own = &self[id];
        let was_whole = self.missing_health(id) == 0;
        self.stop_effects(id)?;
        self.stop_auras(id)?;
        self.stop_buffs(id)?;
        own.effects.replace(Vec::new());
        own.auras.replace(Vec::new());
        own.buffs.replace(Vec::new());
        own.enrage.replace(Vec::new());
        if was_whole || self.missing_health(id) < 0 {
            own.health.set(self.max_health(id));
        }
        self.trigger(id, Signal::Silenced, &[])?;
        own.deathrattles.replace(Vec::new());
        Ok(())
    }

    /// Marks a character as dead. A minion stays on the board until [`Game::resolve_deaths`].
    pub fn kill(&self, id: Id, killer: Value) -> Outcome {
        let own = &self[id];
        if own.kind == Kind::Hero {
            self.over.set(true);
        } else if self.is_valid(id)? {
            let deathrattles = Rc::new(own.deathrattles.alias());
            self.bind(id, Signal::Died, Listener::Death { minion: id, killer, deathrattles }, true);
            self.side(self.controller(id)?).dead_this_turn.push(id);
        } else {
            return Ok(());
        }
        own.dead.set(true);
        own.killers.push(killer);
        if self.dying.position(&id).is_none() {
            self.dying.push(id);
        }
        Ok(())
    }

    /// Resolves the deaths so far, oldest character first.
    pub fn resolve_deaths(&self) -> Outcome {
        if self.dying.is_empty() {
            return Ok(());
        }
        let mut dying = self.dying.to_vec();
        dying.sort_by_key(|&id| self[id].born.get());
        self.dying.replace(Vec::new());
        dying.into_iter().try_for_each(|id| self.announce_death(id))
    }

    pub(crate) fn announce_death(&self, id: Id) -> Outcome {
        self[id].killers.live().try_for_each(|killer| self.trigger(id, Signal::Died, &[killer]))?;
        self[id].killers.replace(Vec::new());
        Ok(())
    }

    pub(crate) fn resolve_death(
        &self,
        id: Id,
        killer: Value,
        tags: &List<Rc<ActionTag>>,
    ) -> Outcome {
        self.remove_from_board(id)?;
        self.detach(id)?;
        let player = self.controller(id)?;
        for deathrattle in tags.live() {
            self.run_untargeted(&deathrattle, id)?;
            if self.side(player).double_deathrattle.on() {
                self.run_untargeted(&deathrattle, id)?;
            }
        }
        self.trigger(player, Signal::MinionDied, &[id.into(), killer])?;
        self.trigger(player, Signal::AfterDeath, &[player.into()])?;
        self.side(player).graveyard.push(self.spec(self.card_of(id, "name")?)?.name.clone());
        Ok(())
    }
}
