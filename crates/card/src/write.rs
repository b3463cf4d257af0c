//! Sheets and archives, as files. In the page only the reader worker calls these. It also has
//! the writer of workbooks, whose library nothing native needs.

use std::io::{self, Cursor, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::FileNames;

/// A spreadsheet runs a CSV's cell as a formula if it starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Number(f64),
}

/// Rows, of which the first is the header.
pub type Sheet = Vec<Vec<Cell>>;

/// UTF-8, with the byte-order mark by which Excel knows it. An apostrophe goes before text that
/// would be taken for a formula, and the reader takes it off again.
pub fn csv(sheet: &Sheet) -> Vec<u8> {
    let cell = |cell: &Cell| match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) if text.is_empty() => String::new(),
        Cell::Text(text) => {
            let guard = if needs_guard(text) { "'" } else { "" };
            format!("\"{guard}{}\"", text.replace('"', "\"\""))
        }
    };
    let rows = sheet.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\r\n");
    ["\u{feff}".to_owned()].into_iter().chain(rows).collect::<String>().into_bytes()
}

/// Text that only looks guarded is guarded too, so that every cell reads back as it was.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// A flat archive. Its names are those of [`FileNames`].
pub fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> io::Result<Vec<u8>> {
    let (mut archive, mut names) = (ZipWriter::new(Cursor::new(Vec::new())), FileNames::default());
    for (name, bytes) in files {
        let (words, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
        // A picture is compressed already.
        let is_text = str::from_utf8(&bytes).is_ok();
        let method = if is_text { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        let options = SimpleFileOptions::default().compression_method(method);
        archive.start_file(names.take(words, extension), options)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
