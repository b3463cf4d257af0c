//! What goes wrong in a game.

use std::rc::Rc;

pub type Outcome<T = ()> = Result<T, Fault>;

/// A range of the tested program, as lines and columns from 1. The engine only carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub start: (u32, u32),
    pub end: (u32, u32),
}

/// An error, named after the exception that Hearthbreaker raises in the same place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {message}")]
pub struct Fault {
    pub kind: Rc<str>,
    pub message: Rc<str>,
    pub origin: Option<Origin>,
}

impl Fault {
    #[cold]
    pub fn new(kind: &str, message: impl AsRef<str>) -> Self {
        Self { kind: kind.into(), message: message.as_ref().into(), origin: None }
    }

    /// A move that the rules forbid.
    pub fn illegal(message: impl AsRef<str>) -> Self {
        Self::new("GameException", message)
    }

    pub fn wrong_type(message: impl AsRef<str>) -> Self {
        Self::new("TypeError", message)
    }

    pub fn no_attribute(type_name: &str, attribute: &str) -> Self {
        Self::new("AttributeError", format!("'{type_name}' object has no attribute '{attribute}'"))
    }

    /// Blames `origin`, unless something nearer to the cause has been blamed already.
    #[must_use]
    pub fn at(mut self, origin: Option<Origin>) -> Self {
        self.origin = self.origin.or(origin);
        self
    }
}
