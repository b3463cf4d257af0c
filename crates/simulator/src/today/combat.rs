//! One character attacking another.

use rules::{Event, Keyword};

use super::harm::entity;
use crate::language::Happening;
use crate::{Game, Id, Kind, Outcome, Signal, Value};

impl Game {
    /// A forced attack uses up none of the attacker's own, and leaves its dead for the card to clear.
    pub(crate) fn fight(&self, id: Id, target: Id, is_forced: bool) -> Outcome {
        let own = &self[id];
        if is_forced {
            self.refresh()?;
        }
        let outer = own.current_target.replace(target.into());
        self.announce(id, Signal::CharacterAttack, &[id.into(), target.into()])?;
        self.trigger(id, Signal::Attack, &[own.current_target.get()])?;
        let goes_on = self.declare_attack(id)?;
        if !is_forced {
            own.attacks_performed.add(1);
            self.resolve_deaths()?;
        }
        let stands =
            |&id: &Id| self.is_in_play(id) && !self[id].dead.on() && !self.is_untouchable(id);
        let target = entity(own.current_target.get()).filter(stands);
        if let Some(target) = target.filter(|_| goes_on && stands(&id) && !self.over.on()) {
            self.trade_blows(id, target)?;
        }
        own.current_target.set(outer);
        Ok(())
    }

    fn trade_blows(&self, id: Id, target: Id) -> Outcome {
        self.take_keyword(id, Keyword::Stealth)?;
        let (attack, weapon) = (self.attack_value(id)?, self.wielded(id));
        let mut blows = vec![(target, attack, Value::from(id))];
        if self[target].kind == Kind::Minion {
            blows.push((id, self.attack_value(target)?, target.into()));
            if self.strikes_with(id.into(), Keyword::Cleave) {
                blows.extend(
                    self.neighbors(target).into_iter().map(|other| (other, attack, id.into())),
                );
            }
        }
        self.strike(&blows)?;
        if let Some(weapon) =
            weapon.filter(|&weapon| !self.was_given(weapon, Keyword::KeepsDurability))
        {
            self[weapon].durability.add(-1);
        }
        self.trigger(id, Signal::AttackCompleted, &[])?;
        self.conclude_attack(id, target)?;
        match weapon.filter(|&weapon| self.is_in_play(weapon) && self[weapon].durability.get() <= 0)
        {
            Some(worn) => self.destroy_weapon(worn),
            None => Ok(()),
        }
    }

    /// Sets off the triggers before an attack, which may change its target. Returns whether it goes on.
    pub(crate) fn declare_attack(&self, id: Id) -> Outcome<bool> {
        let aim = &self[id].current_target;
        let Some(mut target) = entity(aim.get()) else { return Ok(true) };
        // Hearthbreaker strays on the low roll.
        if self.strikes_with(id.into(), Keyword::Forgetful)
            && self.roll(0, 1)? == i64::from(self.is_today())
        {
            let enemy = self.side(self.controller(id)?.opponent());
            let others = enemy.minions.live().chain([enemy.hero.get()]);
            let others = others.filter(|&other| other != target && !self.is_untouchable(other));
            let others: Vec<Id> = others.collect();
            target = if others.is_empty() { target } else { self.pick_id(&others)? };
        }
        for event in [Event::Attacks, Event::Attacked] {
            let reply = self.begin(self.attack_as(event, id, target))?;
            if reply.is_stopped {
                return Ok(false);
            }
            target = reply
                .new_target
                .filter(|&new| Kind::CHARACTER.contains(&self[new].kind))
                .unwrap_or(target);
        }
        aim.set(target.into());
        Ok(true)
    }

    pub(crate) fn conclude_attack(&self, id: Id, target: Id) -> Outcome {
        let has_killed = self[target].kind == Kind::Minion && self[target].dead.on();
        self.finish(self.attack_as(Event::Attacks, id, target))?;
        self.finish(self.attack_as(Event::Attacked, id, target))?;
        if has_killed {
            self.happen(self.attack_as(Event::AttacksAndKills, id, target))
        } else {
            Ok(())
        }
    }

    fn attack_as(&self, event: Event, attacker: Id, target: Id) -> Happening {
        let (subject, other) =
            if event == Event::Attacked { (target, attacker) } else { (attacker, target) };
        Happening { other: Some(other), ..self.happening(event, subject) }
    }
}
