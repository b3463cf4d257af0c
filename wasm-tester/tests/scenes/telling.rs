//! Scenes follow a program's own conditions and events, and their examples outlast the card's stats.

use card::example::Example;
use card::{Card, Race, School};
use report::Verdict;
use report::scene::{Scene, Staging};
use serde_json::json;
use wasm_tester::TestUnit;

use crate::{declared, invented, scenes, titles, verdict, with};

fn accepted(found: &[Scene]) -> Vec<Example> {
    found.iter().map(|scene| scene.example.clone()).collect()
}

#[test]
#[rustfmt::skip]
fn each_ability_acts_and_each_condition_is_met_and_missed() {
    let mut unit = TestUnit::new(&[]).unwrap();
    // The accepted scenes must reject each of the near misses that follow the program.
    for (kind, right, wrongs) in [
        ("Spell", "Damage(1, Chosen(minion)), If(Is(it, dead), Draw(1))", &["Damage(1, Chosen(minion))", "Damage(1, Chosen(minion)), Draw(1)"][..]),
        ("Minion", "Battlecry(If(Holding(Dragon), Armor(3)))", &["", "Battlecry(Armor(3))", "Battlecry(If(Holding(Mech), Armor(3)))"]),
        ("Weapon", "Windfury", &[""]),
        ("Spell", "Recruit(1, Beast)", &["", "Recruit(1, Naga)"]),
        ("Spell", "Draw(1, Frost), Give(it, Cheaper(2))", &["Draw(1, Frost)"]),
        ("Minion", "Overkill(Armor(4))", &[""]),
        ("Spell", "Damage(3, Chosen(minion)), HonorableKill(Draw(1))", &["Damage(3, Chosen(minion))"]),
        ("Minion", "Battlecry(If(Happened(Plays(Elemental), last_turn), Draw(1)))", &["", "Battlecry(Draw(1))"]),
        ("Minion", "Battlecry(Give(All(minion, in_hand), Stats(1, 1)))", &[""]),
        ("Spell", "Armor(1), Outcast(Draw(1))", &["Armor(1)", "Armor(1), Draw(1)"]),
        ("Spell", "Quest(3, Casts(), Armor(9))", &["Quest(2, Casts(), Armor(9))", "Quest(4, Casts(), Armor(9))"]),
        ("Minion", "BattlecryAndDeathrattle(Armor(2))", &["Battlecry(Armor(2)), Deathrattle(Pick(this))"]),
        ("Minion", "CantAttackHeroes", &[""]),
    ] {
        let (card, program) = declared(kind, right);
        let found = scenes(&unit, &card, &program, Staging::Telling);
        let names = titles(&found);
        assert!(names.iter().enumerate().all(|(at, name)| !names[..at].contains(name)), "{names:?}");
        assert!(unit.shows_every_ability(&card, &program).unwrap(), "{right}");
        let card = with(&card, accepted(&found));
        assert_eq!(verdict(&mut unit, card.clone(), &program), Verdict::PassesExamples, "{right}");
        for wrong in wrongs {
            let verdict = verdict(&mut unit, card.clone(), &declared(kind, wrong).1);
            assert_eq!(verdict, Verdict::Fails, "{wrong} for {right}: {names:?}");
        }
    }
}

#[test]
fn titles_say_what_happens() {
    let unit = TestUnit::new(&[]).unwrap();
    let told = |kind, abilities| {
        let (card, program) = declared(kind, abilities);
        titles(&scenes(&unit, &card, &program, Staging::Telling)).join("; ")
    };
    assert_eq!(told("Weapon", "Windfury"), "It attacks the enemy hero again");
    assert_eq!(
        told("Minion", "Battlecry(If(Holding(Dragon), Armor(3)))"),
        "Played, with a Dragon in your hand; Played, and the condition is not met"
    );
}

#[test]
fn cards_in_hand_show_their_tribes_and_schools() {
    let unit = TestUnit::new(&[]).unwrap();
    let (card, program) = declared("Spell", "Get(New(Frost)), Get(Token(1, 1, 'Fry', Murloc))");
    let found = scenes(&unit, &card, &program, Staging::Telling);
    let hand = &found[0].replay.outcome().unwrap().friendly.hand;
    let labels: Vec<_> = hand.iter().map(|held| (&held.races[..], held.school)).collect();
    assert_eq!(labels, [(&[][..], None), (&[], Some(School::Frost)), (&[Race::Murloc], None)]);
}

#[test]
fn an_accepted_example_outlasts_the_cards_cost_stats_and_name() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let abilities =
        "Lifesteal, Battlecry(Give(this, Stats(1, 1))), Finale(Armor(1)), Deathrattle(Draw(1))";
    let (card, program) = declared("Minion", abilities);
    let card = with(&card, accepted(&scenes(&unit, &card, &program, Staging::Telling)));
    for (cost, attack, health) in [(0, 1, 1), (12, 10, 15)] {
        let (name, attack, health) = ("Egret".to_owned(), Some(attack), Some(health));
        let changed = Card { name, cost, attack, health, ..card.clone() };
        let right = changed.design(rules::parse(abilities).unwrap()).source("Egret");
        assert_eq!(verdict(&mut unit, changed.clone(), &right), Verdict::PassesExamples);
        assert_eq!(verdict(&mut unit, changed.clone(), &program), Verdict::Fails);

        let wrong = right.replace("Draw(1)", "Draw(2)");
        let judged = scenes(&unit, &changed, &wrong, Staging::Examples);
        let span = judged.into_iter().find_map(|scene| scene.failure?.span).unwrap();
        assert_eq!(&wrong[span.start..span.end], "Deathrattle(Draw(2))");
    }

    let dearer = Card { cost: 5, ..card };
    let right = dearer.design(rules::parse(abilities).unwrap()).source("Heron");
    let shown = scenes(&unit, &dearer, &right, Staging::Examples).remove(0);
    assert_eq!((shown.replay.outcome().unwrap().friendly.mana, shown.failure.is_none()), (5, true));
}

#[test]
fn so_does_one_of_a_program_in_the_api() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for (card, program) in invented().step_by(20) {
        let card = with(&card, accepted(&scenes(&unit, &card, &program, Staging::Telling)));
        let [old, new] = [card.cost, 11].map(|cost| format!(", {cost}, CHARACTER_CLASS"));
        let verdict = verdict(&mut unit, Card { cost: 11, ..card }, &program.replace(&old, &new));
        assert_eq!(verdict, Verdict::PassesExamples, "{program}");
    }
}

#[test]
fn an_example_of_version_1_still_means_its_very_numbers() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let stored = json!({"version": 1, "given": {}, "moves": ["play this"],
                        "expect": {"friendly": {"mana": 7}}});
    let example: Example = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(json!(example), stored);
    for (cost, expected) in [(3, Verdict::PassesExamples), (4, Verdict::Fails)] {
        let card = Card { cost, examples: vec![example.clone()], ..declared("Minion", "").0 };
        let program = card.design(Vec::new()).source("Heron");
        assert_eq!(verdict(&mut unit, card, &program), expected);
    }
}
