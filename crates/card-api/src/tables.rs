//! The tables that are kept as text.

pub static CARDS: &str = include_str!("cards.txt");

pub static CLASSES: &str = include_str!("classes.txt");

/// A table's lines, each with the `[heading]` above it.
pub fn sections(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(
        move |line| match line.strip_prefix('[') {
            Some(rest) => {
                heading = rest.trim_end_matches(']');
                None
            }
            None => Some((heading, line)),
        },
    )
}
