//! Reading a tag's arguments.

use std::rc::Rc;

use rustpython_vm::builtins::{PyTuple, PyType};
use rustpython_vm::{PyObject, PyObjectRef};
use simulator::tag::{
    Action, ActionTag, Amount, Aura, BadArgument, Buff, Condition, Effect, Event, Filter, Function,
    Picker, Players, Query, Selector, Status,
};
use simulator::{Cause, Fault, Outcome, Signal};

use super::node::Node;
use crate::arguments::Call;
use crate::world::{Cx, Meaning, type_name};

/// One kind of [`Node`].
pub trait Variant: Sized {
    fn of(node: &Node) -> Option<Self>;
}

macro_rules! variants {
    ($($variant:ident: $type:ty),+ $(,)?) => {$(
        impl Variant for $type {
            fn of(node: &Node) -> Option<Self> {
                match node {
                    Node::$variant(inner) => Some(inner.clone()),
                    _ => None,
                }
            }
        }
    )+};
}

variants! {
    Action: Action, Status: Status, Condition: Rc<Condition>, Selector: Selector, Players: Players,
    Picker: Picker, Function: Rc<Function>, Event: Rc<Event>, Query: Rc<Query>,
    ActionTag: Rc<ActionTag>, Buff: Rc<Buff>, Aura: Rc<Aura>, Effect: Rc<Effect>,
}

/// A kind of tag that a [`BadArgument`] can stand in for.
pub trait Part: Variant {
    /// What was wanted, for the message.
    const NAME: &str;
    /// The method that Hearthbreaker would fail to find on anything else.
    const METHOD: &str;

    fn bad_argument(bad_argument: BadArgument) -> Self;
}

macro_rules! parts {
    ($($type:ty, $name:literal, $method:literal, $bad_argument:expr;)+) => {$(
        impl Part for $type {
            const NAME: &str = $name;
            const METHOD: &str = $method;

            fn bad_argument(bad_argument: BadArgument) -> Self {
                $bad_argument(bad_argument)
            }
        }
    )+};
}

parts! {
    Action, "an action", "act", Action::BadArgument;
    Status, "a status", "act", Status::BadArgument;
    Selector, "a selector", "get_targets", Selector::BadArgument;
    Players, "a player", "get_players", Players::BadArgument;
    Picker, "a picker", "pick", Picker::BadArgument;
    Rc<Condition>, "a condition", "evaluate", |bad_argument| Rc::new(Condition::BadArgument(bad_argument));
    Rc<Function>, "an amount", "do", |bad_argument| Rc::new(Function::BadArgument(bad_argument));
    Rc<Event>, "an event", "bind", |bad_argument| Rc::new(Event::of(Players::BadArgument(bad_argument), Signal::named("")));
    Rc<ActionTag>, "a tag", "do", |bad_argument| Rc::new(ActionTag::new(Vec::new(), Selector::BadArgument(bad_argument)));
}

impl Cx<'_> {
    pub(super) fn exactly<T: Variant>(&self, object: &PyObject) -> Option<T> {
        match self.meaning(object)? {
            Meaning::Tag(tag) => T::of(&tag.node),
            _ => None,
        }
    }

    /// Puts off a fault until the part is used, and blames the call that is running now.
    pub fn defer<T: Part>(&self, fault: Fault) -> T {
        T::bad_argument(BadArgument::new(fault.at(self.here())))
    }

    pub fn part<T: Part>(&self, object: &PyObject) -> T {
        self.exactly(object).unwrap_or_else(|| {
            let (found, method, wanted) = (type_name(object), T::METHOD, T::NAME);
            // Actions and statuses both have `act`, but call it with different arguments.
            let acts = self.exactly::<Action>(object).is_some()
                || self.exactly::<Status>(object).is_some();
            self.defer(match acts && method == "act" {
                true => Fault::wrong_type(format!("expected {wanted}, not {found}")),
                false => Fault::new(
                    Cause::Lacking,
                    format!("'{found}' object has no attribute '{method}': expected {wanted}"),
                ),
            })
        })
    }

    /// The items of a list or a tuple.
    pub fn sequence(&self, object: &PyObject) -> Option<Vec<PyObjectRef>> {
        let is_sequence = self.is_list(object) || object.downcast_ref::<PyTuple>().is_some();
        is_sequence.then(|| self.items(object).ok()).flatten()
    }

    /// The items of a list, or else the one thing given.
    pub(super) fn one_or_list(&self, object: &PyObject) -> Outcome<Vec<PyObjectRef>> {
        if self.is_list(object) { self.items(object) } else { Ok(vec![object.to_owned()]) }
    }

    /// A value that is only ever compared. What is not a number equals no constant.
    pub fn constant(&self, object: &PyObject) -> i64 {
        self.number(object).unwrap_or(-simulator::Number::LIMIT)
    }
}

impl Call<'_> {
    pub(super) fn get<T: Part>(&self, name: &str) -> T {
        self.part(self.arg(name))
    }

    pub(super) fn get_or<T: Part>(&self, name: &str, default: T) -> T {
        self.given(name).map_or(default, |object| self.part(object))
    }

    pub(super) fn get_all<T: Part>(&self, name: &str) -> Outcome<Vec<T>> {
        Ok(self.one_or_list(self.arg(name))?.iter().map(|object| self.part(object)).collect())
    }

    /// The `condition` argument.
    pub(super) fn condition(&self, default: Option<Condition>) -> Outcome<Filter> {
        match self.given("condition") {
            None => Ok(default.map(Rc::new)),
            Some(_) => Ok(self.present("condition")?.map(|condition| self.part(condition))),
        }
    }

    /// The `amount` and `multiplier` arguments. A plain number ignores its multiplier.
    pub(super) fn amount(&self) -> Outcome<Amount> {
        match self.given("amount").and_then(|amount| self.exactly(amount)) {
            Some(function) => Ok(Amount::Computed(function, self.int_or("multiplier", 1)?)),
            // A wrong amount fails when it is needed, which is after a wrong target.
            None => Ok(self
                .int_or("amount", 1)
                .map_or_else(|fault| Amount::Computed(self.defer(fault), 1), Amount::Fixed)),
        }
    }

    /// A query, or a card that stands for the query of its name.
    pub(super) fn card(&self, name: &str) -> Outcome<Rc<Query>> {
        match self.exactly(self.arg(name)) {
            Some(query) => Ok(query),
            None => Ok(Query::named(&self.ref_name(self.arg(name))?)),
        }
    }

    pub(super) fn ref_name(&self, card: &PyObject) -> Outcome<Rc<str>> {
        let Some(class) = card.downcast_ref::<PyType>() else {
            return self.string(&*self.attribute(card, "ref_name")?);
        };
        let name = class.name();
        let message =
            format!("type object '{name}' has no attribute 'ref_name': expected {name}()");
        Err(Fault::new(Cause::Lacking, message))
    }
}
