//! Files with a record on each line.

/// The lines that are not blank, each with its number.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joining files leaves byte-order marks in the middle.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}
