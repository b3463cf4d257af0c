//! Validation, examples and the file readers.

use std::path::PathBuf;

use card::example::{Example, Piece};
use card::{Card, Class, Fields, Kind, Race, from_benchmark_line, read_rows};

const OTTER: &str = r#"{"name": "Río Otter", "type": "Minion", "cost": 25, "attack": 0, "health": 3, "race": "Beast", "text": "Taunt"}"#;

fn otter() -> Card {
    Card {
        name: "Río Otter".into(),
        kind: Kind::Minion,
        cost: 25,
        attack: Some(0),
        health: Some(3),
        durability: None,
        class: Class::Neutral,
        race: Some(Race::Beast),
        rarity: None,
        text: "Taunt".into(),
        school: None,
        armor: None,
        other_classes: Vec::new(),
        other_races: Vec::new(),
        examples: Vec::new(),
    }
}

const EXAMPLES: &str = r#"{"name": "Gust", "type": "Spell", "cost": 1, "examples": [
  {"moves": "Play THIS.", "expect": {"Enemy": {"Max Mana": "3", "frozen": true, "hand": 2}}},
  {"version": 1, "name": "Two", "random": true,
   "given": {"enemy": {"class": "rogue", "weapon": "3/2", "minions": ["taunt, 2 / 3 of 5 beast"]}},
   "moves": ["play this at enemy minion 1 and enemy hero option 2", "end turn"],
   "expect": {"enemy": {"minions": ["[Sheep] no Taunt"]}, "cannot": "hero power"}}]}
{"name": "Next", "type": "Spell", "cost": 1}"#;

#[test]
fn examples_are_read_loosely_and_written_in_one_versioned_form() {
    let card = read_rows(EXAMPLES.as_bytes()).next().unwrap().card.unwrap();
    let written = serde_json::to_value(&card).unwrap();
    let first = serde_json::json!({"version": 1, "given": {}, "moves": ["play this"],
        "expect": {"enemy": {"max_mana": 3, "frozen": true, "hand": 2}}});
    assert_eq!(written["examples"][0], first);
    assert_eq!(written["examples"][1]["given"]["enemy"]["minions"][0], "2/3 of 5 Beast Taunt");
    assert_eq!(read_rows(written.to_string().as_bytes()).next().unwrap().card.unwrap(), card);
    assert_eq!(serde_json::from_value::<Card>(written).unwrap(), card);
}

#[test]
#[rustfmt::skip]
fn a_bad_example_is_told_with_its_line_and_cause() {
    for (old, new, message) in [
        ("Play THIS.", "fly", r#"2: example 1: move 1: "fly" is no move: start with play,"#),
        ("Play THIS.", "end turn", "2: example 1: it never uses the card"),
        ("Play THIS.", "play this 2/2", r#"2: example 1: move 1: "play this 2/2" has a card that can only be "this" here"#),
        ("Max Mana", "helth", r#"2: example 1: expect: Enemy: the key "helth" is not one of minions,"#),
        ("\"hand\": 2", "\"hand\": 11", "2: example 1: expect: Enemy: hand: must be a whole number from 0 to 10, not 11"),
        ("\"version\": 1", "\"version\": 3, \"a\": 1", "3: example 2: it has version 3, and the newest known is 2"),
        ("beast", "beats", r#"3: example 2: given: enemy: minions: "taunt, 2 / 3 of 5 beats" has an unknown or misplaced word, "beats""#),
        ("beast", "naga naga", r#"3: example 2: given: enemy: minions: "taunt, 2 / 3 of 5 naga naga" has the tribe Naga twice"#),
        ("beast", "fire", r#"3: example 2: given: enemy: minions: "taunt, 2 / 3 of 5 fire" can only be "2/3 of 5 Taunt" here"#),
        ("Play THIS.", "use enemy hero", r#"2: example 1: move 1: "use enemy hero" needs a Location"#),
        ("Play THIS.", "trade 2/2", r#"2: example 1: move 1: "trade 2/2" needs this, or card and its number"#),
        ("of 5", "of 2", r#"3: example 2: given: enemy: minions: "taunt, 2 / 3 of 2 beast" needs its health and"#),
        ("rogue", "neutral", "3: example 2: given: enemy: class: must be one of Druid,"),
        ("minion 1", "minion 0", r#"3: example 2: move 1: "play this at enemy minion 0 and enemy he…" needs a number from 1 to 7"#),
        ("\"hero power\"", "\"end turn\"", "3: example 2: expect: cannot: must be a play, attack, hero power, use,"),
        ("\"random\": true,", "\"random\": true", "4: not a JSON card: expected `,` or `}`"),
    ] {
        let rows = summary(&EXAMPLES.replace(old, new));
        assert!(rows[0].starts_with(message), "{rows:?}");
        assert_eq!(rows[1..], ["7: Next"]);
    }
}

/// Each row as its card's name or its error, after its line.
fn summary(text: &str) -> Vec<String> {
    read_rows(text.as_bytes())
        .map(|row| format!("{}: {}", row.line, row.card.map_or_else(|e| e.to_string(), |c| c.name)))
        .collect()
}

fn refusal(change: impl FnOnce(&mut Fields)) -> String {
    let mut fields = Fields::from(&otter());
    change(&mut fields);
    fields.validate().unwrap_err().to_string()
}

#[test]
fn a_card_survives_the_form_and_its_own_json() {
    assert_eq!(Fields::from(&otter()).validate(), Ok(otter()));
    let json = serde_json::to_vec_pretty(&otter()).unwrap();
    assert_eq!(read_rows(&json).map(|row| row.card).collect::<Vec<_>>(), [Ok(otter())]);
}

#[test]
fn spellings_and_encodings_give_the_same_card() {
    let loose = r#"{"Name": " Río\u00a0Otter ", "TYPE": "minion", "Mana": "25", "attack": 0.0, "id": [7],
        "health": "3", "durability": 9, "class": null, "race": "BEAST", "rarity": "NIL", "text": "Taunt"}"#;
    let utf16 = format!("\u{feff}{OTTER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [loose.into(), format!("\u{feff}[{OTTER}]\r\n").into_bytes(), utf16];
    for bytes in files {
        assert_eq!(read_rows(&bytes).map(|row| row.card).collect::<Vec<_>>(), [Ok(otter())]);
    }
}

#[test]
fn a_bad_field_is_named_with_its_cause() {
    assert_eq!(refusal(|f| f.health = "".into()), "health is missing");
    assert_eq!(
        refusal(|f| f.cost = "-1".into()),
        r#"cost must be a whole number from 0 to 999, not "-1""#
    );
    assert_eq!(refusal(|f| f.kind = "Weapon".into()), "durability is missing");
    assert_eq!(
        refusal(|f| f.cost = "2.5".into()),
        r#"cost must be a whole number from 0 to 999, not "2.5""#
    );
    assert_eq!(
        refusal(|f| f.text = "é".repeat(401)),
        "text has 401 characters, and the limit is 400"
    );
    assert_eq!(refusal(|f| f.name = "a\nb".into()), r"name holds the control character '\n'");
    assert!(refusal(|f| f.class = "Bard".into()).starts_with("class must be one of Neutral, "));
}

#[test]
fn a_bad_row_does_not_stop_the_others() {
    let lines =
        [OTTER, r#"{"name": "Cut", "cost": 1"#, OTTER, "", "7", r#"{"cost": 1, "Mana": 2}"#];
    assert_eq!(
        summary(&lines.join("\n")),
        [
            "1: Río Otter",
            "2: not a JSON card: it ends before its brackets or quotes are closed",
            "3: Río Otter",
            "5: not a JSON card: expected an object",
            "6: cost is given twice, with different values",
        ]
    );
    let array = format!("[\n  {{\n    \"name\": oops\n  }},\n  {OTTER}\n]");
    assert_eq!(
        summary(&array),
        ["3: not a JSON card: expected value, so the rest of the set is not read"]
    );
}

#[test]
fn a_truncated_or_misencoded_file_is_noticed() {
    assert_eq!(
        summary(&format!("[\n{OTTER},")),
        ["2: Río Otter", "1: not a JSON card: the array is never closed"]
    );
    let latin1: Vec<u8> = OTTER.chars().map(|c| c as u8).collect();
    let error = read_rows(&latin1).next().unwrap().card.unwrap_err().to_string();
    assert!(error.starts_with("name holds bytes that are not UTF-8: save the file as UTF-8"));
}

#[test]
fn every_prefix_of_a_file_is_read_to_its_end() {
    let file = format!("[{OTTER},\n{OTTER}]");
    for end in 1..file.len() {
        let rows: Vec<_> = read_rows(&file.as_bytes()[..end]).collect();
        assert!(rows.iter().any(|row| row.card.is_err()), "the first {end} bytes passed");
    }
}

#[test]
fn examples_have_schools_classes_tribes_and_the_newer_moves() {
    let moves = [
        ("cast Fire spell", "play spell Fire"),
        ("play spell frost deal 3 cost 2 on this", "play spell Frost deal 3 cost 2 at this"),
        ("play 1/1 undead beast reborn rush", "play 1/1 Undead Beast Rush Reborn"),
        ("play all 2/2 poisonous", "play 2/2 All Poisonous"),
        ("play demon hunter 2/2", "play 2/2 Demon Hunter"),
        ("play demon 2/2 hunter", "play 2/2 Hunter Demon"),
        ("play deathknight weapon 3/2", "play weapon 3/2 Death Knight"),
        ("Trade this card", "trade this"),
        ("forge card 2", "forge card 2"),
        (
            "use friendly minion 2 on enemy hero option 1",
            "use friendly minion 2 at enemy hero option 1",
        ),
    ];
    let example = serde_json::json!({"moves": moves.map(|(typed, _)| typed),
        "given": {"friendly": {"class": "Death Knight", "corpses": 3}},
        "expect": {"friendly": {"corpses": 1, "minions": "no dormant"}, "cannot": "trade card 1"}});
    let example: Example = serde_json::from_value(example).unwrap();
    let written = serde_json::to_value(&example).unwrap();
    assert_eq!(written["moves"], serde_json::json!(moves.map(|(_, written)| written)));
    assert_eq!(serde_json::from_value::<Example>(written).unwrap(), example);
    assert_eq!(example.moves[3].pieces()[0].races().count(), Race::ALL.len());
}

#[test]
fn a_stored_replays_piece_is_read() {
    let stored =
        serde_json::json!({"sort": "any", "race": "Mech", "traits": {"Divine Shield": true}});
    let piece: Piece = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(piece.to_string(), "Mech Divine Shield");
    assert_eq!(serde_json::to_value(piece).unwrap(), stored);
}

#[test]
fn a_benchmark_line_is_read() {
    let line = "Río Otter NAME_END 0 ATK_END 3 DEF_END 25 COST_END -1 DUR_END Minion TYPE_END \
        Neutral PLAYER_CLS_END Beast RACE_END NIL RARITY_END Taunt NL Charge";
    assert_eq!(from_benchmark_line(line), Ok(Card { text: "Taunt\nCharge".into(), ..otter() }));
    let error = from_benchmark_line("Otter NAME_END").unwrap_err();
    assert_eq!(error.to_string(), "not a benchmark line: ATK_END is missing");
}

#[test]
fn the_whole_benchmark_is_read() {
    let Some(folder) = std::env::var_os("CODEGEN_TEST_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: CODEGEN_TEST_DATA does not name the benchmark's folder");
    };
    let mut count = 0;
    for split in ["train", "dev", "test"] {
        for line in std::fs::read_to_string(folder.join(format!("{split}_hs.in"))).unwrap().lines()
        {
            from_benchmark_line(line).unwrap();
            count += 1;
        }
    }
    assert_eq!(count, 665);
}
