//! The declarative tags. Constructing one turns it into the engine's data at once.
//!
//! Hearthbreaker checks almost no argument of a tag, so a wrong one fails only when it is used, if
//! ever. Here it becomes a `BadArgument`, which does the same.

mod build;
pub mod node;
mod read;

use std::rc::Rc;

use rustpython_vm::function::FuncArgs;
use rustpython_vm::{PyObject, PyObjectRef};
use simulator::tag::{ActionTag, Aura, Buff, Condition, Effect, Query};
use simulator::{Fault, Kind, Outcome};

use self::node::{Node, Tag};
pub use self::read::Part;
use crate::arguments::{Call, raw_method};
use crate::classes::{Classes, Members, unsupported};
use crate::views::Item;
use crate::world::{Cx, Meaning, ToPython, type_name, wrong_type};

/// The engine compares and drops tags recursively, so their size is bounded.
const MAX_PARTS: usize = 400;

pub fn define(classes: &mut Classes) {
    let root =
        |class: &mut Members| class.add(("__init__", raw_method(class.vm, "__init__", construct)));
    classes.add("JSONObject", &[], root);
    classes.add("Player", &[], root);
    classes.add("Tag", &["JSONObject"], |_| {});
    classes.add("ActionTag", &["Tag"], |class| {
        class.method("do owner target? other?", |call| {
            let (tag, owner) =
                (Rc::<ActionTag>::from_python(call, call.this)?, call.of("owner", Kind::OBJECT)?);
            match call.given("target").or(call.given("other")) {
                None => call.game.run_untargeted(&tag, owner),
                Some(_) => call.game.run_tag(&tag, owner, call.any("target"), call.any("other")),
            }
        });
    });
    classes.add("CardQuery", &["JSONObject"], |class| {
        class.method("get_card target player owner", |call| {
            let query = call
                .exactly::<Rc<Query>>(call.this)
                .ok_or_else(|| wrong_type("a CardQuery", call.this))?;
            call.game.query(&query, call.any("target"), call.player("player")?, call.any("owner"))
        });
    });
}

fn construct(cx: &Cx, this: &PyObject, given: FuncArgs) -> Outcome<PyObjectRef> {
    let class = cx.runtime.api_class(this).ok_or_else(|| unsupported("subclasses of tags"))?;
    if class.is_abstract {
        return Err(Fault::wrong_type(format!("Can't instantiate abstract class {}", class.name)));
    }
    let (node, parts) = if class.variadic && given.kwargs.is_empty() {
        let conditions = given.args.iter().map(|condition| cx.part(condition)).collect();
        (
            Node::Condition(Condition::All(conditions).into()),
            count_parts(cx, given.args.iter().map(|part| &**part)),
        )
    } else {
        let call = Call::bind(cx, class.name, &class.parameters, this, given)?;
        (build::build(&call, class)?, count_parts(cx, call.all_given()))
    };
    if parts >= MAX_PARTS {
        return Err(Fault::script(
            "RecursionError",
            format!("this {} has too many parts", type_name(this)),
        ));
    }
    cx.define(this, Meaning::Tag(Rc::new(Tag { node, parts: parts + 1 })));
    ().to_python(cx)
}

/// Tags take other tags singly, or in a flat list or tuple.
fn count_parts<'a>(cx: &Cx, arguments: impl Iterator<Item = &'a PyObject>) -> usize {
    let parts = |object: &PyObject| match cx.meaning(object) {
        Some(Meaning::Tag(tag)) => tag.parts,
        _ => 0,
    };
    let count = |argument| match cx.sequence(argument) {
        Some(items) => items.iter().map(|item| parts(item)).sum(),
        None => parts(argument),
    };
    arguments.map(count).sum()
}

/// The tags that the engine's lists hold. One that is read back is a new object for the same tag.
macro_rules! listed {
    ($($type:ident, $name:literal, |$tag:pat_param| $class:expr;)+) => {$(
        impl Item for Rc<$type> {
            fn from_python(cx: &Cx, object: &PyObject) -> Outcome<Self> {
                cx.exactly(object).ok_or_else(|| wrong_type($name, object))
            }
        }

        impl ToPython for Rc<$type> {
            fn to_python(self, cx: &Cx) -> Outcome<PyObjectRef> {
                let $tag = &self;
                let class = cx.runtime.class($class);
                let tag = Tag { node: Node::$type(self), parts: MAX_PARTS / 4 };
                Ok(cx.instance(class, Meaning::Tag(tag.into())))
            }
        }
    )+};
}

listed! {
    ActionTag, "a Deathrattle", |tag| if tag.is_deathrattle { "Deathrattle" } else { "ActionTag" };
    Buff, "a Buff", |buff| if buff.until.is_some() { "BuffUntil" } else { "Buff" };
    Aura, "an Aura", |aura| if aura.until.is_some() { "AuraUntil" } else { "Aura" };
    Effect, "an Effect", |_| "Effect";
}
