//! What goes wrong in a game.

use std::rc::Rc;

pub type Outcome<T = ()> = Result<T, Fault>;

/// A range of the tested program, as lines and columns from 1. The engine only carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub start: (u32, u32),
    pub end: (u32, u32),
}

/// Why a move failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("illegal move")]
    IllegalMove,
    #[error("out of steps")]
    OutOfSteps,
    #[error("nested too deeply")]
    TooDeep,
    #[error("too many things")]
    TooMany,
    /// One kind of thing stands where another belongs.
    #[error("wrong kind of thing")]
    WrongKind,
    /// A thing was asked for a property that its kind does not have.
    #[error("no such property")]
    Lacking,
    #[error("nothing to choose")]
    NothingToChoose,
    /// A place in a hand, on a board or in a list is empty.
    #[error("nothing at that place")]
    NothingAt,
    /// A thing is not where it was to be taken from.
    #[error("not there")]
    NotThere,
    /// A status ended that had not begun.
    #[error("not in force")]
    NotInForce,
    #[error("no such card")]
    NoSuchCard,
    #[error("division by zero")]
    DivisionByZero,
    /// The game's host cannot be copied.
    #[error("cannot fork")]
    Unforkable,
    /// A script's error, by the name that its language gives it.
    #[error("{0}")]
    Script(Rc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {message}")]
pub struct Fault {
    pub kind: Cause,
    pub message: Rc<str>,
    pub origin: Option<Origin>,
}

impl Fault {
    #[cold]
    pub fn new(kind: Cause, message: impl AsRef<str>) -> Self {
        Self { kind, message: message.as_ref().into(), origin: None }
    }

    pub fn script(name: &str, message: impl AsRef<str>) -> Self {
        Self::new(Cause::Script(name.into()), message)
    }

    /// A move that the rules forbid.
    pub fn illegal(message: impl AsRef<str>) -> Self {
        Self::new(Cause::IllegalMove, message)
    }

    pub fn wrong_type(message: impl AsRef<str>) -> Self {
        Self::new(Cause::WrongKind, message)
    }

    pub fn no_attribute(type_name: &str, attribute: &str) -> Self {
        Self::new(Cause::Lacking, format!("'{type_name}' object has no attribute '{attribute}'"))
    }

    /// Blames `origin`, unless something nearer to the cause has been blamed already.
    #[must_use]
    pub fn at(mut self, origin: Option<Origin>) -> Self {
        self.origin = self.origin.or(origin);
        self
    }
}
