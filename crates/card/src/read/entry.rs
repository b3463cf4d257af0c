//! A row as the page takes it in.

use serde::{Deserialize, Serialize};

use super::{Cause, Row};
use crate::Fields;
use crate::example::Example;

/// The most text that one entry brings to the page, its program included.
pub const MAX_ENTRY_BYTES: usize = 256 << 10;

/// A card to keep, or a message about a row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1.
    pub line: usize,
    /// Why the row is refused, with its line, field and cause. The other fields are then empty.
    pub problem: Option<String>,
    /// They are valid, unless the card was saved as `"unfinished": true`.
    pub fields: Fields,
    pub examples: Vec<Example>,
    /// Its maker's own version of the program.
    pub program: Option<String>,
}

impl From<Row> for Entry {
    fn from(row: Row) -> Self {
        let refused = |message: String| {
            let problem = Some(format!("line {}: {message}", row.line));
            Self { line: row.line, problem, ..Self::default() }
        };
        let (fields, examples) = match (&row.card, &row.unfinished) {
            (_, Some(draft)) => (draft.fields.clone(), draft.examples.clone()),
            (Ok(card), None) => (card.into(), card.examples.clone()),
            (Err(cause @ Cause::File(_)), None) => {
                return Self {
                    line: row.line,
                    problem: Some(cause.to_string()),
                    ..Self::default()
                };
            }
            (Err(cause), None) => return refused(row.explain(cause)),
        };
        let program = row.extra.get("program").and_then(|value| value.as_str()).map(str::to_owned);
        let entry = Self { line: row.line, problem: None, fields, examples, program };
        if serde_json::to_vec(&entry).is_ok_and(|json| json.len() <= MAX_ENTRY_BYTES) {
            return entry;
        }
        refused(row.explain(format!("with its program it is over {} KB", MAX_ENTRY_BYTES >> 10)))
    }
}
