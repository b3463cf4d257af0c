//! The effects of the built-in cards that have any, as data.

use std::rc::Rc;

use crate::{
    Body, CardSpec, Fault, Reach, Signal, Targeting,
    tag::{
        Action, ActionTag, Amount,
        Amount::Fixed,
        Aura, BadArgument, Buff, Condition, Effect, Event, Function, Picker, Players,
        Players::{Both, Enemy, Friendly},
        Query, Selector, Source, Status, Zone,
    },
};

const MURLOC: i64 = 2;
const PIRATE: i64 = 6;

const HORDE: &[&str] = &[
    "Frostwolf Grunt",
    "Tauren Warrior",
    "Thrallmar Farseer",
    "Silvermoon Guardian",
    "Sen'jin Shieldmasta",
    "Cairne Bloodhoof",
];
const POWER_CHORDS: &[&str] = &["I Am Murloc", "Power of the Horde", "Rogues Do It..."];
const INVENTIONS: &[&str] = &["Emboldener 3000", "Homing Chicken", "Poultryizer", "Repair Bot"];

fn among(zone: Zone, players: Players, filter: Option<Condition>, picker: Picker) -> Selector {
    Selector::Among { zone, players, filter: filter.map(Rc::new), picker }
}

fn all(zone: Zone, players: Players) -> Selector {
    among(zone, players, None, Picker::All)
}

fn random(zone: Zone, players: Players, filter: Option<Condition>) -> Selector {
    among(zone, players, filter, Picker::Random(1))
}

fn tag(action: Action, selector: Selector) -> Rc<ActionTag> {
    Rc::new(ActionTag::new(vec![action], selector))
}

fn on_target(action: Action) -> Rc<ActionTag> {
    tag(action, Selector::Target(None))
}

fn on_player(action: Action) -> Rc<ActionTag> {
    tag(action, all(Zone::Players, Friendly))
}

fn deathrattle(action: Action, selector: Selector) -> Vec<Rc<ActionTag>> {
    vec![Rc::new(ActionTag { is_deathrattle: true, ..ActionTag::new(vec![action], selector) })]
}

fn when(event: Event, tag: Rc<ActionTag>) -> Rc<Effect> {
    Rc::new(Effect::new(event, vec![tag]))
}

fn give(buff: Buff) -> Action {
    Action::Give(vec![buff.into()], Picker::All)
}

fn grow(attack: i64, health: i64) -> Action {
    let changes =
        [(attack, Status::AddAttack(Fixed(attack))), (health, Status::AddHealth(Fixed(health)))];
    let buffs =
        changes.into_iter().filter(|(by, _)| *by != 0).map(|(_, status)| Buff::new(status).into());
    Action::Give(buffs.collect(), Picker::All)
}

fn between(low: i64, high: i64) -> Amount {
    Amount::Computed(Function::Random(low, high).into(), 1)
}

fn tribe(tribe: i64) -> Condition {
    Condition::Tribe { tribe, include_source: false }
}

fn add_card(card: Rc<Query>) -> Action {
    Action::AddCard { card, count: 1, to_deck: false }
}

fn draw(count: i64) -> Rc<ActionTag> {
    on_player(Action::Draw(Fixed(count)))
}

fn discard(source: Source) -> Rc<ActionTag> {
    on_player(Action::Discard(Query::of(source), Fixed(1)))
}

/// A spell's reach, if it is aimed, and its steps.
fn spell(ref_name: &str) -> Option<(Option<Reach>, Vec<Rc<ActionTag>>)> {
    let at = |reach, action| (Some(reach), vec![on_target(action)]);
    let bolt = |damage, then: Option<Rc<ActionTag>>| {
        let steps = [on_target(Action::SpellDamage(damage))].into_iter().chain(then);
        (Some(Reach::CHARACTERS), steps.collect())
    };
    let summon = |card, count| (None, vec![on_player(Action::Summon(card, count))]);
    let freeze = || give(Buff::new(Status::FROZEN));
    Some(match ref_name {
        "Spark" | "Moonfire" => bolt(1, None),
        "Static Jolt" => bolt(3, None),
        "Meteor Shard" | "Fireball" => bolt(6, None),
        "Sleet Dart" => bolt(3, Some(on_target(freeze()))),
        "Rash Bargain" => bolt(4, Some(discard(Source::Hand { own: true }))),
        "Rogues Do It..." => bolt(4, Some(draw(1))),
        "Warm Broth" => at(Reach::CHARACTERS, Action::Heal(Fixed(6))),
        "Royal Favour" => at(Reach::MINIONS, grow(4, 4)),
        "Bananas" => at(Reach::MINIONS, grow(1, 1)),
        "Armor Plating" => at(Reach::MINIONS, grow(0, 1)),
        "Whirling Blades" => at(Reach::MINIONS, grow(1, 0)),
        "Emergency Coolant" => at(Reach::MINIONS, freeze()),
        "Rusty Horn" => at(Reach::MINIONS, give(Buff::new(Status::TAUNT))),
        "Hush" => at(Reach::MINIONS, Action::Silence),
        "Dream" => at(Reach::MINIONS, Action::Bounce),
        "Trapdoor" => at(Reach::ENEMY_MINIONS, Action::Kill),
        "Recall Order" | "Time Rewinder" => at(Reach::FRIENDLY_MINIONS, Action::Bounce),
        "Do five damage to an enemy minion" => at(Reach::MINIONS, Action::SpellDamage(5)),
        "Finicky Cloakfield" => {
            let cloak = Buff::until(Status::STEALTH, Event::of(Friendly, Signal::TurnStarted));
            at(Reach::FRIENDLY_MINIONS, give(cloak))
        }
        "Reversing Switch" => {
            let (source, target) = ("attack".into(), "health".into());
            at(Reach::MINIONS, Action::SwapStats { source, target, with_actor: false })
        }
        "Nightmare" => {
            let doom = when(
                Event::of(Players::Current, Signal::TurnStarted),
                tag(Action::Kill, Selector::Source),
            );
            (
                Some(Reach::MINIONS),
                vec![on_target(grow(5, 5)), on_target(Action::GiveEffects(vec![doom]))],
            )
        }
        "Night Study" => (None, vec![draw(2)]),
        "Excess Mana" => (None, vec![draw(1)]),
        "The Coin" | "Gallywix's Coin" => (None, vec![on_player(Action::GainMana)]),
        "Leader of the Pack" => (None, vec![tag(grow(1, 1), all(Zone::Minions, Friendly))]),
        "Do two damage to all enemy minions" => {
            (None, vec![tag(Action::SpellDamage(2), all(Zone::Minions, Enemy))])
        }
        "Ysera Awakens" => {
            let others = Condition::Not(Condition::Named("Ysera".into()).into());
            (
                None,
                vec![tag(
                    Action::SpellDamage(5),
                    among(Zone::Characters, Both, Some(others), Picker::All),
                )],
            )
        }
        "I Am Murloc" => summon(Query::named("Murloc"), between(3, 5)),
        "Power of the Horde" => summon(Query::of(Source::AnyNamed(HORDE)), Fixed(1)),
        "Summon a Panther" => summon(Query::of(Source::AnyNamed(&["Panther"])), Fixed(1)),
        _ => return None,
    })
}

pub(super) fn complete_card(ref_name: &str, spec: &mut CardSpec) {
    if let Some((reach, steps)) = spell(ref_name) {
        spec.targeting = reach.map(Targeting::Within);
        spec.needs_room = steps.iter().any(|step| matches!(step.actions[..], [Action::Summon(..)]));
        spec.steps = steps;
    }
    match ref_name {
        "Sling Scout" => {
            let chosen = among(Zone::Characters, Both, Some(Condition::IsNotSource), Picker::User);
            spec.battlecries.push(tag(Action::Damage(Fixed(1)), chosen));
        }
        "Captain's Parrot" => {
            let filters = vec![tribe(PIRATE).into()];
            let pirate = Query { source: Source::Deck { own: true }, filters, copy: false };
            spec.battlecries.push(on_player(add_card(pirate.into())));
        }
        "Elite Tauren Chieftain" => {
            let chord = Query::of(Source::AnyNamed(POWER_CHORDS));
            spec.battlecries.push(tag(add_card(chord), all(Zone::Players, Both)));
        }
        "Gelbin Mekkatorque" => {
            let invention = Query::of(Source::AnyNamed(INVENTIONS));
            spec.battlecries.push(on_player(Action::Summon(invention, Fixed(1))));
        }
        "Burrowing Mine" => {
            let blast = tag(Action::Damage(Fixed(10)), all(Zone::Heroes, Friendly));
            let steps = [blast, discard(Source::LastDrawn), draw(1)];
            spec.effects = steps.map(|step| when(Event::own(Signal::Drawn), step)).into();
        }
        "Hidden Rampart" => {
            let at_hero = Some(Condition::OfSecond(Condition::IsHero.into()).into());
            let attacked = Event { filter: at_hero, ..Event::of(Enemy, Signal::CharacterAttack) };
            let armor = tag(Action::Armor(Fixed(8)), all(Zone::Heroes, Friendly));
            let steps = vec![armor, tag(Action::Reveal, Selector::Source)];
            spec.trap = Some(Effect::new(attacked, steps).into());
        }
        _ => {}
    }
}

pub(super) fn complete_body(ref_name: &str, body: &mut Body) {
    let at_start = |tag| when(Event::of(Friendly, Signal::TurnStarted), tag);
    let at_end = |tag| vec![when(Event::of(Friendly, Signal::TurnEnded), tag)];
    let any_minion = || random(Zone::Minions, Both, None);
    let perish = || tag(Action::Kill, Selector::Source);
    match ref_name {
        "Powder Monkey" | "Leper Gnome" => {
            body.deathrattles = deathrattle(Action::Damage(Fixed(2)), all(Zone::Heroes, Enemy));
        }
        "Boom Bot" => {
            let enemy = random(Zone::Characters, Enemy, None);
            body.deathrattles = deathrattle(Action::Damage(between(1, 4)), enemy);
        }
        // Hearthbreaker's Panther has its tribe where a deathrattle belongs, and cannot die.
        "Panther" => {
            let broken = BadArgument::new(Fault::wrong_type("'int' object is not iterable"));
            body.deathrattles = deathrattle(Action::Kill, Selector::BadArgument(broken));
        }
        "Healing Totem" => {
            body.effects = at_end(tag(Action::Heal(Fixed(1)), all(Zone::Minions, Friendly)))
        }
        "Treant (charge)" => body.effects = at_end(perish()),
        "Emboldener 3000" => body.effects = at_end(tag(grow(1, 1), any_minion())),
        "Repair Bot" => {
            let hurt = random(Zone::Characters, Both, Some(Condition::IsDamaged));
            body.effects = at_end(tag(Action::Heal(Fixed(6)), hurt));
        }
        "Homing Chicken" => body.effects = vec![at_start(perish()), at_start(draw(3))],
        "Poultryizer" => {
            body.effects =
                vec![at_start(tag(Action::Transform(Query::named("Chicken")), any_minion()))];
        }
        "Lightwarden" => {
            let healed = Event::of(Both, Signal::CharacterHealed);
            body.effects = vec![when(healed, tag(grow(2, 0), Selector::Source))];
        }
        "Leokk" => {
            let others = among(Zone::Minions, Friendly, Some(Condition::IsNotSource), Picker::All);
            body.auras = vec![Aura::new(Status::AddAttack(Fixed(1)), others).into()];
        }
        "Old Murk-Eye" => {
            let murlocs =
                Function::Count(among(Zone::Minions, Both, Some(tribe(MURLOC)), Picker::All));
            body.buffs
                .push(Buff::new(Status::AddAttack(Amount::Computed(murlocs.into(), 1))).into());
        }
        _ => {}
    }
}
