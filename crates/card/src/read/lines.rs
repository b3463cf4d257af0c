//! Bytes as numbered lines of text, whatever their encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{FileProblem, MAX_FILE_BYTES};

const SAVE_AS_CSV: &str = "save the sheet as CSV, or copy its cells and paste them";
const USE_TEXT: &str = "give the cards as JSON, or as a sheet saved as CSV";

pub const OTHER_BINARY: FileProblem = FileProblem::Binary { what: "a binary file", fix: USE_TEXT };

/// How a file starts, what it then is, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (b"PK\x03\x04", "a workbook (.xlsx, .ods, .numbers) or another ZIP archive", SAVE_AS_CSV),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls) or another Office file", SAVE_AS_CSV),
    (b"%PDF-", "a PDF", USE_TEXT),
    (b"\x1f\x8b", "a gzip archive", "unpack it first"),
    (b"\x89PNG", "a picture", USE_TEXT),
    (b"\xff\xd8\xff", "a picture", USE_TEXT),
];

pub struct Line {
    /// From 1.
    pub number: usize,
    /// Without its line end.
    pub text: String,
}

pub struct Lines {
    /// None after the end, or a fault.
    source: Option<BufReader<Box<dyn Read + Send>>>,
    count: usize,
    /// The last line ended in CR. Looking for its LF at once could wait on a pipe.
    after_return: bool,
    returned: VecDeque<Line>,
    fault: Option<(usize, FileProblem)>,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        let (source, fault) = match decoded(source) {
            Ok(source) => (Some(BufReader::new(source)), None),
            Err(problem) => (None, Some((1, problem))),
        };
        Self { source, count: 0, after_return: false, returned: VecDeque::new(), fault }
    }

    pub fn next_filled(&mut self) -> Option<Line> {
        self.find(|line| !line.text.trim().is_empty())
    }

    /// Has these lines come next, in their order.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.returned.push_front(line));
    }

    /// Ends the file here. The first fault is the one reported.
    pub fn stop(&mut self, line: usize, problem: FileProblem) {
        self.source = None;
        self.returned.clear();
        self.fault.get_or_insert((line, problem));
    }

    /// Why the lines ended early, and where. It is told once.
    pub fn fault(&mut self) -> Option<(usize, FileProblem)> {
        self.fault.take()
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, FileProblem> {
        let mut line = Vec::new();
        while let Some(source) = &mut self.source {
            let ready = source.fill_buf().map_err(unreadable)?;
            if ready.is_empty() {
                self.source = None;
            } else if std::mem::take(&mut self.after_return) && ready[0] == b'\n' {
                source.consume(1);
            } else {
                let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
                let length = end.unwrap_or(ready.len());
                line.extend(&ready[..length]);
                self.after_return = ready.get(length) == Some(&b'\r');
                source.consume(length + usize::from(end.is_some()));
                if line.len() as u64 > MAX_FILE_BYTES {
                    return Err(FileProblem::TooLarge);
                } else if end.is_some() {
                    return Ok(Some(line));
                }
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if let Some(line) = self.returned.pop_front() {
            return Some(line);
        }
        let bytes =
            self.read_line().map_err(|problem| self.stop(self.count + 1, problem)).ok()??;
        self.count += 1;
        let mut text = String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes()));
        // Joining files leaves byte-order marks in the middle.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Some(Line { number: self.count, text })
    }
}

/// Whether a line is a comment, or the fence round cards copied from a forum.
pub fn is_remark(line: &str) -> bool {
    ["```", "//", "#"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The source with any UTF-16 turned into UTF-8.
fn decoded(source: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>, FileProblem> {
    let mut source = BufReader::new(source);
    let head = source.fill_buf().map_err(unreadable)?;
    if let Some(&(_, what, fix)) = SIGNATURES.iter().find(|(start, ..)| head.starts_with(start)) {
        return Err(FileProblem::Binary { what, fix });
    }
    let unmarked = match head {
        // A terminal would wait for a second end of input.
        [] => return Ok(Box::new(io::empty())),
        [1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.encoding(unmarked).utf8_passthru(true).build(source)))
}

/// A line that is not UTF-8 is Windows-1252, unless part of it is UTF-8. Then it is damaged, and
/// the field with the damage is refused.
fn legacy(bytes: &[u8]) -> String {
    if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
        WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
    } else {
        String::from_utf8_lossy(bytes).into_owned()
    }
}

fn unreadable(error: io::Error) -> FileProblem {
    FileProblem::Unreadable(error.to_string())
}
