//! What a failure tells the model, and what the model makes of it.

use serde_json::{Value, json};

use crate::desk::Desk;

fn card(kind: &str, text: &str, examples: Value) -> String {
    let mut card =
        json!({"name": "Reef Mender", "type": kind, "cost": 3, "text": text, "examples": examples});
    if kind == "Minion" {
        (card["attack"], card["health"]) = (2.into(), 4.into());
    }
    card.to_string()
}

#[test]
fn a_failure_names_the_move_the_differences_and_the_abilities_at_fault_and_confirmed() {
    let examples = json!([
        {"moves": ["play this"], "expect": {"friendly": {"armor": 3}}},
        {
            "given": {"friendly": {"minions": ["this"]}, "enemy": {"minions": ["1/5", "2/5"]}},
            "moves": ["deal 4 to this"],
            "expect": {"enemy": {"health": 28, "minions": ["1/3", "2/3"]}},
        },
    ]);
    let program = r#"class ReefMender(MinionType):
    name, cost, attack, health = "Reef Mender", 3, 2, 4
    abilities = [Battlecry(Armor(3)), Deathrattle(Draw(1)), Deathrattle(Damage(1, All(enemy)))]
"#;
    let desk = Desk::new();
    desk.write("card.json", card("Minion", "", examples)).write("it.py", program);
    let failure = &desk.run("test - --program it.py --json").json(1)["failure"];
    assert_eq!(failure["move"], "deal 4 to this");
    assert_eq!(failure["fragment"], "Deathrattle(Damage(1, All(enemy)))");
    let difference =
        |what, times| json!({"what": what, "actual": "-1", "expected": "-2", "times": times});
    assert_eq!(
        failure["differences"],
        json!([
            difference("enemy minion health changes by", 2),
            difference("enemy hero health changes by", 1)
        ])
    );
    let start = program.find("Battlecry").unwrap();
    let end = start + "Battlecry(Armor(3))".len();
    assert_eq!(failure["confirmed"], json!([{"start": start, "end": end}]));
}

#[test]
fn a_repair_copies_the_number_that_an_example_expects() {
    for amount in [8, 17] {
        let example = json!([{
            "given": {"friendly": {"health": 10}},
            "moves": ["play this"],
            "expect": {"friendly": {"health": 10 + amount}},
        }]);
        let desk = Desk::new();
        desk.write("card.json", card("Spell", "Heal your hero a lot", example));
        let result = desk.run("generate - --json --rounds 3").json(0);
        let code = result["code"].as_str().unwrap();
        assert!(code.contains(&format!("Heal({amount}, my_hero)")), "{code}");
    }
}

/// The file is a tiny model in the released format, and the scores are those that it had there.
#[test]
fn weights_of_version_2_read_a_failure_as_they_did() {
    let example = json!([{"moves": ["play this"], "expect": {"friendly": {"armor": 7}}}]);
    let (desk, weights) = (Desk::new(), include_bytes!("version-2.weights"));
    assert!(weights.starts_with(b"CGTW\x02"));
    desk.write("old.weights", weights);
    desk.write("card.json", card("Minion", "Battlecry: Gain some Armor.", example));
    let result = desk.run("generate - --json --rounds 2 --weights old.weights").json(1);
    for (round, score) in [-1.36589, -1.37485].into_iter().enumerate() {
        assert!(
            (result["rounds"][round]["score"].as_f64().unwrap() - score).abs() < 2e-4,
            "{result}"
        );
    }
}
