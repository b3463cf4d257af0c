//! Every input format, as people save it.

mod damage;
mod hearthstone_json;
mod real_cards;
mod sets;
mod tables;
mod text;

use card::{Card, Row, read_rows};

/// Three cards in our own form.
const CLEAN: &str = r#"{"name": "Río Otter", "type": "Minion", "cost": 3, "attack": 2, "health": 4, "race": "Beast", "text": "Taunt, Charge"}
{"name": "Gust", "type": "Spell", "cost": 10, "class": "Mage", "text": "Give a minion “Can’t attack.”"}
{"name": "Café Knife", "type": "Weapon", "cost": 2, "attack": 3, "durability": 2}"#;

#[track_caller]
fn cards(file: impl AsRef<[u8]>) -> Vec<Card> {
    read_rows(file.as_ref()).map(|row| row.card).collect::<Result<_, _>>().unwrap()
}

/// Each row as its card's name or its message, after its line.
fn summary(file: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |row: Row| match &row.card {
        Ok(card) => format!("{}: {}", row.line, card.name),
        Err(cause) => format!("{}: {}", row.line, row.explain(cause)),
    };
    read_rows(file.as_ref()).map(describe).collect()
}

/// The text in each encoding, with each line end.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
        files.push(encoding_rs::WINDOWS_1252.encode(&text).0.into_owned());
        for text in [format!("\u{feff}{text}"), text] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
    }
    files
}
