//! JSON cards. A card that has a line to itself is read as it comes, and fails alone. Anything else
//! is read in one piece, as far as its first syntax error.

mod dialect;
mod object;
mod shape;
mod walk;

use serde::de::IgnoredAny;

use self::shape::parse;
use self::walk::{Piece, Walk};
use super::FileProblem;
use super::lines::{Line, Lines, is_remark};
use super::row::Row;
use crate::limits::MAX_FILE_BYTES;

/// A title may start with a bracket too, as in "[Draft] My set".
pub(super) fn recognise(line: &str) -> bool {
    let mut marks = line.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{' | '['), None) | (Some('['), Some('{' | '[' | ']')) => true,
        (Some('{'), Some('"' | '}')) => true,
        (Some('{'), _) => line.contains(':'),
        (Some('['), _) => line.contains("{\""),
        _ => false,
    }
}

pub(super) fn rows(mut lines: Lines) -> impl Iterator<Item = Row> {
    let mut walk = Walk::default();
    std::iter::from_fn(move || {
        loop {
            if let Some(row) = walk.next_row() {
                return Some(row);
            }
            let Some(piece) = next_piece(&mut lines, walk.is_inside()) else {
                let unclosed = walk.finish();
                return lines.fault_row().or(unclosed);
            };
            walk.feed(piece);
        }
    })
}

fn next_piece(lines: &mut Lines, is_inside: bool) -> Option<Piece> {
    let next = |lines: &mut Lines| {
        lines.find(|line| !line.text.trim().is_empty() && !is_remark(&line.text))
    };
    let Line { number: first, mut text, .. } = next(lines)?;
    if stands_alone(text.trim()) {
        return Some(Piece { text, line: first, is_one_line: true });
    }
    let is_in_sequence = !is_inside && !text.trim_start().starts_with('[');
    let mut last = first;
    while let Some(line) = next(lines) {
        if is_in_sequence && starts_anew(text.trim_end(), last == first, &line.text) {
            lines.put_back(vec![line]);
            break;
        }
        text.extend(std::iter::repeat_n('\n', line.number - last));
        text.push_str(&line.text);
        last = line.number;
        if text.len() as u64 > MAX_FILE_BYTES {
            lines.stop(first, FileProblem::TooLarge);
            return None;
        }
    }
    Some(Piece { text, line: first, is_one_line: false })
}

/// Whether a line opens a list of cards, or is an object that does not go on below.
fn stands_alone(mut line: &str) -> bool {
    let is_object = line.starts_with('{') && line.trim_end_matches(',').ends_with('}');
    let goes_on =
        |parsed: serde_json::Result<IgnoredAny>| parsed.is_err_and(|error| error.is_eof());
    line == "[" || (is_object && !parse(&mut line).is_some_and(goes_on))
}

/// Whether a line starts the next value of the file, and is no part of the one `before` it. A lone
/// line above a whole card is a card that was cut short, unless it is listing cards.
fn starts_anew(before: &str, is_lone: bool, line: &str) -> bool {
    let lists = before.ends_with('[') || before.ends_with("},");
    let awaits_value =
        before.ends_with([',', ':']) && !(is_lone && line != "[" && stands_alone(line));
    line.starts_with(['{', '[']) && !lists && !awaits_value
}
