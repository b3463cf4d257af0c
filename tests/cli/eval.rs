//! The protocols and tables of `eval`, and `plot`.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{CARD, Desk, PROGRAM};
use crate::model_commands::{desk_with_data, lines};

/// The same card three times: with its reference, with one that its text does not describe, and
/// with one that does not run.
fn desk_with_cards() -> Desk {
    let card: Value = serde_json::from_str(CARD).unwrap();
    let rows = [
        json!({"card": card, "reference": PROGRAM, "kind": "known", "casual": false}),
        json!({"card": card, "reference": PROGRAM.replace("(5)", "(19)"), "kind": "odd"}),
        json!({"card": card, "reference": "class", "kind": "odd", "casual": true}),
    ];
    let desk = Desk::new();
    desk.write("set.jsonl", rows.map(|row| format!("{row}\n")).concat());
    desk
}

#[test]
fn a_file_of_cards_is_searched_blind_and_judged_by_its_references() {
    let desk = desk_with_cards();
    let run = desk.run("eval --cards set.jsonl --backend cpu --json --details all.jsonl");
    let score = run.json(0);
    assert_eq!((&score["protocol"], &score["card_set"]), (&json!("blind"), &json!("set.jsonl")));
    assert_eq!((&score["passed"], &score["programs_tested"]), (&json!(1), &json!(3)));
    assert_eq!(score["checks"]["accepted"], json!({"cards": 3, "passed": 1}));
    assert_eq!(score["by_kind"]["odd"], json!({"cards": 2, "passed": 0}));
    assert_eq!(score["by_wording"]["formal"], json!({"cards": 1, "passed": 1}));
    assert!(run.err.contains("warning: set.jsonl:3: the reference"), "{}", run.err);

    let details = lines(&fs::read_to_string(desk.path("all.jsonl")).unwrap());
    let passed: Vec<_> = details.iter().map(|line| json!([line["id"], line["passed"]])).collect();
    assert_eq!(json!(passed), json!([["model:0", true], ["model:1", false], ["model:2", false]]));
}

#[test]
fn a_search_stays_within_its_budget_and_failures_can_be_read() {
    let run =
        desk_with_cards().run("eval --cards set.jsonl --backend cpu --protocol search --failures");
    assert_eq!(run.status, Some(0), "{}", run.err);
    for part in ["text: Battlecry: Deal 5", "round 4 (", "Damage(19)", "1 of 3 cards pass"] {
        assert!(run.out.contains(part), "{} lacks {part:?}", run.out);
    }
    assert!(!run.out.contains("round 33 ("));
}

#[test]
fn one_run_gives_every_table_and_its_plot_whatever_the_threads() {
    let desk = desk_with_data();
    for file in ["data/dev_hs.in", "data/dev_hs.out"] {
        let rows = fs::read_to_string(desk.path(file)).unwrap();
        desk.write(file, rows.split_inclusive('\n').take(3).collect::<String>());
    }
    let command = "eval --data data --split dev --backend cpu --weights benchmark --json";
    let options = "--control --baseline --ablation benchmark";
    let run = desk.run(&format!("{command} {options} --threads 2"));
    let score = run.json(0);
    for system in [&score, &score["control"], &score["baseline"], &score["ablations"][0]] {
        assert_eq!((&system["cards"], &system["protocol"]), (&json!(3), &json!("paper")));
        assert_eq!(system["card_set"], "dev split");
        assert!(system["judge"].is_string() && system["weights"].is_string());
        assert!(system["programs_tested"].as_u64() <= Some(9));
        assert!(system["figures_after_round"][2]["bleu"].as_f64() > Some(30.0));
    }
    assert_eq!(score["passed_after_round"][0], score["control"]["passed_after_round"][0]);
    assert_eq!(desk.run(&format!("{command} --threads 1")).json(0)["figures"], score["figures"]);

    let plot = desk.write("dev.json", &run.out).run("plot rounds dev.json");
    assert!(plot.out.starts_with("<svg") && plot.out.contains("Retrieval"), "{}", plot.err);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let desk = desk_with_cards();
    desk.write("empty", "\n").write("bad", "\n{\"card\": {}, \"reference\": \"x\"}");
    let policy =
        |wanted| format!(r#"--policy {{"asks":[{{"wanted":{wanted}}}],"keep":"earliest"}}"#);
    for (options, cause) in [
        ("--cards nowhere", "cannot read nowhere"),
        ("--cards empty", "empty: there is no card"),
        ("--cards bad", "bad:2: name"),
        ("--cards fox.py", "fox.py:1: "),
        ("--data data", "--split"),
        ("--cards set.jsonl --split dev", "cannot be used with"),
        ("--cards set.jsonl --baseline", "cannot be used with"),
        ("--cards set.jsonl --protocol best", "paper, search or blind"),
        ("--cards set.jsonl --ablation fox.py", "fox.py: this is not a CodeGen-Test"),
        ("--cards set.jsonl --predictions no/where", "cannot write no/where"),
        (&format!("--cards set.jsonl {}", policy(0)), "must want a program"),
        (&format!("--cards set.jsonl --protocol paper {}", policy(4)), "at most 3 programs"),
    ] {
        desk.run(&format!("eval --backend cpu {options}")).assert_refused(cause);
    }
    desk.run("plot rounds card.json").assert_refused("card.json: it is not the output of `eval");
    desk.run("plot training fox.py").assert_refused("fox.py: line 1 is not from a training log");
}
