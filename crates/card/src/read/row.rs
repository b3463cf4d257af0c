//! One card of a file.

use std::fmt::Display;

use serde_json::{Map, Value};

use super::problem::Cause;
use crate::example::Example;
use crate::{Card, Fields};

/// One card of a file, or why it could not be read. A bad row does not stop those after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// From 1: the line of a syntax error, or the one on which a bad example or the card starts.
    pub line: usize,
    pub card: Result<Card, Cause>,
    /// What was written, if the card was saved as `"unfinished": true`.
    pub unfinished: Option<Draft>,
    /// The keys or columns that are no part of a card, such as `program` and `reference`.
    pub extra: Map<String, Value>,
    /// Those of them that are its maker's own, as they were headed and in their order.
    pub columns: Vec<(String, String)>,
    /// What else to find it by: its row in a spreadsheet, or its number among cards on one line.
    pub(super) place: Option<String>,
    /// The start of its name, even if it is refused.
    pub(super) name: String,
    pub(super) remarks: Vec<String>,
}

impl Row {
    pub(super) fn new(line: usize, card: Result<Card, Cause>) -> Self {
        let (extra, columns, name, remarks) = Default::default();
        Self { line, card, unfinished: None, extra, columns, place: None, name, remarks }
    }

    /// A message about this row, to follow its line number.
    pub fn explain(&self, cause: impl Display) -> String {
        match (&self.place, self.name.as_str()) {
            (None, _) => cause.to_string(),
            (Some(place), "") => format!("{cause} ({place})"),
            (Some(place), name) => format!("{cause} ({place}, {name:?})"),
        }
    }
}

/// A card that need not be valid yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub fields: Fields,
    pub examples: Vec<Example>,
}
