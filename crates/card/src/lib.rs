//! A card's description, and the readers of every input form.

mod description;
mod design;
pub mod example;
mod fields;
mod read;
mod text;

pub use description::Card;
pub use fields::{
    EVERY_RACE, FieldError, Fields, MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS, Problem,
};
pub use read::benchmark::from_benchmark_line;
pub use read::{
    CARD_VERSION, Cause, Draft, Entry, FileProblem, MAX_ENTRY_BYTES, MAX_FILE_BYTES, Row,
    TableProblem, read_lines, read_rows, read_stream,
};
pub use rules::{CardType as Kind, Class, Keyword, Race, Rarity, School};
pub use text::plain_text;
