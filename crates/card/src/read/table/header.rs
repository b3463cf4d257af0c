//! A table's header, and the rows beneath it as records.

use serde_json::Value;

use super::cells::{Cell, Quoting};
use crate::fields::present_value;
use crate::read::heading::{Field, Heading, Rank, is_power};
use crate::read::prose::{Odds, is_ours, odds};
use crate::read::record::Record;
use crate::read::tidy::{is_kind, with_line_feeds};
use crate::text::excerpt;

#[derive(Clone, Default)]
pub struct Header {
    pub columns: Vec<Head>,
    /// Whether the table has a row of titles.
    pub is_written: bool,
    /// A remark on what was told from the cells, and not from the titles.
    pub guess: Option<String>,
    is_mapped: bool,
}

#[derive(Clone)]
pub struct Head {
    pub title: String,
    pub heading: Option<Heading>,
}

impl Head {
    pub fn field(&self) -> Option<Field> {
        self.heading.map(|heading| heading.field)
    }

    pub fn take_for(&mut self, field: Option<Field>) {
        self.heading = field.map(|field| Heading { field, rank: Rank::Loose });
    }

    /// Whether only its cells can tell that it is the text, or is not.
    pub fn may_be_text(&self) -> bool {
        match self.heading {
            Some(Heading { field: Field::Text, rank }) => rank == Rank::Loose,
            Some(_) => is_power(&self.title),
            None => odds(&self.title) == Odds::Maybe,
        }
    }
}

impl Header {
    /// A header has a column for the name, and one for another field.
    pub fn read(cells: &[Cell]) -> Option<Self> {
        let header = Self::titled(cells);
        let has_other = header.fields().flatten().any(|field| field != Field::Name);
        // A card may be called "Title", and have the text "Attack".
        let is_card =
            || cells.iter().any(Cell::is_number) && cells.iter().any(|c| is_kind(&c.text));
        (header.has(Field::Name) && has_other && !is_card()).then_some(header)
    }

    pub fn titled(cells: &[Cell]) -> Self {
        let titles = cells.iter().map(|cell| cell.text.trim());
        let head = |(title, heading): (&str, _)| Head { title: title.to_owned(), heading };
        let columns = titles.clone().zip(Heading::read_all(titles)).map(head).collect();
        Self { columns, is_written: true, ..Self::default() }
    }

    /// With the user's own choices.
    pub fn mapped(&self, fields: &[Option<Field>]) -> Self {
        let mut header = Self { guess: None, is_mapped: true, ..self.clone() };
        let is_unchanged = self.fields().eq(fields.iter().copied());
        for (head, &field) in header.columns.iter_mut().zip(fields).filter(|_| !is_unchanged) {
            // `collectionText` keeps its meaning. All others are equal, so that texts are joined.
            if field != head.field() || head.heading.is_some_and(|h| h.rank == Rank::Usual) {
                head.take_for(field);
            }
        }
        header
    }

    pub fn titles(&self) -> Vec<String> {
        (0..self.columns.len()).map(|index| self.title(index)).collect()
    }

    fn title(&self, index: usize) -> String {
        let title = self.columns.get(index).map(|head| head.title.clone());
        title.filter(|title| !title.is_empty()).unwrap_or_else(|| format!("Column {}", index + 1))
    }

    pub fn fields(&self) -> impl Iterator<Item = Option<Field>> {
        self.columns.iter().map(Head::field)
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|other| other == Some(field))
    }

    /// Whether the titles leave open which column is the text. Only then are rows waited for.
    pub fn is_in_doubt(&self) -> bool {
        let is_firm = |head: &Head| head.field() == Some(Field::Text) && !head.may_be_text();
        let candidates = self.columns.iter().filter(|head| head.may_be_text()).count();
        self.guess.is_none()
            && !self.columns.iter().any(is_firm)
            && candidates > usize::from(self.has(Field::Text))
    }

    /// Whether these cells have a type of card where a row would.
    pub fn fits(&self, cells: &[Cell]) -> bool {
        self.fields()
            .zip(cells)
            .any(|(field, cell)| field == Some(Field::Kind) && is_kind(&cell.text))
    }

    pub fn record(&self, cells: &[Cell]) -> Record {
        let mut record = Record::default();
        record.is_mapped = self.is_mapped;
        record.remarks.extend(self.guess.clone());
        for (index, head) in self.columns.iter().enumerate() {
            let text = match cells.get(index) {
                // One card that is laid over two rows is not two cards.
                Some(Cell { quoting: Quoting::Merged, .. })
                    if head.field() == Some(Field::Name) =>
                {
                    ""
                }
                Some(cell) if cell.quoting != Quoting::Unclosed => &cell.text,
                _ => "",
            };
            let value = match head.field() {
                None if text.is_empty() && head.title.is_empty() => continue,
                None if text.is_empty() => Value::Null,
                None if is_ours(&head.title) => with_line_feeds(text).into(),
                None | Some(Field::Name) => text.into(),
                // A sheet has many ways to say that a cell is empty.
                Some(_) if present_value(text).is_none() && !text.starts_with("-1") => Value::Null,
                Some(Field::Examples) => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
                Some(_) => text.trim().into(),
            };
            record.add(&self.title(index), head.heading, value);
        }
        record
    }

    /// What messages call a column.
    pub fn name(&self, index: usize) -> String {
        match self.columns.get(index) {
            Some(Head { heading: Some(heading), .. }) => heading.field.key().to_owned(),
            Some(Head { title, .. }) if !title.is_empty() => format!("{:?}", excerpt(title)),
            _ => format!("column {}", index + 1),
        }
    }
}
