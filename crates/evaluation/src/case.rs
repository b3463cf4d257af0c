//! Cards with their reference programs, and the file that holds them.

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

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct CaseError {
    pub line: usize,
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a card and a reference")]
struct Line {
    card: Map<String, Value>,
    #[serde(flatten)]
    notes: Map<String, Value>,
}

#[derive(Deserialize)]
struct Notes {
    reference: String,
    kind: Option<String>,
    casual: Option<bool>,
}

/// Reads JSON Lines, giving each case with its line. One bad line spoils the file, as leaving a
/// card out would change the score.
pub fn read_cases(text: &str) -> Result<Vec<(usize, Case)>, CaseError> {
    let read = |(line, text)| {
        read_case(text).map(|case| (line, case)).map_err(|cause| CaseError { line, cause })
    };
    filled_lines(text).map(read).collect()
}

fn read_case(text: &str) -> Result<Case, String> {
    let Line { card, notes } = from_line(text)?;
    let row = card::read_rows(Value::Object(card).to_string().as_bytes()).next();
    let card = row.ok_or("there is no card")?.card.map_err(|cause| cause.to_string())?;
    Case::with_notes(card, &notes)
}

/// The lines that are not blank, each with its number.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joining files leaves byte-order marks in the middle.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

/// Parses one line of a file. The error has no line number, as the caller knows the true one.
pub(crate) fn from_line<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| error.to_string().replace(" line 1 ", " "))
}
