//! What the engine asks of a host that runs card programs.

use std::rc::Rc;

use crate::spec::Hook;
use crate::{CardSpec, Fault, Handle, Id, Outcome, Value, catalogue};

/// Which card a reference name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The tested program's card of that name, once it has made one.
    Latest,
    /// Never the tested program's.
    Original,
}

/// Every method may call back into the game.
pub trait Scripts {
    fn call(&self, callback: Handle, arguments: &[Value]) -> Outcome;

    fn call_hook(&self, card: Id, hook: Hook, arguments: &[Value]) -> Outcome<Value>;

    /// A spell's targets. `None` means that it can be cast without one.
    fn targets(&self, targeting: Handle) -> Outcome<Option<Vec<Id>>>;

    /// A new card by reference name or [`crate::SUBJECT`]. `None` leaves it to the catalogue.
    fn card_named(&self, name: &str, lookup: Lookup) -> Outcome<Option<Id>>;

    /// A new card of the same design as a scripted one.
    fn card_like(&self, card: Id) -> Outcome<Id>;

    /// The engine has copied a scripted card as it stands.
    fn card_copied(&self, original: Id, copy: Id) -> Outcome;

    /// The cards that random effects choose from; see [`catalogue::collection`].
    fn collection(&self) -> Outcome<Rc<[Rc<CardSpec>]>>;

    /// The host of a fork of the game. One whose objects belong to a single game has none.
    fn forked(&self) -> Option<Rc<dyn Scripts>> {
        None
    }
}

/// For games of built-in cards and of cards that are pure data.
pub struct NoScripts;

fn no_host<T>() -> Outcome<T> {
    Err(Fault::illegal("this game has no host to run scripted cards"))
}

impl Scripts for NoScripts {
    fn call(&self, _: Handle, _: &[Value]) -> Outcome {
        no_host()
    }

    fn call_hook(&self, _: Id, _: Hook, _: &[Value]) -> Outcome<Value> {
        no_host()
    }

    fn targets(&self, _: Handle) -> Outcome<Option<Vec<Id>>> {
        no_host()
    }

    fn card_named(&self, _: &str, _: Lookup) -> Outcome<Option<Id>> {
        Ok(None)
    }

    fn card_like(&self, _: Id) -> Outcome<Id> {
        no_host()
    }

    fn card_copied(&self, _: Id, _: Id) -> Outcome {
        no_host()
    }

    fn collection(&self) -> Outcome<Rc<[Rc<CardSpec>]>> {
        Ok(catalogue::collection(Vec::new()))
    }

    fn forked(&self) -> Option<Rc<dyn Scripts>> {
        Some(Rc::new(Self))
    }
}
