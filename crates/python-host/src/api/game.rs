//! The game, its players, and their decks, agents and hero powers.

use rustpython_vm::{PyObject, PyObjectRef};
use simulator::{Id, Kind, Outcome, Power};

use super::members::{carrier, fields, link, no_constructor, side_list};
use crate::arguments::Call;
use crate::classes::{Classes, Members, unsupported};
use crate::world::{Cx, Meaning};

pub fn define(classes: &mut Classes) {
    classes.add("Game", &["Bindable"], game);
    classes.add("engine.Player", &["Bindable"], player);
    classes.add("Deck", &[], deck);
    classes.add("Agent", &[], agent);
    classes.add("Power", &[], power);
}

fn pick(cx: &Cx, mut items: Vec<PyObjectRef>) -> Outcome<PyObjectRef> {
    let index = cx.game.pick(items.iter().map(|item| cx.peek(item)))?;
    Ok(items.swap_remove(index))
}

/// The items of something that can be indexed, as an iterator cannot.
fn indexed(cx: &Cx, sequence: &PyObject) -> Outcome<Vec<PyObjectRef>> {
    cx.catch(sequence.length(cx.vm))?;
    cx.items(sequence)
}

fn game(class: &mut Members) {
    class.read_only("players", |_, _| Ok(Id::PLAYERS.to_vec()));
    class.read_only("current_player", |cx, _| Ok(cx.game.current_player()));
    class.read_only("other_player", |cx, _| Ok(cx.game.other_player()));
    class.read_only("game_ended", |cx, _| Ok(cx.game.over.on()));
    class.read_only("last_card", |cx, _| Ok(cx.game.last_card.get()));
    class.unsupported("delayed_minions minion_counter");
    class.method("check_delayed", |call| call.game.resolve_deaths());
    class.method("random_amount minimum maximum", |call| {
        call.game.roll(call.int("minimum")?, call.int("maximum")?)
    });
    class.method("random_choice choice", |call| pick(call, indexed(call, call.arg("choice"))?));
    class.method("random_draw cards requirement", |call| {
        let cards = call.filter(call.arg("cards").to_owned(), "requirement")?;
        (!cards.is_empty()).then(|| pick(call, cards)).transpose()
    });
}

pub fn choose_target(call: &Call) -> Outcome<Id> {
    let targets = indexed(call, call.arg("targets"))?;
    let targets = targets.iter().map(|target| call.entity(target, Kind::OBJECT));
    call.game.choose_target(&targets.collect::<Outcome<Vec<_>>>()?)
}

fn player(class: &mut Members) {
    carrier(class);
    fields(class, Kind::Player);
    side_list(class, "minions", |side| &side.minions);
    side_list(class, "hand", |side| &side.hand);
    side_list(class, "secrets", |side| &side.secrets);
    side_list(class, "graveyard", |side| &side.graveyard);
    side_list(class, "dead_this_turn", |side| &side.dead_this_turn);
    class.unsupported("object_auras player_auras");
    class.read_only("game", |_, _| Ok(Id::GAME));
    class.read_only("agent", |_, _| Ok(Id::AGENT));
    class.read_only("opponent", |_, id| Ok(id.opponent()));
    class.read_only("deck", |_, id| Ok(Id::DECKS[id.side()]));
    class.read_only("name", |cx, id| Ok(cx.text(["one", "two"][id.side()])));
    class.property(
        "hero",
        |cx, id| Ok(cx.game.side(id).hero.get()),
        |cx, id, hero| cx.entity(hero, Kind::HERO).map(|hero| cx.game.side(id).hero.set(hero)),
    );
    class.property(
        "weapon",
        |cx, id| Ok(cx.game.side(id).weapon.get()),
        |cx, id, weapon| {
            cx.optional(weapon, Kind::WEAPON).map(|weapon| cx.game.side(id).weapon.set(weapon))
        },
    );
    class.method("draw", |call| call.game.draw(call.me()?));
    class.method("can_draw", can_draw);
    class.method("discard", |call| call.game.discard(call.me()?));
    class.method("put_back card", |call| {
        call.game.put_back(call.me()?, call.of("card", Kind::OBJECT)?)
    });
    class.method("choose_target targets", choose_target);
    class.method("effective_spell_damage base_damage", |call| {
        Ok(call.game.spell_damage(call.me()?, call.int("base_damage")?))
    });
    class.method("effective_heal_power base_heal", |call| {
        Ok(call.game.healing(call.me()?, call.int("base_heal")?))
    });
}

fn can_draw(call: &Call) -> Outcome<bool> {
    Ok(call.game.side(call.me()?).deck_left.get() > 0)
}

fn deck(class: &mut Members) {
    no_constructor(class);
    fields(class, Kind::Deck);
    side_list(class, "cards", |side| &side.deck);
    class.method("can_draw", can_draw);
    class.method("draw game", |call| call.game.take_top_card(call.me()?));
    class.method("put_back card", |call| call.game.put_in_deck(call.me()?, call.any("card")));
}

fn agent(class: &mut Members) {
    no_constructor(class);
    class.method("choose_target targets", choose_target);
    class.method("choose_index card player", |call| {
        call.game.choose_position(call.player("player")?)
    });
    class.method("choose_option options player", |call| {
        let mut options = indexed(call, call.arg("options"))?;
        let values: Vec<_> = options.iter().map(|option| call.peek(option)).collect();
        Ok(options.swap_remove(call.game.choose_option(&values, call.player("player")?)?))
    });
}

fn power(class: &mut Members) {
    class.constructor("Power", |call| {
        let known = call.runtime.api_class(call.this).and_then(|class| Power::named(class.name));
        let power = call.game.new_power(known.ok_or_else(|| unsupported("new hero powers"))?)?;
        call.define(call.this, Meaning::Entity(power));
        Ok(())
    });
    fields(class, Kind::Power);
    link(class, "hero", Kind::HERO, |own| &own.partner);
    class.method("can_use", |call| call.game.can_use_power(call.me()?));
    class.method("use", |call| call.game.use_power(call.me()?));
}
