//! A card's description, the readers of every input form, and the writers of sheets.

mod description;
mod design;
pub mod example;
mod fields;
mod file_name;
mod limits;
mod read;
mod text;
pub mod write;

pub use description::Card;
pub use fields::{FieldError, Fields, Problem};
pub use file_name::{FileNames, file_name};
pub use limits::{CARD_VERSION, MAX_FILE_BYTES, MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS};
pub use read::benchmark::from_benchmark_line;
pub use read::{
    Cause, Column, Draft, Entry, Field, FileProblem, Found, MAX_ENTRY_BYTES, Mapping, Row, Table,
    TableProblem, read_file, read_lines, read_rows, read_stream, tables,
};
pub use rules::{CardType as Kind, Class, Keyword, Race, Rarity, School};
pub use text::{EVERY_RACE, plain_text};
