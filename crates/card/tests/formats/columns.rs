//! What a table's columns are taken for, and what becomes of the others.

use std::io::Cursor;

use card::{Field, Table};
use serde_json::json;

use crate::tables::SHEET;
use crate::{CLEAN, cards, entries, remarks, summary};

fn tables(file: &str) -> Vec<Table> {
    card::tables(Cursor::new(file.to_owned()))
}

fn texts(file: &str) -> Vec<String> {
    cards(file).into_iter().map(|card| card.text).collect()
}

#[test]
fn the_text_is_found_under_any_heading() {
    for heading in ["Card Ability", "What it does", "Power", "Wording", ""] {
        let file = format!(
            "Name,Type,Cost,ATK,HP,Description,{heading}
Kite,Minion,1,1,1,It is red.,Flying\nLog,Minion,1,1,1,,\nYak,Minion,1,1,1,Very shaggy.,Taunt"
        );
        assert_eq!(texts(&file), ["Flying", "", "Taunt"], "{heading}");
        let said = remarks(&file).join("\n");
        assert!(said.contains(r#""Description" is not read as card text"#), "{said}");
    }
    assert_eq!(texts("Name,Type,Cost,Power\nGust,Spell,1,Draw a card."), ["Draw a card."]);
    assert_eq!(cards("Name,Type,Cost,Power,HP\nLog,Minion,1,4,1")[0].attack, Some(4));
    let two = "Name,Type,Cost,Ability 1,Ability 2\nGust,Spell,1,Echo,Draw a card.";
    assert_eq!(texts(two), ["Echo.\nDraw a card."]);
}

#[test]
fn a_card_whose_text_may_be_unread_is_not_taken_for_one_without() {
    for (headings, cells) in [
        ("Gimmick", "Orders a pizza each night."),
        ("Notes", "Battlecry: Draw a card."),
        ("Text,Old effect", ",Taunt"),
    ] {
        let rows = summary(format!("Name,Type,Cost,ATK,HP,{headings}\nYak,Minion,1,1,1,{cells}"));
        assert!(rows[0].starts_with("2: text is empty, and "), "{rows:?}");
    }
    let card = json!({"name": "Fog", "type": "Spell", "cost": 1, "does": "Draw a card."});
    assert_eq!(
        summary(card.to_string()),
        [r#"1: text is empty, and "does" seems to hold it: call that Text"#]
    );
    assert_eq!(texts("Name,Type,Cost,Flavor text,Notes\nFog,Spell,1,Deal 2 cards!,Rush job"), [""]);
}

#[test]
fn unused_columns_are_kept_in_order_and_named_once() {
    let file = "Zest,Name,Type,Cost,Text,Artist,Read-back,Generated program
It rolls in.,Fog,Spell,1,Echo,,Draw a card.,x\nIt blows out.,Gust,Spell,1,Echo,Me,,";
    assert_eq!(remarks(file), [r#""Zest" is not read as card text"#]);
    let columns: Vec<_> =
        entries(file, Vec::new()).into_iter().skip(1).map(|e| e.columns).collect();
    let expected = json!([
        [["Zest", "It rolls in."], ["Artist", ""]],
        [["Zest", "It blows out."], ["Artist", "Me"]]
    ]);
    assert_eq!(json!(columns), expected);
}

#[test]
fn rows_without_a_header_are_told_by_their_cells() {
    for separator in [",", "\t", ";"] {
        let sheet = SHEET.replace('¦', separator);
        let rows = sheet.split_once('\n').unwrap().1;
        assert_eq!(cards(rows), cards(CLEAN));
        assert!(
            remarks(rows)[0]
                .ends_with("Name, Type, Cost, Attack, Health, Durability, Class, Tribe, Text")
        );
        assert!(!tables(rows)[0].has_header);
    }
    let yak = &cards("7\tYak\tRare\t4\t3\t6\tMinion\tTaunt\n8\tLog\tRare\t1\t0\t2\tMinion\t")[0];
    assert_eq!((yak.cost, yak.attack, yak.health), (4, Some(3), Some(6)));
    assert_eq!(texts("Fog,\"Echo\nDraw a card.\",Spell,1.0E+01"), ["Echo\nDraw a card."]);
    let yak = &cards("Who,Sort,Price,HP,ATK\nYak,Minion,4,6,3")[0];
    assert_eq!((yak.cost, yak.attack, yak.health), (4, Some(3), Some(6)));
}

#[test]
fn each_table_is_shown_and_read_as_its_maker_says() {
    let file = "Name,Type,Cost,Text,Notes\nFog,Spell,1,Echo,Draw a card.\nGust,Spell,1,Echo,
Card,Type,Mana\nOld,Spell,9";
    let [first, second] = &tables(file)[..] else { panic!() };
    assert_eq!((first.rows, second.rows), (2, 1));
    let notes = json!({"title": "Notes", "field": null, "samples": ["Draw a card."], "has_sentences": true});
    assert_eq!(json!(first.columns[4]), notes);
    let mut fields: Vec<_> = first.columns.iter().map(|column| column.field).collect();
    fields[4] = Some(Field::Text);
    let read = entries(file, vec![fields, vec![None; 3]]);
    assert_eq!(
        read.iter().map(|e| &e.fields.text).collect::<Vec<_>>(),
        ["Echo.\nDraw a card.", "Echo"]
    );
    assert_eq!(tables(CLEAN), []);
}

#[test]
fn a_field_s_label_is_a_heading_for_it() {
    for field in Field::ALL {
        let table = tables(&format!("Name,Type,{field}\nFog,Spell,")).remove(0);
        assert_eq!(table.columns[2].field, Some(*field));
    }
}
