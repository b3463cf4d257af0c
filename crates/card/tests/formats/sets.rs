//! JSON that wraps its cards, benchmark lines, and what the page is handed.

use card::{Entry, Fields, MAX_ENTRY_BYTES, read_stream};
use serde_json::{Value, json};

use crate::{CLEAN, cards, saved_forms, summary};

fn entries(file: impl ToString) -> Vec<Entry> {
    read_stream(std::io::Cursor::new(file.to_string())).map(Entry::from).collect()
}

pub fn wrapped_forms() -> Vec<String> {
    let all: Vec<Value> = CLEAN.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [otter, gust, knife] = &all[..] else { panic!() };
    let forms = [
        json!(all),
        json!({"author": {"name": "Me"}, "cards": all, "name": "Set", "type": "set", "version": 3}),
        json!({"Basic": [otter], "Empty": [], "Extra": [gust, knife]}),
        json!({"data": {"sets": [{"name": "One", "cards": all}]}}),
        json!({"A1": otter, "A2": gust, "A3": knife}),
        json!(all.iter().map(|card| json!({"card": card, "kind": "spell"})).collect::<Vec<_>>()),
    ];
    forms.iter().flat_map(|form| [form.to_string(), format!("{form:#}")]).collect()
}

#[test]
fn wrapped_cards_are_found_in_every_encoding() {
    let fenced = format!("```json\n// Mine\n{CLEAN}\n```");
    for text in wrapped_forms().into_iter().chain([fenced]) {
        for file in saved_forms(&text) {
            assert_eq!(cards(file), cards(CLEAN), "{text}");
        }
    }
}

#[test]
fn a_broken_card_in_any_wrapping_fails_alone() {
    for text in wrapped_forms().iter().filter(|text| !text.contains("\"card\"")) {
        for broken in ["ten", "\"ten\""] {
            let rows = summary(text.replace("10", broken));
            let [first, bad, last] = &rows[..] else { panic!("{rows:?} from {text}") };
            assert!(first.ends_with("Río Otter") && last.ends_with("Café Knife"), "{rows:?}");
            let line = text.lines().position(|line| line.contains("10")).unwrap() + 1;
            assert!(broken != "ten" || bad.starts_with(&format!("{line}: not a JSON")), "{bad}");
            assert_eq!(bad.contains("(card 2"), !text.contains('\n'), "{bad}");
        }
    }
    let spell = r#"{"name":"Fog","type":"Spell","cost":1}"#;
    for broken in ["null", r#"{"name":"Cut""#] {
        let rows = summary(format!("[{broken},{spell},{spell}]"));
        assert_eq!(rows[1..], ["1: Fog", "1: Fog"]);
    }
}

#[test]
fn a_key_names_a_card_and_a_token_is_not_one() {
    let token = json!({"name": "Moth", "type": "Minion", "cost": 1});
    let set = json!({"Fog": {"buddies": [token], "cost": 1, "type": "Spell"}});
    assert_eq!(summary(set.to_string()), ["1: Fog"]);
}

#[test]
fn benchmark_lines_are_told_by_their_markers() {
    let line = "Río Otter NAME_END 2 ATK_END 4 DEF_END 3 COST_END -1 DUR_END Minion TYPE_END \
        Neutral PLAYER_CLS_END Beast RACE_END NIL RARITY_END Taunt, Charge";
    for file in saved_forms(&format!("{line}\n\nCut NAME_END\n{line}\n")) {
        let rows = ["1: Río Otter", "3: not a benchmark line: ATK_END is missing", "4: Río Otter"];
        assert_eq!(summary(file), rows);
    }
    assert_eq!(cards(line), cards(CLEAN)[..1]);
}

#[test]
fn an_exported_set_comes_back_whole() {
    let example = json!({"moves": ["play this"], "expect": {"enemy": {"health": 28}}});
    let draft = json!({"version": 1, "unfinished": true, "name": " ", "type": "Weapon",
        "cost": "two", "health": "4", "examples": [example], "program": "class"});
    let done = json!({"version": 1, "name": "Fog", "type": "Spell", "cost": 1, "program": " a\n"});
    let [draft_back, done_back] = &entries(json!([draft, done]))[..] else { panic!() };
    assert_eq!(draft_back.fields, serde_json::from_value::<Fields>(draft).unwrap());
    assert_eq!((draft_back.examples.len(), draft_back.program.as_deref()), (1, Some("class")));
    assert_eq!((&draft_back.problem, &done_back.problem), (&None, &None));
    assert_eq!(
        (done_back.fields.name.as_str(), done_back.program.as_deref()),
        ("Fog", Some(" a\n"))
    );
}

#[test]
fn the_page_is_told_what_it_cannot_keep() {
    let problem = |file: Value| entries(file).remove(0).problem.unwrap();
    let newer = problem(json!({"version": 2, "unfinished": true, "name": []}));
    assert!(newer.starts_with("line 1: it has version 2, and the newest known is 1"), "{newer}");
    let program = "#".repeat(MAX_ENTRY_BYTES);
    let long = problem(json!({"name": "Fog", "type": "Spell", "cost": 1, "program": program}));
    assert_eq!(long, "line 1: with its program it is over 256 KB");
    assert_eq!(problem(json!({"cards": []})), "there is no card in it");
}
