//! Spreadsheets: a workbook's sheets, CSV, TSV and copied cells.

mod cells;
mod delimited;
mod grid;
mod guess;
mod header;
mod run_on;

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Serialize};

pub use self::cells::{Cell, Quoting, SheetRow};
pub use self::delimited::Delimited;
pub use self::grid::Grid;
use self::header::Header;
use super::Cause;
use super::heading::Field;
use super::lines::{Line, Lines};
use super::prose::is_sentence;
use super::row::Row;
use crate::text::excerpt;

const SAMPLES: usize = 3;
/// A file with more tables than this is shown in part, and the rest are read as we guess.
const MOST_SHOWN: usize = 100;

/// For each of a file's [`Table`]s, what each column is to be taken for. Several `Text` columns are
/// joined, and a table with no field at all is left out.
pub type Mapping = Vec<Vec<Option<Field>>>;

/// The rows of one sheet that have the same header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// None outside a workbook.
    pub sheet: Option<String>,
    pub has_header: bool,
    pub rows: usize,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its heading, or else one like `Column 3`.
    pub title: String,
    pub field: Option<Field>,
    /// The starts of its first few different cells.
    pub samples: Vec<String>,
    pub has_sentences: bool,
}

/// All the sheets of a file.
#[derive(Default)]
pub struct Book {
    pub grids: VecDeque<Grid>,
    pub remarks: Vec<String>,
    /// The number of each table met so far, by its sheet and titles.
    numbers: HashMap<(Option<String>, Vec<String>), usize>,
}

impl Book {
    /// The header is the next line.
    pub fn under_header(lines: Lines, separator: u8) -> Self {
        Self::of_text(Header::default(), Delimited::new(lines, separator))
    }

    /// `seen` are the first lines. None if they are not like cards.
    pub fn without_header(lines: Lines, seen: Vec<Line>) -> Option<Self> {
        Delimited::without_header(lines, seen).map(|(header, text)| Self::of_text(header, text))
    }

    fn of_text(header: Header, text: Delimited) -> Self {
        Self { grids: [Grid::of_text(header, text)].into(), ..Self::default() }
    }

    pub fn tables(mut self) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        while let Some(Ok((number, strip))) = self.next_strip() {
            if number == tables.len() && number < MOST_SHOWN {
                let Grid { sheet, header, .. } = &self.grids[0];
                let column = |(title, field)| Column {
                    title,
                    field,
                    samples: Vec::new(),
                    has_sentences: false,
                };
                let columns =
                    header.titles().into_iter().zip(header.fields()).map(column).collect();
                tables.push(Table {
                    sheet: sheet.clone(),
                    has_header: header.is_written,
                    rows: 0,
                    columns,
                });
            }
            let Some(table) = tables.get_mut(number) else { continue };
            table.rows += 1;
            for (column, cell) in table.columns.iter_mut().zip(&strip.cells) {
                column.has_sentences = column.has_sentences || is_sentence(&cell.text);
                if column.samples.len() < SAMPLES && !cell.is_blank() {
                    let sample = excerpt(&cell.text);
                    column.samples.extend((!column.samples.contains(&sample)).then_some(sample));
                }
            }
        }
        tables
    }

    pub fn rows(mut self, mapping: Mapping) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || {
            loop {
                let (number, strip) = match self.next_strip()? {
                    Ok(next) => next,
                    Err(fault) => return Some(*fault),
                };
                let chosen = mapping.get(number);
                if chosen.is_none_or(|fields| fields.iter().any(Option::is_some)) {
                    return Some(row(&self.grids[0], &strip, chosen));
                }
            }
        })
    }

    /// The next row of a card with its table's number, or why there is none. It is the first grid's.
    fn next_strip(&mut self) -> Option<Result<(usize, SheetRow), Box<Row>>> {
        loop {
            let grid = self.grids.front_mut()?;
            if let Some(strip) = grid.next_card() {
                let count = self.numbers.len();
                let key = (grid.sheet.clone(), grid.header.titles());
                return Some(Ok((*self.numbers.entry(key).or_insert(count), strip)));
            } else if let Some(fault) = self.grids.pop_front()?.fault() {
                return Some(Err(fault.into()));
            }
        }
    }
}

fn row(grid: &Grid, strip: &SheetRow, chosen: Option<&Vec<Option<Field>>>) -> Row {
    let mapped = chosen.map(|fields| grid.header.mapped(fields));
    let header = mapped.as_ref().unwrap_or(&grid.header);
    let mut row = header.record(&strip.cells).into_row(strip.line);
    if let Err(problem) = run_on::check(header, &strip.cells, grid.separator()) {
        row.card = Err(Cause::Table(problem));
        row.remarks.retain(|remark| header.guess.as_ref() == Some(remark));
    }
    let sheet = grid.sheet.as_ref().map(|sheet| format!(" of {sheet:?}")).unwrap_or_default();
    Row { place: Some(format!("row {}{sheet}", strip.number)), ..row }
}
