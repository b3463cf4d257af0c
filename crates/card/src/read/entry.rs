//! A row as the page takes it in.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::record::is_saved;
use super::row::Row;
use super::{Cause, Found};
use crate::Fields;
use crate::example::Example;

/// The most text that one entry brings to the page, its program included and its `extra` not.
pub const MAX_ENTRY_BYTES: usize = 256 << 10;

/// A card to keep, or a message.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1.
    pub line: usize,
    /// Where its maker would look for it, such as `line 7`, `card 12` or `row 4 of "Spells"`.
    pub place: String,
    /// Why the row is refused, with its line, field and cause. The other fields are then empty.
    pub problem: Option<String>,
    /// Whether `problem` is no fault, but only a [`Found::Remark`].
    pub is_remark: bool,
    /// They are valid, unless the card was saved as `"unfinished": true`.
    pub fields: Fields,
    pub examples: Vec<Example>,
    /// Its maker's own version of the program.
    pub program: Option<String>,
    /// The headings and cells that are no part of a card, in their order.
    pub columns: Vec<(String, String)>,
    /// The other keys of a card that the page saved, in lower case.
    pub extra: Map<String, Value>,
}

impl From<Found> for Entry {
    fn from(found: Found) -> Self {
        match found {
            Found::Row(row) => (*row).into(),
            Found::Remark(text) => Self { problem: Some(text), is_remark: true, ..Self::default() },
        }
    }
}

impl From<Row> for Entry {
    fn from(mut row: Row) -> Self {
        let place = row.place.clone().unwrap_or_else(|| format!("line {}", row.line));
        let blank = Self { line: row.line, place, ..Self::default() };
        let program = row.extra.remove("program").and_then(|value| value.as_str().map(Into::into));
        let columns = std::mem::take(&mut row.columns);
        let extra = Some(std::mem::take(&mut row.extra)).filter(is_saved).unwrap_or_default();
        let refused = |cause: String| {
            let problem = Some(format!("line {}: {}", row.line, row.explain(cause)));
            Self { problem, ..blank.clone() }
        };
        let (fields, examples) = match (&row.card, &row.unfinished) {
            (_, Some(draft)) => (draft.fields.clone(), draft.examples.clone()),
            (Ok(card), None) => (card.into(), card.examples.clone()),
            (Err(cause @ Cause::File(_)), None) => {
                return Self { problem: Some(cause.to_string()), ..blank };
            }
            (Err(cause), None) => return refused(cause.to_string()),
        };
        let what = if program.is_some() { "program" } else { "other columns" };
        let entry = Self { fields, examples, program, columns, ..blank.clone() };
        if serde_json::to_vec(&entry).is_ok_and(|json| json.len() <= MAX_ENTRY_BYTES) {
            return Self { extra, ..entry };
        }
        refused(format!("with its {what} it is over {} KB", MAX_ENTRY_BYTES >> 10))
    }
}
