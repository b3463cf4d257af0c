//! A set's file: a JSON array of cards that any reader takes, with what else the page keeps of each.

use card::example::Example;
use card::{CARD_VERSION, Card, Fields, MAX_FILE_BYTES};
use serde::Serialize;
use serde_json::Value;
use ui::card_face::Art;
use ui::files;
use web_sys::File;

use super::record::Record;
use super::tested::Tested;
use crate::state::Work;

/// How every one begins.
const OPENING: &str = "[\n{\"version\":";
/// Art makes it larger than other files. It has a card on each line, so is read in little memory.
pub const MAX_SET_BYTES: u64 = 512 << 20;

/// An unfinished card has its fields as typed.
#[derive(Serialize)]
struct InSet<'a> {
    version: u64,
    #[serde(flatten)]
    card: Option<Card>,
    #[serde(flatten)]
    draft: Option<&'a Fields>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    examples: &'a [Example],
    #[serde(skip_serializing_if = "Option::is_none")]
    program: &'a Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<Tested>,
    #[serde(skip_serializing_if = "str::is_empty")]
    set: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    columns: &'a [(String, String)],
    #[serde(skip_serializing_if = "Option::is_none")]
    art: Option<Art>,
}

pub fn write(record: &Record, art: Option<Art>) -> String {
    let card = record.card.validate().ok();
    let card = InSet {
        version: CARD_VERSION,
        unfinished: card.is_none(),
        draft: card.is_none().then_some(&record.card),
        card,
        examples: &record.examples,
        program: &record.program,
        last: record.shared(),
        set: record.set_name(),
        columns: &record.columns,
        art,
    };
    serde_json::to_string(&card).expect("a card is plain data")
}

/// A row of any file. Art that cannot be read does not cost the card.
pub fn read(row: card::Entry) -> (Record, Result<Option<Art>, serde_json::Error>) {
    let card::Entry { fields, examples, program, columns, mut extra, .. } = row;
    let mut record = Record::from(Work { fields, examples, edit: program });
    record.columns = columns;
    record.set = extra.get("set").and_then(Value::as_str).unwrap_or_default().to_owned();
    // The reader may have left it among the columns too.
    record.columns.retain(|(title, cell)| !(title == "set" && *cell == record.set));
    if let Some(Ok(last)) = extra.remove("last").map(serde_json::from_value) {
        record.take_shared(last);
    }
    (record, extra.remove("art").map_or(Ok(None), serde_json::from_value))
}

/// The most bytes that this file may have.
pub async fn limit_for(file: &File) -> u64 {
    let Ok(head) = file.slice_with_i32_and_i32(0, OPENING.len() as i32) else {
        return MAX_FILE_BYTES;
    };
    let is_set = files::read(&head, u64::MAX).await.is_ok_and(|head| head == OPENING.as_bytes());
    if is_set { MAX_SET_BYTES } else { MAX_FILE_BYTES }
}
