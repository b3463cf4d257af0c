//! OpenDocument sheets. The library fills all the space up to the farthest cell as it opens one, and
//! does not tell of merged cells, so the tags are surveyed first.

use std::io::Cursor;

use calamine::{Ods, Reader, SheetVisible};

use super::sheet::{Place, Room, Sheet, damaged};
use crate::read::FileProblem;

/// Each merged cell, and its last row.
type Merged = Vec<(Place, u32)>;

pub fn sheets(bytes: &[u8], content: &str, room: &mut Room) -> Result<Vec<Sheet>, FileProblem> {
    let merged = survey(content)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for (index, about) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        let mut sheet = Sheet::new(&about.name, about.visible != SheetVisible::Visible);
        merged.get(index).into_iter().flatten().for_each(|&(first, last)| sheet.merge(first, last));
        let range = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.set((top + row as u32, left + column as u32), value, room)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The merged cells of each sheet, unless opening them would take too much memory.
fn survey(content: &str) -> Result<Vec<Merged>, FileProblem> {
    let (mut sheets, mut room): (Vec<Merged>, _) = (Vec::new(), Room::default());
    let (mut row, mut rows, mut column) = (0_u32, 0, 0_u32);
    // How far the filled cells reach, and in how many places the present one stands.
    let (mut height, mut width, mut copies) = (0, 0, 0_u64);
    for tag in content.split('<') {
        let count = |name| attribute(tag, name).unwrap_or(1);
        match tag.split(|c: char| c.is_whitespace() || matches!(c, '>' | '/')).next() {
            Some("table:table") => {
                sheets.push(Merged::new());
                (row, rows, height, width) = (0, 0, 0, 0);
            }
            Some("table:table-row") => {
                (row, rows, column) = (row.saturating_add(rows), count("number-rows-repeated"), 0);
            }
            Some("table:table-cell" | "table:covered-table-cell") => {
                let (columns, span) =
                    (count("number-columns-repeated"), count("number-rows-spanned"));
                if let Some(merged) = sheets.last_mut().filter(|_| span > 1) {
                    merged.push(((row, column), row.saturating_add(span - 1)));
                }
                column = column.saturating_add(columns);
                copies = 0;
                if tag.contains("value") || tag.contains("formula") {
                    let area = height * width;
                    height = u64::from(row.saturating_add(rows.max(1))).max(height);
                    width = u64::from(column).max(width);
                    copies = u64::from(rows.max(1)) * u64::from(columns);
                    room.take(height * width - area, copies.saturating_mul(tag.len() as u64))?;
                }
            }
            Some("text:s") => room.take(0, copies.saturating_mul(count("text:c").into()))?,
            _ => {
                let text = tag.split_once('>').map_or("", |(_, text)| text);
                room.take(0, copies.saturating_mul(text.len() as u64))?;
            }
        }
    }
    Ok(sheets)
}

fn attribute(tag: &str, name: &str) -> Option<u32> {
    let value = tag.split_once(name)?.1.split(['"', '\'']).nth(1)?;
    Some(value.parse().unwrap_or(u32::MAX))
}
