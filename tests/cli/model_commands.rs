//! The `generate`, `eval` and `train` commands.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{CARD, Desk};

/// Model-written cards with known effects and new names and numbers, each with a reference.
pub const INVENTED: &str = include_str!("invented.jsonl");

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A desk whose `data` folder holds the invented cards in the benchmark's format, as every split.
pub fn desk_with_data() -> Desk {
    let (mut descriptions, mut programs) = (String::new(), String::new());
    for row in lines(INVENTED) {
        let field = |name, absent: &str| match &row["card"][name] {
            Value::Null => absent.to_owned(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        for (name, absent, marker) in [
            ("name", "", "NAME"),
            ("attack", "-1", "ATK"),
            ("health", "-1", "DEF"),
            ("cost", "", "COST"),
            ("durability", "-1", "DUR"),
            ("type", "", "TYPE"),
            ("class", "", "PLAYER_CLS"),
            ("race", "NIL", "RACE"),
            ("rarity", "NIL", "RARITY"),
        ] {
            descriptions += &format!("{} {marker}_END ", field(name, absent));
        }
        descriptions += &(field("text", "NIL") + "\n");
        programs += &(row["reference"].as_str().unwrap().replace('\n', "§") + "\n");
    }
    let desk = Desk::new();
    fs::create_dir(desk.path("data")).unwrap();
    for split in ["train", "dev", "test"] {
        desk.write(&format!("data/{split}_hs.in"), &descriptions);
        desk.write(&format!("data/{split}_hs.out"), &programs);
    }
    desk
}

#[test]
fn at_least_18_of_20_invented_cards_come_out_right() {
    let (desk, rows) = (Desk::new(), lines(INVENTED));
    let cards: Vec<&Value> = rows.iter().map(|row| &row["card"]).collect();
    let run = desk.write("all.json", json!(cards).to_string()).run("generate all.json --json");
    let results = lines(&run.out);
    assert_eq!((results.len(), rows.len()), (20, 20), "{}", run.err);

    let mut right = 0;
    for (index, (row, result)) in rows.iter().zip(&results).enumerate() {
        assert_eq!((&result["index"], &result["name"]), (&index.into(), &row["card"]["name"]));
        desk.write("one.json", row["card"].to_string());
        desk.write("written.py", result["code"].as_str().unwrap());
        desk.write("reference.py", row["reference"].as_str().unwrap());
        let verdict = desk.run("test one.json --program written.py --reference reference.py");
        right += usize::from(verdict.status == Some(0));
    }
    println!("{right} of 20 invented cards are right");
    assert!(right >= 18);
}

#[test]
fn standard_input_gives_python_that_passes() {
    let desk = Desk::new();
    let run = desk.run("generate --backend cpu");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
    assert!(run.out.starts_with("# Ember Fox: passes the checks"), "{}", run.out);
    let tested = desk.write("out.py", &run.out).run("test - --program out.py --reference fox.py");
    assert_eq!(tested.status, Some(0), "{}", tested.out);
}

#[test]
fn a_failing_card_keeps_its_best_program_after_the_rounds_asked_for() {
    let card = json!({"name": "Odd Oracle", "type": "Spell", "cost": 1,
        "text": "Whistle a tune.",
        "examples": [{"moves": ["play this"], "expect": {"enemy": {"health": 7, "armor": 23}}}]});
    let desk = Desk::new();
    desk.write("odd.json", card.to_string());
    for (option, count) in [(" --protocol paper", 3), (" --rounds 2", 2), (" --rounds 1", 1)] {
        let result =
            desk.run(&format!("generate odd.json --weights benchmark --json{option}")).json(1);
        let rounds = result["rounds"].as_array().unwrap();
        assert_eq!((&result["verdict"], rounds.len()), (&"fails".into(), count));
        assert!(rounds.iter().all(|round| round["failure"]["error_type"].is_string()));
        assert!(rounds.iter().any(|round| round["code"] == result["code"]));
    }
}

#[test]
fn a_bad_row_is_named_and_the_others_go_on() {
    let good = serde_json::from_str::<Value>(CARD).unwrap();
    let (mut bad, mut vague) = (good.clone(), good.clone());
    (bad["cost"], vague["text"]) = ("cheap".into(), "Battlecry: Gain {0} Armor.".into());
    let desk = Desk::new();
    let run = desk.write("set", format!("{good}\n{bad}\n{vague}\n")).run("generate set --json");
    assert_eq!(run.status, Some(2));
    assert!(run.err.contains("set:2: ") && run.err.contains("cost"), "{}", run.err);
    let seen: Vec<_> = lines(&run.out).iter().map(|l| json!([l["index"], l["verdict"]])).collect();
    assert_eq!(seen, [json!([0, "passes_checks"]), json!([2, "unsupported"])]);
    desk.write("vague", vague.to_string()).run("generate vague --json").json(1);
}

#[test]
fn bad_options_are_refused() {
    let desk = Desk::new();
    desk.run("generate --rounds 0").assert_refused("--rounds");
    desk.run("generate --protocol search").assert_refused("needs references");
    desk.run("generate --backend tpu").assert_refused("auto, gpu or cpu");
    desk.run("generate --weights best").assert_refused("best is neither");
    desk.run("generate --weights fox.py").assert_refused("fox.py: this is not a CodeGen-Test");
    desk.run("eval --data nowhere --split dev").assert_refused("train_hs.in");
    desk.run("train --harvest-cards 9999999999").assert_refused("--harvest-cards");
    desk.run("train --dropout 1").assert_refused("--dropout");
}

#[test]
fn eval_writes_a_prediction_for_every_card() {
    let desk = desk_with_data();
    let score = desk.run("eval --data data --split test --json --predictions out.jsonl").json(0);
    assert_eq!((&score["cards"], &score["protocol"]), (&20.into(), &"paper".into()));
    let predictions = lines(&fs::read_to_string(desk.path("out.jsonl")).unwrap());
    assert_eq!(predictions.len(), 20);
    for (index, (prediction, row)) in predictions.iter().zip(lines(INVENTED)).enumerate() {
        assert_eq!(prediction["index"], index);
        assert!(
            prediction["code"].as_str().unwrap().contains(row["card"]["name"].as_str().unwrap())
        );
    }
}

#[test]
fn the_benchmark_weights_pass_40_of_dev_with_a_repair_among_them() {
    let Ok(data) = std::env::var("CODEGEN_TEST_DATA") else {
        return eprintln!("skipped: set CODEGEN_TEST_DATA to the benchmark's folder");
    };
    let desk = Desk::new();
    fs::create_dir(desk.path("data")).unwrap();
    for (name, _) in training::benchmark::FILES {
        desk.write(&format!("data/{name}"), fs::read(format!("{data}/{name}")).unwrap());
    }
    let score =
        desk.run("eval --data data --split dev --weights benchmark --backend cpu --json").json(0);
    println!("{score}");
    let (passed, at_once) = (score["passed"].as_u64(), score["passed_in_round"][0].as_u64());
    assert!(passed >= Some(40) && passed > at_once);
}

#[test]
fn a_resumed_run_learns_the_same_weights_as_an_unbroken_one() {
    let desk = desk_with_data();
    let train = |options: &str| {
        let plan = "--preset tiny --steps 160 --batch 8 --learning-rate 0.02 --harvest-cards 4";
        desk.run(&format!("train --backend cpu {plan} --checkpoint-every 40 {options}"))
    };
    let whole = train("--out whole --threads 1");
    assert_eq!(whole.status, Some(0), "{}", whole.err);
    let column = |name: &str| -> Vec<f32> {
        let after = whole.err.split(name).skip(1);
        after.map(|rest| rest.split(' ').next().unwrap().parse().unwrap()).collect()
    };
    assert!(column("  loss ")[3] < column("  loss ")[0] / 2.0, "{}", whole.err);
    assert!(column("  failures ")[3] > 0.0, "{}", whole.err);

    assert_eq!(train("--out halves --stop-at 100").status, Some(0));
    assert!(train("--out halves").err.contains("resuming at step 100"));
    let weights = |run| fs::read(desk.path(&format!("{run}/model.weights"))).unwrap();
    assert!(weights("whole") == weights("halves"));
    let written = desk.run("generate --weights whole/model.weights --rounds 1");
    assert!(written.out.contains("class EmberFox("), "{}{}", written.out, written.err);

    train("--out halves --seed 2").assert_refused("other settings");
    let checkpoint = fs::read(desk.path("halves/checkpoint")).unwrap();
    desk.write("halves/checkpoint", [b"CGTC\x01", &checkpoint[5..]].concat());
    train("--out halves").assert_refused("format version 1");
    desk.write("halves/checkpoint", [&checkpoint[..30], b"?", &checkpoint[31..]].concat());
    train("--out halves").assert_refused("corrupt");
    desk.write("halves/checkpoint", &checkpoint[..checkpoint.len() / 2]);
    train("--out halves").assert_refused("truncated");
}
