//! Minions, weapons and heroes arriving, leaving and being copied.

use std::rc::Rc;

use rules::Event;

use crate::{Body, CardKind, Cause, Fault, Game, Id, Kind, Outcome, Signal, Value, tag::Aura};

pub(crate) const BOARD_SIZE: usize = 7;
pub(crate) const HAND_SIZE: usize = 10;

/// For each aura, the minions that it covered before the board changed.
type Coverage = Vec<(Rc<Aura>, Vec<Id>)>;

impl Game {
    /// A minion that is nowhere yet.
    pub fn new_minion(&self, body: Body) -> Outcome<Id> {
        let id = self.store.add(Kind::Minion)?;
        let own = &self[id];
        own.health.set(body.health);
        own.base_health.set(body.health);
        own.born.set(-1);
        own.index.set(-1);
        own.exhausted.set(true);
        own.targetable.set(true);
        self.embody(id, body);
        Ok(id)
    }

    /// A weapon that nobody holds yet.
    pub fn new_weapon(&self, body: Body) -> Outcome<Id> {
        let id = self.store.add(Kind::Weapon)?;
        self[id].durability.set(body.health);
        self.embody(id, body);
        Ok(id)
    }

    fn embody(&self, id: Id, body: Body) {
        let own = &self[id];
        own.base_attack.set(body.attack);
        own.deathrattles.overwrite(body.deathrattles);
        own.effects.overwrite(body.effects);
        own.auras.overwrite(body.auras);
        own.buffs.overwrite(body.buffs);
        own.enrage.overwrite(body.enrage);
    }

    /// The hero that a hero card describes. It does not know its card until it is told.
    pub fn create_hero(&self, card: Id, player: Id) -> Outcome<Id> {
        let spec = self.spec(self.need_card(card, CardKind::Hero, "create_hero")?)?;
        let (health, power) = spec.hero.ok_or_else(|| self.lacks(card.into(), "power"))?;
        let (id, power) = (self.store.add(Kind::Hero)?, self.new_power(power)?);
        let own = &self[id];
        own.health.set(health);
        own.base_health.set(health);
        own.born.set(-1);
        own.class.set(spec.class);
        own.player.set(Some(player));
        own.in_game.set(true);
        own.partner.set(Some(power));
        self[power].partner.set(Some(id));
        Ok(id)
    }

    pub(crate) fn has_room(&self, player: Id) -> bool {
        self.side(player).minions.len() < BOARD_SIZE
    }

    pub(crate) fn right_edge(&self, player: Id) -> i64 {
        self.side(player).minions.len() as i64
    }

    pub(crate) fn mark_arrival(&self, id: Id) {
        self.arrivals.add(1);
        self[id].born.set(self.arrivals.get());
    }

    /// Inserts a minion and renumbers those to its right. It takes no account of the board's size.
    pub(crate) fn wedge_in(&self, player: Id, minion: Id, index: i64) {
        let minions = &self.side(player).minions;
        minions.insert(index, minion);
        minions.tail(index + 1).into_iter().for_each(|right| self[right].index.add(1));
        self[minion].index.set(index);
    }

    pub fn add_to_board(&self, minion: Id, index: i64) -> Outcome {
        self.need_game(minion)?;
        let player = self.controller(minion)?;
        self.spend(self.right_edge(player))?;
        let before = self.coverage(self.all_auras(), player)?;
        self.mark_arrival(minion);
        self.wedge_in(player, minion, index);
        self.attach(minion, player)?;
        self.settle_in(minion, player)?;
        for aura in self.all_auras() {
            if let Some(covered) = covered_by(&before, &aura) {
                self.update_coverage(&aura, covered, player)?;
            }
        }
        self.trigger(minion, Signal::AddedToBoard, &[minion.into(), index.into()])
    }

    /// Takes a minion off the board. What it carries stays in force until it is detached.
    pub fn remove_from_board(&self, minion: Id) -> Outcome {
        if self[minion].removed.on() {
            return Ok(());
        }
        let player = self.controller(minion)?;
        let side = self.side(player);
        let before = self.coverage(side.auras.live(), player)?;
        let index = self[minion].index.get();
        for right in side.minions.live().filter(|&other| self[other].index.get() > index) {
            self[right].index.add(-1);
        }
        side.minions.remove(&minion)?;
        self.trigger(player, Signal::MinionRemoved, &[minion.into()])?;
        self[minion].removed.set(true);
        for aura in side.auras.live() {
            self.update_coverage(&aura, covered_by(&before, &aura).unwrap_or_default(), player)?;
        }
        Ok(())
    }

    fn coverage(&self, auras: impl Iterator<Item = Rc<Aura>>, player: Id) -> Outcome<Coverage> {
        let mut coverage = Vec::new();
        for aura in auras {
            let mut covered = Vec::new();
            for minion in self.side(player).minions.live() {
                if self.covers(&aura, minion)? {
                    covered.push(minion);
                }
            }
            coverage.push((aura, covered));
        }
        Ok(coverage)
    }

    fn update_coverage(&self, aura: &Aura, before: &[Id], player: Id) -> Outcome {
        for minion in self.side(player).minions.live() {
            let change = (before.contains(&minion), self.covers(aura, minion)?);
            aura.holder.blamed(|owner| match change {
                (false, true) => self.grant(&aura.status, owner, minion.into()),
                (true, false) => self.revoke(&aura.status, minion.into()),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Puts a new minion or hero in the place of an old one of the same kind.
    pub fn replace(&self, old: Id, new: Id) -> Outcome {
        self.detach(old)?;
        self.need_game(old)?;
        let player = self.controller(old)?;
        let side = self.side(player);
        self[new].player.set(Some(player));
        self[new].in_game.set(true);
        self.mark_arrival(new);
        let is_minion = self[old].kind == Kind::Minion;
        if is_minion {
            self[new].index.set(self[old].index.get());
            self[new].exhausted.set(true);
            if !side.minions.set(self[old].index.get(), new) {
                return Err(Fault::new(
                    Cause::NotThere,
                    "the minion to replace is not on the board",
                ));
            }
        } else {
            side.hero.set(new);
        }
        self.attach(new, player)?;
        for aura in side.auras.live() {
            if self.covers(&aura, new)? {
                aura.holder.blamed(|_| self.grant(&aura.status, old.into(), new.into()))?;
            }
        }
        if is_minion {
            // The grants above raised its health once already. Hearthbreaker does so twice.
            self[new].health.add(if self.is_today() { 0 } else { self[new].health_delta.get() });
            self.settle_in(new, player)?;
            self[old].removed.set(true);
            self[old].replaced_by.set(Some(new));
        }
        Ok(())
    }

    /// A copy for `player` that is not on the board yet.
    pub fn copy_minion(&self, minion: Id, player: Id) -> Outcome<Id> {
        let old = &self[minion];
        self.spend((old.effects.len() + old.auras.len() + old.buffs.len()) as i64)?;
        let id = self.new_minion(Body {
            attack: old.base_attack.get(),
            health: old.base_health.get(),
            deathrattles: old.deathrattles.to_vec(),
            effects: old.effects.live().map(|effect| effect.renewed()).collect(),
            auras: old.auras.live().map(|aura| aura.renewed()).collect(),
            buffs: old.buffs.live().map(|buff| buff.renewed()).collect(),
            enrage: old.enrage.live().map(|aura| aura.renewed()).collect(),
        })?;
        let new = &self[id];
        new.health.add(-self.missing_health(minion));
        new.enraged.set(old.enraged.get());
        new.immune.set(if self.is_today() { 0 } else { old.immune.get() });
        self.copy_grants(minion, id);
        new.index.set(old.index.get());
        new.attacks_performed.set(old.attacks_performed.get());
        new.exhausted.set(old.exhausted.get());
        new.born.set(old.born.get());
        new.card.set(old.card.get().map(|card| self.card_like(card)).transpose()?);
        new.player.set(Some(player));
        new.in_game.set(true);
        Ok(id)
    }

    /// Returns a minion to its owner's hand. If the hand is full, it dies.
    pub fn bounce(&self, minion: Id) -> Outcome {
        let player = self.controller(minion)?;
        if self.side(player).hand.len() >= HAND_SIZE {
            self.kill(minion, Value::None)?;
            return self.resolve_deaths();
        }
        self.detach(minion)?;
        self.remove_from_board(minion)?;
        let card = self.card_of(minion, "attach")?;
        let card = self.taken_back(card)?;
        self.attach(card, player)?;
        self.side(player).hand.push(card);
        Ok(())
    }

    pub fn equip(&self, weapon: Id, player: Id) -> Outcome {
        self[weapon].player.set(Some(player));
        if let Some(old) = self.side(player).weapon.get() {
            self.destroy_weapon(old)?;
        }
        self.side(player).weapon.set(Some(weapon));
        self.attach(weapon, player)?;
        self.mark_arrival(weapon);
        self.trigger(player, Signal::WeaponEquipped, &[])?;
        self.happen(self.happening(Event::Equips, weapon))
    }

    pub fn destroy_weapon(&self, weapon: Id) -> Outcome {
        self.take_likeness(weapon)?;
        self.trigger(weapon, Signal::Destroyed, &[])?;
        for deathrattle in self[weapon].deathrattles.live() {
            self.run_untargeted(&deathrattle, weapon)?;
        }
        let player = self.controller(weapon)?;
        self.side(player).weapon.set(None);
        self.trigger(player, Signal::WeaponDestroyed, &[])?;
        self.detach(weapon)?;
        self.run_deathrattles(weapon, player)?;
        if !self.is_today() && !self.deathrattles(weapon).is_empty() {
            self.resolve_deaths()?;
        }
        self.happen(self.happening(Event::Dies, weapon))
    }
}

fn covered_by<'a>(coverage: &'a Coverage, aura: &Rc<Aura>) -> Option<&'a [Id]> {
    coverage.iter().find(|(other, _)| Rc::ptr_eq(other, aura)).map(|(_, covered)| &covered[..])
}
