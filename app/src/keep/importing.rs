//! An import under way: what is yet to be read, its question, and its report.

use std::collections::VecDeque;
use std::fmt;

use card::Table;
use futures::channel::oneshot;
use leptos::prelude::*;
use ui::TaskSlot;
use web_sys::File;

const MAX_MESSAGES: usize = 1000;

pub enum Source {
    File(File),
    Text(String),
}

#[derive(Clone, Copy, Default)]
pub struct Import {
    pub report: RwSignal<Report>,
    /// The table whose columns the user is being asked about.
    pub preview: RwSignal<Option<Preview>>,
    /// Takes their choice. Dropping it leaves that table out.
    pub answer: StoredValue<Option<oneshot::Sender<Preview>>>,
    /// What is yet to be read. More may join it during an import.
    pub waiting: StoredValue<VecDeque<Source>, LocalStorage>,
    pub task: TaskSlot,
    /// The text in the Import dialog.
    pub pasted: RwSignal<String>,
    /// Whether files are being held over the page.
    pub dragging: RwSignal<bool>,
}

#[derive(Clone, Default)]
pub struct Preview {
    /// Of the file.
    pub name: String,
    pub tables: Vec<Table>,
    /// The set that its cards go to, if any.
    pub set: String,
}

impl Preview {
    /// Says once more which sentences are not card text, as a small screen may have hidden that.
    pub fn unread(&self) -> Option<String> {
        let columns = self.tables.iter().flat_map(|table| &table.columns);
        let unread = columns.filter(|column| column.has_sentences && column.field.is_none());
        let mut titles: Vec<_> = unread.map(|column| format!("“{}”", column.title)).collect();
        titles.dedup();
        (!titles.is_empty()).then(|| format!("Not read as card text: {}", titles.join(", ")))
    }
}

#[derive(Clone, Default)]
pub struct Report {
    pub is_busy: bool,
    pub tally: Tally,
    pub faults: usize,
    /// Those of the first faults.
    pub messages: Vec<String>,
    /// How many of those, at their head, are about a whole source.
    pub refusals: usize,
    /// What is worth a word, and no fault.
    pub remarks: Vec<String>,
}

impl Report {
    pub fn fault(&mut self, message: String) {
        self.faults += 1;
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(message);
        }
    }

    /// The rest of a source was not read, which no number of bad rows may hide.
    pub fn refuse(&mut self, message: String) {
        self.faults += 1;
        self.messages.insert(self.refusals, message);
        self.refusals = (self.refusals + 1).min(MAX_MESSAGES);
        self.messages.truncate(MAX_MESSAGES);
    }

    pub fn summary(&self) -> String {
        let mut text = self.tally.to_string();
        self.remarks.iter().for_each(|remark| text += &format!(" {remark}."));
        if self.faults > self.messages.len() {
            text += &format!(" These are {MAX_MESSAGES} of {} problems:", self.faults);
        } else if self.faults > 0 {
            text += &format!(" {}:", ui::count(self.faults, "problem"));
        }
        text
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub added: usize,
    pub updated: usize,
    /// The cards that were in My cards already.
    pub known: usize,
}

impl Tally {
    pub fn cards(self) -> usize {
        self.added + self.updated + self.known
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = |number| ui::count(number, "card");
        match (self.added, self.updated, self.known) {
            (0, 0, 0) => write!(out, "No card was imported."),
            (0, 0, known) => write!(out, "My cards already had the {} imported.", cards(known)),
            (added, 0, 0) => write!(out, "Added {} to My cards.", cards(added)),
            (added, 0, known) => {
                write!(out, "Added {} to My cards, which already had {known} more.", cards(added))
            }
            (added, updated, known) => {
                write!(out, "Updated {}, added {added} and left {known} unchanged.", cards(updated))
            }
        }
    }
}
