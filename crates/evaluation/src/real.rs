//! Real cards, which come with ids and recorded battles in place of reference programs.

use std::collections::BTreeMap;

use card::{Card, Cause, Row, plain_text};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// The sets whose cards first came out in 2020 or before.
#[rustfmt::skip]
const OLDER_SETS: [&str; 25] = [
    "LEGACY", "EXPERT1", "CORE", "CORE_HIDDEN", "GVG", "TGT", "LOE", "OG", "KARA", "GANGS", "UNGORO",
    "ICECROWN", "LOOTAPALOOZA", "GILNEAS", "BOOMSDAY", "TROLL", "DALARAN", "ULDUM", "DRAGONS",
    "YEAR_OF_THE_DRAGON", "BLACK_TEMPLE", "DEMON_HUNTER_INITIATE", "SCHOLOMANCE", "DARKMOON_FAIRE",
    "NAXX",
];

/// A row of a file of real cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RealCard {
    /// Its line's number, if it has no `id`.
    pub id: String,
    /// With its recorded battles as its examples.
    pub card: Result<Card, Cause>,
    /// Whether its text settles its behaviour. True unless the row says otherwise.
    pub self_contained: bool,
    /// Whether its battles tell it from a card with no text. Likewise.
    pub shows_effect: bool,
    /// Whether it names a set from 2021 on.
    pub is_recent: bool,
}

impl From<Row> for RealCard {
    fn from(row: Row) -> Self {
        let flag = |key| row.extra.get(key).and_then(Value::as_bool).unwrap_or(true);
        let id = row.extra.get("id").and_then(Value::as_str);
        let set = row.extra.get("set").and_then(Value::as_str);
        Self {
            is_recent: set.is_some_and(|set| !OLDER_SETS.contains(&set)),
            id: id.map_or_else(|| row.line.to_string(), str::to_owned),
            self_contained: flag("self_contained"),
            shows_effect: flag("shows_effect"),
            card: row.card,
        }
    }
}

/// Reads a file of cards, through gzip if its name ends in `.gz`.
#[cfg(not(target_family = "wasm"))]
pub fn read(path: &std::path::Path) -> std::io::Result<Vec<RealCard>> {
    Ok(card::read_stream(open(path)?).map(RealCard::from).collect())
}

#[cfg(not(target_family = "wasm"))]
pub fn open(path: &std::path::Path) -> std::io::Result<Box<dyn std::io::Read + Send>> {
    let file = std::fs::File::open(path)?;
    Ok(match path.extension() {
        Some(extension) if extension == "gz" => Box::new(flate2::read::MultiGzDecoder::new(file)),
        _ => Box::new(file),
    })
}

/// Whether a card is in the tenth that training never sees. Cards that differ only in their
/// numbers fall on the same side.
pub fn is_dev(card: &Card) -> bool {
    let digest = Sha256::digest(wording(&card.text));
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]).is_multiple_of(10)
}

/// Cuts any set of cards in two by wording: one half to fit a threshold on, and one to measure it.
pub fn is_for_fitting(card: &Card) -> bool {
    Sha256::digest(wording(&card.text))[4].is_multiple_of(2)
}

/// A text's words in lower case, with `0` for each number.
pub fn wording(text: &str) -> String {
    const NUMBERS: [&str; 9] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let text = plain_text(text).to_lowercase().replace('\'', "");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.starts_with(char::is_numeric) || NUMBERS.contains(&word);
    words.map(|word| if is_number(word) { "0" } else { word }).collect::<Vec<_>>().join(" ")
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("line {0} has no tab after its id")]
    NoTab(usize),
    #[error("line {0} repeats the id {1}")]
    Repeated(usize, String),
}

/// Reads lines of an id, a tab and a text, such as a card's abilities. `#` starts a comment line.
pub fn read_table(text: &str) -> Result<BTreeMap<&str, &str>, TableError> {
    let mut table = BTreeMap::new();
    for (number, line) in crate::lines::filled_lines(text).filter(|(_, l)| !l.starts_with('#')) {
        // An editor may strip the tab of a card with no abilities.
        let bare = || (!line.contains(' ')).then_some((line, ""));
        let (id, rest) = line.split_once('\t').or_else(bare).ok_or(TableError::NoTab(number))?;
        if table.insert(id, rest.trim()).is_some() {
            return Err(TableError::Repeated(number, id.to_owned()));
        }
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wording_has_no_case_markup_punctuation_or_numbers() {
        let wordings = ["<b>Battlecry:</b> Summon two 1/3 Gnats.", "battlecry summon 4 12/1 gnats"]
            .map(wording);
        assert_eq!(wordings, ["battlecry summon 0 0 0 gnats"; 2]);
    }

    #[test]
    fn a_row_keeps_its_id_and_flags() {
        let line = br#"{"id": "X_1", "name": "Gnat", "type": "SPELL", "cost": 1, "text": "Draw a card.", "shows_effect": false}"#;
        let real = RealCard::from(card::read_rows(line).next().unwrap());
        assert_eq!((&*real.id, real.self_contained, real.shows_effect), ("X_1", true, false));
    }

    #[test]
    fn a_table_names_its_bad_line() {
        assert_eq!(read_table("# note\nA\tTaunt\nB\n"), Ok([("A", "Taunt"), ("B", "")].into()));
        assert_eq!(read_table("A\t\nB Taunt"), Err(TableError::NoTab(2)));
        assert_eq!(read_table("A\t\nA\t"), Err(TableError::Repeated(2, "A".into())));
    }
}
