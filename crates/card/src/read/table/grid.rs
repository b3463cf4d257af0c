//! One sheet's rows, sorted into headers, cards and what lies between.

use std::collections::VecDeque;

use super::cells::{Cell, SheetRow};
use super::delimited::Delimited;
use super::guess;
use super::header::Header;
use crate::limits::LONGEST_PREAMBLE;
use crate::read::lines::is_remark;
use crate::read::row::Row;

/// How many rows are looked at to tell what a column holds.
const LOOK_AHEAD: usize = 100;

pub struct Grid {
    pub sheet: Option<String>,
    /// That of the last card given.
    pub header: Header,
    /// Rows that are not blank. A workbook's are all here from the start.
    ahead: VecDeque<SheetRow>,
    text: Option<Delimited>,
    /// Whether the header has been held against the rows beneath it.
    is_settled: bool,
}

impl Grid {
    pub fn of_text(header: Header, text: Delimited) -> Self {
        Self { sheet: None, header, ahead: VecDeque::new(), text: Some(text), is_settled: false }
    }

    /// None if it has no header, and its rows are not like cards.
    pub fn of_sheet(name: &str, mut strips: Vec<SheetRow>) -> Option<Self> {
        let top = || strips.iter().take(LONGEST_PREAMBLE + 1).map(|strip| &strip.cells[..]);
        let written = top().zip(1..).find_map(|(cells, next)| Some((Header::read(cells)?, next)));
        let (header, first) = written.or_else(|| guess::header(&top().collect::<Vec<_>>()))?;
        let (sheet, ahead) = (Some(name.to_owned()), strips.split_off(first).into());
        Some(Self { sheet, header, ahead, text: None, is_settled: false })
    }

    pub fn separator(&self) -> Option<char> {
        self.text.as_ref().map(Delimited::separator)
    }

    pub fn fault(self) -> Option<Row> {
        self.text?.lines.fault_row()
    }

    pub fn next_card(&mut self) -> Option<SheetRow> {
        loop {
            if !std::mem::replace(&mut self.is_settled, true) && self.header.is_in_doubt() {
                self.settle();
            }
            self.peek(0)?;
            let strip = self.ahead.pop_front()?;
            // A later header may have other columns.
            if let Some(header) = Header::read(&strip.cells) {
                if header.titles() != self.header.titles() {
                    (self.header, self.is_settled) = (header, false);
                }
            } else if !self.is_filler(&strip.cells) {
                return Some(strip);
            }
        }
    }

    fn settle(&mut self) {
        let is_card = |strip: &SheetRow| Header::read(&strip.cells).is_none();
        let count = (0..LOOK_AHEAD).take_while(|&at| self.peek(at).is_some_and(is_card)).count();
        let rows: Vec<_> = self.ahead.iter().take(count).map(|strip| &strip.cells[..]).collect();
        guess::text_column(&mut self.header, &rows);
    }

    fn peek(&mut self, index: usize) -> Option<&SheetRow> {
        while self.ahead.len() <= index {
            let strip = self.text.as_mut()?.next_strip(&self.header)?;
            self.ahead.extend((!strip.cells.iter().all(Cell::is_blank)).then_some(strip));
        }
        self.ahead.get(index)
    }

    /// Whether a row is a comment or the title of the next header. Any other lone cell gets a
    /// message, as it may be the rest of a text that had a line break and no quotes.
    fn is_filler(&mut self, cells: &[Cell]) -> bool {
        let mut filled = cells.iter().filter(|cell| !cell.is_blank());
        let Some(first) = filled.next() else { return true };
        if self.header.fits(cells) {
            return false;
        }
        let is_header = |strip: &SheetRow| Header::read(&strip.cells).is_some();
        (is_remark(&first.text) && !cells.iter().any(Cell::is_number))
            || (filled.next().is_none() && self.peek(0).is_some_and(is_header))
    }
}
