//! JSON that wraps its cards, benchmark lines, and what the page is handed.

use card::{Entry, Fields, MAX_ENTRY_BYTES};
use serde_json::{Value, json};

use crate::{CLEAN, cards, saved_forms, summary};

fn entries(file: impl ToString) -> Vec<Entry> {
    crate::entries(file.to_string(), Vec::new())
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
fn a_bad_field_fails_alone_and_bad_syntax_ends_its_set() {
    for text in wrapped_forms() {
        let rows = summary(text.replace("10", "\"ten\""));
        let [first, bad, last] = &rows[..] else { panic!("{rows:?} from {text}") };
        assert!(first.ends_with("Río Otter") && last.ends_with("Café Knife"), "{rows:?}");
        assert_eq!(bad.contains("(card 2"), !text.contains('\n'), "{bad}");

        let rows = summary(text.replace("10", "ten"));
        let [first, bad] = &rows[..] else { panic!("{rows:?} from {text}") };
        let line = text.lines().position(|line| line.contains("10")).unwrap() + 1;
        assert!(
            first.ends_with("Río Otter") && bad.starts_with(&format!("{line}: not a JSON")),
            "{bad}"
        );
        assert!(bad.contains("the rest of the set is not read"), "{bad}");
    }
}

#[test]
fn a_card_on_its_own_line_of_an_array_fails_alone() {
    let rows = summary(format!("[\n{}\n]", CLEAN.replace("\n", ",\n").replace("10", "ten")));
    assert_eq!(rows, ["2: Río Otter", "3: not a JSON card: expected ident", "4: Café Knife"]);
}

#[test]
fn a_line_that_is_cut_anywhere_takes_no_other_with_it() {
    let card = r#"{"name": "Fog", "races": ["A"], "type": "Spell", "cost": 1}"#;
    for end in (1..card.len()).filter(|&end| !card[..end].ends_with('[')) {
        let rows = summary(format!("{card}\n{}\n{card}\n{card}", &card[..end]));
        assert!(rows[1].starts_with("2: not a JSON card"), "{rows:?}");
        assert_eq!(rows[2..], ["3: Fog", "4: Fog"]);
    }
}

#[test]
fn a_card_on_a_shared_line_is_placed_by_its_number() {
    let places =
        |file: &str| entries(file).into_iter().map(|entry| entry.place).collect::<Vec<_>>();
    assert_eq!(places(&wrapped_forms()[0]), ["card 1", "card 2", "card 3"]);
    assert_eq!(places(CLEAN), ["line 1", "line 2", "line 3"]);
}

#[test]
fn a_saved_card_keeps_its_columns_and_art() {
    let art = json!({"url": "A".repeat(2 * MAX_ENTRY_BYTES)});
    let card = json!({"version": 1, "name": "Fog", "type": "Spell", "cost": 1, "art": art,
        "set": "Draw a card.", "columns": [["Zest", "Draw a card."], ["Artist", ""]]});
    let [entry] = &entries(card)[..] else { panic!() };
    assert_eq!(json!(entry.columns), json!([["Zest", "Draw a card."], ["Artist", ""]]));
    assert_eq!((&entry.extra["art"], &entry.problem), (&art, &None));
}

#[test]
fn a_huge_list_that_is_no_field_is_passed_over() {
    let card = format!(
        r#"{{"name": "Fog", "ids": [{}0], "type": "Spell", "cost": 1}}"#,
        "0,".repeat(200_000)
    );
    let row = crate::rows(card).next().unwrap();
    assert!(row.card.is_ok() && row.extra.is_empty());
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
