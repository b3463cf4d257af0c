//! Cards that come in as files or pasted text. A worker reads them, as the command line would.

use card::MAX_FILE_BYTES;
use futures::FutureExt;
use js_sys::Date;
use leptos::prelude::*;
use ui::files::{self, ReadError, Transfer};
use ui::workers::{Fault, Reader};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, File};

use super::notice::Topic;
use super::record::Record;
use super::share_link::{self, LinkError};
use super::shelf::Entry;
use super::storage::Key;
use super::{Keep, Pane, listen};
use crate::state::Work;

/// An import fills My cards no further. Browsers store little more.
pub const MAX_CARDS: usize = 5000;
const MAX_MESSAGES: usize = 1000;

pub enum Source {
    File(File),
    Text(String),
}

#[derive(Clone, Default)]
pub struct Report {
    pub is_busy: bool,
    pub added: usize,
    /// The cards that were in My cards already.
    pub known: usize,
    pub faults: usize,
    /// Those of the first faults.
    pub messages: Vec<String>,
}

impl Report {
    fn fault(&mut self, message: String) {
        self.faults += 1;
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(message);
        }
    }

    pub fn summary(&self) -> String {
        let (added, known) = (ui::count(self.added, "card"), ui::count(self.known, "card"));
        let mut text = match (self.added, self.known) {
            (0, 0) => "No card was imported.".to_owned(),
            (0, _) => format!("My cards already had the {known} imported."),
            (_, 0) => format!("Added {added} to My cards."),
            (_, more) => format!("Added {added} to My cards, which already had {more} more."),
        };
        if self.faults > self.messages.len() {
            text += &format!(" These are the first {MAX_MESSAGES} of {} problems:", self.faults);
        } else if self.faults > 0 {
            text += &format!(" {}:", ui::count(self.faults, "problem"));
        }
        text
    }
}

/// Why the rest of a source goes unread.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("the link cannot be opened: {0}")]
    Link(#[from] LinkError),
    #[error("the reader could not run: {0}. Import it once more to try again")]
    Reader(#[from] Fault),
    #[error("line {0} and those after it were not read: My cards holds at most {MAX_CARDS} cards")]
    Full(usize),
}

/// One import, from any number of sources.
struct Intake {
    keep: Keep,
    began: f64,
    /// My cards as they were. A set may hold one card twice.
    earlier: Vec<Entry>,
}

impl Intake {
    async fn read(&self, source: Source, name: &str) -> Result<(), Refusal> {
        let content: JsValue = match source {
            Source::File(file) => files::buffer(&file, MAX_FILE_BYTES).await?,
            Source::Text(text) if text.len() as u64 > MAX_FILE_BYTES => {
                let (size, limit) = (text.len() as u64, MAX_FILE_BYTES);
                return Err(ReadError::TooLarge { size, limit }.into());
            }
            Source::Text(text) => match share_link::payload(&text) {
                Some(payload) => return Ok(self.keep.open_link(payload).await?),
                None => text.into(),
            },
        };
        let mut reader = Reader::open(content).await?;
        while let Some(rows) = reader.next_batch().await? {
            let taken = rows.into_iter().try_for_each(|row| self.take(row, name));
            self.keep.shelf.save();
            taken?;
        }
        Ok(())
    }

    fn take(&self, row: card::Entry, name: &str) -> Result<(), Refusal> {
        let (shelf, mut report) = (self.keep.shelf, self.keep.report.write());
        if let Some(problem) = row.problem {
            report.fault(format!("{name}: {problem}"));
            return Ok(());
        }
        let work = Work { fields: row.fields, examples: row.examples, edit: row.program };
        let record = Record::from(work);
        let key = match self.earlier.iter().find(|entry| entry.record.is_like(&record)) {
            Some(known) => {
                report.known += 1;
                known.key.clone()
            }
            None if shelf.cards.read_untracked().len() >= MAX_CARDS => {
                return Err(Refusal::Full(row.line));
            }
            None => {
                let key = Key::in_set(self.began, report.added);
                shelf.insert(Entry::new(key.clone(), record));
                report.added += 1;
                key
            }
        };
        shelf.mark_imported(&key);
        if report.added + report.known == 1 {
            self.keep.open(&key);
        }
        Ok(())
    }
}

impl Keep {
    pub(super) fn import(self, sources: Vec<Source>) {
        if sources.is_empty() {
            return;
        }
        self.show(Pane::Import);
        if self.report.read_untracked().is_busy {
            let refusal =
                "More cards came while these were being read, and were left: add them again";
            return self.report.write().fault(refusal.to_owned());
        }
        self.dismiss(Topic::Import);
        self.report.set(Report { is_busy: true, ..Report::default() });
        self.shelf.cards.write().iter_mut().for_each(|entry| entry.imported = false);
        let intake =
            Intake { keep: self, began: Date::now(), earlier: self.shelf.cards.get_untracked() };
        let reading = async move {
            for source in sources {
                let name = match &source {
                    Source::File(file) => file.name(),
                    Source::Text(_) => "Pasted text".to_owned(),
                };
                if let Err(refusal) = intake.read(source, &name).await {
                    self.report.write().fault(format!("{name}: {refusal}"));
                }
            }
            self.end_import();
        };
        let (task, handle) = reading.remote_handle();
        self.importing.set_value(Some(handle));
        spawn_local(task);
    }

    pub(super) fn import_picked(self) {
        spawn_local(async move { self.import(sources(files::pick().await)) });
    }

    /// Keeps the cards that have been read.
    pub(super) fn stop_import(self) {
        self.importing.set_value(None);
        self.end_import();
    }

    fn end_import(self) {
        self.report.write().is_busy = false;
        if self.report.read_untracked().faults > 0 {
            return self.show(Pane::Import);
        }
        let report = std::mem::take(&mut *self.report.write());
        self.pasted.set(String::new());
        self.pane.write().take_if(|pane| *pane == Pane::Import);
        match report.added + report.known {
            0 => {}
            1 => self.tell(Topic::Import, report.summary(), &[]),
            _ => self.tell(Topic::Import, report.summary(), super::view::AFTER_IMPORT),
        }
    }

    /// Takes files that are dropped anywhere, and whatever is pasted outside a field.
    pub(super) fn accept_transfers(self) {
        let offered = move |event: &Event| Transfer::of(event).filter(|_| self.is_shown());
        listen("dragover", move |event| {
            if offered(event).is_some_and(|transfer| transfer.has_files()) {
                event.prevent_default();
                self.dragging.set(true);
            }
        });
        listen("dragleave", move |_| self.dragging.set(false));
        listen("drop", move |event| {
            self.dragging.set(false);
            if let Some(transfer) = offered(event).filter(Transfer::has_files) {
                event.prevent_default();
                self.import(sources(transfer.files()));
            }
        });
        listen("paste", move |event| {
            let Some(transfer) = offered(event).filter(|_| !is_in_field(event)) else { return };
            // A spreadsheet offers a picture of the cells beside their text.
            let mut files = transfer.files();
            files.retain(|file| !file.type_().starts_with("image/"));
            let text = transfer.text();
            let is_text = files.is_empty() && !text.trim().is_empty();
            self.import(if is_text { vec![Source::Text(text)] } else { sources(files) });
        });
    }
}

fn sources(files: Vec<File>) -> Vec<Source> {
    files.into_iter().map(Source::File).collect()
}

fn is_in_field(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.and_then(|target| target.closest("input, textarea, [contenteditable]").ok()?).is_some()
}
