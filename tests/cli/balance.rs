//! `balance`, with few games a card.

use serde_json::{Value, json};

use crate::desk::{Desk, PROGRAM};

fn card(name: &str, cost: u32, (attack, health): (u32, u32), body: &str) -> Value {
    let program = format!(
        "class Made(MinionType):\n    name, cost, attack, health = {name:?}, {cost}, {attack}, {health}\n{body}\n"
    );
    json!({"name": name, "type": "Minion", "cost": cost, "attack": attack, "health": health, "program": program})
}

fn desk(cards: &[Value]) -> Desk {
    let desk = Desk::new();
    desk.write("set.jsonl", cards.iter().map(|card| format!("{card}\n")).collect::<String>());
    desk
}

fn lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_card_with_no_program_that_runs_gets_a_reason_and_the_others_go_on() {
    let mut old = card("Old", 3, (2, 4), "");
    old["program"] = PROGRAM.into();
    let function = "    def hit(player, game):\n        pass\n    abilities = [Battlecry(hit)]";
    let desk = desk(&[
        old,
        card("Scripted", 3, (2, 4), function),
        card("Misspelt", 3, (2, 4), "    abilities = [Tount]"),
        card("Endless", 3, (2, 4), "    while True:\n        pass"),
        card("Flier", 1, (4, 5), "    abilities = [keyword for keyword in [Unknown('Flying')]]"),
        card("Flier", 9, (4, 5), "    abilities = [Unknown('Flying')]"),
    ]);
    let run = desk.run("balance set.jsonl --json --games 200 --seed 5");
    assert_eq!((run.status, run.err.as_str()), (Some(1), ""));
    let lines = lines(&run.out);
    let causes =
        ["Hearthbreaker's API", "written in Python", "'Tount' is not defined", "TimeoutError"];
    for (index, cause) in causes.into_iter().enumerate() {
        let line = &lines[index];
        assert_eq!(
            (&line["index"], &line["fair_cost"], &line["games"]),
            (&json!(index), &Value::Null, &json!(0))
        );
        assert!(line["reason"].as_str().unwrap().contains(cause), "{line}");
    }
    let [cheap, dear] = [&lines[4], &lines[5]];
    assert_eq!(
        (&cheap["name"], &cheap["games"], &cheap["reason"]),
        (&json!("Flier"), &json!(200), &Value::Null)
    );
    assert_eq!(cheap["fair_cost"].as_f64().unwrap().round(), 4.0);
    assert!(cheap["caveats"][0].as_str().unwrap().starts_with("\"Flying\" was not played"));
    for key in ["fair_cost", "interval", "win_rates"] {
        assert_eq!(cheap[key], dear[key], "the printed cost must not count");
    }
}

#[test]
fn a_card_with_no_program_gets_the_models() {
    let line = Desk::new().run("balance --json --games 44 --backend cpu").json(0);
    let (cost, interval) = (line["fair_cost"].as_f64().unwrap(), &line["interval"]);
    assert!(interval[0].as_f64().unwrap() <= cost && cost <= interval[1].as_f64().unwrap());
    assert_eq!((&line["name"], &line["seldom_worked"]), (&json!("Ember Fox"), &json!(false)));
}

#[test]
fn it_says_a_card_is_off_the_ladder_and_goes_on_after_a_bad_row() {
    let desk =
        desk(&[json!({"name": "Half"}), card("Titan", 0, (30, 30), "    abilities = [Charge]")]);
    let run = desk.run("balance set.jsonl --games 120");
    assert_eq!(run.out, "Titan: Plays like more than a 10; you priced it 0 (120 games)\n");
    assert!(run.status == Some(2) && run.err.contains("set.jsonl:1"), "{}", run.err);
    desk.run("balance set.jsonl --games 0").assert_refused("--games");
}
