//! A table's header, and the rows beneath it as records.

use serde_json::Value;

use super::cells::{Cell, Quoting};
use crate::fields::{excerpt, present_value};
use crate::read::TableProblem;
use crate::read::heading::{Heading, Slot, squeezed};
use crate::read::record::{Record, is_kind};

/// A cell with one of these words is probably a card's text,
const RULE_WORDS: &str = "battlecry charge damage deal deathrattle destroy draw gain give restore \
    rush secret stealth summon taunt windfury";
/// unless its heading has one of these in it.
const NOT_TEXT: &str = "art author code comment flavo id lore note program reference set tag";

pub struct Header(Vec<Column>);

struct Column {
    title: String,
    slot: Option<Slot>,
}

impl Header {
    /// A header has a column for the name, and one for another field.
    pub fn read(cells: &[Cell]) -> Option<Self> {
        let column = |cell: &Cell| Column {
            title: cell.text.clone(),
            slot: Heading::read(&cell.text).map(|heading| heading.slot),
        };
        let header = Self(cells.iter().map(column).collect());
        let has_other = header.0.iter().filter_map(|column| column.slot).any(|s| s != Slot::Name);
        // A card may be called "Title", and have the text "Attack".
        let has_number = cells.iter().any(|cell| cell.text.parse::<u32>().is_ok());
        let is_card = has_number && cells.iter().any(|cell| is_kind(&cell.text));
        (header.position(Slot::Name).is_some() && has_other && !is_card).then_some(header)
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Whether these cells have a type of card where a row would.
    pub fn fits(&self, cells: &[Cell]) -> bool {
        let mut pairs = self.0.iter().zip(cells);
        pairs.any(|(column, cell)| column.slot == Some(Slot::Kind) && is_kind(&cell.text))
    }

    pub fn record(&self, cells: &[Cell]) -> Record {
        let mut record = Record::default();
        for (column, Cell { text, quoting, .. }) in self.0.iter().zip(cells) {
            let value = match column.slot {
                _ if *quoting == Quoting::Unclosed => continue,
                None if text.is_empty() => continue,
                None | Some(Slot::Name) => text.as_str().into(),
                // A sheet has many ways to say that a cell is empty.
                Some(_) if present_value(text).is_none() => Value::Null,
                Some(Slot::Examples) => {
                    serde_json::from_str(text).unwrap_or_else(|_| Value::from(text.as_str()))
                }
                _ => text.as_str().into(),
            };
            record.add(&column.title, value);
        }
        record
    }

    /// Refuses a row whose cells may not be what its writer meant.
    pub fn check(&self, cells: &[Cell], separator: char) -> Result<(), TableProblem> {
        for (index, cell) in cells.iter().enumerate() {
            match cell.quoting {
                Quoting::Unclosed => return Err(TableProblem::UnclosedQuote(self.name(index))),
                Quoting::Stray => return Err(TableProblem::StrayQuote(self.name(index))),
                Quoting::Bare | Quoting::Quoted => {}
            }
        }
        if let Some(index) = self.overflowing(cells, separator) {
            let next = excerpt(&cells[index + 1].text);
            return Err(TableProblem::RunsOn { column: self.name(index), next });
        }
        match self.unknown_text_column(cells) {
            Some(column) => Err(TableProblem::UnknownTextColumn(excerpt(&column.title))),
            None => Ok(()),
        }
    }

    /// The cell that seems to have been cut at a separator inside it.
    fn overflowing(&self, cells: &[Cell], separator: char) -> Option<usize> {
        let is_cut = |&index: &usize| self.is_cut(cells, index);
        let cut = (0..self.width()).filter(|_| matches!(separator, ',' | ';')).find(is_cut);
        let beyond = (self.width()..cells.len()).find(|&index| !cells[index].text.is_empty());
        cut.or(beyond.map(|index| index - 1))
    }

    fn is_cut(&self, cells: &[Cell], index: usize) -> bool {
        let Some([cell, next]) = cells.get(index..index + 2) else { return false };
        if [cell, next].iter().any(|cell| cell.quoting != Quoting::Bare || cell.text.is_empty()) {
            return false;
        }
        // Prose has a space after its comma, where this row's other cells have none.
        let reads_on = next.is_spaced && !cells[..=index].iter().any(|cell| cell.is_spaced);
        let is_shifted = cells.len() > self.width();
        match (self.0[index].slot, self.0.get(index + 1).filter(|next| !next.title.is_empty())) {
            (Some(Slot::Text), None) => true,
            (Some(Slot::Text), Some(Column { slot: None, .. })) => reads_on || is_shifted,
            (Some(Slot::Text), _) => reads_on && (is_shifted || is_prose(&next.text)),
            (Some(Slot::Name), _) => reads_on && is_shifted,
            _ => false,
        }
    }

    /// Without this, a sheet whose text has an odd heading would give cards that do nothing.
    fn unknown_text_column(&self, cells: &[Cell]) -> Option<&Column> {
        if self.position(Slot::Text).is_some() {
            return None;
        }
        let is_rule = |word: &str| RULE_WORDS.split(' ').any(|w| w.eq_ignore_ascii_case(word));
        let holds_text = |(column, cell): &(&Column, &Cell)| {
            let title = squeezed(&column.title);
            column.slot.is_none()
                && !NOT_TEXT.split(' ').any(|part| title.contains(part))
                && cell.text.split(|c: char| !c.is_alphabetic()).any(is_rule)
        };
        self.0.iter().zip(cells).find(holds_text).map(|(column, _)| column)
    }

    fn position(&self, slot: Slot) -> Option<usize> {
        self.0.iter().position(|column| column.slot == Some(slot))
    }

    /// What messages call a column.
    fn name(&self, index: usize) -> String {
        match self.0.get(index) {
            Some(Column { slot: Some(slot), .. }) => slot.field().to_owned(),
            Some(Column { title, .. }) if !title.is_empty() => format!("{:?}", excerpt(title)),
            _ => format!("column {}", index + 1),
        }
    }
}

/// Whether it is more like the end of a sentence than like a label or a number.
fn is_prose(text: &str) -> bool {
    text.ends_with('.') || (text.starts_with(char::is_lowercase) && text.contains(' '))
}
