//! The card language on the command line: `--only`, `--references`, and cards with no reference.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use crate::desk::{CARD, Desk};
use crate::model_commands::lines;

const FOX: &str = r#"class EmberFox(MinionType):
    name, cost, attack, health = "Ember Fox", 3, 2, 4
    tribes = [Beast]
    abilities = [Battlecry(Damage(5, enemy_hero))]
"#;

/// The fox, with an example in which the enemy is left with this much Health.
fn fox(id: &str, health: u32) -> Value {
    let mut card: Value = serde_json::from_str(CARD).unwrap();
    card["id"] = id.into();
    card["examples"] = json!([{"moves": ["play this"], "expect": {"enemy": {"health": health}}}]);
    card
}

fn gzipped(rows: &[Value]) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), Compression::fast());
    rows.iter().for_each(|row| writeln!(file, "{row}").unwrap());
    file.finish().unwrap()
}

#[test]
fn a_program_is_read_back_and_only_examples_skips_the_other_checks() {
    let desk = Desk::new();
    let run = desk.write("it.py", FOX).run("test - --program it.py");
    assert!(
        run.out.contains("This program does: Battlecry: Deal 5 damage to the enemy hero."),
        "{}",
        run.out
    );
    desk.run("test - --program it.py --only examples").assert_refused("has no examples");

    desk.write("card.json", fox("A", 25).to_string())
        .write("it.py", FOX.replace("3, 2, 4", "3, 9, 9"));
    assert_eq!(desk.run("test - --program it.py --json").json(1)["verdict"], "fails");
    let report = desk.run("test - --program it.py --only examples --json").json(0);
    assert_eq!((&report["verdict"], &report["battles"]), (&json!("passes_examples"), &json!(1)));
}

#[test]
fn a_table_of_references_names_each_id_that_fails() {
    let desk = Desk::new();
    desk.write("set.jsonl.gz", gzipped(&[fox("A", 25), fox("B", 20), fox("C", 25), fox("D", 1)]));
    let right = "Battlecry(Damage(5, enemy_hero))";
    desk.write("table", format!("A\t{right}\nB\t{right}\nC\tBattlecri()\n"));
    let command = "test set.jsonl.gz --references table --only examples";
    let run = desk.run(command);
    assert_eq!(run.status, Some(1), "{}", run.err);
    for part in
        ["B Ember Fox: fails", "    play this", "'Battlecri' is not", "1 of 3 references pass"]
    {
        assert!(run.out.contains(part), "{} lacks {part:?}", run.out);
    }
    let reports = lines(&desk.run(&format!("{command} --json")).out);
    let seen: Vec<_> = reports.iter().map(|line| json!([line["id"], line["verdict"]])).collect();
    assert_eq!(json!(seen), json!([["A", "passes_examples"], ["B", "fails"], ["C", "fails"]]));
    desk.write("table", "Z\tTaunt").run(command).assert_refused("no card has the id Z");
}

#[test]
fn generate_gives_the_card_as_read_and_the_read_back() {
    let desk = Desk::new();
    let result = desk.run("generate --backend cpu --json").json(0);
    assert_eq!((&result["card"]["race"], &result["card"]["cost"]), (&json!("Beast"), &json!(3)));
    assert_eq!(result["read_back"], "Battlecry: Deal 5 damage to the enemy hero.");
    assert!(
        desk.run("generate --backend cpu").out.contains("#   This program does: Battlecry: Deal 5")
    );
}

#[test]
fn eval_judges_by_examples_where_there_is_no_reference() {
    let [mut unsettled, mut bare, mut bad] = ["C", "D", "E"].map(|id| fox(id, 25));
    unsettled["self_contained"] = false.into();
    bare["examples"] = json!([]);
    bad["cost"] = "cheap".into();
    let desk = Desk::new();
    desk.write("set.jsonl.gz", gzipped(&[fox("A", 25), fox("B", 3), unsettled, bare, bad]));
    let command = "eval --cards set.jsonl.gz --backend cpu --weights benchmark";
    let score = desk.run(&format!("{command} --json")).json(0);
    let judged =
        json!({"cards": 2, "from_text": 1, "with_examples": 1, "unsupported": 0, "left_out": 1});
    assert_eq!(score["by_examples"], judged);
    let unjudged = json!({"cards": 2, "refused": 1, "unsupported": 0, "fails": 0, "unsure": 1, "passes_checks": 0});
    assert_eq!(score["by_verdict"], unjudged);
    desk.run(&format!("{command} --control")).assert_refused("need cards with a reference");
}

#[test]
fn dev_keeps_a_tenth_of_the_wordings() {
    let card = |letter: char| {
        json!({"name": "Chant", "type": "Spell", "cost": 1, "text": format!("Hum {letter}."),
        "shows_effect": false, "examples": [{"moves": ["play this"], "expect": {"enemy": {"health": 30}}}]})
    };
    let rows: Vec<Value> = ('a'..='z').map(card).collect();
    let read =
        |row: &Value| card::read_rows(row.to_string().as_bytes()).next().unwrap().card.unwrap();
    let dev = rows.iter().map(read).filter(evaluation::real::is_dev).count();
    assert!((1..9).contains(&dev));
    let run = Desk::new()
        .write("set.gz", gzipped(&rows))
        .run("eval --cards set.gz --dev --backend cpu --json");
    assert_eq!(run.json(0)["by_examples"]["left_out"], dev);
}
