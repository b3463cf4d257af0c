//! What minions and heroes have in common: attacking, damage, healing and death.

use std::rc::Rc;

use rules::Keyword;

use crate::language::{Change, Happening};
use crate::today::harm::entity;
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
        let attack = self.stat(id, Stat::Attack, self[id].base_attack.get() + weapon)?;
        Ok(if self.ledger.in_use.get() { self.attack_under_auras(id, attack) } else { attack })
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
        let bonuses =
            [(Keyword::UnlimitedAttacks, 99), (Keyword::MegaWindfury, 4), (Keyword::Windfury, 2)];
        let given = bonuses.into_iter().find(|&(keyword, _)| self.fights_with(id, keyword));
        self.stat(id, Stat::AttacksPerTurn, given.map_or(1, |(_, attacks)| attacks))
    }

    /// Whether the card language gave a keyword to a character, or to the weapon that it wields.
    #[inline]
    fn fights_with(&self, id: Id, keyword: Keyword) -> bool {
        self.was_given(id, keyword)
            || self.wielded(id).is_some_and(|it| self.was_given(it, keyword))
    }

    pub fn has_charge(&self, id: Id) -> Outcome<bool> {
        Ok(self.stat(id, Stat::Charge, 0)? > 0 || self.was_given(id, Keyword::Charge))
    }

    /// Whether it may attack a hero, as far as its time in play goes.
    fn is_rested(&self, id: Id) -> Outcome<bool> {
        Ok(self[id].kind == Kind::Hero || self.has_charge(id)? || !self[id].exhausted.on())
    }

    /// Whether it has an attack left this turn, whatever else may keep it from making one.
    pub(crate) fn has_attack_left(&self, id: Id) -> Outcome<bool> {
        Ok((self.is_rested(id)? || self.was_given(id, Keyword::Rush))
            && self[id].attacks_performed.get() < self.attacks_allowed(id)?)
    }

    pub fn can_attack(&self, id: Id) -> Outcome<bool> {
        let own = &self[id];
        Ok((self.is_rested(id)? || self.was_given(id, Keyword::Rush))
            && self.stat(id, Stat::MayAttack, 1)? > 0
            && self.attack_value(id)? > 0
            && own.attacks_performed.get() < self.attacks_allowed(id)?
            && !own.frozen.on()
            && self.is_valid(id)?
            && !(self.ledger.in_use.get() && self.is_held_back(id)?))
    }

    fn is_held_back(&self, id: Id) -> Outcome<bool> {
        Ok(self.is_untouchable(id)
            || self.fights_with(id, Keyword::CantAttack)
            || self.was_given(id, Keyword::Frozen)
            || !self.has_attack_target(id)?)
    }

    pub fn spell_targetable(&self, id: Id) -> bool {
        let own = &self[id];
        if self.ledger.in_use.get() && self.is_elusive_to(id, self.current_player()) {
            return false;
        }
        let hidden = self.is_hidden(id) && own.player.get() != Some(self.current_player());
        !hidden && (own.kind == Kind::Hero || own.targetable.on())
    }

    /// Whether its opponent cannot pick it out. In Hearthbreaker a hero never hides.
    pub(crate) fn is_hidden(&self, id: Id) -> bool {
        let is_stealthy = self[id].stealth.on() || self.was_given(id, Keyword::Stealth);
        match self.is_today() {
            true => self.has(id, Keyword::Stealth) || self.has(id, Keyword::Immune),
            false => is_stealthy && self[id].kind != Kind::Hero,
        }
    }

    pub fn attack(&self, id: Id) -> Outcome {
        if !self.can_attack(id)? {
            return Err(Fault::illegal("That minion cannot attack"));
        }
        let own = &self[id];
        let target = self.choose_target(&self.attack_targets(id)?)?;
        if self.is_today() {
            return self.fight(id, target, false);
        }
        let target = Value::from(target);
        self.lose_stealth(id)?;
        own.current_target.set(target);
        self.announce(id, Signal::CharacterAttack, &[id.into(), target])?;
        self.trigger(id, Signal::Attack, &[own.current_target.get()])?;
        if self.declare_attack(id)? && self.is_valid(id)? {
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

    fn has_attack_target(&self, attacker: Id) -> Outcome<bool> {
        let enemy = self.side(self.other_player());
        Ok(enemy.minions.any(|&id| self.is_exposed(id))
            || (self.reaches_hero(attacker)? && self.is_exposed(enemy.hero.get())))
    }

    fn reaches_hero(&self, attacker: Id) -> Outcome<bool> {
        Ok(self.is_rested(attacker)? && !self.fights_with(attacker, Keyword::CantAttackHeroes))
    }

    fn is_exposed(&self, id: Id) -> bool {
        !self.is_hidden(id)
            && !self.is_untouchable(id)
            && !self.was_given(id, Keyword::CantBeAttacked)
    }

    fn attack_targets(&self, attacker: Id) -> Outcome<Vec<Id>> {
        let (enemy, mut open) = (self.side(self.other_player()), Vec::with_capacity(8));
        enemy.minions.read(|minions| open.extend_from_slice(minions));
        open.extend(self.reaches_hero(attacker)?.then(|| enemy.hero.get()));
        open.retain(|&id| self.is_exposed(id));
        let guards = |&id: &Id| self.has(id, Keyword::Taunt);
        if open.iter().any(guards) && !self.fights_with(attacker, Keyword::IgnoresTaunt) {
            open.retain(guards);
        }
        Ok(open)
    }

    fn exchange_blows(&self, id: Id) -> Outcome {
        let own = &self[id];
        let target = self.need(own.current_target.get(), Kind::CHARACTER, "calculate_attack")?;
        let (dealt, taken) = (self.attack_value(id)?, self.attack_value(target)?);
        let flanks = match self.strikes_with(id.into(), Keyword::Cleave) {
            true => self.neighbors(target),
            false => Vec::new(),
        };
        flanks.into_iter().try_for_each(|flank| self.damage(flank, dealt, id.into()))?;
        if self.strikes_with(id.into(), Keyword::ImmuneWhileAttacking) {
            // Armor is spent before Immune is looked at.
            own.armor.set((own.armor.get() - taken).max(0));
        } else if taken > 0 {
            self.damage(id, taken, target.into())?;
        }
        self.damage(target, dealt, id.into())?;
        self.resolve_deaths()?;
        self.trigger(id, Signal::AttackCompleted, &[])?;
        own.attacks_performed.add(1);
        self.conclude_attack(id, target)?;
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
            self[id]
                .marks
                .grants
                .discard(|grant| grant.change == Change::Keyword(Keyword::Stealth));
        }
        Ok(())
    }

    /// Returns whether there was a shield.
    pub(crate) fn lose_shield(&self, id: Id) -> bool {
        let shielded = self[id].divine_shield.on();
        if shielded {
            self[id].buffs.discard(|buff| buff.is(&Status::DIVINE_SHIELD));
            self[id].divine_shield.set(0);
            let shield = Change::Keyword(Keyword::DivineShield);
            self[id].marks.grants.discard(|grant| grant.change == shield);
        }
        shielded
    }

    /// A minion's shield, or a hero's armor, takes it first.
    pub fn damage(&self, id: Id, amount: i64, source: Value) -> Outcome {
        if self.is_today() {
            return self.strike(&[(id, amount, source)]).map(drop);
        }
        let armor = &self[id].armor;
        if self[id].kind == Kind::Minion {
            return if self.lose_shield(id) { Ok(()) } else { self.wound(id, amount, source) };
        }
        let excess = amount - armor.get();
        armor.set((-excess).max(0));
        match source {
            _ if excess > 0 => self.wound(id, excess, source),
            Value::Entity(attacker) if Kind::CHARACTER.contains(&self[attacker].kind) => {
                self.trigger(attacker, Signal::DidDamage, &[id.into(), 0.into()])?;
                self.tell_of_dealing(id, 0, source)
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
        let is_stopped = self.warn_of_damage(id, amount, source)?.is_stopped;
        if own.immune.on() || is_stopped || self.was_given(id, Keyword::Immune) {
            return Ok(());
        }
        let before = own.health.get();
        let is_declared_power = entity(source)
            .is_some_and(|by| self[by].kind == Kind::Power && self[by].card.get().is_some());
        let striker = (source.is_truthy() && !is_declared_power)
            .then(|| self.need(source, Kind::OBJECT, "is_character"));
        let striker = striker.transpose()?.filter(|&striker| {
            Kind::CHARACTER.contains(&self[striker].kind) && own.health.get() >= 0
        });
        own.health.add(-amount);
        if let Some(striker) = striker {
            self.trigger(striker, Signal::DidDamage, &[id.into(), amount.into()])?;
            self.lose_stealth(striker)?;
        }
        self.tell_of_dealing(id, amount, source)?;
        if own.kind == Kind::Minion && self.strikes_with(source, Keyword::Poisonous) {
            self.kill(id, source)?;
        }
        let floor = self.least_health(id)?;
        own.health.set(own.health.get().max(floor));
        self.trigger(id, Signal::Damaged, &[amount.into(), source])?;
        self.announce(id, Signal::CharacterDamaged, &report)?;
        self.tell_of_damage(id, amount, source, before)?;
        if own.health.get() <= 0 {
            self.kill(id, source)?;
        }
        self.enrage_if_hurt(id)
    }

    pub(crate) fn enrage_if_hurt(&self, id: Id) -> Outcome {
        let own = &self[id];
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
        if self.is_today() {
            return self.mend(id, amount, source);
        }
        self.trigger(id, Signal::Healed, &[amount.into()])?;
        self.announce(id, Signal::CharacterHealed, &[id.into(), amount.into()])?;
        let healing = self.happening(rules::Event::Healed, id);
        self.happen(Happening { other: entity(source), amount, ..healing })?;
        self[id].health.add(amount);
        self.cap_health(id);
        self.calm_if_whole(id)?;
        self.trigger(id, Signal::HealthChanged, &[])
    }

    pub(crate) fn calm_if_whole(&self, id: Id) -> Outcome {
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
        self.happen(self.act_of(rules::Event::GainsArmor, self.controller(hero)?, amount))
    }

    pub fn silence(&self, id: Id) -> Outcome {
        let own = &self[id];
        if self.was_given(id, Keyword::CantBeSilenced) || self.is_untouchable(id) {
            return Ok(());
        }
        let was_whole = self.missing_health(id) == 0;
        let (health, most) = (own.health.get(), self.max_health(id));
        let is_borrowed = own.marks.grants.any(|grant| grant.change == Change::Borrowed);
        own.marks.grants.replace(Vec::new());
        self.stop_effects(id)?;
        self.stop_auras(id)?;
        self.stop_buffs(id)?;
        own.effects.replace(Vec::new());
        own.auras.replace(Vec::new());
        own.buffs.replace(Vec::new());
        own.enrage.replace(Vec::new());
        if self.is_today() {
            // A higher maximum keeps the damage, and a lower one the Health.
            own.health.set(health + (self.max_health(id) - most).max(0));
            self.cap_health(id);
        } else if was_whole || self.missing_health(id) < 0 {
            own.health.set(self.max_health(id));
        }
        self.trigger(id, Signal::Silenced, &[])?;
        own.deathrattles.replace(Vec::new());
        if is_borrowed {
            self.hand_over(id, self.controller(id)?.opponent())?;
        }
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
        if !self.is_today() {
            return dying.into_iter().try_for_each(|id| self.announce_death(id));
        }
        self.bury(&dying)?;
        dying.into_iter().try_for_each(|id| self.announce_death(id))?;
        self.refresh()?;
        self.nested(|| self.resolve_deaths())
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
        self.take_likeness(id)?;
        self.remove_from_board(id)?;
        self.detach(id)?;
        self.refresh()?;
        let player = self.controller(id)?;
        for deathrattle in tags.live() {
            self.run_untargeted(&deathrattle, id)?;
            if self.side(player).double_deathrattle.on() {
                self.run_untargeted(&deathrattle, id)?;
            }
        }
        self.run_deathrattles(id, player)?;
        if !self.is_today() && !self.deathrattles(id).is_empty() {
            self.resolve_deaths()?;
        }
        self.trigger(player, Signal::MinionDied, &[id.into(), killer])?;
        self.mourn(id, player)?;
        self.trigger(player, Signal::AfterDeath, &[player.into()])?;
        self.side(player).graveyard.push(self.spec(self.card_of(id, "name")?)?.name.clone());
        Ok(())
    }
}
