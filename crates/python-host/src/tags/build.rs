//! From a call of a tag's class to the engine's data.

use std::rc::Rc;

use card_api::Class;
use rustpython_vm::PyObject;
use simulator::tag::{
    Action, ActionTag, Amount, AttackTest, Aura, BadArgument, Buff, Condition, Effect, Event,
    Function, NotCompared, Picker, Players, Query, Selector, Source, Status, Zone,
};
use simulator::{Cause, Fault, Kind, Outcome, Signal};

use super::Part;
use super::node::Node;
use crate::arguments::Call;
use crate::classes::unsupported;
use crate::views::Item;
use crate::world::{Meaning, wrong_type};

pub fn build(call: &Call, class: &'static Class) -> Outcome<Node> {
    let name = class.name;
    let family =
        class.lineage().map(|class| class.name).filter(|name| *name != "JSONObject").last();
    Ok(match family.unwrap_or_default() {
        "Action" => Node::Action(action(call, name)?),
        "Status" => Node::Status(deferred(call, status(call, name))),
        "Condition" if name == "InGraveyard" => {
            let card = call.str("card").or_else(|_| call.ref_name(call.arg("card")))?;
            Node::Condition(Condition::InGraveyard(card).into())
        }
        "Condition" => Node::Condition(deferred(call, condition(call, name).map(Rc::new))),
        "Selector" => Node::Selector(deferred(call, selector(call, name))),
        "Function" => Node::Function(deferred(call, function(call, name).map(Rc::new))),
        "Event" => Node::Event(event(call, name)?.into()),
        "Picker" => Node::Picker(deferred(call, picker(call, name))),
        "Player" => Node::Players(players(name)?),
        "CardQuery" => Node::Query(query(call).into()),
        _ => tag(call, name)?,
    })
}

fn deferred<T: Part>(call: &Call, built: Outcome<T>) -> T {
    built.unwrap_or_else(|fault| call.defer(fault))
}

fn tag(call: &Call, name: &str) -> Outcome<Node> {
    let origin = call.here();
    let holder = NotCompared::written_at(origin);
    let until = call.given("until").map(|until| call.part(until));
    let filter = call.condition(None)?;
    let status = || match (call.get("status"), call.exactly::<Action>(call.arg("status"))) {
        (Status::BadArgument(bad_argument), Some(action)) => {
            let fault = Fault { kind: Cause::Lacking, ..Fault::clone(&bad_argument.0) };
            Status::Acting(action.into(), BadArgument::new(fault)).into()
        }
        (status, _) => status.into(),
    };
    Ok(match name {
        "Buff" | "BuffUntil" => Node::Buff(Buff { status: status(), filter, until, holder }.into()),
        "Aura" | "AuraUntil" => {
            let (selector, expires) =
                (call.get("selector"), call.flag("expires", until.is_some())?);
            Node::Aura(Aura { status: status(), selector, filter, until, expires, holder }.into())
        }
        "Effect" => Node::Effect(
            Effect { event: call.get("event"), tags: call.get_all("tags")?.into(), holder }.into(),
        ),
        _ => Node::ActionTag(Rc::new(ActionTag {
            actions: call.get_all("actions")?,
            selector: call.get("selector"),
            filter,
            is_deathrattle: name == "Deathrattle",
            origin: NotCompared(origin),
        })),
    })
}

/// Those few arguments that Hearthbreaker looks at straight away fail here, and the rest later.
fn action(call: &Call, name: &str) -> Outcome<Action> {
    let built = match name {
        "Summon" => {
            let card = call.card("card")?;
            call.int_or("count", 1).map(|count| Action::Summon(card, Amount::Fixed(count)))
        }
        "AddCard" => {
            let (card, to_deck) = (call.card("card")?, call.flag("add_to_deck", false)?);
            call.int_or("count", 1).map(|count| Action::AddCard { card, count, to_deck })
        }
        "Transform" => Ok(Action::Transform(call.card("card")?)),
        "ReplaceHeroWithMinion" => Ok(Action::BecomeHero(call.card("card")?)),
        "Equip" => Ok(Action::Equip(call.card("weapon")?)),
        "Give" => {
            let given = call.one_or_list(call.arg("buffs"))?;
            let first =
                given.first().ok_or_else(|| Fault::new(Cause::NothingAt, "Give() has no buffs"))?;
            if call.exactly::<Rc<Aura>>(first).is_some() {
                return Err(wrong_type("a Buff", first));
            }
            let buffs = match call.exactly(call.arg("buffs")) {
                Some(status) => Ok(vec![
                    Buff { holder: NotCompared::written_at(call.here()), ..Buff::new(status) }
                        .into(),
                ]),
                None => given.iter().map(|buff| buff_to_give(call, buff)).collect(),
            };
            buffs.map(|buffs| Action::Give(buffs, call.get_or("picker", Picker::All)))
        }
        _ => unchecked_action(call, name),
    };
    Ok(deferred(call, built))
}

/// Hearthbreaker copies a buff before it checks it, and only a tag can be copied so.
fn buff_to_give(call: &Call, buff: &PyObject) -> Outcome<Rc<Buff>> {
    Item::from_python(call, buff).map_err(|fault| match call.meaning(buff) {
        Some(Meaning::Tag(_)) => fault,
        _ => Fault::new(Cause::Lacking, fault.message),
    })
}

fn listed<T: Item>(call: &Call, name: &str) -> Outcome<Vec<T>> {
    call.one_or_list(call.arg(name))?.iter().map(|item| T::from_python(call, item)).collect()
}

fn unchecked_action(call: &Call, name: &str) -> Outcome<Action> {
    Ok(match name {
        "Damage" => Action::Damage(call.amount()?),
        "Heal" => Action::Heal(call.amount()?),
        "SetHealth" => Action::SetHealth(call.amount()?),
        "IncreaseArmor" => Action::Armor(call.amount()?),
        "IncreaseWeaponAttack" => Action::AddWeaponAttack(call.amount()?),
        "Draw" => Action::Draw(call.amount()?),
        "Discard" => {
            let query = match call.given("query") {
                Some(query) => {
                    call.exactly(query).ok_or_else(|| wrong_type("a CardQuery", query))?
                }
                None => Query::of(Source::Hand { own: true }),
            };
            Action::Discard(query, call.amount()?)
        }
        "Kill" => Action::Kill,
        "Silence" => Action::Silence,
        "Bounce" => Action::Bounce,
        "Remove" => Action::Remove,
        "Steal" => Action::Steal,
        "Replace" => Action::Mimic,
        "RemoveDivineShields" => Action::StripShield,
        "ResurrectFriendly" => Action::Resurrect,
        "DestroyManaCrystal" => Action::DestroyCrystal,
        "Destroy" => Action::DestroyWeapon,
        "IncreaseDurability" => Action::AddDurability,
        "DecreaseDurability" => Action::LoseDurability,
        "Duplicate" => Action::Duplicate(call.get("selector")),
        "ChangeTarget" => Action::Redirect(call.get("selector")),
        "GiveAura" => listed(call, "auras").map_or_else(
            |fault| Action::GiveWrongAura(BadArgument::new(fault.at(call.here()))),
            Action::GiveAuras,
        ),
        "GiveEffect" => Action::GiveEffects(listed(call, "effects")?),
        "SwapWithHand" => Action::SwapWithHand(call.condition(None)?),
        "GiveManaCrystal" => Action::AddCrystals {
            count: call.int_or("count", 1)?,
            empty: call.flag("empty", false)?,
        },
        "SwapStats" => Action::SwapStats {
            source: call.str("source_stat")?,
            target: call.str("dest_stat")?,
            with_actor: call.flag("swap_with_owner", false)?,
        },
        "ApplySecret" => {
            let filters = vec![Condition::IsSecret.into()];
            Action::PutSecret(Query { source: source(call)?, filters, copy: false }.into())
        }
        "Joust" => Action::Joust {
            win: Rc::new(call.get("win_action")),
            lose: call.present("lose_action")?.map(|action| Rc::new(call.part(action))),
        },
        _ => return Err(unsupported(name)),
    })
}

fn status(call: &Call, name: &str) -> Outcome<Status> {
    Ok(match name {
        "ChangeAttack" => Status::AddAttack(call.amount()?),
        "SetAttack" => Status::SetAttack(call.amount()?),
        "ChangeHealth" => Status::AddHealth(call.amount()?),
        "ManaChange" => {
            Status::AddCost { amount: call.amount()?, minimum: call.int_or("minimum", 0)? }
        }
        "DoubleAttack" => Status::DoubleAttack,
        "AttackEqualsHealth" => Status::AttackIsHealth,
        "MinimumHealth" => Status::MinimumHealth(call.int("min_health")?),
        "Charge" => Status::Charge,
        "Windfury" => Status::AttacksPerTurn(2),
        "MegaWindfury" => Status::AttacksPerTurn(4),
        "CanAttack" => Status::MayAttack(true),
        "CantAttack" => Status::MayAttack(false),
        "Taunt" => Status::TAUNT,
        "Stealth" => Status::STEALTH,
        "DivineShield" => Status::DIVINE_SHIELD,
        "Frozen" => Status::FROZEN,
        "Immune" => Status::Counter("immune"),
        "DoubleDeathrattle" => Status::Counter("double_deathrattle"),
        "HealAsDamage" => Status::Counter("heal_does_damage"),
        "PowerTargetsMinions" => Status::Counter("power_targets_minions"),
        // Nothing has this number, in Hearthbreaker either.
        "IncreaseWeaponBonus" => Status::Counter("bonus_attack"),
        "MultiplySpellDamage" => Status::Factor("spell_multiplier", call.int_or("amount", 2)?),
        "MultiplyHealAmount" => Status::Factor("heal_multiplier", call.int_or("amount", 2)?),
        "SpellDamage" => Status::SpellDamage(call.int("damage")?),
        "NoSpellTarget" => Status::Elusive,
        "Stolen" => Status::Borrowed,
        _ => return Err(unsupported(name)),
    })
}

fn condition(call: &Call, name: &str) -> Outcome<Condition> {
    let include_source = call.flag("include_self", false)?;
    let attack = |test, limit| {
        Ok::<_, Fault>(Condition::Attack { test, limit: call.int(limit)?, include_source })
    };
    Ok(match name {
        "Not" => Condition::Not(call.get("condition")),
        "TargetIsMinion" => Condition::OfSecond(Condition::IsMinion.into()),
        "Matches" => Condition::Every(call.get("selector"), call.get("condition")),
        "CardMatches" => Condition::Matches(call.get("selector")),
        "GreaterThan" => Condition::Exceeds(call.amount()?, call.int("value")?),
        "OneIn" => Condition::OneIn(call.int("amount")?),
        "HasSecret" => Condition::HasSecret,
        "MinionCountIs" => Condition::MinionCount(call.constant(call.arg("count"))),
        "OpponentMinionCountIsGreaterThan" => Condition::EnemyMinionsOver(call.int("count")?),
        "MinionIsTarget" => Condition::IsSource,
        "MinionIsNotTarget" => Condition::IsNotSource,
        "CardIsNotTarget" => Condition::IsNotSourceCard,
        "NotCurrentTarget" => Condition::IsNotCurrentTarget,
        "IsMinion" => Condition::IsMinion,
        "IsSpell" => Condition::IsSpell,
        "IsSecret" => Condition::IsSecret,
        "IsWeapon" => Condition::IsWeapon,
        "IsHero" => Condition::IsHero,
        "IsDamaged" => Condition::IsDamaged,
        "OwnersTurn" => Condition::OwnersTurn,
        "HasOverload" => Condition::HasOverload,
        "HasBattlecry" => Condition::HasBattlecry,
        "MinionHasDeathrattle" => Condition::HasDeathrattle,
        "HasDivineShield" => Condition::HasField("divine_shield".into()),
        "HasStatus" => Condition::HasField(call.str("status")?),
        "HasCardName" => Condition::Named(call.str("card_name")?),
        "ManaCost" => Condition::Costs(call.amount()?),
        "IsClass" => Condition::Class(call.amount()?),
        "IsRarity" => Condition::Rarity(call.constant(call.arg("rarity"))),
        "IsType" => {
            Condition::Tribe { tribe: call.constant(call.arg("minion_type")), include_source }
        }
        "AttackLessThanOrEqualTo" => attack(AttackTest::AtMost, "attack_max")?,
        "AttackGreaterThan" => attack(AttackTest::Over, "attack_min")?,
        "BaseAttackEqualTo" => attack(AttackTest::PrintedEquals, "attack_equal")?,
        "Adjacent" => Condition::NextToSource,
        "TargetAdjacent" => Condition::NextToCurrentTarget,
        _ => return Err(unsupported(name)),
    })
}

fn selector(call: &Call, name: &str) -> Outcome<Selector> {
    let (zone, default) = match name {
        "SelfSelector" => return Ok(Selector::Source),
        "TargetSelector" => return Ok(Selector::Target(call.condition(None)?)),
        "ConstantSelector" => {
            let arrivals = call.items(call.arg("targets"))?;
            return Ok(Selector::Born(arrivals.iter().map(|born| call.constant(born)).collect()));
        }
        "MinionSelector" => (Zone::Minions, Some(Condition::IsNotSource)),
        "CharacterSelector" => (Zone::Characters, Some(Condition::IsNotSource)),
        "HeroSelector" => (Zone::Heroes, None),
        "WeaponSelector" => (Zone::Weapons, None),
        "CardSelector" => (Zone::Hand, None),
        "LastDrawnSelector" => (Zone::LastDrawn, None),
        "DeadMinionSelector" => (Zone::DeadMinions, None),
        "PlayerSelector" => (Zone::Players, None),
        _ => return Err(unsupported(name)),
    };
    let (players, picker) =
        (call.get_or("players", Players::Friendly), call.get_or("picker", Picker::All));
    Ok(Selector::Among { zone, players, filter: call.condition(default)?, picker })
}

fn function(call: &Call, name: &str) -> Outcome<Function> {
    Ok(match name {
        "Count" => Function::Count(call.get("selector")),
        "Attribute" => Function::Attribute(call.str("attribute")?, call.get("selector")),
        "Difference" => Function::Shortfall(call.int("value")?, call.amount()?),
        "RandomAmount" => Function::Random(call.int("minimum")?, call.int("maximum")?),
        "EventValue" => Function::EventValue,
        _ => return Err(unsupported(name)),
    })
}

fn picker(call: &Call, name: &str) -> Outcome<Picker> {
    Ok(match name {
        "RandomPicker" => Picker::Random(call.int_or("count", 1)?),
        "UserPicker" => Picker::User,
        _ => Picker::All,
    })
}

fn players(name: &str) -> Outcome<Players> {
    Ok(match name {
        "FriendlyPlayer" => Players::Friendly,
        "EnemyPlayer" => Players::Enemy,
        "BothPlayer" => Players::Both,
        "CurrentPlayer" => Players::Current,
        "OtherPlayer" => Players::Other,
        "PlayerOne" => Players::Side(0),
        "PlayerTwo" => Players::Side(1),
        _ => return Err(unsupported(name)),
    })
}

/// An event's class is its name in camel case, with the exceptions below.
fn event(call: &Call, class: &str) -> Outcome<Event> {
    let name = match class {
        "PlayerEvent" | "MinionEvent" => call.event_name(call.arg("event_name")),
        "SpellCast" => Signal::CardPlayed,
        _ => {
            let mut name = String::new();
            for letter in class.chars() {
                name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
                name.push(letter.to_ascii_lowercase());
            }
            Signal::named(&name)
        }
    };
    let default = match class {
        "CardUsed" | "CardDrawn" => Some(Condition::IsNotSourceCard),
        "AfterAdded" | "MinionPlaced" | "MinionSummoned" => Some(Condition::IsNotSource),
        _ => None,
    };
    let of_players =
        card_api::parameters(class).unwrap_or_default().iter().any(|p| p.name == "player");
    let players = of_players.then(|| call.get_or("player", Players::Friendly));
    Ok(Event { name, players, filter: call.condition(default)?, spells_only: class == "SpellCast" })
}

fn query(call: &Call) -> Query {
    let build = || {
        if call.present("name")?.is_some() {
            let unknown = |fault: Fault| Fault::script("KeyError", fault.message);
            return Ok(Query::clone(&Query::named(&call.str("name").map_err(unknown)?)));
        }
        let conditions = call.given("conditions").map(|list| call.items(list)).transpose()?;
        let filters =
            conditions.unwrap_or_default().iter().map(|filter| call.part(filter)).collect();
        Ok(Query { source: source(call)?, filters, copy: call.flag("make_copy", false)? })
    };
    build().unwrap_or_else(|fault: Fault| {
        Query::clone(&Query::of(Source::BadArgument(BadArgument::new(fault.at(call.here())))))
    })
}

fn source(call: &Call) -> Outcome<Source> {
    let value = call.given("source").map_or(0, |source| call.constant(source));
    Ok(match card_api::constant_name("CARD_SOURCE", value).unwrap_or_default() {
        "COLLECTION" => Source::Collection,
        "MY_HAND" => Source::Hand { own: true },
        "OPPONENT_HAND" => Source::Hand { own: false },
        "MY_DECK" => Source::Deck { own: true },
        "OPPONENT_DECK" => Source::Deck { own: false },
        "MY_SECRETS" => Source::Secrets { own: true },
        "ENEMY_SECRETS" => Source::Secrets { own: false },
        "LAST_CARD" => Source::LastPlayed,
        "LAST_DRAWN" => Source::LastDrawn,
        "MINION" => Source::CardOf(call.get("minion")),
        "LIST" => Source::List(NotCompared(call.entities(call.arg("source_list"), Kind::CARD)?)),
        _ => Source::Nowhere,
    })
}
