//! Every command takes every format, and each form of a card gives the same program.

use serde_json::{Value, json};

use crate::desk::{Desk, PROGRAM};
use crate::model_commands::lines;

const CLEAN: &str = r#"
{"name": "Café Fox", "type": "Minion", "cost": 3, "attack": 2, "health": 4, "race": "Mech", "text": "Can't attack. Deathrattle: Summon a 1/2 Río Moth."}
{"name": "Gust", "type": "Spell", "cost": 2, "class": "Mage", "text": "Deal 3 damage. Restore 2 Health to your hero."}
{"name": "Thorn", "type": "Weapon", "cost": 4, "attack": 3, "durability": 2, "text": "Battlecry: Draw a card."}
{"name": "Gift", "type": "Spell", "cost": 1, "text": "Give a minion \"Deathrattle: Draw a card.\""}"#;

const HEARTHSTONE_JSON: &str = r#"{"cards": [
{"id": "A", "name": "Cafe\u0301\u00a0Fox", "type": "MINION", "cost": 3, "attack": 2, "health": 4, "cardClass": "NEUTRAL", "races": ["MECHANICAL"], "mechanics": ["CANT_ATTACK", "DEATHRATTLE"], "text": "[x]Can&#39;t attack.\n<b>Deathrattle:</b> Sum\u200bmon a_1/2 Ri\u0301o Moth."},
{"id": "B", "name": "Gust", "type": "SPELL", "cost": 2, "cardClass": "MAGE", "text": "Deal {0}@", "collectionText": "Deal $3 damage. Restore #2\u00a0Health to your hero."},
{"id": "C", "name": "Thorn", "type": "WEAPON", "cost": 4, "attack": 3, "health": 2, "text": "<b>Battlecry:</b> Draw a card."},
{"id": "D", "name": "Gift", "type": "SPELL", "cost": 1, "text": "Give a minion \"<b>Deathrattle:</b> Draw a card.\""}]}"#;

const SHEET: &str = "My set;;;;;;;\r
;;;;;;;\r
CARD NAME;Type;Mana;ATK;Health/Durability;Class;Tribe;Description\r
Café Fox;minion;3.0; 2;4;;mech;\"Can’t attack.\n[b]Deathrattle:[/b] Summon a 1/2 Río Moth\"\r
Gust;spell;2;;;mage;;Deal 3 damage. Restore 2 Health to your hero\r
Thorn;weapon;4;3;2;;;Battlecry:\u{a0}Draw a card\r
Gift;spell;1;;;;;Give a minion “Deathrattle: Draw a card”\r
";

const BENCHMARK: &str = "Café Fox NAME_END 2 ATK_END 4 DEF_END 3 COST_END -1 DUR_END Minion TYPE_END \
    Neutral PLAYER_CLS_END Mech RACE_END NIL RARITY_END Can't attack. NL <b>Deathrattle:</b> Summon a 1/2 Río Moth.";

const FOX: &str = "Name,Type,Mana,Attack,Health,Tribe,Text
Ember Fox,Minion,3,2,4,Beast,Battlecry: Deal 5 damage to the enemy hero.";

#[test]
fn each_form_gives_the_same_program() {
    let desk = Desk::new();
    let programs = |file: &[u8]| {
        let run = desk.write("set.txt", file).run("generate set.txt --json --backend cpu");
        assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
        let result = |line: &Value| json!([line["name"], line["code"], line["verdict"]]);
        lines(&run.out).iter().map(result).collect::<Vec<_>>()
    };
    let clean = programs(CLEAN.as_bytes());
    assert_eq!(clean.len(), 4);
    let tabbed = format!("\u{feff}{}", SHEET.replace(';', "\t"));
    let wide: Vec<u8> = tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [HEARTHSTONE_JSON.as_bytes(), SHEET.as_bytes(), &wide] {
        assert_eq!(programs(file), clean);
    }
    assert_eq!(programs(BENCHMARK.as_bytes()), clean[..1]);
}

#[test]
fn bad_rows_are_named_and_names_stay_text() {
    let sheet = r#"Name,Type,Cost,Attack,Health,Tribe,Text
<script>,Minion,1,1,1,,Taunt
Cut,Minion,1,1,1,,"Taunt
"""); import os",Minion,1,1,1,,Taunt
=1+1,Minion,1,1,1,Beast/Mech,Taunt"#;
    let run = Desk::new().write("card.json", sheet).run("generate --json --backend cpu");
    let error = r#"error: <stdin>:3: text opens a quote that is never closed (row 3, "Cut")"#;
    assert!(run.status == Some(2) && run.err.contains(error), "{}", run.err);
    let results = lines(&run.out);
    let seen: Vec<_> = results.iter().map(|line| json!([line["name"], line["verdict"]])).collect();
    // The checks compare the name in the running program with the card's.
    let passes = |name| json!([name, "passes_checks"]);
    assert_eq!(seen, ["<script>", "\"); import os", "=1+1"].map(passes));
}

#[test]
fn every_command_reads_a_table() {
    let desk = Desk::new();
    let (header, row) = FOX.split_once('\n').unwrap();
    let reference = PROGRAM.replace('"', "\"\"");
    desk.write("fox", FOX)
        .write("judged", format!("{header},Reference,Casual\n{row},\"{reference}\",FALSE"));
    assert_eq!(desk.run("test fox --program fox.py --json").json(0)["verdict"], "unsure");
    assert_eq!(desk.run("bench --cards fox --backend cpu --json").json(0)["cards"], 1);
    let score = desk.run("eval --cards judged --backend cpu --json").json(0);
    assert_eq!(score["by_wording"]["formal"], json!({"cards": 1, "passed": 1}));
    let score = desk.run("eval --cards fox --backend cpu --json").json(0);
    assert_eq!(score["by_verdict"]["passes_checks"], 1);
}

#[test]
fn a_workbook_is_read_from_standard_input_and_an_unread_column_is_noted() {
    let desk = Desk::new();
    let run =
        desk.write("card.json", include_bytes!("set.xlsx")).run("generate --json --backend cpu");
    assert_eq!((run.status, &run.json(0)["name"]), (Some(0), &json!("Ember Fox")), "{}", run.err);
    assert!(run.err.contains(r#"note: <stdin>: "Flavor" is not read as card text"#), "{}", run.err);
    let run = desk.write("set.csv", b"PK\x03\x04\x14\0\n\0").run("generate set.csv");
    run.assert_refused("set.csv: the workbook is damaged");
}

#[test]
fn the_manual_s_two_cards_give_the_same_program() {
    let manual = include_str!("../../docs/input.md");
    let [json, csv] = ["```json", "```csv"].map(|fence| {
        let block = manual.split(fence).nth(1).unwrap().split("```").next().unwrap();
        Desk::new().write("card.json", block).run("generate --json --backend cpu").json(0)
    });
    assert_eq!(json["code"], csv["code"]);
}
