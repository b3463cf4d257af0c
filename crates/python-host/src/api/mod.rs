//! The classes of the game's objects, under Hearthbreaker's names. Each member is a thin call
//! into the engine.

mod bodies;
mod cards;
mod game;
mod members;

use std::rc::Rc;

use simulator::tag::Buff;
use simulator::{CardKind, Fault, Kind, Listener};

pub use self::cards::with_hooks;
use self::members::{carrier, link, no_constructor, own_list};
use crate::arguments::raw_method;
use crate::classes::{Classes, Members};
use crate::views::Item;
use crate::world::ToPython;

pub fn define(classes: &mut Classes) {
    classes.add("Bindable", &[], bindable);
    classes.add("GameObject", &[], game_object);
    bodies::define(classes);
    cards::define(classes);
    game::define(classes);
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
