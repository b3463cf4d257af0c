//! CSV, TSV and copied cells.

use crate::{CLEAN, cards, saved_forms, summary};

/// [`CLEAN`], with `¦` for the separator.
pub const SHEET: &str = "Name¦Type¦Cost¦Attack¦Health¦Durability¦Class¦Race¦Text
Río Otter¦Minion¦3¦2¦4¦¦¦Beast¦\"Taunt, Charge\"
Gust¦Spell¦10¦¦¦¦Mage¦¦Give a minion “Can’t attack.”
Café Knife¦Weapon¦2¦3¦¦2¦¦¦
";

#[test]
fn every_separator_encoding_and_line_end_gives_the_same_cards() {
    for separator in [",", ";", "\t", "|", ", ", " ; "] {
        for file in saved_forms(&SHEET.replace('¦', separator)) {
            assert_eq!(cards(&file), cards(CLEAN), "{}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn an_untidy_sheet_gives_the_same_cards() {
    let untidy = "sep=;
[Draft] My \"set, by name and cost;;;;;;;;;
Notes: cost, attack, health

;CARD NAME;card type;\"Mana\nCost\";ATK;Health/Durability;;Class;Tribe;Description;Artist
;;;;;;;;;;
; Río Otter ;MINION;3.0; 2;\"4\";;-;beast;Taunt, Charge;me
;CARD NAME;card type;Mana Cost;ATK;Health/Durability;;Class;Tribe;Description;Artist
;Gust;spell;1.0E+01;-;N/A;;mage;;Give a minion “Can’t attack.”
# Not balanced yet

Weapons;;;;
;;;
Title;Type;Cost (mana);Set;Stats;Description;Text
";
    let weapon = "Café Knife;Weapon;2;;3/2;Sharp enough.;None;;\n";
    assert_eq!(cards(format!("{untidy}{weapon}")), cards(CLEAN));

    let markdown =
        "```\n| Name | Type | Mana | Mana (dust) | Description | Text |\n|---|:-:|---|---|---|---|
| Gust | Spell | 1 | 40 | It blows. | Draw a card. |\n```";
    let gust = &cards(markdown)[0];
    assert_eq!((gust.cost, gust.text.as_str()), (1, "Draw a card."));
}

#[test]
fn quoted_cells_keep_their_breaks_quotes_and_separators() {
    let file = "name,text,type,cost
Hail,\"Deal 1 damage,\r\n\r\nthen say \"\"Hi\"\".\",Spell,1
Bad,,Spell,x";
    assert_eq!(cards(file.replace(",x", ",2"))[0].text, "Deal 1 damage,\n\nthen say \"Hi\".");
    let bad = r#"5: cost must be a whole number from 0 to 999, not "x" (row 3, "Bad")"#;
    assert_eq!(summary(file), ["2: Hail", bad]);
}

#[test]
#[rustfmt::skip]
fn an_ambiguous_row_is_named_and_takes_no_other_with_it() {
    for (row, message) in [
        (r#"Hail,Spell,1,"Deal 1 damage."#, "text opens a quote that is never closed"),
        (r#"Hail,Spell,1,"Say "Hi" twice.","#, "text goes on after its closing quote"),
        ("Hail,Spell,1,Deal 1 damage, then draw.,", r#"text seems to run on into the next cell, "then draw.""#),
        ("Hail,Spell,1,Deal 1 damage, then draw.", r#"text seems to run on into the next cell, "then draw.""#),
        (r#"Hail,Spell,1,"Taunt",old,new"#, r#""notes" seems to run on into the next cell, "new""#),
        ("Hail,Spell,1,Taunt,Charge,", r#"text seems to run on into the next cell, "Charge""#),
        ("Hail, the Cold,Spell,1,,", r#"name seems to run on into the next cell, "the Cold""#),
        ("Hail", "type is missing"),
        ("Hail,Spell,-1", r#"cost must be a whole number from 0 to 999, not "-1""#),
        ("Hail,Spell,1.000", "cost must be a whole number"),
        (&format!("Hail,Spell,1,{}", "a".repeat(401)), "text has 401 characters"),
    ] {
        for next in ["Gust,Spell,1,Draw.,new", r#"Gust,Spell,1,"Draw, twice.",new"#] {
            let rows = summary(format!("name,type,cost,text,notes\n{row}\n{next}\nFog,Spell,2\n"));
            assert!(rows[0].starts_with(&format!("2: {message}")), "{rows:?}");
            assert!(rows[0].ends_with(r#"(row 2, "Hail")"#), "{rows:?}");
            assert_eq!(rows[1..], ["3: Gust", "4: Fog"]);
        }
    }
}

#[test]
fn text_does_not_vanish_into_a_column_that_a_spell_drops() {
    let rows = summary("name,type,cost,text,tribe\nHail,Spell,1,Freeze it, then draw\n");
    assert!(rows[0].starts_with("2: text seems to run on"), "{rows:?}");
}

#[test]
fn text_does_not_vanish_into_the_notes_where_every_comma_has_a_space() {
    let read =
        |end| summary(format!("Name, Type, Cost, Text, Notes\nHail, Spell, 2, {end}")).remove(0);
    for cut in ["Deal 1 damage, then draw a card.", "Lifesteal, Echo", "Freeze it,then draw"] {
        assert!(read(cut).starts_with("2: text seems to run on"), "{cut}");
    }
    for whole in
        ["Deal 1 damage., too weak", "\"Lifesteal\", too weak", "Echo, Too weak", "Echo,too weak"]
    {
        assert_eq!(read(whole), "2: Hail");
    }
}

#[test]
fn a_closed_cell_may_have_any_number_of_lines() {
    let notes = "Moth,Minion,two\n".repeat(500);
    let file = format!("name,type,cost,notes\nHail,Spell,1,\"{notes}\"\nFog,Spell,1");
    assert_eq!(summary(file), ["2: Hail", "503: Fog"]);
}

#[test]
fn another_code_page_is_refused_with_the_fix() {
    let sheet = "Name,Type,Cost,Notes\nЛиса,Spell,1,\nFog,Spell,1,\nGust,Spell,1,Ветер";
    let rows = summary(encoding_rs::WINDOWS_1251.encode(sheet).0);
    assert!(rows[0].starts_with("2: name holds bytes that are not UTF-8: save the file as UTF-8"));
    assert!(rows[1] == "3: Fog" && rows[2].contains("not UTF-8"), "{rows:?}");
}

#[test]
fn a_tribe_or_school_may_follow_the_type() {
    let sheet = |kinds: &str| format!("Name,Cost,Attack,Health,Type,Tribe,School\nA,1,1,1,{kinds}");
    for (joined, apart) in [("Minion - Beast", "Minion,Beast"), ("Spell (Fire)", "Spell,,Fire")] {
        assert_eq!(cards(sheet(joined)), cards(sheet(apart)));
    }
}

#[test]
fn names_stay_text() {
    for name in ["<script>", "\"); import os", "=1+1", "\"Lucky\" Lu", "#1 Fan", "a_b &amp; c’s"]
    {
        let quoted = format!("name,type,cost\n\"{}\",Spell,1", name.replace('"', "\"\""));
        assert_eq!(cards(quoted)[0].name, name);
        assert_eq!(cards(format!("name\ttype\tcost\n{name}\tSpell\t1\nB\tSpell\t1"))[0].name, name);
    }
}

#[test]
fn what_is_no_table_gets_one_message_with_the_fix() {
    for (file, fix) in [
        (&b"Dear Fog,\nhow are you?"[..], "needs a header row"),
        (b"PK\x03\x04\x14\0name,type\n", "the workbook is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx"),
        (b"%PDF-1.7\n{\n", "it is a PDF"),
        (b"{\0}\0", "it is not UTF-8 text: save the file as UTF-8"),
    ] {
        let rows = summary(file);
        assert!(rows.len() == 1 && rows[0].contains(fix), "{rows:?}");
    }
}
