//! Members that several of the classes have.

use std::cell::Cell;

use simulator::{Entity, FIELDS, Game, Id, Kind, List, Side};

use crate::arguments::raw_method;
use crate::classes::{Members, unsupported};
use crate::views::Item;
use crate::world::ToPython;

/// The numbers that Python sees as `True` or `False`.
const FLAGS: &str =
    "dead removed enraged exhausted cancel collectible drawn used can_be_targeted_by_spells";

/// Adds the numbers that every entity of `kind` has.
pub fn fields(class: &mut Members, kind: Kind) {
    for field in FIELDS.iter().filter(|field| field.kinds.contains(&kind)) {
        // Of all cards, only those of minions and heroes have a tribe.
        if field.name != "minion_type" {
            number(class, field.name);
        }
    }
}

pub fn number(class: &mut Members, name: &'static str) {
    let is_flag = FLAGS.split(' ').any(|flag| flag == name);
    class.property(
        name,
        move |cx, id| match cx.game.field(id, name)? {
            number if is_flag => number.on().to_python(cx),
            number => number.get().to_python(cx),
        },
        move |cx, id, value| {
            let value = if is_flag { cx.truthy(value)?.into() } else { cx.number(value)? };
            cx.game.field(id, name).map(|number| number.set(value))
        },
    );
}

pub fn list<T: Item>(
    class: &mut Members,
    name: &'static str,
    of: impl Fn(&Game, Id) -> &List<T> + Copy + 'static,
) {
    class.property(
        name,
        move |cx, id| Ok(of(cx.game, id).alias()),
        move |cx, id, items| cx.list_of(items).map(|items| of(cx.game, id).replace(items)),
    );
}

pub fn own_list<T: Item>(class: &mut Members, name: &'static str, of: fn(&Entity) -> &List<T>) {
    list(class, name, move |game, id| of(&game[id]));
}

pub fn side_list<T: Item>(class: &mut Members, name: &'static str, of: fn(&Side) -> &List<T>) {
    list(class, name, move |game, id| of(game.side(id)));
}

/// A link to another entity, or `None`.
pub fn link(
    class: &mut Members,
    name: &'static str,
    kinds: &'static [Kind],
    of: fn(&Entity) -> &Cell<Option<Id>>,
) {
    class.property(
        name,
        move |cx, id| Ok(of(&cx.game[id]).get()),
        move |cx, id, value| cx.optional(value, kinds).map(|value| of(&cx.game[id]).set(value)),
    );
}

pub fn current_target(class: &mut Members) {
    class.property(
        "current_target",
        |cx, id| Ok(cx.game[id].current_target.get()),
        |cx, id, target| {
            cx.game[id].current_target.set(cx.value(target));
            Ok(())
        },
    );
}

/// Only the engine makes these.
pub fn no_constructor(class: &mut Members) {
    let refuse = raw_method(class.vm, "__init__", |_, this, _| {
        Err(unsupported(&format!("making a {}", this.class().name())))
    });
    class.add(("__init__", refuse));
}

/// What players and game objects both have.
pub fn carrier(class: &mut Members) {
    class.method("add_effect effect", |call| {
        call.game.add_effect(call.me()?, &Item::from_python(call, call.arg("effect"))?)
    });
    class.method("add_aura aura", |call| {
        call.game.add_aura(call.me()?, &Item::from_python(call, call.arg("aura"))?)
    });
    class.method("remove_aura aura", |call| {
        call.game.remove_aura(call.me()?, &Item::from_python(call, call.arg("aura"))?)
    });
    class.method("is_valid", |call| call.game.is_valid(call.me()?));
    class.method("is_player", |call| Ok(call.game[call.me()?].kind == Kind::Player));
    own_list(class, "effects", |own| &own.effects);
}
