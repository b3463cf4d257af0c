//! The modules that programs import: `copy`, and the paths under `hearthbreaker`.

use std::cell::RefCell;
use std::collections::HashMap;

use rustpython_vm::builtins::{PyDict, PyTuple};
use rustpython_vm::{AsObject, PyObject, PyObjectRef, VirtualMachine};
use simulator::{Cause, Fault, Kind, Lookup, Outcome, Reach, Value};

use crate::arguments::{Call, function};
use crate::classes::{Classes, unsupported};
use crate::runtime::{Modules, Runtime};
use crate::world::{Cx, Meaning, ToPython, type_name};

const PLAIN_MODULES: &str = "cards cards.base cards.heroes cards.minions cards.spells \
    cards.weapons constants engine game_objects powers tags tags.action tags.base tags.condition \
    tags.event tags.selector tags.status targeting";
const WEAPON_MODULES: &str = "hunter paladin rogue shaman warlock warrior";
const CARD_MODULES: &str = "druid hunter mage neutral paladin priest rogue shaman warlock warrior";

/// Each finder's signature and reach, and whether it gives `None` in place of an empty list.
const FINDERS: [(&str, Reach, bool); 8] = [
    ("find_spell_target game filter_function", Reach::CHARACTERS, false),
    ("find_enemy_spell_target game filter_function", Reach::ENEMIES, false),
    ("find_friendly_spell_target game filter_function", Reach::FRIENDS, false),
    ("find_minion_spell_target game filter_function", Reach::MINIONS, false),
    ("find_enemy_minion_spell_target game filter_function", Reach::ENEMY_MINIONS, false),
    ("find_friendly_minion_spell_target game filter_function", Reach::FRIENDLY_MINIONS, false),
    ("find_enemy_minion_battlecry_target game filter_function", Reach::ENEMY_MINIONS, true),
    ("find_friendly_minion_battlecry_target game filter_function", Reach::FRIENDLY_MINIONS, true),
];

impl Modules {
    pub fn new(vm: &VirtualMachine) -> Self {
        let (mut functions, mut finders) = (HashMap::new(), Vec::new());
        let mut add = |module, (name, function)| functions.insert((module, name), function);
        for (signature, reach, or_none) in FINDERS {
            let finder = function(vm, signature, move |call| {
                call.of("game", &[Kind::Game])?;
                let found =
                    call.filter(call.game.characters(reach).to_python(call)?, "filter_function")?;
                Ok((!or_none || !found.is_empty()).then_some(found))
            });
            finders.extend((!or_none).then(|| (finder.1.clone(), reach)));
            add("hearthbreaker.targeting", finder);
        }
        let lookup = |call: &Call| call.game.card_named(&call.str("card_name")?, Lookup::Latest);
        add("hearthbreaker.engine", function(vm, "card_lookup card_name", lookup));
        add("copy", function(vm, "copy x", |call| copy(call, call.arg("x"), false)));
        add("copy", function(vm, "deepcopy x", |call| copy(call, call.arg("x"), true)));
        let (_, default_filter) = function(vm, "is_spell_targetable target", |call| {
            let target = call.of("target", Kind::CHARACTER)?;
            Ok(call.game.spell_targetable(target) && !call.game[target].dead.on())
        });
        Self { made: RefCell::default(), functions, finders, default_filter }
    }

    /// The reach of a targeting function that the engine can stand in for.
    pub fn reach(&self, function: &PyObject) -> Option<Reach> {
        self.finders.iter().find(|(finder, _)| finder.is(function)).map(|(_, reach)| *reach)
    }
}

impl Call<'_> {
    /// The items for which the argument `test` returns something true.
    pub fn filter(&self, items: PyObjectRef, test: &str) -> Outcome<Vec<PyObjectRef>> {
        let mut kept = Vec::new();
        for item in self.items(&items)? {
            let verdict = self.call(self.arg(test), (item.clone(),))?;
            if self.truthy(&verdict)? {
                kept.push(item);
            }
        }
        Ok(kept)
    }
}

impl Runtime {
    pub fn module(&self, path: &str, vm: &VirtualMachine) -> PyObjectRef {
        let make = || {
            let attributes = vm.ctx.new_dict();
            attributes
                .set_item("__name__", vm.ctx.new_str(path).into(), vm)
                .expect("a str is a key");
            vm.ctx.new_base_object(self.class("module"), Some(attributes))
        };
        self.modules.made.borrow_mut().entry(path.to_owned()).or_insert_with(make).clone()
    }
}

fn exists(path: &str) -> bool {
    let among = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let Some(path) = path.strip_prefix("hearthbreaker.") else {
        return path == "hearthbreaker" || path == "copy";
    };
    match path.rsplit_once('.') {
        Some(("cards.minions" | "cards.spells", name)) => among(CARD_MODULES, name),
        Some(("cards.weapons", name)) => among(WEAPON_MODULES, name),
        _ => among(PLAIN_MODULES, path),
    }
}

pub fn import(call: &Call) -> Outcome<PyObjectRef> {
    let path = call.str("name")?;
    if !exists(&path) || call.flag("level", false)? {
        return Err(Fault::script("ModuleNotFoundError", format!("No module named '{path}'")));
    }
    let Some(wanted) = call.present("fromlist")? else {
        return Ok(call.runtime.module(path.split('.').next().unwrap_or_default(), call.vm));
    };
    for name in call.items(wanted)? {
        let name = call.string(&name)?;
        if member(call, &path, &name).is_none() {
            return Err(Fault::script(
                "ImportError",
                format!("cannot import name '{name}' from '{path}'"),
            ));
        }
    }
    Ok(call.runtime.module(&path, call.vm))
}

pub fn define(classes: &mut Classes) {
    classes.add("module", &[], |class| {
        class.method("__getattr__ name", |call| {
            let (path, name) =
                (call.string(&*call.attribute(call.this, "__name__")?)?, call.str("name")?);
            member(call, &path, &name).ok_or_else(|| {
                Fault::new(Cause::Lacking, format!("module '{path}' has no attribute '{name}'"))
            })
        });
    });
}

fn member(cx: &Cx, path: &str, name: &str) -> Option<PyObjectRef> {
    let runtime = cx.runtime;
    let child = format!("{path}.{name}");
    if exists(&child) {
        return Some(runtime.module(&child, cx.vm));
    }
    if let Some((_, function)) =
        runtime.modules.functions.iter().find(|(key, _)| **key == (path, name))
    {
        return Some(function.clone());
    }
    let module = path.strip_prefix("hearthbreaker.").unwrap_or_default();
    match (module, name) {
        ("cards.spells.neutral", "spare_part_list") => Some(runtime.spare_part_list.clone()),
        ("constants", "CARD_RARITY" | "CHARACTER_CLASS" | "MINION_TYPE")
        | ("tags.base", "CARD_SOURCE") => Some(runtime.class(name).into()),
        _ if card_api::class(name)
            .is_some_and(|class| class.module == module && class.name == name) =>
        {
            Some(runtime.class(name).into())
        }
        _ => cx
            .card_in_module(module.strip_prefix("cards")?.trim_start_matches('.'), name)
            .map(Into::into),
    }
}

fn copy(cx: &Cx, object: &PyObject, deep: bool) -> Outcome<PyObjectRef> {
    let is_list = cx.is_list(object);
    match cx.meaning(object) {
        _ if is_list && !deep => cx.items(object)?.to_python(cx),
        _ if is_list => {
            let copy = |item: &PyObjectRef| cx.game.nested(|| copy(cx, item, true));
            cx.items(object)?.iter().map(copy).collect::<Outcome<Vec<_>>>()?.to_python(cx)
        }
        Some(Meaning::Entity(id)) if cx.game[id].kind == Kind::Card => {
            if deep { cx.game.copy_card_deeply(id) } else { cx.game.copy_card(id) }?.to_python(cx)
        }
        Some(Meaning::Tag(tag)) => {
            Ok(cx.instance(object.class().to_owned(), Meaning::Tag(tag.renewed().into())))
        }
        None if !deep && object.downcast_ref::<PyDict>().is_some() => {
            cx.call(&*cx.attribute(object, "copy")?, ())
        }
        None if !deep && object.downcast_ref::<PyTuple>().is_some()
            || cx.vm.is_none(object)
            || cx.peek(object) != Value::None
            || cx.string(object).is_ok() =>
        {
            Ok(object.to_owned())
        }
        _ => Err(unsupported(&format!("this way of copying a {}", type_name(object)))),
    }
}
