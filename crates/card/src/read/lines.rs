//! Bytes as numbered lines of text, whatever their line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::FileProblem;
use super::row::Row;
use crate::limits::MAX_FILE_BYTES;

const USE_TEXT: &str = "give the cards as JSON, CSV, .xlsx or .ods";
const SAVE_AS_XLSX: &str = "save it as .xlsx, with no password";

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// How a file starts, what it then is, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (ZIP_SIGNATURE, "a ZIP archive", "unpack it first"),
    (b"\xd0\xcf\x11\xe0", "an old (.xls) or locked Office file", SAVE_AS_XLSX),
    (b"%PDF-", "a PDF", USE_TEXT),
    (b"\x1f\x8b", "a gzip archive", "unpack it first"),
    (b"\x89PNG", "a picture", USE_TEXT),
    (b"\xff\xd8\xff", "a picture", USE_TEXT),
];

#[derive(Clone)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Without its line end.
    pub text: String,
    /// The end of the line before it.
    pub after: &'static str,
}

pub struct Lines {
    /// None after the end, or a fault.
    source: Option<BufReader<Box<dyn Read + Send>>>,
    count: usize,
    /// The last line ended in CR. Looking for its LF at once could wait on a pipe.
    after_return: bool,
    /// How the line before the one being read ended.
    last_end: &'static str,
    returned: VecDeque<Line>,
    fault: Option<(usize, FileProblem)>,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        let (source, fault) = match decoded(source) {
            Ok(source) => (Some(BufReader::new(source)), None),
            Err(problem) => (None, Some((1, problem))),
        };
        Self {
            source,
            count: 0,
            after_return: false,
            last_end: "",
            returned: VecDeque::new(),
            fault,
        }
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

    pub fn fault_row(&mut self) -> Option<Row> {
        self.fault().map(|(line, problem)| Row::new(line, Err(problem.into())))
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, FileProblem> {
        self.last_end = if self.after_return { "\r" } else { "\n" };
        let mut line = Vec::new();
        while let Some(source) = &mut self.source {
            let ready = source.fill_buf().map_err(unreadable)?;
            if ready.is_empty() {
                self.source = None;
            } else if std::mem::take(&mut self.after_return) && ready[0] == b'\n' {
                source.consume(1);
                self.last_end = "\r\n";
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
        // A card with a replacement character in it is refused, so nothing is garbled unnoticed.
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        // Joining files leaves byte-order marks in the middle.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Some(Line { number: self.count, text, after: self.last_end })
    }
}

/// Whether a line is a comment, or the fence round cards copied from a forum.
pub fn is_remark(line: &str) -> bool {
    ["```", "//", "#"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The source as UTF-8, if its byte-order mark says that it is something else.
fn decoded(source: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>, FileProblem> {
    let mut source = BufReader::new(source);
    let head = source.fill_buf().map_err(unreadable)?;
    if let Some(&(_, what, fix)) = SIGNATURES.iter().find(|(start, ..)| head.starts_with(start)) {
        return Err(FileProblem::Binary { what, fix });
    }
    // A terminal would wait for a second end of input.
    if head.is_empty() {
        return Ok(Box::new(io::empty()));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)))
}

pub fn unreadable(error: io::Error) -> FileProblem {
    FileProblem::Unreadable(error.to_string())
}
