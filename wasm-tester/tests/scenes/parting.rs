//! The battle that tells programs apart.

use report::Verdict;
use report::scene::{Parting, PartingRequest};
use wasm_tester::TestUnit;

use crate::{declared, verdict, with};

fn part(unit: &TestUnit, kind: &str, all: &[&str]) -> Option<Parting> {
    let programs = all.iter().map(|abilities| declared(kind, abilities).1);
    let programs = programs.chain(["class (".to_owned()]).collect();
    unit.part(&PartingRequest { card: declared(kind, "").0, programs })
}

#[test]
#[rustfmt::skip]
fn each_answer_holds_for_its_own_program_alone() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for (kind, programs, answers, moves) in [
        ("Spell", &["Armor(2)", "Armor(1), Armor(1)", "Armor(3)", "Draw(2)"][..], 3, 1),
        ("Spell", &["Damage(2, Chosen(enemy, minion))", "Damage(2, Chosen(minion))"], 2, 1),
        ("Spell", &["Damage(2, Chosen(enemy, minion))", "Damage(2, Random(enemy, minion))"], 2, 1),
        ("Spell", &["Damage(2, Random(enemy))", "Damage(2, Random(enemy, minion))"], 2, 1),
        ("Spell", &["Give(All(minion), Stats(1, 1))", "Give(All(minion), Stats(1, 1), Taunt)"], 2, 1),
        ("Spell", &["Give(Chosen(minion), Attack(2))", "Give(Chosen(minion), Attack(2), this_turn)"], 2, 2),
        ("Minion", &["Deathrattle(Draw(1))", "Deathrattle(Draw(2))"], 2, 1),
        ("Minion", &["After(Casts(Fire), Armor(1))", "After(Casts(), Armor(1))"], 2, 1),
        ("Minion", &["Battlecry(If(Holding(Dragon), Armor(2)))", "Battlecry(Armor(2))"], 2, 1),
    ] {
        let found = part(&unit, kind, programs).unwrap_or_else(|| panic!("{programs:?}")).answers;
        assert_eq!(found.len(), answers, "{programs:?}");
        assert_eq!(found[0].program, declared(kind, programs[0]).1);
        for answer in &found {
            let example = &answer.scene.example;
            assert_eq!(example.moves.iter().chain(&example.cannot).count(), moves, "{programs:?}");
            assert!(example.name.is_some() && !answer.read_back.is_empty());
            let card = with(&declared(kind, "").0, vec![example.clone()]);
            for other in &found {
                let passes = verdict(&mut unit, card.clone(), &other.program) == Verdict::PassesExamples;
                assert_eq!(passes, other == answer, "{} by {example:?}", other.read_back);
            }
        }
    }
}

#[test]
fn the_battle_has_no_piece_to_spare() {
    let unit = TestUnit::new(&[]).unwrap();
    let parting = part(&unit, "Spell", &["Armor(2)", "Armor(3)"]).unwrap();
    let pieces = parting.answers[0].scene.example.pieces().map(ToString::to_string);
    assert_eq!(pieces.collect::<Vec<_>>(), ["this", "this"]);
}

#[test]
fn programs_that_play_alike_are_not_parted() {
    let unit = TestUnit::new(&[]).unwrap();
    let [bolt, gift] = ["Damage(1, Random(enemy))", "Give(Random(friendly, minion), Attack(1))"];
    for programs in [
        &["Armor(2), Draw(1)", "Draw(1), Armor(2)"][..],
        &[&format!("{bolt}, {gift}"), &format!("{gift}, {bolt}")],
        &["Armor(2)"],
    ] {
        assert_eq!(part(&unit, "Spell", programs), None, "{programs:?}");
    }
}
