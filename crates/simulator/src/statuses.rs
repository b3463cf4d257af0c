//! What statuses do. Some change a number when they start and end; the rest are folded over a
//! starting value whenever a [`Stat`] is asked for.

use std::cell::RefCell;

use crate::{
    Cause, Fault, Game, Id, Kind, Number, Outcome, Value,
    tag::{Amount, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Attack,
    Cost,
    Charge,
    AttacksPerTurn,
    MayAttack,
    MinimumHealth,
}

impl Status {
    fn stat(&self) -> Option<Stat> {
        match self {
            Self::AddAttack(_) | Self::SetAttack(_) | Self::DoubleAttack => Some(Stat::Attack),
            Self::AddCost { .. } => Some(Stat::Cost),
            Self::Charge => Some(Stat::Charge),
            Self::AttacksPerTurn(_) => Some(Stat::AttacksPerTurn),
            Self::MayAttack(_) => Some(Stat::MayAttack),
            Self::MinimumHealth(_) => Some(Stat::MinimumHealth),
            _ => None,
        }
    }

    pub(crate) fn amount_mut(&mut self) -> Option<&mut Amount> {
        match self {
            Self::AddAttack(amount)
            | Self::SetAttack(amount)
            | Self::AddHealth(amount)
            | Self::AddCost { amount, .. } => Some(amount),
            _ => None,
        }
    }
}

impl Game {
    /// Folds the entity's buffs over `start`, then the auras. On its turn a hero starts from what
    /// its weapon makes of `start`.
    #[inline]
    pub fn stat(&self, id: Id, stat: Stat, start: i64) -> Outcome<i64> {
        if self.is_plain(id, stat) { Ok(start.max(0)) } else { self.folded_stat(id, stat, start) }
    }

    /// Whether nothing can change this stat, as holds for most things most of the time.
    #[inline]
    pub(crate) fn is_plain(&self, id: Id, stat: Stat) -> bool {
        let own = &self[id];
        // Walking a long list has to cost steps.
        own.buffs.len() < 8
            && !own.buffs.any(|buff| buff.status.borrow().stat() == Some(stat))
            && self.sides.iter().all(|side| side.auras.is_empty())
            && own.player.get().is_some_and(|player| Id::PLAYERS.contains(&player))
            && match own.kind {
                Kind::Hero => self.wielded(id).is_none(),
                kind => matches!(kind, Kind::Minion | Kind::Weapon | Kind::Card),
            }
    }

    fn folded_stat(&self, id: Id, stat: Stat, start: i64) -> Outcome<i64> {
        let start = match self.wielded(id) {
            Some(weapon) => self.stat(weapon, stat, start)?,
            None => start,
        };
        let buffed = self.fold_buffs(id, stat, start)?;
        Ok(self.fold_auras(id, stat, buffed)?.max(0))
    }

    /// A hero's weapon, during its own turn.
    #[inline]
    pub(crate) fn wielded(&self, id: Id) -> Option<Id> {
        let (own, player) = (&self[id], self.current_player());
        let is_active_hero = own.kind == Kind::Hero && own.player.get() == Some(player);
        if is_active_hero { self.side(player).weapon.get() } else { None }
    }

    pub(crate) fn fold_buffs(&self, id: Id, stat: Stat, mut value: i64) -> Outcome<i64> {
        self.spend(self[id].buffs.len() as i64 / 8)?;
        for buff in self[id].buffs.live().filter(|buff| buff.status.borrow().stat() == Some(stat)) {
            value = buff.holder.blamed(|_| {
                let applies = self.passes(&buff.filter, id.into(), &[id.into()])?;
                if applies { self.fold(&buff.status, id, value) } else { Ok(value) }
            })?;
        }
        Ok(value)
    }

    pub(crate) fn fold_auras(&self, id: Id, stat: Stat, mut value: i64) -> Outcome<i64> {
        self.controller(id)?;
        for aura in self.all_auras() {
            // Matching comes first because it can fail, whatever the aura's status is.
            if self.covers(&aura, id)? && aura.status.borrow().stat() == Some(stat) {
                value = aura.holder.blamed(|_| self.fold(&aura.status, id, value))?;
            }
        }
        Ok(value)
    }

    fn fold(&self, status: &RefCell<Status>, id: Id, value: i64) -> Outcome<i64> {
        let status = status.borrow().clone();
        let amount = |amount| self.amount(amount, id.into(), &[]);
        Ok(Number::bound(match &status {
            Status::AddAttack(change) => value + amount(change)?,
            Status::SetAttack(attack) => amount(attack)?,
            Status::DoubleAttack => value * 2,
            Status::AddCost { amount: change, minimum } => {
                (value + amount(change)?).max(value.min(*minimum))
            }
            Status::Charge => 1,
            Status::AttacksPerTurn(attacks) => value.max(*attacks),
            Status::MayAttack(may) => i64::from(*may),
            Status::MinimumHealth(health) => *health,
            _ => value,
        }))
    }

    pub(crate) fn grant(&self, cell: &RefCell<Status>, source: Value, target: Value) -> Outcome {
        self.spend(1)?;
        let status = cell.borrow().clone();
        match status {
            Status::AddHealth(amount) => {
                let amount = self.amount(&amount, source, &[])?;
                cell.replace(Status::AddHealth(Amount::Fixed(amount)));
                let id = self.need(target, Kind::CHARACTER, "health_delta")?;
                self[id].health_delta.add(amount);
                if amount > 0 { self[id].health.add(amount) } else { self.cap_health(id) }
            }
            Status::AttackIsHealth => {
                self[self.need(target, Kind::CHARACTER, "health")?].attack_is_health.add(1);
            }
            Status::Counter(field) => self.field(target, field)?.add(1),
            Status::Factor(field, factor) => {
                let number = self.field(target, field)?;
                number.set(number.get() * factor);
            }
            Status::SpellDamage(bonus) => {
                self.side(self.controller(target)?).spell_damage.add(bonus)
            }
            Status::Elusive => self.set_targetable(target, false)?,
            Status::Acting(action, _) => {
                let actor = self.need(source, Kind::OBJECT, "player")?;
                self.nested(|| self.act(&action, actor, target, Value::None))?;
            }
            Status::BadArgument(bad_argument) => return bad_argument.raise(),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn revoke(&self, cell: &RefCell<Status>, target: Value) -> Outcome {
        let status = cell.borrow().clone();
        match status {
            Status::AddHealth(Amount::Fixed(amount)) => {
                let id = self.need(target, Kind::CHARACTER, "health_delta")?;
                if amount <= 0 && self[id].health.get() == self.max_health(id) {
                    self[id].health.add(-amount);
                }
                self[id].health_delta.add(-amount);
                if amount > 0 {
                    self.cap_health(id);
                }
            }
            Status::AddHealth(_) => {
                return Err(Fault::wrong_type("a change of health ended before it had an amount"));
            }
            Status::AttackIsHealth => {
                let count = &self[self.need(target, Kind::CHARACTER, "health")?].attack_is_health;
                if !count.on() {
                    return Err(Fault::new(
                        Cause::NotInForce,
                        "its attack did not follow its health",
                    ));
                }
                count.add(-1);
            }
            Status::Counter(field) => self.field(target, field)?.add(-1),
            Status::Factor(field, factor) => {
                let number = self.field(target, field)?;
                let zero = || Fault::new(Cause::DivisionByZero, "integer division by zero");
                number.set(number.get().checked_div_euclid(factor).ok_or_else(zero)?);
            }
            Status::SpellDamage(bonus) => {
                self.side(self.controller(target)?).spell_damage.add(-bonus)
            }
            Status::Elusive => self.set_targetable(target, true)?,
            Status::Borrowed if !self.field(target, "removed")?.on() => {
                let minion = self.need(target, Kind::MINION, "remove_from_board")?;
                let lender = self.controller(minion)?.opponent();
                let returned = self.copy_minion(minion, lender)?;
                self.remove_from_board(minion)?;
                self.add_to_board(returned, self.right_edge(lender))?;
            }
            Status::BadArgument(bad_argument) | Status::Acting(_, bad_argument) => {
                return bad_argument.raise();
            }
            _ => {}
        }
        Ok(())
    }

    /// Anything takes the mark, but only minions heed it.
    fn set_targetable(&self, target: Value, targetable: bool) -> Outcome {
        let Value::Entity(id) = target else {
            return Err(self.lacks(target, "can_be_targeted_by_spells"));
        };
        self[id].targetable.set(targetable);
        Ok(())
    }
}
