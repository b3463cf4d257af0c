//! What waits for an event.

use std::rc::Rc;

use crate::tag::{ActionTag, Aura, Buff, Effect, Event};
use crate::{Handle, Id, List, Signal, Value};

#[derive(Clone)]
pub enum Listener {
    Script(Handle),
    Effect(Rc<Effect>),
    /// Takes an effect off a player after its one use.
    SpendEffect(Id, Rc<Effect>),
    EndBuff(Rc<Buff>),
    EndAura(Rc<Aura>),
    /// Passes an event that meets its filter on to the event's [`Watch`].
    Filtered(Rc<Event>),
    Death {
        minion: Id,
        killer: Value,
        /// An alias of the list that the minion had when it was killed.
        deathrattles: Rc<List<Rc<ActionTag>>>,
    },
    ActivateSecret(Id),
}

impl Listener {
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Script(a), Self::Script(b)) => a == b,
            (Self::Effect(a), Self::Effect(b))
            | (Self::SpendEffect(_, a), Self::SpendEffect(_, b)) => Rc::ptr_eq(a, b),
            (Self::EndBuff(a), Self::EndBuff(b)) => Rc::ptr_eq(a, b),
            (Self::EndAura(a), Self::EndAura(b)) => Rc::ptr_eq(a, b),
            (Self::Filtered(a), Self::Filtered(b)) => Rc::ptr_eq(a, b),
            (Self::Death { minion: a, .. }, Self::Death { minion: b, .. })
            | (Self::ActivateSecret(a), Self::ActivateSecret(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Binding {
    pub(crate) event: Signal,
    pub listener: Listener,
    pub(crate) once: bool,
}

/// A filtered event remembers one holder and one listener: the last that it was given.
#[derive(Clone)]
pub(crate) struct Watch {
    pub(crate) event: Rc<Event>,
    pub(crate) holder: Value,
    pub listener: Listener,
}
