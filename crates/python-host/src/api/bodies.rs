//! `Character`, `Minion`, `Hero` and `Weapon`.

use std::rc::Rc;

use simulator::tag::{ActionTag, Amount, Buff, Status};
use simulator::{Body, Fault, Game, Id, Kind, Outcome};

use super::members::{current_target, fields, link, own_list};
use crate::arguments::Call;
use crate::classes::{Classes, Members, unsupported};
use crate::views::Item;
use crate::world::{Meaning, type_name};

pub fn define(classes: &mut Classes) {
    classes.add("Character", &["Bindable", "GameObject"], character);
    classes.add("Minion", &["Character"], minion);
    classes.add("Hero", &["Character"], hero);
    classes.add("Weapon", &["Bindable", "GameObject"], weapon);
}

/// What cards turn into.
fn body(class: &mut Members) {
    link(class, "card", Kind::CARD, |own| &own.card);
    class.property(
        "game",
        |cx, id| Ok(cx.game[id].in_game.on().then_some(Id::GAME)),
        |cx, id, game| {
            cx.optional(game, &[Kind::Game]).map(|game| cx.game[id].in_game.set(game.is_some()))
        },
    );
    class.method("calculate_attack", |call| call.game.attack_value(call.me()?));
}

fn with_amount(class: &mut Members, signature: &'static str, run: fn(&Game, Id, i64) -> Outcome) {
    let parameter = signature.rsplit(' ').next().unwrap_or_default();
    class.method(signature, move |call| run(call.game, call.me()?, call.int(parameter)?));
}

fn character(class: &mut Members) {
    body(class);
    current_target(class);
    own_list(class, "enrage", |own| &own.enrage);
    class.method("attack", |call| call.game.attack(call.me()?));
    class.method("can_attack", |call| call.game.can_attack(call.me()?));
    class.method("attacks_allowed", |call| call.game.attacks_allowed(call.me()?));
    class.method("windfury", |call| Ok(call.game.attacks_allowed(call.me()?)? > 1));
    class.method("calculate_max_health", |call| Ok(call.game.max_health(call.me()?)));
    class.method("spell_targetable", |call| Ok(call.game.spell_targetable(call.me()?)));
    class.method("choose_target targets", super::game::choose_target);
    class.method("silence", |call| call.game.silence(call.me()?));
    class.method("die by", |call| call.game.kill(call.me()?, call.any("by")));
    class.method("damage amount attacker", |call| {
        call.game.damage(call.me()?, call.int("amount")?, call.any("attacker"))
    });
    class.method("heal amount source", |call| {
        call.game.heal(call.me()?, call.int("amount")?, call.any("source"))
    });
    with_amount(class, "change_temp_attack amount", Game::add_attack_this_turn);
    with_amount(class, "increase_health amount", Game::increase_health);
    with_amount(class, "decrease_health amount", Game::decrease_health);
    with_amount(class, "set_health_to new_health", Game::set_health);
    with_amount(class, "change_attack amount", |game, id, amount| {
        game.add_buff(id, Buff::new(Status::AddAttack(Amount::Fixed(amount))))
    });
    with_amount(class, "set_attack_to new_attack", |game, id, attack| {
        game.add_buff(id, Buff::new(Status::SetAttack(Amount::Fixed(attack))))
    });
}

/// An optional list of tags.
pub(super) fn tag_list<T: Item>(call: &Call, name: &str) -> Outcome<Vec<T>> {
    call.present(name)?.map_or(Ok(Vec::new()), |list| call.list_of(list))
}

fn read_body(call: &Call, attack: &str, health: &str) -> Outcome<Body> {
    if call.runtime.api_class(call.this).is_none() {
        return Err(unsupported("subclasses of Minion or Weapon"));
    }
    Ok(Body {
        attack: call.int(attack)?,
        health: call.int(health)?,
        deathrattles: Vec::new(),
        effects: tag_list(call, "effects")?,
        auras: tag_list(call, "auras")?,
        buffs: tag_list(call, "buffs")?,
        enrage: tag_list(call, "enrage")?,
    })
}

/// One `Deathrattle`, or a sequence of tags. Anything else fails when the minion dies.
fn deathrattles(call: &Call) -> Outcome<Vec<Rc<ActionTag>>> {
    let Some(given) = call.present("deathrattle")? else { return Ok(Vec::new()) };
    Ok(match (call.sequence(given), Rc::<ActionTag>::from_python(call, given)) {
        (Some(tags), _) => tags.iter().map(|tag| call.part(tag)).collect(),
        (None, Ok(tag)) if tag.is_deathrattle => vec![tag],
        _ => {
            let message =
                format!("'{}' object is not iterable: expected a Deathrattle", type_name(given));
            vec![call.defer(Fault::wrong_type(message))]
        }
    })
}

fn new_minion(call: &Call) -> Outcome {
    let mut body =
        Body { deathrattles: deathrattles(call)?, ..read_body(call, "attack", "health")? };
    let spell_damage = call.present("spell_damage")?.map_or(Ok(0), |bonus| call.number(bonus))?;
    let keywords = [
        (call.flag("charge", false)?, Status::Charge),
        (call.flag("taunt", false)?, Status::TAUNT),
        (call.flag("stealth", false)?, Status::STEALTH),
        (call.flag("divine_shield", false)?, Status::DIVINE_SHIELD),
        (call.flag("windfury", false)?, Status::AttacksPerTurn(2)),
        (!call.flag("spell_targetable", true)?, Status::Elusive),
        (spell_damage != 0, Status::SpellDamage(spell_damage)),
    ];
    let statuses = keywords.into_iter().filter(|(has, _)| *has);
    body.buffs.extend(statuses.map(|(_, status)| Rc::new(Buff::new(status))));
    call.define(call.this, Meaning::Entity(call.game.new_minion(body)?));
    Ok(())
}

fn minion(class: &mut Members) {
    class.constructor("Minion", new_minion);
    fields(class, Kind::Minion);
    own_list(class, "deathrattle", |own| &own.deathrattles);
    class.unsupported("replaced_by");
    class.method("charge", |call| call.game.has_charge(call.me()?));
    class.method("can_be_attacked", |call| Ok(!call.game[call.me()?].stealth.on()));
    class.method("bounce", |call| call.game.bounce(call.me()?));
    class.method("remove_from_board", |call| call.game.remove_from_board(call.me()?));
    with_amount(class, "add_to_board index", Game::add_to_board);
    class.method("replace new_minion", |call| {
        call.game.replace(call.me()?, call.of("new_minion", Kind::MINION)?)
    });
    class.method("copy new_owner new_game?", |call| {
        call.game.copy_minion(call.me()?, call.player("new_owner")?)
    });
}

fn hero(class: &mut Members) {
    fields(class, Kind::Hero);
    link(class, "power", &[Kind::Power], |own| &own.partner);
    with_amount(class, "increase_armor amount", Game::gain_armor);
    class.method("replace new_hero", |call| {
        call.game.replace(call.me()?, call.of("new_hero", Kind::HERO)?)
    });
}

fn weapon(class: &mut Members) {
    class.constructor("Weapon", |call| {
        let deathrattle = call.given("deathrattle").filter(|tag| !call.vm.is_none(tag));
        let deathrattles = deathrattle.map(|tag| call.part(tag)).into_iter().collect();
        let body = Body { deathrattles, ..read_body(call, "attack_power", "durability")? };
        call.define(call.this, Meaning::Entity(call.game.new_weapon(body)?));
        Ok(())
    });
    body(class);
    fields(class, Kind::Weapon);
    class.property(
        "deathrattle",
        |cx, id| Ok(cx.game[id].deathrattles.get(0)),
        |cx, id, tag| {
            let tag = (!cx.vm.is_none(tag)).then(|| cx.part(tag));
            cx.game[id].deathrattles.replace(tag.into_iter().collect());
            Ok(())
        },
    );
    class.method("destroy", |call| call.game.destroy_weapon(call.me()?));
    class.method("equip player", |call| call.game.equip(call.me()?, call.player("player")?));
}
