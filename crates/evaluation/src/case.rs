//! Cards with their reference programs.

use card::Card;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub card: Card,
    pub reference: String,
    /// Any word by which to group the results.
    pub kind: Option<String>,
    /// Whether the text is typed casually.
    pub casual: Option<bool>,
}

impl Case {
    pub fn new(card: Card, reference: String) -> Self {
        Self { card, reference, kind: None, casual: None }
    }

    /// A card with the `reference`, `kind` and `casual` that were written beside it.
    pub fn with_notes(card: Card, notes: &Map<String, Value>) -> Result<Self, String> {
        let mut notes = notes.clone();
        // A spreadsheet has only text.
        if let Some(casual) = notes.get_mut("casual")
            && let Some(Ok(truth)) = casual.as_str().map(|text| text.to_lowercase().parse::<bool>())
        {
            *casual = truth.into();
        }
        let Notes { reference, kind, casual } =
            serde_json::from_value(notes.into()).map_err(|error| error.to_string())?;
        if reference.trim().is_empty() {
            return Err("reference is empty".to_owned());
        }
        Ok(Self { card, reference: reference.replace("\r\n", "\n"), kind, casual })
    }
}

#[derive(Deserialize)]
struct Notes {
    reference: String,
    kind: Option<String>,
    casual: Option<bool>,
}
