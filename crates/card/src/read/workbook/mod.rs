//! Workbooks, `.xlsx` and `.ods`. Their size is measured before a library builds anything from them.

mod ods;
mod sheet;

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use self::sheet::{Room, Sheet, damaged};
use super::FileProblem;
use super::lines::unreadable;
use super::table::{Book, Grid};
use crate::limits::MAX_FILE_BYTES;
use crate::text::excerpt;

const OTHER_ARCHIVE: FileProblem = FileProblem::Binary {
    what: "a ZIP archive that is no .xlsx or .ods workbook",
    fix: "unpack it, or save the sheet as .xlsx or CSV",
};

pub fn open(source: impl Read) -> Result<Book, FileProblem> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(FileProblem::WorkbookTooLarge);
    }
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    measure(&mut archive)?;
    let (mut book, mut room) = (Book::default(), Room::default());
    let sheets = if archive.index_for_name("xl/workbook.xml").is_some() {
        xlsx_sheets(&bytes, &mut room)?
    } else {
        let mut content = String::new();
        let mut file = archive.by_name("content.xml").map_err(|_| OTHER_ARCHIVE)?;
        file.read_to_string(&mut content).map_err(damaged)?;
        ods::sheets(&bytes, &content, &mut room)?
    };
    for sheet in sheets.into_iter().filter(|sheet| !sheet.is_empty()) {
        let (name, is_hidden) = (excerpt(&sheet.name), sheet.is_hidden);
        if is_hidden {
            book.remarks.push(format!("the sheet {name:?} is hidden, and is left out"));
        } else if let Some(grid) = Grid::of_sheet(&name, sheet.into_strips(&mut room)?) {
            book.grids.push_back(grid);
        } else {
            book.remarks.push(format!("the sheet {name:?} has no Name column, and is left out"));
        }
    }
    Ok(book)
}

/// An archive may understate its sizes, so it is also unpacked, to nowhere.
fn measure(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), FileProblem> {
    if archive.decompressed_size().is_some_and(|size| size > MAX_FILE_BYTES.into()) {
        return Err(FileProblem::WorkbookTooLarge);
    }
    (0..archive.len()).try_fold(MAX_FILE_BYTES, |left, index| {
        let mut file = archive.by_index(index).map_err(damaged)?.take(left + 1);
        let size = io::copy(&mut file, &mut io::sink()).map_err(damaged)?;
        left.checked_sub(size).ok_or(FileProblem::WorkbookTooLarge)
    })?;
    Ok(())
}

/// A cell at a time, as a range would fill all the space up to the farthest one.
fn xlsx_sheets(bytes: &[u8], room: &mut Room) -> Result<Vec<Sheet>, FileProblem> {
    let (mut workbook, mut sheets) = (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|about| about.typ == SheetType::WorkSheet);
    for about in listed {
        let mut sheet = Sheet::new(&about.name, about.visible != SheetVisible::Visible);
        for merged in workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)? {
            sheet.merge(merged.start, merged.end.0);
        }
        let mut cells = workbook.worksheet_cells_reader(&about.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.set(cell.get_position(), &Data::from(cell.get_value().clone()), room)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
