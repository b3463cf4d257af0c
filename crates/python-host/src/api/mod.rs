//! The classes of the game's objects, under Hearthbreaker's names. Each member is a thin call
//! into the engine.

mod bodies;
mod cards;
mod game;

use std::cell::Cell;
use std::rc::Rc;

use simulator::tag::Buff;
use simulator::{CardKind, Entity, FIELDS, Fault, Game, Id, Kind, List, Listener, Side};

pub use self::cards::{base_class, with_hooks};
use crate::arguments::raw_method;
use crate::runtime::{Classes, Members, unsupported};
use crate::views::Item;
use crate::world::ToPython;

/// The numbers that Python sees as `True` or `False`.
const FLAGS: &str =
    "dead removed enraged exhausted cancel collectible drawn used can_be_targeted_by_spells";

pub fn define(classes: &mut Classes) {
    classes.add("Bindable", &[], bindable);
    classes.add("GameObject", &[], game_object);
    bodies::define(classes);
    cards::define(classes);
    game::define(classes);
}

/// Adds the numbers that every entity of `kind` has.
fn fields(class: &mut Members, kind: Kind) {
    for field in FIELDS.iter().filter(|field| field.kinds.contains(&kind)) {
        // Of all cards, only those of minions and heroes have a tribe.
        if field.name != "minion_type" {
            number(class, field.name);
        }
    }
}

fn number(class: &mut Members, name: &'static str) {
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

fn list<T: Item>(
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

fn own_list<T: Item>(class: &mut Members, name: &'static str, of: fn(&Entity) -> &List<T>) {
    list(class, name, move |game, id| of(&game[id]));
}

fn side_list<T: Item>(class: &mut Members, name: &'static str, of: fn(&Side) -> &List<T>) {
    list(class, name, move |game, id| of(game.side(id)));
}

/// A link to another entity, or `None`.
fn link(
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

fn current_target(class: &mut Members) {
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
fn no_constructor(class: &mut Members) {
    let refuse = raw_method(class.vm, "__init__", |_, this, _| {
        Err(unsupported(&format!("making a {}", this.class().name())))
    });
    class.add(("__init__", refuse));
}

fn bindable(class: &mut Members) {
    no_constructor(class);
    class.unsupported("events");
    for (signature, once) in [("bind event function", false), ("bind_once event function", true)] {
        class.method(signature, move |call| {
            let listener = Listener::Script(call.callback(call.arg("function"))?);
            call.game.bind(call.me()?, call.event_name(call.arg("event")), listener, once);
            Ok(())
        });
    }
    class.method("unbind event function", |call| {
        let listener = Listener::Script(call.callback(call.arg("function"))?);
        call.game.unbind(call.me()?, &call.event_name(call.arg("event")), &listener);
        Ok(())
    });
    let trigger = raw_method(class.vm, "trigger", |cx, this, given| {
        let (Some(source), Some((event, rest)), true) =
            (cx.id(this), given.args.split_first(), given.kwargs.is_empty())
        else {
            return Err(Fault::wrong_type("trigger() takes an event, then its arguments"));
        };
        let arguments: Vec<_> = rest.iter().map(|argument| cx.value(argument)).collect();
        cx.game.trigger(source, cx.event_name(event), &arguments)?.to_python(cx)
    });
    class.add(("trigger", trigger));
}

/// What players and game objects both have.
fn carrier(class: &mut Members) {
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

fn game_object(class: &mut Members) {
    no_constructor(class);
    carrier(class);
    link(class, "player", Kind::PLAYER, |own| &own.player);
    own_list(class, "auras", |own| &own.auras);
    own_list(class, "buffs", |own| &own.buffs);
    class.method("attach obj player", |call| {
        call.game.attach_as(call.me()?, call.of("obj", Kind::OBJECT)?, call.player("player")?)
    });
    class.method("unattach", |call| call.game.detach(call.me()?));
    class.method("add_buff buff", |call| {
        let buff: Rc<Buff> = Item::from_python(call, call.arg("buff"))?;
        call.game.add_buff(call.me()?, buff)
    });
    class.method("remove_buff buff", |call| {
        call.game.remove_buff(call.me()?, &Item::from_python(call, call.arg("buff"))?)
    });
    class.method("is_minion", |call| call.game.is_minion(call.me()?));
    class.method("is_weapon", |call| call.game.is_weapon(call.me()?));
    class.method("is_spell", |call| call.game.is_spell(call.me()?));
    class.method("is_secret", |call| Ok(call.game.card_kind(call.me()?) == Some(CardKind::Secret)));
    for (test, kinds) in
        [("is_card", Kind::CARD), ("is_hero", Kind::HERO), ("is_character", Kind::CHARACTER)]
    {
        class.method(test, move |call| Ok(kinds.contains(&call.game[call.me()?].kind)));
    }
}
