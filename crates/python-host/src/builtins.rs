//! The names that every program sees: a harmless part of Python's builtins, and the card API.

use rustpython_vm::builtins::{PyProperty, PyType};
use rustpython_vm::function::FuncArgs;
use rustpython_vm::{AsObject, PyObject, PyObjectRef, VirtualMachine};
use simulator::{Cause, Fault, Outcome};

use crate::arguments::{Call, function, raw_function};
use crate::classes::{Members, new_class, unsupported};
use crate::compile::{OPERAND, OPERATE, Role, STEP, WRITABLE};
use crate::errors::PLAIN_EXCEPTIONS;
use crate::runtime::Runtime;
use crate::world::{Cx, Meaning, ToPython, type_name};
use crate::{modules, operators};

const KEPT: &str = "__build_class__ __name__ abs all any bool callable classmethod dict divmod \
    enumerate filter float frozenset hasattr int isinstance issubclass len list map max min next \
    object repr reversed round set slice sorted staticmethod str sum super tuple zip";
/// What one turn of a Python loop, or one call, costs of the move's budget.
const STEP_COST: i64 = 10;
/// Builtins such as `sum` walk a range without counting steps.
const MAX_RANGE: usize = 100_000;

pub fn install(runtime: &Runtime, vm: &VirtualMachine) {
    let mut names: Vec<(&str, PyObjectRef)> = Vec::new();
    let scope = vm.builtins.dict();
    for name in KEPT.split(' ').chain(PLAIN_EXCEPTIONS) {
        names.extend(scope.get_item_opt(name, vm).ok().flatten().map(|value| (name, value)));
    }
    let exception = vm.ctx.exceptions.exception_type.to_owned().into();
    names.extend([
        ("GameException", new_class(vm, "GameException", vec![exception], Members::new(vm)).into()),
        ("spare_part_list", runtime.spare_part_list.clone()),
        ("print", raw_function(vm, "print", |cx, _| ().to_python(cx))),
        ("range", raw_function(vm, "range", range)),
        function(vm, "type object", class_of),
        function(vm, "__import__ name globals? locals? fromlist? level?", modules::import),
        (STEP, raw_function(vm, STEP, step)),
        (OPERATE, function(vm, "operate left right operator", operators::operate).1),
        (OPERAND, function(vm, "operand right left operator", operators::operand).1),
        (WRITABLE, function(vm, "writable object name", writable).1),
    ]);
    names.extend(["copy", "hearthbreaker"].map(|path| (path, runtime.module(path, vm))));
    let classes =
        card_api::global_names().filter_map(|name| Some((name, card_api::class(name)?.name)));
    let holders = card_api::CONSTANTS.iter().map(|(holder, _)| (*holder, *holder));
    names.extend(classes.chain(holders).map(|(name, class)| (name, runtime.class(class).into())));
    scope.clear();
    for (name, value) in names {
        scope.set_item(name, value, vm).expect("a str is a key");
    }
}

fn step(cx: &Cx, mut given: FuncArgs) -> Outcome<PyObjectRef> {
    cx.game.spend(STEP_COST)?;
    given.args.pop().to_python(cx)
}

fn range(cx: &Cx, given: FuncArgs) -> Outcome<PyObjectRef> {
    let range = cx.call(cx.vm.ctx.types.range_type.as_object(), given)?;
    let Some(length) = range.length(cx.vm).ok().filter(|&length| length <= MAX_RANGE) else {
        return Err(Fault::new(Cause::OutOfSteps, "that range is too long to walk in one move"));
    };
    cx.spend_on_items(length as u64)?;
    Ok(range)
}

/// The real `type` could also make classes, with methods that programs may not define.
fn class_of(call: &Call) -> Outcome<PyObjectRef> {
    match call.arg("object") {
        class if class.downcast_ref::<PyType>().is_some() => {
            Err(unsupported("the type of a class"))
        }
        object => Ok(object.class().to_owned().into()),
    }
}

/// Whether the tested program defined this class.
pub fn is_own_class(cx: &Cx, class: &PyObject) -> bool {
    let module = cx.attribute(class, "__module__").and_then(|module| cx.string(&module));
    class.downcast_ref::<PyType>().is_some()
        && module.is_ok_and(|name| *name == *Role::Tested.module())
}

/// Guards every assignment to an attribute. What outlives the battle stays as it is, and so does
/// whatever the engine would not notice a change to.
fn writable(call: &Call) -> Outcome<PyObjectRef> {
    let (object, name) = (call.arg("object"), call.str("name")?);
    let allowed = match call.meaning(object) {
        Some(Meaning::Entity(_)) => {
            let member = object.class().get_attr(call.vm.ctx.intern_str(&*name));
            member.is_none_or(|member| {
                member.downcast_ref::<PyProperty>().is_some() || !member.is_callable()
            })
        }
        Some(_) => false,
        None if call.vm.is_none(object) => return Err(Fault::no_attribute("NoneType", &name)),
        None if is_own_class(call, object) => {
            call.world.program.iter().for_each(|program| drop(program.reusable.take()));
            true
        }
        None => is_own_class(call, object.class().as_object()),
    };
    if !allowed {
        let message = format!("attribute '{name}' of this '{}' cannot be set", type_name(object));
        return Err(Fault::new(Cause::Lacking, message));
    }
    Ok(object.to_owned())
}
