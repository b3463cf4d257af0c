//! Every input format, as people save it.

mod columns;
mod damage;
mod hearthstone_json;
mod other_programs;
mod real_cards;
mod sets;
mod tables;
mod text;
mod workbooks;
mod writers;

use std::io::Cursor;

use card::{Card, Entry, Mapping, Row, read_file, read_stream};

/// Three cards in our own form.
const CLEAN: &str = r#"{"name": "Río Otter", "type": "Minion", "cost": 3, "attack": 2, "health": 4, "race": "Beast", "text": "Taunt, Charge"}
{"name": "Gust", "type": "Spell", "cost": 10, "class": "Mage", "text": "Give a minion “Can’t attack.”"}
{"name": "Café Knife", "type": "Weapon", "cost": 2, "attack": 3, "durability": 2}"#;

fn rows(file: impl AsRef<[u8]>) -> impl Iterator<Item = Row> {
    read_stream(Cursor::new(file.as_ref().to_vec()))
}

fn entries(file: impl AsRef<[u8]>, mapping: Mapping) -> Vec<Entry> {
    read_file(Cursor::new(file.as_ref().to_vec()), mapping).map(Entry::from).collect()
}

fn remarks(file: impl AsRef<[u8]>) -> Vec<String> {
    entries(file, Mapping::new())
        .into_iter()
        .filter_map(|e| e.problem.filter(|_| e.is_remark))
        .collect()
}

#[track_caller]
fn cards(file: impl AsRef<[u8]>) -> Vec<Card> {
    rows(file).map(|row| row.card).collect::<Result<_, _>>().unwrap()
}

/// Each row as its card's name or its message, after its line.
fn summary(file: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |row: Row| match &row.card {
        Ok(card) => format!("{}: {}", row.line, card.name),
        Err(cause) => format!("{}: {}", row.line, row.explain(cause)),
    };
    rows(file).map(describe).collect()
}

/// The text in each encoding, with each line end.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
        let marked = format!("\u{feff}{text}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.extend([marked, text].map(String::into_bytes));
    }
    files
}
