//! Why a row, or a file, cannot be read.

use crate::FieldError;
use crate::example::ExampleError;
use crate::fields::SAVE_AS_UTF8;
use crate::limits::{CARD_VERSION, MAX_FILE_BYTES};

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
    #[error("text is empty, and {0:?} seems to hold it: call that Text")]
    UnreadText(String),
    #[error("it has version {0}, and the newest known is {CARD_VERSION}: update CodeGen-Test")]
    NewerVersion(u64),
    /// The game's own files list more than cards. Such entries are counted, and give no row.
    #[error("it is no card that can be played")]
    NotPlayable,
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
}

/// Why the whole file, or the rest of it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileProblem {
    #[error("{0}")]
    Unreadable(String),
    #[error("it is over {} MB, and not JSON Lines", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is {what}: {fix}")]
    Binary { what: &'static str, fix: &'static str },
    #[error("it is not UTF-8 text: {SAVE_AS_UTF8}")]
    NotUnicode,
    #[error("the workbook unpacks to over {} MB: copy the cards to a new one", MAX_FILE_BYTES >> 20)]
    WorkbookTooLarge,
    #[error(
        "the workbook has too many cells, or one far from the rest: copy the cards to a new one"
    )]
    TooManyCells,
    #[error("the workbook is damaged or locked ({0}): save it again, with no password")]
    BadWorkbook(String),
    #[error("line {0} opens a quote that is not closed within 1 MB, so nothing after it is read")]
    EndlessCell(usize),
    #[error(
        "not a JSON card, a benchmark line or a table: a table needs a header row with a Name \
         column, such as Name, Type, Cost, Attack, Health, Text"
    )]
    UnknownFormat,
    #[error("there is no card in it")]
    Empty,
}
