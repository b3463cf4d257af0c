//! A card's description, and the readers of every input form.

#[macro_use]
mod description;
pub mod example;
mod fields;
mod read;
mod support;
mod text;

pub use description::{Card, Class, Kind, Race, Rarity};
pub use fields::{FieldError, Fields, MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS, Problem};
pub use read::benchmark::from_benchmark_line;
pub use read::{
    CARD_VERSION, Cause, Draft, Entry, FileProblem, MAX_ENTRY_BYTES, MAX_FILE_BYTES, Row,
    TableProblem, read_lines, read_rows, read_stream,
};
pub use text::plain_text;
