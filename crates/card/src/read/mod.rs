//! Card files, as people save them. docs/input.md describes the formats.
//!
//! [`lines`] turns bytes into text, the first line that a format recognises chooses it, and that
//! format hands each card's headings and values to a [`record::Record`].

pub mod benchmark;
mod entry;
mod heading;
mod json;
mod lines;
mod mechanics;
mod record;
mod table;

use std::fmt::Display;
use std::io::{Cursor, Read};

use serde_json::{Map, Value};

pub use self::entry::{Entry, MAX_ENTRY_BYTES};
use self::lines::Lines;
use crate::example::{Example, ExampleError};
use crate::{Card, FieldError, Fields};

/// Each gives a reader, if the line is how its format begins.
const FORMATS: &[Recognise] = &[json::recognise, benchmark::recognise, table::recognise];

/// The most that is read in one piece: a line, or JSON that is not one card a line.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The newest `version` that a saved card may have.
pub const CARD_VERSION: u64 = 1;
/// The most filled lines of title and notes before a format shows.
const LONGEST_PREAMBLE: usize = 100;

type Recognise = fn(line: &str) -> Option<Box<dyn Format>>;

trait Format: Send {
    /// The first call finds `lines` at the start of the file.
    fn next_row(&mut self, lines: &mut Lines) -> Option<Row>;
}

/// One card of a file, or why it could not be read. A bad row does not stop those after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// From 1: the line of a syntax error, or the one on which a bad example or the card starts.
    pub line: usize,
    pub card: Result<Card, Cause>,
    /// What else to find it by: its row in a spreadsheet, or its number among cards on one line.
    pub label: Option<String>,
    /// What was written, if the card was saved as `"unfinished": true`.
    pub unfinished: Option<Draft>,
    /// The keys or columns that are no part of a card, such as `program` and `reference`.
    pub extra: Map<String, Value>,
}

/// A card that need not be valid yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub fields: Fields,
    pub examples: Vec<Example>,
}

impl Row {
    fn new(line: usize, card: Result<Card, Cause>) -> Self {
        Self { line, card, label: None, unfinished: None, extra: Map::new() }
    }

    /// A message about this row, to follow its line number.
    pub fn explain(&self, cause: impl Display) -> String {
        match &self.label {
            Some(label) => format!("{cause} ({label})"),
            None => cause.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error(transparent)]
    Example(#[from] ExampleError),
    #[error("not a JSON card: {0}")]
    Json(String),
    #[error("not a benchmark line: {0} is missing")]
    MissingMarker(&'static str),
    #[error(transparent)]
    Table(#[from] TableProblem),
    #[error("it has version {0}, and the newest known is {CARD_VERSION}: update CodeGen-Test")]
    NewerVersion(u64),
    /// No row follows this one.
    #[error(transparent)]
    File(#[from] FileProblem),
}

/// Why a line of a table cannot be cut into the header's columns. Each names a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableProblem {
    #[error("{0} opens a quote that is never closed")]
    UnclosedQuote(String),
    #[error("{0} goes on after its closing quote: write a quote inside quotes twice")]
    StrayQuote(String),
    #[error("{column} seems to run on into the next cell, {next:?}: put it in double quotes")]
    RunsOn { column: String, next: String },
    #[error("text has no column, and {0:?} seems to hold it: name that column Text")]
    UnknownTextColumn(String),
}

/// Why the whole file, or the rest of it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileProblem {
    #[error("{0}")]
    Unreadable(String),
    #[error("it is over {} MB, and not JSON Lines", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is {what}, not text: {fix}")]
    Binary { what: &'static str, fix: &'static str },
    #[error(
        "not a JSON card, a benchmark line or a table: a table needs a header row with a Name \
         column, such as Name, Type, Cost, Attack, Health, Text"
    )]
    UnknownFormat,
    #[error("there is no card in it")]
    Empty,
}

/// Reads the cards in a file of any format.
pub fn read_rows(bytes: &[u8]) -> impl Iterator<Item = Row> + use<> {
    let rows = read_stream(Cursor::new(bytes.to_vec()));
    rows.filter(|row| row.card != Err(FileProblem::Empty.into()))
}

/// As [`read_rows`], giving each row as soon as it has come and holding none. There is always a
/// row: that of a file without cards says so.
pub fn read_stream(source: impl Read + Send + 'static) -> impl Iterator<Item = Row> + Send {
    let mut lines = Lines::new(source);
    let mut format = choose_format(&mut lines);
    let mut is_empty = true;
    std::iter::from_fn(move || {
        let row = format.as_mut().and_then(|format| format.next_row(&mut lines));
        let was_empty = std::mem::take(&mut is_empty);
        row.or_else(|| {
            format = None;
            let (line, problem) = lines.fault().or(was_empty.then_some((1, FileProblem::Empty)))?;
            Some(Row::new(line, Err(problem.into())))
        })
    })
}

/// The lines that are not blank, each with its number, whatever the encoding and the line ends.
pub fn read_lines(bytes: &[u8]) -> Result<Vec<(usize, String)>, FileProblem> {
    let mut lines = Lines::new(Cursor::new(bytes.to_vec()));
    let filled = std::iter::from_fn(|| lines.next_filled()).map(|l| (l.number, l.text)).collect();
    lines.fault().map_or(Ok(filled), |(_, problem)| Err(problem))
}

fn choose_format(lines: &mut Lines) -> Option<Box<dyn Format>> {
    let (mut seen, mut bytes) = (Vec::new(), 0);
    while seen.len() <= LONGEST_PREAMBLE && bytes <= MAX_FILE_BYTES {
        let Some(line) = lines.next_filled() else { break };
        let format = FORMATS.iter().find_map(|recognise| recognise(&line.text));
        bytes += line.text.len() as u64;
        seen.push(line);
        if format.is_some() {
            lines.put_back(seen);
            return format;
        }
    }
    let is_binary = seen.iter().any(|line| line.text.contains('\0'));
    let problem = if is_binary { lines::OTHER_BINARY } else { FileProblem::UnknownFormat };
    lines.stop(seen.first()?.number, problem);
    None
}
