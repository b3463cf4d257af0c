//! Files with a record on each line.

use serde::Deserialize;

/// The lines that are not blank, each with its number.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joining files leaves byte-order marks in the middle.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

/// Parses one line of a file. The error has no line number, as the caller knows the true one.
pub(crate) fn from_line<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| error.to_string().replace(" line 1 ", " "))
}
