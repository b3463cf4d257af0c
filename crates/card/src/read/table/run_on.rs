//! Refuses a row of text whose cells may not be what its writer meant.

use super::cells::{Cell, Quoting};
use super::header::Header;
use crate::read::TableProblem;
use crate::read::heading::Field;
use crate::read::prose::{among, reads_as_rules};
use crate::text::excerpt;

/// A cell that starts with one of these goes on from the one before.
const LINKS: &str = "and but or then otherwise";

/// A workbook has no `separator`.
pub fn check(header: &Header, cells: &[Cell], separator: Option<char>) -> Result<(), TableProblem> {
    for (index, cell) in cells.iter().enumerate() {
        match cell.quoting {
            Quoting::Unclosed => return Err(TableProblem::UnclosedQuote(header.name(index))),
            Quoting::Stray => return Err(TableProblem::StrayQuote(header.name(index))),
            Quoting::Bare | Quoting::Quoted | Quoting::Merged => {}
        }
    }
    let (width, is_in_prose) = (header.columns.len(), matches!(separator, Some(',' | ';')));
    let cut = (0..width).find(|&index| is_in_prose && is_cut(header, cells, index));
    let beyond = (width.max(1)..cells.len()).find(|&index| !cells[index].text.is_empty());
    cut.or(beyond.map(|index| index - 1)).map_or(Ok(()), |index| {
        let next = excerpt(&cells[index + 1].text);
        Err(TableProblem::RunsOn { column: header.name(index), next })
    })
}

/// Whether a cell seems to have been cut at a separator inside it.
fn is_cut(header: &Header, cells: &[Cell], index: usize) -> bool {
    let Some([cell, next]) = cells.get(index..index + 2) else { return false };
    if [cell, next].iter().any(|cell| cell.quoting != Quoting::Bare || cell.text.is_empty()) {
        return false;
    }
    // Prose has a space after its comma, where this row's other cells have none.
    let reads_on = next.is_spaced && !cells[..=index].iter().any(|cell| cell.is_spaced);
    let is_shifted = cells.len() > header.columns.len();
    let neighbour = header.columns.get(index + 1);
    let neighbour = neighbour.filter(|head| !head.title.is_empty() || !header.is_written);
    match (header.columns[index].field(), neighbour.map(|head| head.field())) {
        (Some(Field::Text), None) => true,
        (Some(Field::Text), Some(None)) => {
            reads_on || is_shifted || goes_on(cell, next, reads_as_rules)
        }
        (Some(Field::Text), Some(Some(field))) => {
            (reads_on && (is_shifted || is_prose(&next.text)))
                || (field != Field::Text && goes_on(cell, next, |_| false) && is_prose(&next.text))
        }
        (Some(Field::Name), _) => reads_on && is_shifted,
        _ => false,
    }
}

/// Whether a text has no end, and the next cell reads as one. A program that writes CSV would have
/// quoted a comma, and puts no space after one.
fn goes_on(cell: &Cell, next: &Cell, is_rules: fn(&str) -> bool) -> bool {
    let is_linked = next.text.split(' ').next().is_some_and(|word| among(LINKS, word));
    let is_lower = next.text.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit());
    let is_rest =
        if next.is_spaced { is_lower || is_rules(&next.text) } else { is_lower && is_linked };
    is_rest && !cell.text.ends_with(['.', '!'])
}

/// Whether it is more like the end of a sentence than like a label or a number.
fn is_prose(text: &str) -> bool {
    text.ends_with('.') || (text.starts_with(char::is_lowercase) && text.contains(' '))
}
