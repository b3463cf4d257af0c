//! A sheet as an `.xlsx` file.

use std::error::Error;

use card::write::{Cell, Sheet};
use rust_xlsxwriter::{Format, FormatAlign, Workbook};

/// In characters.
const WIDEST_COLUMN: usize = 60;

/// Text is stored as text, so none of it is a formula.
pub fn xlsx(sheet: &Sheet) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut workbook = Workbook::new();
    let page = workbook.add_worksheet().set_name("Cards")?;
    let plain = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    let bold = plain.clone().set_bold();
    let mut widths = Vec::new();
    for (row, cells) in (0..).zip(sheet) {
        let format = if row == 0 { &bold } else { &plain };
        widths.resize(widths.len().max(cells.len()), 6);
        for ((column, cell), width) in (0..).zip(cells).zip(&mut widths) {
            let written = match cell {
                Cell::Number(number) => page.write_number_with_format(row, column, *number, format),
                Cell::Text(text) => {
                    *width = text.chars().take(WIDEST_COLUMN).count().max(*width);
                    page.write_string_with_format(row, column, text, format)
                }
            };
            written.map_err(|cause| format!("row {}, column {}: {cause}", row + 1, column + 1))?;
        }
    }
    for (column, width) in (0..).zip(widths) {
        page.set_column_width(column, width as f64 + 2.0)?;
    }
    page.set_freeze_panes(1, 0)?;
    Ok(workbook.save_to_buffer()?)
}
