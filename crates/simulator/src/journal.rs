//! What the tested program itself does to whom, apart from all that follows from it.

use std::{cell::RefCell, rc::Rc};

use crate::{
    Address, Game, Id, Kind, Origin, Value,
    tag::{Action, ActionTag, Status},
};

/// Entries kept between two readings, so that a runaway program costs no memory.
const CAPACITY: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    Damage,
    Heal,
    Kill,
    Silence,
    Bounce,
    Steal,
    Transform,
    Freeze,
    /// A change of attack or health.
    Boost,
    /// A keyword such as Taunt.
    Grant,
    Armor,
    Draw,
    Summon,
}

#[derive(Clone, Debug)]
pub struct Deed {
    pub act: Act,
    pub origin: Origin,
    /// A player goes by its hero's address.
    pub target: Address,
    /// Whose tag it was, and whether it acted on its own holder. Plain code has no holder.
    pub actor_side: Option<usize>,
    pub is_on_itself: bool,
    /// The characters from which the target was chosen earlier in the move, if it was.
    pub chosen_from: Option<Rc<[Address]>>,
    /// Likewise for a random pick.
    pub drawn_from: Option<Rc<[Address]>>,
}

type Picks = RefCell<Vec<(Id, Rc<[Address]>)>>;

#[derive(Clone, Default)]
pub(crate) struct Journal {
    deeds: RefCell<Vec<Deed>>,
    chosen: Picks,
    drawn: Picks,
}

impl Journal {
    pub(crate) fn chose(&self, id: Id, offered: &[Address]) {
        remember(&self.chosen, id, offered.iter().copied());
    }

    pub(crate) fn drew(&self, id: Id, among: impl Iterator<Item = Address>) {
        remember(&self.drawn, id, among);
    }
}

fn remember(picks: &Picks, id: Id, among: impl Iterator<Item = Address>) {
    let mut picks = picks.borrow_mut();
    if picks.len() < CAPACITY {
        picks.push((id, among.collect()));
    }
}

impl Act {
    pub fn of_status(status: &Status) -> Option<Self> {
        match status {
            Status::AddAttack(_) | Status::AddHealth(_) => Some(Self::Boost),
            Status::Counter(field) => Self::of_field(field),
            Status::Charge | Status::AttacksPerTurn(_) => Some(Self::Grant),
            _ => None,
        }
    }

    /// What it is to raise one of the [`crate::FIELDS`].
    pub fn of_field(field: &str) -> Option<Self> {
        match field {
            "frozen" => Some(Self::Freeze),
            "taunt" | "stealth" | "divine_shield" => Some(Self::Grant),
            "armor" => Some(Self::Armor),
            _ => None,
        }
    }

    fn of_action(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Damage(_) => Self::Damage,
            Action::Heal(_) => Self::Heal,
            Action::Kill => Self::Kill,
            Action::Silence => Self::Silence,
            Action::Bounce => Self::Bounce,
            Action::Steal => Self::Steal,
            Action::Transform(_) => Self::Transform,
            Action::Armor(_) => Self::Armor,
            Action::Draw(_) => Self::Draw,
            Action::Summon(..) => Self::Summon,
            _ => return None,
        })
    }
}

impl Game {
    /// The deeds since the last call. Call it after each move.
    pub fn take_deeds(&self) -> Vec<Deed> {
        self.journal.chosen.borrow_mut().clear();
        self.journal.drawn.borrow_mut().clear();
        self.journal.deeds.take()
    }

    /// Notes what the tested program's code at `origin` is about to do.
    pub fn note(&self, act: Act, origin: Origin, actor: Option<Id>, target: Id) {
        let mut deeds = self.journal.deeds.borrow_mut();
        if deeds.len() == CAPACITY || self.looking.get() {
            return;
        }
        let pool = |picks: &Picks| {
            picks.borrow().iter().rfind(|(id, _)| *id == target).map(|(_, among)| among.clone())
        };
        deeds.push(Deed {
            act,
            origin,
            target: match self[target].kind {
                Kind::Player => Address::Hero { side: target.side() },
                _ => self.address(target),
            },
            actor_side: actor.and_then(|id| self[id].player.get()).map(Id::side),
            is_on_itself: actor == Some(target) && self[target].kind == Kind::Minion,
            chosen_from: pool(&self.journal.chosen),
            drawn_from: pool(&self.journal.drawn),
        });
    }

    pub(crate) fn note_action(&self, tag: &ActionTag, action: &Action, actor: Id, target: Value) {
        let (Some(origin), Value::Entity(target)) = (tag.origin.0, target) else { return };
        let note = |act| self.note(act, origin, Some(actor), target);
        match action {
            Action::Give(buffs, _) => {
                buffs.iter().filter_map(|buff| Act::of_status(&buff.status.borrow())).for_each(note)
            }
            _ => Act::of_action(action).into_iter().for_each(note),
        }
    }
}
