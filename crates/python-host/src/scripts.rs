//! The engine's calls into Python.

use std::rc::Rc;

use rustpython_vm::builtins::PyTuple;
use simulator::{
    CardSpec, Cause, Era, Fault, Game, Handle, Hook, Id, Kind, Lookup, Outcome, SUBJECT, Scripts,
    SharedDriver, Value,
};

use crate::world::{Dealt, Meaning, with_cx};

/// The methods of a card that the engine calls, if the card's class defines them.
pub const HOOKS: [(Hook, &str); 8] = [
    (Hook::Use, "use"),
    (Hook::CanUse, "can_use"),
    (Hook::CanChoose, "can_choose"),
    (Hook::ManaCost, "mana_cost"),
    (Hook::CreateMinion, "create_minion"),
    (Hook::CreateWeapon, "create_weapon"),
    (Hook::Activate, "activate"),
    (Hook::Deactivate, "deactivate"),
];

/// An empty table, whose cards call into Python.
pub fn new_game(driver: SharedDriver) -> Game {
    Game::new(Rc::new(PythonScripts), driver)
}

struct PythonScripts;

impl Scripts for PythonScripts {
    fn call(&self, callback: Handle, arguments: &[Value]) -> Outcome {
        with_cx(|cx| cx.call(&cx.kept(callback), cx.objects(arguments)?).map(drop))
    }

    fn call_hook(&self, card: Id, hook: Hook, arguments: &[Value]) -> Outcome<Value> {
        with_cx(|cx| {
            let name = HOOKS.iter().find(|(other, _)| *other == hook).map_or("", |(_, name)| name);
            let method = cx.attribute(&*cx.object(card)?, name)?;
            let result = cx.call(&method, cx.objects(arguments)?)?;
            let body = |kinds| {
                cx.entity(&result, kinds).map_err(|fault| {
                    let message = format!("{name}() returned the wrong thing: {}", fault.message);
                    Fault::new(Cause::Lacking, message).at(cx.end_of(&method))
                })
            };
            Ok(match hook {
                Hook::CanUse | Hook::CanChoose => Value::Number(cx.truthy(&result)?.into()),
                Hook::CreateMinion => body(Kind::MINION)?.into(),
                Hook::CreateWeapon => body(Kind::WEAPON)?.into(),
                _ => cx.peek(&result),
            })
        })
    }

    /// The handle is a tuple of the card's `target_func` and `filter_func`.
    fn targets(&self, targeting: Handle) -> Outcome<Option<Vec<Id>>> {
        with_cx(|cx| {
            let pair = cx.kept(targeting);
            let Some([find, filter]) = pair.downcast_ref::<PyTuple>().map(|pair| pair.as_slice())
            else {
                return Ok(None);
            };
            let found = cx.call(find, (cx.object(Id::GAME)?, filter.clone()))?;
            (!cx.vm.is_none(&found)).then(|| cx.entities(&found, Kind::CHARACTER)).transpose()
        })
    }

    fn card_named(&self, name: &str, lookup: Lookup) -> Outcome<Option<Id>> {
        with_cx(|cx| {
            let declared = cx.world.declared.get();
            if let Some(declared) = declared.filter(|_| name == SUBJECT) {
                return cx.game.new_card(declared.spec.clone()).map(Some);
            }
            let own = match lookup {
                Lookup::Original if name == SUBJECT => cx.world.subject.get().cloned(),
                Lookup::Original => None,
                Lookup::Latest => cx.world.own_cards.borrow().get(name).cloned(),
            };
            // The benchmark's cards play by Hearthbreaker's rules.
            let has_library = declared.is_none() || cx.game.era() == Era::Hearthbreaker;
            let from_library = || has_library.then(|| cx.library_class_named(name))?;
            let dealt = (own.map(Dealt::Class))
                .or_else(|| cx.world.extras.borrow().get(name).cloned())
                .or_else(|| from_library().map(Dealt::Class));
            let make = |dealt| match dealt {
                Dealt::Class(class) => cx.construct(&class),
                Dealt::Spec(spec) => cx.game.new_card(CardSpec::clone(&spec)),
            };
            dealt.map(make).transpose()
        })
    }

    fn card_like(&self, card: Id) -> Outcome<Id> {
        with_cx(|cx| cx.construct(&cx.object(card)?.class().to_owned()))
    }

    fn card_copied(&self, original: Id, copy: Id) -> Outcome {
        with_cx(|cx| {
            let original = cx.object(original)?;
            let copy = cx.instance(original.class().to_owned(), Meaning::Entity(copy));
            if let (Some(from), Some(to)) = (original.dict(), copy.dict()) {
                for (name, value) in &from {
                    cx.catch(to.set_item(&*name, value, cx.vm))?;
                }
            }
            Ok(())
        })
    }

    fn collection(&self) -> Outcome<Rc<[Rc<CardSpec>]>> {
        with_cx(|cx| Ok(cx.collection()))
    }
}
