//! The engine's lists as Python sees them. A view is live: a loop over `player.minions` meets
//! the minions that arrive during it, and `player.hand.append` changes the hand.

use std::rc::Rc;

use rustpython_vm::builtins::{PyInt, PyList};
use rustpython_vm::{AsObject, PyObject, PyObjectRef};
use simulator::{Cause, Fault, Id, Kind, List, Outcome};

use crate::arguments::raw_method;
use crate::classes::Classes;
use crate::world::{Cx, Meaning, ToPython, View, wrong_type};

const SPARE_PARTS: [&str; 7] = [
    "Armor Plating",
    "Emergency Coolant",
    "Finicky Cloakfield",
    "Time Rewinder",
    "Reversing Switch",
    "Rusty Horn",
    "Whirling Blades",
];
/// These methods run on a real list of the items.
const READERS: &str = "__add__ __mul__ __contains__ __eq__ __ne__ __repr__ copy count index";
/// These too, and the list is then written back.
const WRITERS: &str =
    "__setitem__ __delitem__ __iadd__ append clear extend insert pop remove reverse sort";

/// What an engine's list may hold.
pub trait Item: Clone + ToPython + 'static {
    fn from_python(cx: &Cx, object: &PyObject) -> Outcome<Self>;
}

impl Item for Id {
    fn from_python(cx: &Cx, object: &PyObject) -> Outcome<Self> {
        cx.entity(object, Kind::OBJECT)
    }
}

impl Item for Rc<str> {
    fn from_python(cx: &Cx, object: &PyObject) -> Outcome<Self> {
        cx.string(object)
    }
}

impl<T: Item> View for List<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, cx: &Cx, index: usize) -> Outcome<PyObjectRef> {
        self.get(index)
            .ok_or_else(|| Fault::new(Cause::NothingAt, "list index out of range"))?
            .to_python(cx)
    }

    fn read(&self, cx: &Cx) -> Outcome<Vec<PyObjectRef>> {
        self.live().map(|item| item.to_python(cx)).collect()
    }

    fn write(&self, cx: &Cx, items: &PyObject) -> Outcome {
        self.overwrite(cx.list_of(items)?);
        Ok(())
    }
}

impl<T: Item> ToPython for List<T> {
    fn to_python(self, cx: &Cx) -> Outcome<PyObjectRef> {
        Ok(cx.instance(cx.runtime.class("list"), Meaning::View(Rc::new(self))))
    }
}

impl Cx<'_> {
    pub fn view(&self, object: &PyObject) -> Outcome<Option<Rc<dyn View>>> {
        Ok(match self.meaning(object) {
            Some(Meaning::View(view)) => Some(view),
            _ if object.is(&self.runtime.spare_part_list) => Some(Rc::new(self.spare_parts()?)),
            _ => None,
        })
    }

    /// One card of each kind, which the whole battle shares.
    fn spare_parts(&self) -> Outcome<List<Id>> {
        if let Some(parts) = self.world.spare_parts.get() {
            return Ok(parts.alias());
        }
        let parts =
            SPARE_PARTS.iter().map(|name| self.game.deal(name)).collect::<Outcome<Vec<_>>>()?;
        Ok(self.world.spare_parts.get_or_init(|| parts.into()).alias())
    }

    pub fn is_list(&self, object: &PyObject) -> bool {
        object.downcast_ref::<PyList>().is_some()
            || object.class().is(self.runtime.spare_part_list.class())
    }

    /// The items of a list or a view.
    pub fn list_of<T: Item>(&self, list: &PyObject) -> Outcome<Vec<T>> {
        if !self.is_list(list) {
            return Err(wrong_type("a list", list));
        }
        self.items(list)?.iter().map(|item| T::from_python(self, item)).collect()
    }

    fn need_view(&self, object: &PyObject) -> Outcome<Rc<dyn View>> {
        self.view(object)?.ok_or_else(|| wrong_type("one of the game's lists", object))
    }

    /// A real list in place of a view.
    fn solid(&self, object: &PyObject) -> Outcome<PyObjectRef> {
        match self.view(object)? {
            Some(_) => self.items(object)?.to_python(self),
            None => Ok(object.to_owned()),
        }
    }
}

pub fn define(classes: &mut Classes) {
    classes.add("list", &[], |class| {
        class.method("__len__", |call| Ok(call.need_view(call.this)?.count() as i64));
        // Python's loops fall back on this, which is what makes them live.
        class.method("__getitem__ index", |call| {
            let (view, index) = (call.need_view(call.this)?, call.arg("index"));
            match index
                .downcast_ref::<PyInt>()
                .and_then(|int| usize::try_from(int.as_bigint()).ok())
            {
                Some(index) => view.item(call, index),
                None => call.catch(call.solid(call.this)?.get_item(index, call.vm)),
            }
        });
        class.method("__radd__ left", |call| {
            call.call(&*call.attribute(call.arg("left"), "__add__")?, (call.solid(call.this)?,))
        });
        let readers = READERS.split(' ').map(|name| (name, false));
        for (name, writes) in readers.chain(WRITERS.split(' ').map(|name| (name, true))) {
            let method = raw_method(class.vm, name, move |cx, this, mut given| {
                let (view, list) = (cx.need_view(this)?, cx.solid(this)?);
                given.args =
                    given.args.iter().map(|value| cx.solid(value)).collect::<Outcome<_>>()?;
                let result = cx.call(&*cx.attribute(&list, name)?, given)?;
                if writes {
                    view.write(cx, &list)?;
                }
                Ok(if result.is(&list) { this.to_owned() } else { result })
            });
            class.add((name, method));
        }
    });
}
