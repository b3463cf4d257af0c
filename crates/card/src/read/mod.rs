//! Card files, as people save them. docs/input.md describes the formats.
//!
//! [`workbook`] turns bytes into cells, or [`lines`] turns them into text, where the first line that
//! a format recognises chooses it. The format hands each card's headings and values to a
//! [`record::Record`].

pub mod benchmark;
mod entry;
mod heading;
mod json;
mod lines;
mod mechanics;
mod problem;
mod prose;
mod record;
mod row;
mod table;
mod tidy;
mod workbook;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Cursor, Read, empty};
use std::iter::{from_fn, once};

pub use self::entry::{Entry, MAX_ENTRY_BYTES};
pub use self::heading::Field;
use self::lines::{Line, Lines, ZIP_SIGNATURE};
pub use self::problem::{Cause, FileProblem, TableProblem};
pub use self::row::{Draft, Row};
use self::table::{Book, Delimited};
pub use self::table::{Column, Mapping, Table};
use crate::limits::{LONGEST_PREAMBLE, MAX_FILE_BYTES};

const MOST_REMARKS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Row(Box<Row>),
    /// What was guessed or left out. It is no fault, and is said once for a file.
    Remark(String),
}

impl Found {
    pub fn into_row(self) -> Option<Row> {
        if let Self::Row(row) = self { Some(*row) } else { None }
    }
}

/// Reads a file of any format, giving each row as soon as it has come and holding none. There is
/// always a row: that of a file without cards says so. An empty mapping leaves the columns to us.
pub fn read_file(
    source: impl Read + Send + 'static,
    mapping: Mapping,
) -> impl Iterator<Item = Found> + Send {
    open(source).read(mapping)
}

/// As [`read_file`], without the remarks.
pub fn read_stream(source: impl Read + Send + 'static) -> impl Iterator<Item = Row> + Send {
    read_file(source, Mapping::new()).filter_map(Found::into_row)
}

/// The cards in text of any format. It takes no workbook, so that its callers link no library for one.
pub fn read_rows(bytes: &[u8]) -> impl Iterator<Item = Row> + use<> {
    let found = open_text(Cursor::new(bytes.to_vec())).read(Mapping::new());
    found.filter_map(Found::into_row).filter(|row| row.card != Err(FileProblem::Empty.into()))
}

/// The tables in a file, with what each column is taken for. Other formats have none.
pub fn tables(source: impl Read + Send + 'static) -> Vec<Table> {
    match open(source) {
        Opened::Book(book) => book.tables(),
        Opened::Rows(_) => Vec::new(),
    }
}

/// The lines that are not blank, each with its number, whatever the line ends.
pub fn read_lines(bytes: &[u8]) -> Result<Vec<(usize, String)>, FileProblem> {
    let mut lines = Lines::new(Cursor::new(bytes.to_vec()));
    let filled: Vec<_> = from_fn(|| lines.next_filled()).collect();
    match lines.fault() {
        Some((_, problem)) => Err(problem),
        None if filled.iter().any(is_garbled) => Err(FileProblem::NotUnicode),
        None => Ok(filled.into_iter().map(|line| (line.number, line.text)).collect()),
    }
}

enum Opened {
    Rows(Box<dyn Iterator<Item = Row> + Send>),
    Book(Book),
}

impl Opened {
    fn refused(line: usize, problem: FileProblem) -> Self {
        Self::Rows(Box::new(once(Row::new(line, Err(problem.into())))))
    }

    fn read(self, mapping: Mapping) -> impl Iterator<Item = Found> + Send {
        let (remarks, mut rows) = match self {
            Self::Rows(rows) => (Vec::new(), rows),
            Self::Book(book) => (book.remarks.clone(), Box::new(book.rows(mapping)) as _),
        };
        let (mut said, mut left_out, mut is_empty) = (HashSet::new(), 0, true);
        let batches = from_fn(move || {
            let mut batch = Vec::new();
            match rows.next() {
                Some(Row { card: Err(Cause::NotPlayable), .. }) => left_out += 1,
                Some(mut row) => {
                    is_empty = false;
                    let is_new = |r: &String| said.len() < MOST_REMARKS && said.insert(r.clone());
                    batch.extend(row.remarks.drain(..).filter(is_new).map(Found::Remark));
                    batch.push(Found::Row(row.into()));
                }
                None if left_out > 0 => batch.push(Found::Remark(format!(
                    "enchantments, hero skins and entries of other game modes are left out: {}",
                    std::mem::take(&mut left_out)
                ))),
                None if std::mem::take(&mut is_empty) => {
                    batch.push(Found::Row(Row::new(1, Err(FileProblem::Empty.into())).into()));
                }
                None => return None,
            }
            Some(batch)
        });
        remarks.into_iter().map(Found::Remark).chain(batches.flatten())
    }
}

fn open(source: impl Read + Send + 'static) -> Opened {
    let mut source = BufReader::new(source);
    let opened = match source.fill_buf().map_err(lines::unreadable) {
        // A terminal would wait for a second end of input.
        Ok([]) => Ok(open_text(empty())),
        Ok(head) if head.starts_with(ZIP_SIGNATURE) => workbook::open(source).map(Opened::Book),
        Ok(_) => Ok(open_text(source)),
        Err(problem) => Err(problem),
    };
    opened.unwrap_or_else(|problem| Opened::refused(1, problem))
}

fn open_text(source: impl Read + Send + 'static) -> Opened {
    let (mut lines, mut seen, mut bytes) = (Lines::new(source), Vec::new(), 0);
    while seen.len() <= LONGEST_PREAMBLE && bytes <= MAX_FILE_BYTES {
        let Some(line) = lines.next_filled() else { break };
        if line.text.contains('\0') {
            return Opened::refused(line.number, FileProblem::NotUnicode);
        } else if json::recognise(&line.text) {
            lines.put_back(seen.into_iter().chain([line]).collect());
            return Opened::Rows(Box::new(json::rows(lines)));
        } else if benchmark::recognise(&line.text) {
            lines.put_back(seen.into_iter().chain([line]).collect());
            return Opened::Rows(Box::new(benchmark::rows(lines)));
        } else if let Some(separator) = Delimited::recognise(&line.text) {
            lines.put_back(vec![line]);
            return Opened::Book(Book::under_header(lines, separator));
        }
        bytes += line.text.len() as u64;
        seen.push(line);
    }
    if let Some((line, problem)) = lines.fault() {
        return Opened::refused(line, problem);
    }
    let refusal = match seen.first() {
        None => Opened::refused(1, FileProblem::Empty),
        Some(_) if seen.iter().any(is_garbled) => Opened::refused(1, FileProblem::NotUnicode),
        Some(first) => Opened::refused(first.number, FileProblem::UnknownFormat),
    };
    Book::without_header(lines, seen).map_or(refusal, Opened::Book)
}

fn is_garbled(line: &Line) -> bool {
    line.text.contains(['\0', char::REPLACEMENT_CHARACTER])
}
