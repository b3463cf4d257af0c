//! `Card` and its subclasses.

use rustpython_vm::builtins::{PyTuple, PyType};
use rustpython_vm::{AsObject, PyObjectRef};
use simulator::{CardKind, CardSpec, Fault, Hook, Id, Kind, Outcome, Power, Targeting};

use super::bodies::tag_list;
use super::members::{current_target, fields, number, own_list};
use crate::arguments::Call;
use crate::builtins::is_own_class;
use crate::classes::{Classes, Members, unsupported};
use crate::runtime::base_class;
use crate::scripts::HOOKS;
use crate::world::{Meaning, type_name, wrong_type};

/// The engine does these itself, so it would overlook a card's own version.
const FINAL_METHODS: &str = "summon attach unattach replace create_hero calculate_stat trigger bind \
    unbind add_buff is_card is_minion is_spell is_secret is_weapon is_hero is_valid";

pub fn define(classes: &mut Classes) {
    let mut add = |kind, fill: fn(&mut Members)| {
        let bases: &[&str] =
            if kind == CardKind::Plain { &["Bindable", "GameObject"] } else { &["Card"] };
        classes.add(base_class(kind), bases, |class| {
            class.constructor(base_class(kind), move |call| construct(call, kind));
            fill(class);
        });
    };
    add(CardKind::Plain, card);
    add(CardKind::Minion, minion_card);
    add(CardKind::Spell, |_| {});
    add(CardKind::Choice, |_| {});
    add(CardKind::Secret, secret_card);
    add(CardKind::Weapon, |class| {
        class.unsupported("battlecry combo");
        class.method("create_weapon player", |call| {
            call.game.new_weapon(call.game.printed_body(call.me()?)?)
        });
    });
    add(CardKind::Hero, |class| {
        number(class, "minion_type");
        class.method("create_hero player", |call| {
            call.game.create_hero(call.me()?, call.player("player")?)
        });
    });
}

fn card(class: &mut Members) {
    fields(class, Kind::Card);
    current_target(class);
    own_list(class, "targets", |own| &own.targets);
    class.unsupported("get_targets filter_func");
    class.read_only("name", |cx, id| Ok(cx.game.spec(id)?.name.clone()));
    class.read_only("ref_name", |cx, id| Ok(cx.game.spec(id)?.ref_name.clone()));
    class.read_only("targetable", |cx, id| Ok(cx.game.spec(id)?.targeting.is_some()));
    class.property(
        "target",
        |cx, id| cx.game[id].target.get().ok_or_else(|| cx.game.lacks(id.into(), "target")),
        |cx, id, target| {
            cx.game[id].target.set(Some(cx.value(target)));
            Ok(())
        },
    );
    class.method("mana_cost", |call| call.game.base_cost(call.me()?));
    class.method("can_choose player", |call| {
        call.game.base_can_choose(call.me()?, call.player("player")?)
    });
    class.method("can_use player game", |call| {
        call.game.base_can_use(call.me()?, player_in_game(call)?)
    });
    class.method("use player game", |call| call.game.base_use(call.me()?, player_in_game(call)?));
    class.method("replace new_card", |call| {
        call.game.replace_card(call.me()?, call.of("new_card", Kind::CARD)?)
    });
}

fn player_in_game(call: &Call) -> Outcome<Id> {
    call.of("game", &[Kind::Game]).and_then(|_| call.player("player"))
}

fn minion_card(class: &mut Members) {
    number(class, "minion_type");
    class.unsupported("choices combo");
    class.read_only("battlecry", |cx, id| Ok(cx.game.spec(id)?.battlecries.clone()));
    class.method("create_minion player", |call| {
        call.game.new_minion(call.game.printed_body(call.me()?)?)
    });
    class.method("summon player game index", |call| {
        call.game.summon(call.me()?, player_in_game(call)?, call.int("index")?)
    });
}

fn secret_card(class: &mut Members) {
    class.method("reveal", |call| call.game.reveal(call.me()?));
    class.method("activate player", |call| call.game.base_set_secret(call.me()?, true));
    class.method("deactivate player", |call| call.game.base_set_secret(call.me()?, false));
}

fn construct(call: &Call, kind: CardKind) -> Outcome {
    let name = call.str("name")?;
    let constant = |name, default| call.given(name).map_or(default, |value| call.constant(value));
    let ref_name = call.present("ref_name")?.map(|name| call.string(name)).transpose()?;
    let mut spec = CardSpec {
        kind,
        ref_name: ref_name.unwrap_or_else(|| name.clone()),
        name,
        cost: call.int_or("mana", 0)?,
        class: constant("character_class", 0),
        rarity: constant("rarity", card_api::constant("CARD_RARITY", "FREE").unwrap_or_default()),
        tribe: call.present("minion_type")?.map_or(0, |tribe| call.constant(tribe)),
        collectible: call
            .flag("collectible", !matches!(kind, CardKind::Choice | CardKind::Hero))?,
        overload: call.int_or("overload", 0)?,
        targeting: targeting(call),
        combo: call.present("combo")?.map(|combo| call.part(combo)),
        effects: tag_list(call, "effects")?,
        buffs: tag_list(call, "buffs")?,
        ..CardSpec::default()
    };
    if let Some(battlecry) = call.present("battlecry")? {
        // Only a minion takes several, and only as a tuple.
        spec.battlecries = match battlecry.downcast_ref::<PyTuple>() {
            Some(tags) if kind == CardKind::Minion => {
                tags.as_slice().iter().map(|tag| call.part(tag)).collect()
            }
            _ => vec![call.part(battlecry)],
        };
    }
    if let Some(choices) = call.present("choices")? {
        spec.choices = match call.sequence(choices) {
            Some(tags) => tags.iter().map(|tag| call.part(tag)).collect(),
            None => vec![call.defer(wrong_type("a list of choices", choices))],
        };
    }
    if let Some(power) = call.given("power") {
        let known = power.downcast_ref::<PyType>().and_then(|class| {
            Power::named(&class.name()).filter(|known| call.runtime.class(known.name).is(power))
        });
        spec.hero =
            Some((call.int("health")?, known.ok_or_else(|| unsupported("new hero powers"))?));
    }
    call.define(call.this, Meaning::Entity(call.game.new_card(with_hooks(call, spec)?)?));
    Ok(())
}

fn targeting(call: &Call) -> Option<Targeting> {
    let find = call.given("target_func").filter(|find| !call.vm.is_none(find))?;
    let modules = &call.runtime.modules;
    Some(match (modules.reach(find), call.given("filter_func")) {
        (Some(reach), None) => Targeting::Within(reach),
        (_, filter) => {
            let pair = vec![find.to_owned(), filter.unwrap_or(&modules.default_filter).to_owned()];
            Targeting::Scripted(call.keep(call.vm.ctx.new_tuple(pair).into()))
        }
    })
}

/// Completes a spec with what the class of the card being made defines for itself.
pub fn with_hooks(call: &Call, spec: CardSpec) -> Outcome<CardSpec> {
    let class = call.this.class();
    let member = |name: &str| class.get_attr(call.vm.ctx.intern_str(name));
    let is_builtin =
        |member: &PyObjectRef| member.class().is(call.vm.ctx.types.method_descriptor_type);
    let defines = |name: &str| member(name).is_some_and(|member| !is_builtin(&member));
    let hooks: Vec<Hook> =
        HOOKS.iter().filter(|(_, name)| defines(name)).map(|(hook, _)| *hook).collect();
    let required: &[&str] = match spec.kind {
        _ if spec.entry.is_some() => &[],
        CardKind::Minion => &["create_minion"],
        CardKind::Weapon => &["create_weapon"],
        CardKind::Secret => &["_reveal", "activate", "deactivate"],
        _ => &[],
    };
    let type_name = type_name(call.this);
    if let Some(missing) = required.iter().find(|name| !defines(name)) {
        let message =
            format!("Can't instantiate abstract class {type_name} without method {missing}");
        return Err(Fault::wrong_type(message));
    }
    if is_own_class(call, class.as_object()) {
        if let Some(name) = FINAL_METHODS.split(' ').find(|name| defines(name)) {
            return Err(unsupported(&format!("a card that defines {name}")));
        }
        call.world.own_cards.borrow_mut().insert(spec.ref_name.clone(), class.to_owned());
    }
    Ok(CardSpec { type_name: type_name.into(), scripted: true, hooks, ..spec })
}
