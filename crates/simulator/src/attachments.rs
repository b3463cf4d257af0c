//! Putting buffs, auras and effects in force, and taking them away.

use std::rc::Rc;

use crate::{
    Game, Id, Kind, Listener, Outcome, Value,
    tag::{Aura, Buff, Effect, Holder, NotCompared, Selector, Zone},
};

impl NotCompared<Holder> {
    pub(crate) fn owner(&self) -> Value {
        self.0.owner.get().into()
    }

    /// Runs `work` for the owner, and blames any fault on where the tag was written.
    pub(crate) fn blamed<T>(&self, work: impl FnOnce(Value) -> Outcome<T>) -> Outcome<T> {
        work(self.owner()).map_err(|fault| fault.at(self.0.origin))
    }
}

impl Aura {
    fn is_on_players(&self) -> bool {
        matches!(self.selector, Selector::Among { zone: Zone::Players, .. })
    }
}

impl Game {
    /// Gives `id` to a player, and puts what it carries in force on behalf of `owner`.
    /// It does nothing, and keeps the old player, for something that is attached already.
    pub fn attach_as(&self, id: Id, owner: Id, player: Id) -> Outcome {
        let entity = &self[id];
        if entity.attached.on() {
            return Ok(());
        }
        entity.player.set(Some(player));
        for effect in entity.effects.live() {
            self.start_effect(&effect, owner)?;
        }
        for buff in entity.buffs.live() {
            self.start_buff(&buff, owner)?;
        }
        for aura in entity.auras.live() {
            aura.holder.0.owner.set(Some(owner));
            self.spread_aura(player, &aura)?;
        }
        entity.attached.set(true);
        self.inherit(id)
    }

    pub fn attach(&self, id: Id, player: Id) -> Outcome {
        self.attach_as(id, id, player)
    }

    pub fn detach(&self, id: Id) -> Outcome {
        let entity = &self[id];
        if entity.attached.on() {
            self.stop_effects(id)?;
            entity.effects.replace(Vec::new());
            self.stop_auras(id)?;
            entity.auras.replace(Vec::new());
            self.stop_buffs(id)?;
            entity.buffs.replace(Vec::new());
            entity.attached.set(false);
        }
        Ok(())
    }

    pub(crate) fn stop_effects(&self, id: Id) -> Outcome {
        self[id].effects.to_vec().iter().rev().try_for_each(|effect| self.stop_effect(effect))
    }

    pub(crate) fn stop_auras(&self, id: Id) -> Outcome {
        let auras = self[id].auras.to_vec();
        auras.iter().rev().try_for_each(|aura| self.withdraw_aura(self.controller(id)?, aura))
    }

    pub(crate) fn stop_buffs(&self, id: Id) -> Outcome {
        self[id].buffs.to_vec().iter().rev().try_for_each(|buff| self.stop_buff(buff))
    }

    /// An effect on a player belongs to the hero, and lasts until its event first fires.
    pub fn add_effect(&self, id: Id, effect: &Rc<Effect>) -> Outcome {
        if self[id].kind != Kind::Player {
            self.start_effect(effect, id)?;
            self[id].effects.push(effect.clone());
            return Ok(());
        }
        let hero = self.side(id).hero.get();
        self[id].effects.push(effect.clone());
        self.start_effect(effect, hero)?;
        self.listen(&effect.event, hero.into(), Listener::SpendEffect(id, effect.clone()))
    }

    pub(crate) fn start_effect(&self, effect: &Rc<Effect>, owner: Id) -> Outcome {
        self.spend(1)?;
        effect.holder.0.owner.set(Some(owner));
        let listener = Listener::Effect(effect.clone());
        effect.holder.blamed(|owner| self.listen(&effect.event, owner, listener))
    }

    pub(crate) fn stop_effect(&self, effect: &Rc<Effect>) -> Outcome {
        let listener = Listener::Effect(effect.clone());
        effect.holder.blamed(|owner| self.unlisten(&effect.event, owner, &listener))
    }

    pub fn add_buff(&self, id: Id, buff: impl Into<Rc<Buff>>) -> Outcome {
        let buff = buff.into();
        self[id].buffs.push(buff.clone());
        self.start_buff(&buff, id)
    }

    pub fn remove_buff(&self, id: Id, buff: &Rc<Buff>) -> Outcome {
        self[id].buffs.take_first(|other| other == buff);
        self.stop_buff(buff)
    }

    fn start_buff(&self, buff: &Rc<Buff>, owner: Id) -> Outcome {
        buff.holder.0.owner.set(Some(owner));
        buff.holder.blamed(|owner| {
            if self.passes(&buff.filter, owner, &[owner])? {
                self.grant(&buff.status, owner, owner)?;
            }
            let listener = Listener::EndBuff(buff.clone());
            buff.until.as_ref().map_or(Ok(()), |until| self.listen(until, owner, listener))
        })
    }

    pub(crate) fn stop_buff(&self, buff: &Rc<Buff>) -> Outcome {
        buff.holder.blamed(|owner| {
            if let Some(until) = &buff.until {
                self.unlisten(until, owner, &Listener::EndBuff(buff.clone()))?;
            }
            self.revoke(&buff.status, owner)
        })
    }

    /// An aura on a player belongs to the hero, unless it has an owner already.
    pub fn add_aura(&self, id: Id, aura: &Rc<Aura>) -> Outcome {
        let owner = &aura.holder.0.owner;
        if self[id].kind == Kind::Player {
            owner.set(owner.get().or(Some(self.side(id).hero.get())));
            return self.spread_aura(id, aura);
        }
        self[id].auras.push(aura.clone());
        owner.set(Some(id));
        self.spread_aura(self.controller(id)?, aura)
    }

    pub fn remove_aura(&self, id: Id, aura: &Rc<Aura>) -> Outcome {
        if self[id].kind == Kind::Player {
            return self.withdraw_aura(id, aura);
        }
        self[id].auras.take_first(|other| other == aura);
        self.withdraw_aura(self.controller(id)?, aura)
    }

    fn spread_aura(&self, player: Id, aura: &Rc<Aura>) -> Outcome {
        self.spend(1)?;
        if !aura.is_on_players() {
            self.side(player).auras.push(aura.clone());
        }
        aura.holder.blamed(|owner| {
            if self.passes(&aura.filter, owner, &[owner])? {
                for target in self.select(&aura.selector, owner, Value::None)? {
                    self.grant(&aura.status, owner, target)?;
                }
            }
            let listener = Listener::EndAura(aura.clone());
            aura.until.as_ref().map_or(Ok(()), |until| self.listen(until, owner, listener))
        })
    }

    /// Ends the oldest aura that looks like this one, which may be another minion's.
    pub(crate) fn withdraw_aura(&self, player: Id, aura: &Rc<Aura>) -> Outcome {
        let twin = self.side(player).auras.take_first(|other| other == aura);
        self.stop_aura(twin.as_ref().unwrap_or(aura))
    }

    pub(crate) fn stop_aura(&self, aura: &Rc<Aura>) -> Outcome {
        aura.holder.blamed(|owner| {
            if let Some(until) = &aura.until {
                self.unlisten(until, owner, &Listener::EndAura(aura.clone()))?;
            }
            let targets = self.select(&aura.selector, owner, Value::None)?;
            targets.into_iter().try_for_each(|target| self.revoke(&aura.status, target))
        })
    }

    /// Both sides' auras, side 0's first.
    pub(crate) fn all_auras(&self) -> impl Iterator<Item = Rc<Aura>> {
        self.sides[0].auras.live().chain(self.sides[1].auras.live())
    }

    pub(crate) fn covers(&self, aura: &Aura, id: Id) -> Outcome<bool> {
        self.spend(1)?;
        aura.holder.blamed(|owner| {
            Ok(self.passes(&aura.filter, owner, &[owner])?
                && self.matches(&aura.selector, owner, id.into())?)
        })
    }
}
