//! A card's own examples, through `test` and `generate`, and the page that documents them.

use serde_json::{Value, json};

use crate::desk::{CARD, Desk, PROGRAM};

const PAGE: &str = include_str!("../../docs/examples.md");

/// The page's fenced blocks in one language.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn fox(examples: &Value) -> String {
    let mut card: Value = serde_json::from_str(CARD).unwrap();
    card["examples"] = examples.clone();
    card.to_string()
}

#[test]
fn the_documented_programs_pass_their_examples() {
    let (desk, cards, programs) = (Desk::new(), blocks("json"), blocks("python"));
    assert!(cards.len() >= 4 && cards.len() == programs.len());
    for (card, program) in cards.into_iter().zip(programs) {
        let run =
            desk.write("card.json", card).write("it.py", program).run("test - --program it.py");
        assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
        assert!(run.out.contains(": passes your examples"), "{}", run.out);
    }
}

#[test]
fn the_documented_failure_is_what_is_printed() {
    let desk = Desk::new();
    desk.write("heron.py", blocks("python")[0].replace("enemy, ", ""));
    let (command, printed) = blocks("console")[0].split_once('\n').unwrap();
    let command = command.strip_prefix("$ codegen-test ").unwrap();
    let run = desk.write("heron.json", blocks("json")[0]).run(command);
    assert_eq!((run.status, run.out.as_str()), (Some(1), printed));

    let report = desk.run(&format!("{command} --json")).json(1);
    assert_eq!(report["failure"]["battle"]["origin"], json!({"example": 2}));
}

#[test]
fn the_documented_moves_are_read_and_printed_alike() {
    let table =
        PAGE.split("### Moves").nth(1).unwrap().lines().filter(|line| line.starts_with('|'));
    let cells = table.filter_map(|row| row.split('|').nth(2));
    let moves: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let example = json!({"moves": moves, "expect": {"enemy": {"health": 1}}});
    let example: card::example::Example = serde_json::from_value(example).unwrap();
    assert_eq!(example.moves.iter().map(ToString::to_string).collect::<Vec<_>>(), moves);
}

#[test]
fn a_bad_example_is_bad_input() {
    let desk = Desk::new();
    let test = |card: String| desk.write("bad.json", card).run("test bad.json --program fox.py");
    test(blocks("json")[0].replace("friendly minion 1", "friendly minion 9")).assert_refused(
        "bad.json:8: example 2: expect: cannot: \"play this at friendly minion 9\"",
    );
    let expect = json!({"enemy": {"health": 25}});
    test(fox(&json!([{"moves": ["play this", "play [Hsuh]"], "expect": expect}])))
        .assert_refused("bad.json:1: example 1: there is no built-in card named [Hsuh]");
    test(fox(&json!([{"given": {"friendly": {"weapon": "this"}}, "expect": expect}])))
        .assert_refused("bad.json:1: example 1: this is a minion, and does not belong in weapon");
}

#[test]
fn generate_plays_the_examples_and_repairs_from_a_failed_one() {
    let desk = Desk::new();
    let generate = |health, status| {
        let example = json!([{"moves": ["play this"], "expect": {"enemy": {"health": health}}}]);
        desk.write("card.json", fox(&example)).run("generate --backend cpu --json").json(status)
    };
    assert_eq!(generate(25, 0)["verdict"], "passes_examples");

    // No program can do as both the text and this example say.
    let result = generate(24, 1);
    let message = "after playing it: enemy hero health changes by -5, expected -6";
    let rounds = result["rounds"].as_array().unwrap();
    let told = rounds.iter().position(|round| round["failure"]["message"] == message).unwrap();
    assert!(told + 1 < rounds.len(), "{result}");
    assert_eq!(rounds[told]["failure"]["battle"]["expected"]["enemy"]["health"], 24);
}

#[test]
fn an_example_catches_what_the_checks_miss() {
    let desk = Desk::new();
    desk.write("own.py", PROGRAM.replace("EnemyPlayer()", ""));
    let test = "test card.json --program own.py --json";
    let loosely = |card: &str| card.replace("the enemy hero", "the baddie");
    assert_eq!(desk.write("card.json", loosely(CARD)).run(test).json(0)["verdict"], "unsure");
    let example = json!([{"moves": ["play this"], "expect": {"enemy": {"health": 25}}}]);
    let report = desk.write("card.json", loosely(&fox(&example))).run(test).json(1);
    let message = "after playing it: enemy hero health changes by 0, expected -5";
    assert_eq!(report["failure"]["message"], message);
}
