//! Cards that come in as files or pasted text. A worker reads them, as the command line would.

use card::{Field, MAX_FILE_BYTES, Table};
use futures::channel::oneshot;
use leptos::prelude::*;
use ui::Fault;
use ui::files::{self, ReadError};
use ui::workers::Reader;
use wasm_bindgen::prelude::*;

use super::codec::LinkError;
use super::events::focus_soon;
use super::importing::{Import, Preview, Report, Source};
use super::intake::{Full, Intake};
use super::set_file;
use super::share_link::Link;
use super::state::{Action, Keep, Pane, Topic};

pub const AFTER_IMPORT: &[Action] = &[
    ("List them", Keep::show_imported),
    ("Run them all", |keep| {
        keep.show_imported();
        keep.run_listed();
    }),
];

/// Why the rest of a source goes unread.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("the link cannot be opened: {0}")]
    Link(#[from] LinkError),
    #[error("the reader could not run: {0}. Import it once more to try again")]
    Reader(#[from] Fault),
    #[error("{0} and those after it were not read: {1}")]
    Full(String, Full),
}

impl Keep {
    pub fn import(self, sources: Vec<Source>) {
        if sources.is_empty() {
            return;
        }
        let Import { report, preview, task, waiting, .. } = self.import;
        self.show(Pane::Import);
        if report.read_untracked().is_busy && preview.read_untracked().is_none() {
            return waiting.write_value().extend(sources);
        }
        waiting.set_value(sources.into());
        self.dismiss(Topic::Import);
        preview.set(None);
        report.set(Report { is_busy: true, ..Report::default() });
        let reading = async move {
            let mut intake = Intake::begin(self).await;
            let next = || waiting.write_value().pop_front();
            while let Some(source) = next() {
                let name = match &source {
                    Source::File(file) => file.name(),
                    Source::Text(_) => "Pasted text".to_owned(),
                };
                if let Err(refusal) = self.read(source, &name, &mut intake).await {
                    report.write().refuse(format!("{name}: {refusal}"));
                }
            }
            self.end_import();
        };
        task.start(reading);
    }

    async fn read(self, source: Source, name: &str, intake: &mut Intake) -> Result<(), Refusal> {
        let (content, set): (JsValue, _) = match source {
            Source::File(file) => {
                (files::buffer(&file, set_file::limit_for(&file).await).await?, self.set_for(name))
            }
            Source::Text(text) if text.len() as u64 > MAX_FILE_BYTES => {
                let (size, limit) = (text.len() as u64, MAX_FILE_BYTES);
                return Err(ReadError::TooLarge { size, limit }.into());
            }
            Source::Text(text) => match Link::find(&text) {
                Some(link) => {
                    self.open_link(&link).await?;
                    self.import.pasted.set(String::new());
                    self.pane.write().take_if(|pane| *pane == Pane::Import);
                    return Ok(());
                }
                None => (text.into(), String::new()),
            },
        };
        let reader = Reader::start().await?;
        let mut sheet = Preview::default();
        let tables = reader.tables(&content).await?;
        if !tables.is_empty() {
            let rows: usize = tables.iter().map(|table| table.rows).sum();
            let set = if rows > 1 { set } else { String::new() };
            let preview = Preview { name: name.to_owned(), tables, set };
            let Some(chosen) = self.ask_about(preview).await else { return Ok(()) };
            self.import.report.write().remarks.extend(chosen.unread());
            sheet = chosen;
        }
        let fields = |table: &Table| table.columns.iter().map(|column| column.field).collect();
        let mapping: card::Mapping = sheet.tables.iter().map(fields).collect();
        let given: Vec<Field> = mapping.iter().flatten().flatten().copied().collect();

        let mut rows = reader.first_rows(&content, &mapping).await?;
        while !rows.is_empty() {
            let take = |row| self.take(row, name, (sheet.set.trim(), &given), intake);
            let taken = rows.into_iter().try_for_each(take);
            self.import.report.write().tally = intake.tally;
            self.shelf.flush().await;
            taken?;
            rows = reader.more_rows().await?;
        }
        Ok(())
    }

    /// `sheet` is the set that a table goes to, and the fields that it has columns for.
    fn take(
        self,
        mut row: card::Entry,
        name: &str,
        sheet: (&str, &[Field]),
        intake: &mut Intake,
    ) -> Result<(), Refusal> {
        let report = self.import.report;
        match row.problem.take() {
            Some(remark) if row.is_remark => {
                report.write().remarks.push(format!("{name}: {remark}"))
            }
            Some(problem) => report.write().fault(format!("{name}: {problem}")),
            None => {
                let place = std::mem::take(&mut row.place);
                let (mut record, art) = set_file::read(row);
                let art = art.unwrap_or_else(|cause| {
                    report.write().fault(format!("{name}: {place}: its art was left out: {cause}"));
                    None
                });
                let taken = match sheet {
                    ("", _) => intake.add(record, art),
                    (set, given) => {
                        record.set = set.to_owned();
                        intake.update(record, given)
                    }
                };
                taken.map_err(|full| Refusal::Full(place, full))?;
            }
        }
        Ok(())
    }

    /// The set that a file is named after, be that a new one.
    fn set_for(self, file: &str) -> String {
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        // Browsers number a file that they download again.
        let is_number =
            |rest: &str| rest.strip_suffix(')').is_some_and(|n| n.parse::<u8>().is_ok());
        let stem =
            stem.rsplit_once('(').filter(|(_, rest)| is_number(rest)).map_or(stem, |it| it.0);
        let mut names = untrack(|| self.sets()).into_iter().map(|(name, _)| name);
        let known = names.find(|name| card::file_name(name, "") == card::file_name(stem, ""));
        known.unwrap_or_else(|| stem.replace('_', " ").trim().to_owned())
    }

    async fn ask_about(self, preview: Preview) -> Option<Preview> {
        let (tell, answer) = oneshot::channel();
        self.import.answer.set_value(Some(tell));
        self.import.preview.set(Some(preview));
        self.show(Pane::Import);
        focus_soon("import-confirm");
        answer.await.ok()
    }

    pub fn answer_preview(self, is_wanted: bool) {
        let (preview, tell) =
            (self.import.preview.write().take(), self.import.answer.write_value().take());
        if let (Some(preview), Some(tell), true) = (preview, tell, is_wanted) {
            tell.send(preview).ok();
        }
    }

    /// Keeps the cards that have been read.
    pub fn stop_import(self) {
        self.import.task.cancel();
        self.import.preview.set(None);
        self.shelf.save();
        self.end_import();
    }

    fn end_import(self) {
        let report = self.import.report;
        report.write().is_busy = false;
        if report.read_untracked().faults > 0 {
            return self.show(Pane::Import);
        }
        let report = std::mem::take(&mut *report.write());
        let cards = report.tally.cards();
        if cards == 0 && report.remarks.is_empty() {
            return;
        }
        self.import.pasted.set(String::new());
        let was_watched = self.pane.write().take_if(|pane| *pane == Pane::Import).is_some();
        let actions = if cards > 1 { AFTER_IMPORT } else { &[] };
        self.tell(Topic::Import, report.summary(), actions);
        if was_watched && cards > 1 && self.imported_set().is_some() {
            self.show_imported();
            self.list.write().news = report.summary();
        }
    }
}
