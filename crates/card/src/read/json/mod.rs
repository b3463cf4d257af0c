//! JSON cards. The file is cut into pieces that can be read alone, so that JSON Lines are worked
//! on as they come. Any other form stays in one piece.

mod shape;
mod walk;

use serde::de::IgnoredAny;

use self::walk::Walk;
use super::lines::{Line, Lines, is_remark};
use super::{FileProblem, Format, MAX_FILE_BYTES, Row};

/// Anything longer is left uncut, rather than parsed again at every line.
const LONGEST_CARD: usize = 256 << 10;

#[derive(Default)]
struct Json(Option<Walk>);

/// A title may start with a bracket too, as in "[Draft] My set".
pub(super) fn recognise(line: &str) -> Option<Box<dyn Format>> {
    let mut marks = line.chars().filter(|c| !c.is_whitespace());
    let is_json = match (marks.next()?, marks.next()) {
        ('{' | '[', None) | ('[', Some('{' | '[' | ']')) | ('{', Some('"' | '}')) => true,
        ('{', _) => line.contains(':'),
        ('[', _) => line.contains("{\""),
        _ => false,
    };
    is_json.then(|| Box::<Json>::default() as _)
}

impl Format for Json {
    fn next_row(&mut self, lines: &mut Lines) -> Option<Row> {
        loop {
            if let Some(row) = self.0.as_mut().and_then(Walk::next) {
                return Some(row);
            }
            self.0 = Some(next_piece(lines)?);
        }
    }
}

fn next_piece(lines: &mut Lines) -> Option<Walk> {
    let mut line = lines.next_filled()?;
    let (first, mut last, mut piece) = (line.number, line.number, String::new());
    loop {
        let Line { number, text } = line;
        piece.extend(std::iter::repeat_n('\n', number - last));
        last = number;
        let start = piece.len();
        if !is_remark(&text) {
            piece.push_str(&text);
        }
        if piece.len() as u64 > MAX_FILE_BYTES {
            lines.stop(first, FileProblem::TooLarge);
            return None;
        }
        if start <= LONGEST_CARD && is_object(&piece[start..]) && !is_open(&piece) {
            break;
        }
        let Some(next) = lines.next_filled() else { break };
        line = next;
    }
    Some(Walk::new(piece, first))
}

/// Whether a line is one whole object, at the margin.
fn is_object(line: &str) -> bool {
    line.starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok()
}

/// Whether what follows may belong to it. An array may, even if a card in it is broken.
fn is_open(piece: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(piece).into_iter::<IgnoredAny>();
    let mut lines = piece.lines().map(str::trim);
    values.find_map(Result::err).is_some_and(|error| {
        error.is_eof() || lines.any(|line| line.starts_with('[') || line.ends_with('['))
    })
}
