//! A pass is a measured claim: `unsure`, the traps, `calibrate`, and the files of `generate --out`.

use std::fs;

use serde_json::json;

use crate::desk::{CARD, Desk};
use crate::model_commands::lines;

const TRAPS: &str = include_str!("../../bench/cards/traps.jsonl");

fn spell(text: &str) -> String {
    json!({"name": "Chant", "type": "Spell", "cost": 1, "text": text}).to_string()
}

#[test]
fn no_trap_passes_with_a_wrong_program() {
    // With no real cards in the folder, only the traps are scored.
    let desk = Desk::new();
    desk.write(
        "recorded.jsonl.gz",
        flate2::write::GzEncoder::new(Vec::new(), Default::default()).finish().unwrap(),
    );
    let run = desk.run("eval --real-cards . --backend cpu --json --details all.jsonl");
    let wrong = json!({"count": 0, "of": TRAPS.lines().count()});
    assert_eq!(run.json(0)["traps_passed_wrongly"], wrong);
    let details = lines(&fs::read_to_string(desk.path("all.jsonl")).unwrap());
    assert!(details.iter().filter(|line| line["right"] == true).count() >= 15);
    desk.run("calibrate --real-cards . --backend cpu --out new").assert_refused("too few");
}

#[test]
fn a_pass_has_a_confidence_and_no_unread_words() {
    let result = Desk::new().run("generate --backend cpu --json").json(0);
    assert_eq!((&result["verdict"], &result["unread"]), (&json!("passes_checks"), &json!([])));
    assert!((0.9..=1.0).contains(&result["confidence"].as_f64().unwrap()));
}

#[test]
fn hearthbreakers_api_alone_is_unsure_and_exits_0() {
    let result = Desk::new().run("generate --backend cpu --weights benchmark --json").json(0);
    assert_eq!((&result["verdict"], &result["confidence"]), (&json!("unsure"), &json!(0.0)));
    assert!(result["doubt"].is_string());
}

#[test]
fn a_foreign_text_or_a_placeholder_never_passes() {
    for (text, cause) in [
        ("Inflige 3 points de dégâts à un serviteur.", "French"),
        ("<b>Spott</b>", "German"),
        ("Вы берете семь карт.", "Russian"),
        ("Deal {0} damage.", "{0}"),
    ] {
        let run = Desk::new().write("card.json", spell(text)).run("generate --backend cpu");
        assert_eq!(run.status, Some(1), "{}", run.out);
        assert!(run.out.contains("unsupported") && run.out.contains(cause), "{}", run.out);
    }
}

#[test]
fn out_writes_a_file_a_card_and_replaces_none_that_was_edited() {
    let desk = Desk::new();
    let read = |name: &str| fs::read_to_string(desk.path("programs").join(name)).unwrap();
    let generate = |cards: String| {
        let run = desk.write("card.json", cards).run("generate --backend cpu --out programs");
        assert_eq!(run.status, Some(0), "{}", run.err);
    };
    generate(format!("[{CARD}, {}]", CARD.replace("Deal 5", "Deal 6")));
    assert!(
        read("ember_fox.py").contains("Damage(5,") && read("ember_fox_2.py").contains("Damage(6,")
    );
    assert_eq!(
        desk.write("card.json", CARD).run("test - --program programs/ember_fox.py").status,
        Some(0)
    );

    let edited = read("ember_fox.py").replace("Damage(5,", "Damage(9,");
    desk.write("programs/ember_fox.py", &edited);
    generate(CARD.replace("Deal 5", "Deal 7"));
    assert_eq!(read("ember_fox.py"), edited);
    assert!(read("ember_fox_2.py").contains("Damage(7,"));
}
