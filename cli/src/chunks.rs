//! Cuts a stream of cards into pieces that can be read alone, so that JSON Lines are worked on as
//! they come. Any other form stays in one piece.

use std::io::{self, BufRead, Read};

use card::MAX_FILE_BYTES;
use serde::de::IgnoredAny;

/// Anything longer is left uncut, rather than parsed again at every line.
const LONGEST_CARD: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Chunk {
    /// How many lines of the stream come before it.
    pub lines_before: usize,
    pub bytes: Vec<u8>,
}

/// It ends after an error.
pub struct Chunks<R> {
    reader: Option<R>,
    lines: usize,
}

impl<R: BufRead> Chunks<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: Some(reader), lines: 0 }
    }
}

impl<R: BufRead> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        let mut chunk = Chunk { lines_before: self.lines, bytes: Vec::new() };
        loop {
            let start = chunk.bytes.len();
            let mut limited = reader.by_ref().take(MAX_FILE_BYTES + 1 - start as u64);
            match limited.read_until(b'\n', &mut chunk.bytes) {
                Ok(0) => return Some(Ok(chunk)),
                Ok(_) => self.lines += 1,
                Err(error) => return Some(Err(error)),
            }
            if chunk.bytes.len() as u64 > MAX_FILE_BYTES {
                let cause = format!("it is over {} MB, and not JSON Lines", MAX_FILE_BYTES >> 20);
                return Some(Err(io::Error::other(cause)));
            }
            let is_short = start <= LONGEST_CARD;
            if is_short && is_object(&chunk.bytes[start..]) && !is_open(&chunk.bytes) {
                self.reader = Some(reader);
                return Some(Ok(chunk));
            }
        }
    }
}

fn unmarked(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// Whether a line is one whole object, at the margin.
fn is_object(line: &[u8]) -> bool {
    unmarked(line).starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(unmarked(line)).is_ok()
}

/// Whether what follows may belong to it. An array may, even if a card in it is broken.
fn is_open(bytes: &[u8]) -> bool {
    let bytes = unmarked(bytes);
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
    bytes.split(|&byte| byte == b'\n').any(|line| line.trim_ascii_start().starts_with(b"["))
        || values.find_map(Result::err).is_some_and(|error| error.is_eof())
}
