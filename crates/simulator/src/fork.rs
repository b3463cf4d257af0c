//! Copying a game, so that moves can be tried on the copy.
//!
//! Cloning copies every number and list. What remains is what sits behind an `Rc` and can change:
//! buffs, auras and effects. Each is copied once, so that what was one thing stays one thing.

use std::cell::RefCell;
use std::rc::Rc;

use crate::listener::Binding;
use crate::store::Copies;
use crate::tag::Amount::Fixed;
use crate::tag::{Action, ActionTag, Aura, Buff, Effect, Status};
use crate::{CardSpec, Cause, Entity, Fault, Game, List, Listener, Outcome, SharedDriver};

impl Game {
    /// An independent game in the same position. Call it between moves.
    pub fn fork(&self, driver: SharedDriver) -> Outcome<Self> {
        let fork = self.copy(driver, None)?;
        for id in self.store.ids() {
            fork.store.copy_in(id, &self[id]);
        }
        fork.store.copies.take();
        Ok(fork)
    }

    /// A fork that copies each entity only when it first needs it, and so costs little. This game
    /// refuses to move until all of its branches have been dropped.
    pub fn branch(self: &Rc<Self>, driver: SharedDriver) -> Outcome<Rc<Self>> {
        self.copy(driver, Some(self.clone())).map(Rc::new)
    }

    #[inline]
    fn copy(&self, driver: SharedDriver, trunk: Option<Rc<Self>>) -> Outcome<Self> {
        let refusal = || Fault::new(Cause::Unforkable, "the game holds its host's scripts");
        self.ledger.history.prepare_to_share();
        let copy = self.shallow_copy(self.scripts.forked().ok_or_else(refusal)?, driver, trunk);
        let mut copies = copy.store.copies.borrow_mut();
        for (old, new) in self.sides.iter().zip(&copy.sides) {
            copies.list(&old.auras, &new.auras);
        }
        for watch in copy.watches.borrow_mut().values_mut() {
            watch.listener = watch.listener.forked(&mut copies);
        }
        drop(copies);
        Ok(copy)
    }
}

impl Entity {
    pub(crate) fn forked(&self, copies: &mut Copies) -> Box<Self> {
        let new = Box::new(self.clone());
        copies.list(&self.bindings, &new.bindings);
        copies.list(&self.effects, &new.effects);
        copies.list(&self.auras, &new.auras);
        copies.list(&self.buffs, &new.buffs);
        copies.list(&self.enrage, &new.enrage);
        copies.list(&self.deathrattles, &new.deathrattles);
        if let Some(spec) = self.spec.borrow().as_ref().filter(|spec| spec.has_tags()) {
            new.spec.replace(Some(spec.forked(copies)));
        }
        new
    }
}

impl CardSpec {
    fn has_tags(&self) -> bool {
        let lists = [&self.battlecries, &self.choices, &self.steps];
        lists.iter().any(|tags| !tags.is_empty())
            || self.combo.is_some()
            || self.trap.is_some()
            || !self.effects.is_empty()
            || !self.buffs.is_empty()
    }
}

impl Copies {
    fn get<T: 'static>(&self, original: *const ()) -> Option<Rc<T>> {
        self.0.get(&original)?.clone().downcast().ok()
    }

    /// The copy is on record before `finish` runs, because a tag may lead back to itself.
    fn once<T: Clone + 'static>(
        &mut self,
        original: &Rc<T>,
        finish: impl FnOnce(&T, &mut Self),
    ) -> Rc<T> {
        let address = Rc::as_ptr(original).cast();
        self.get(address).unwrap_or_else(|| {
            let copy = Rc::new(T::clone(original));
            self.0.insert(address, copy.clone());
            finish(&copy, self);
            copy
        })
    }

    /// Fills `new` with copies of the items of `old`. Aliases stay aliases of each other.
    #[inline]
    pub fn list<T: Fork + Clone + 'static>(&mut self, old: &List<T>, new: &List<T>) {
        if !old.is_empty() || old.identity().is_some() {
            self.fill(old, new);
        }
    }

    fn fill<T: Fork + Clone + 'static>(&mut self, old: &List<T>, new: &List<T>) {
        if let Some(identity) = old.identity() {
            if let Some(copy) = self.get(identity) {
                return new.share(&copy);
            }
            self.0.insert(identity, Rc::new(new.alias()));
        }
        new.overwrite(old.to_vec().forked(self));
    }
}

/// Something that may hold state which two games must not share.
pub(crate) trait Fork {
    fn forked(&self, copies: &mut Copies) -> Self;
}

impl<T: Fork> Fork for Vec<T> {
    fn forked(&self, copies: &mut Copies) -> Self {
        self.iter().map(|item| item.forked(copies)).collect()
    }
}

impl<T: Fork> Fork for Option<T> {
    fn forked(&self, copies: &mut Copies) -> Self {
        self.as_ref().map(|item| item.forked(copies))
    }
}

fn fork_status(status: &RefCell<Status>, copies: &mut Copies) {
    if let Status::Acting(action, _) = &mut *status.borrow_mut() {
        *action = action.forked(copies);
    }
}

impl Fork for Rc<Buff> {
    fn forked(&self, copies: &mut Copies) -> Self {
        // Once such a buff has started, nothing in it changes, and nothing else refers to it.
        let is_settled = self.until.is_none()
            && self.holder.0.owner.get().is_some()
            && matches!(
                *self.status.borrow(),
                Status::Counter(_) | Status::AddAttack(Fixed(_)) | Status::AddHealth(Fixed(_))
            );
        if is_settled {
            return self.clone();
        }
        copies.once(self, |buff, copies| fork_status(&buff.status, copies))
    }
}

impl Fork for Rc<Aura> {
    fn forked(&self, copies: &mut Copies) -> Self {
        copies.once(self, |aura, copies| fork_status(&aura.status, copies))
    }
}

impl Fork for Rc<Effect> {
    fn forked(&self, copies: &mut Copies) -> Self {
        copies.once(self, |effect, copies| {
            effect.tags.replace_with(|tags| tags.forked(copies));
        })
    }
}

impl Fork for Action {
    fn forked(&self, copies: &mut Copies) -> Self {
        match self {
            Self::Give(buffs, picker) => Self::Give(buffs.forked(copies), picker.clone()),
            Self::GiveAuras(auras) => Self::GiveAuras(auras.forked(copies)),
            Self::GiveEffects(effects) => Self::GiveEffects(effects.forked(copies)),
            Self::Joust { win, lose } => {
                Self::Joust { win: win.forked(copies), lose: lose.forked(copies) }
            }
            other => other.clone(),
        }
    }
}

impl Fork for Rc<Action> {
    fn forked(&self, copies: &mut Copies) -> Self {
        Rc::new(Action::forked(self, copies))
    }
}

impl Fork for Rc<ActionTag> {
    fn forked(&self, copies: &mut Copies) -> Self {
        Rc::new(ActionTag { actions: self.actions.forked(copies), ..ActionTag::clone(self) })
    }
}

impl Fork for Rc<CardSpec> {
    fn forked(&self, copies: &mut Copies) -> Self {
        Rc::new(CardSpec {
            battlecries: self.battlecries.forked(copies),
            combo: self.combo.forked(copies),
            choices: self.choices.forked(copies),
            effects: self.effects.forked(copies),
            buffs: self.buffs.forked(copies),
            steps: self.steps.forked(copies),
            trap: self.trap.forked(copies),
            ..CardSpec::clone(self)
        })
    }
}

impl Fork for Binding {
    fn forked(&self, copies: &mut Copies) -> Self {
        let mut binding = self.clone();
        binding.listener = self.listener.forked(copies);
        binding
    }
}

impl Fork for Listener {
    fn forked(&self, copies: &mut Copies) -> Self {
        match self {
            Self::Effect(effect) => Self::Effect(effect.forked(copies)),
            Self::SpendEffect(player, effect) => Self::SpendEffect(*player, effect.forked(copies)),
            Self::EndBuff(buff) => Self::EndBuff(buff.forked(copies)),
            Self::EndAura(aura) => Self::EndAura(aura.forked(copies)),
            Self::Death { minion, killer, deathrattles: old } => {
                let deathrattles = Rc::new(List::default());
                copies.list(old, &deathrattles);
                Self::Death { minion: *minion, killer: *killer, deathrattles }
            }
            // An event never changes, and each game has its own watch on it.
            Self::Script(_) | Self::Filtered(_) | Self::ActivateSecret(_) => self.clone(),
        }
    }
}
