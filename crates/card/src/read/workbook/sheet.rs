//! One sheet's filled cells, wherever they lie, and the rows that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use calamine::Data;

use crate::limits::MAX_FILE_BYTES;
use crate::read::FileProblem;
use crate::read::table::{Cell, Quoting, SheetRow};

/// What is left of the memory that a workbook may take. A cell or a string that it stores once may
/// stand in a million places.
pub struct Room {
    cells: u64,
    bytes: u64,
}

impl Default for Room {
    fn default() -> Self {
        Self { cells: 4_000_000, bytes: MAX_FILE_BYTES }
    }
}

impl Room {
    pub fn take(&mut self, cells: u64, bytes: u64) -> Result<(), FileProblem> {
        self.cells = self.cells.checked_sub(cells).ok_or(FileProblem::TooManyCells)?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or(FileProblem::WorkbookTooLarge)?;
        Ok(())
    }
}

/// A row and a column, from 0.
pub type Place = (u32, u32);

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    cells: BTreeMap<Place, String>,
    /// The last row of each cell that is merged with those below it.
    merged: BTreeMap<Place, u32>,
}

impl Sheet {
    pub fn new(name: &str, is_hidden: bool) -> Self {
        Self { name: name.to_owned(), is_hidden, cells: BTreeMap::new(), merged: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn merge(&mut self, first: Place, last_row: u32) {
        self.merged.insert(first, last_row);
    }

    pub fn set(&mut self, place: Place, value: &Data, room: &mut Room) -> Result<(), FileProblem> {
        let text = shown(value);
        if !text.trim().is_empty() {
            room.take(1, text.len() as u64)?;
            self.cells.insert(place, text);
        }
        Ok(())
    }

    /// Without its empty rows and columns. A merged cell counts for each row that it spans.
    pub fn into_strips(mut self, room: &mut Room) -> Result<Vec<SheetRow>, FileProblem> {
        let rows: BTreeSet<u32> = self.cells.keys().map(|&(row, _)| row).collect();
        let columns: BTreeSet<u32> = self.cells.keys().map(|&(_, column)| column).collect();
        room.take(rows.len() as u64 * columns.len() as u64, 0)?;
        let mut spanning: BTreeMap<u32, (u32, String)> = BTreeMap::new();
        let mut cell = |place @ (row, column): Place| {
            if let Some(text) = self.cells.remove(&place) {
                spanning
                    .extend(self.merged.get(&place).map(|&last| (column, (last, text.clone()))));
                return Ok(Cell::new(&text, Quoting::Quoted));
            }
            let above = spanning.get(&column).filter(|(last, _)| row <= *last);
            let text = above.map_or("", |(_, text)| text);
            room.take(0, text.len() as u64).map(|()| Cell::new(text, Quoting::Merged))
        };
        let strip = |row: u32| {
            let cells =
                columns.iter().map(|&column| cell((row, column))).collect::<Result<_, _>>()?;
            let number = (row as usize).saturating_add(1);
            Ok(SheetRow { line: number, number, cells })
        };
        rows.into_iter().map(strip).collect()
    }
}

/// A value much as a spreadsheet shows it.
fn shown(value: &Data) -> String {
    match value {
        // A formula may make 3 as 3.0000000000000004.
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => {
            (number.round() + 0.0).to_string()
        }
        Data::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

pub(super) fn damaged(error: impl Display) -> FileProblem {
    FileProblem::BadWorkbook(error.to_string().chars().take(100).collect())
}
