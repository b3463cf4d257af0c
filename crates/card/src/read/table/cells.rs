//! Cuts a row into cells. The CSV parser forgives any quoting, so it is driven a cell at a time,
//! to see how each was written.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::tidy::is_number;
use crate::write::unguarded;

/// As many as Excel has. A line of nothing but separators would otherwise fill the memory.
const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Bare,
    Quoted,
    /// The text ended inside its quotes.
    Unclosed,
    /// More follows its closing quote.
    Stray,
    /// In a workbook, it is merged with the cell above, and has that one's text.
    Merged,
}

pub struct Cell {
    /// Without its quotes, or the spaces round it.
    pub text: String,
    pub quoting: Quoting,
    /// Whether a space came first.
    pub is_spaced: bool,
}

impl Cell {
    pub fn new(text: &str, quoting: Quoting) -> Self {
        Self { text: text.to_owned(), quoting, is_spaced: false }
    }

    pub fn is_number(&self) -> bool {
        is_number(&self.text)
    }

    /// Whether it is empty, or part of the rule under a Markdown table's header.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || matches!(c, '-' | ':' | '\u{1a}'))
    }
}

pub struct Splitter {
    pub separator: char,
    parser: Reader,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self {
            separator: separator.into(),
            parser: ReaderBuilder::new().delimiter(separator).build(),
        }
    }

    /// `row` has line breaks only inside quotes.
    pub fn split(&mut self, row: &str) -> Vec<Cell> {
        self.parser.reset();
        let (mut cells, mut output) = (Vec::new(), vec![0; row.len() + 1]);
        let row = format!("{row}{}", self.separator);
        let mut rest = row.as_str();
        while !rest.is_empty() && cells.len() < MOST_COLUMNS {
            // People type `a, "b, c"`, where the parser would take the quotes for text.
            let start = rest.trim_start_matches([' ', '\u{a0}', '\u{feff}']);
            let (result, read, written) = self.parser.read_field(start.as_bytes(), &mut output);
            let (source, after) = start.split_at_checked(read).unwrap_or((start, ""));
            let is_whole = matches!(result, ReadFieldResult::Field { .. });
            let source = source.strip_suffix(self.separator).unwrap_or(source).trim_end();
            let quoting = match source.strip_prefix('"') {
                None => Quoting::Bare,
                Some(_) if !is_whole => Quoting::Unclosed,
                Some(inner) if inner.replace("\"\"", "").split_once('"').is_some_and(ends) => {
                    Quoting::Quoted
                }
                Some(_) => Quoting::Stray,
            };
            let text = match source.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
                // The parser would add the spaces after the closing quote.
                Some(inner) if quoting == Quoting::Quoted => inner.replace("\"\"", "\""),
                _ => String::from_utf8_lossy(&output[..written]).trim().to_owned(),
            };
            let text = unguarded(&text).to_owned();
            cells.push(Cell { text, quoting, is_spaced: start.len() < rest.len() });
            rest = if is_whole { after } else { "" };
        }
        cells
    }

    /// The cells if quotes are only text, as in rows copied from some spreadsheets.
    pub fn split_bare(&self, row: &str) -> Vec<Cell> {
        let cell = |text: &str| Cell {
            text: text.trim().to_owned(),
            quoting: Quoting::Bare,
            is_spaced: text.starts_with(' '),
        };
        row.split(self.separator).take(MOST_COLUMNS).map(cell).collect()
    }
}

fn ends((_, after): (&str, &str)) -> bool {
    after.is_empty()
}

/// One row's cells.
pub struct SheetRow {
    /// The line on which it starts.
    pub line: usize,
    /// Its number in a spreadsheet.
    pub number: usize,
    pub cells: Vec<Cell>,
}
