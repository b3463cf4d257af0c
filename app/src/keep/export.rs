//! The files that a user takes away: pictures, programs, sets and spreadsheets.

use card::Fields;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use ui::Fault;
use ui::Start;
use ui::card_face::{self, ContactSheet, PictureError};
use ui::files::{self, SaveError};
use ui::workers::Reader;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::record::Record;
use super::state::{Keep, Topic};
use super::{set_file, sheet};

/// A zip is made in memory, so a large set has several.
const ZIP_BYTES: usize = 128 << 20;
const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

#[derive(Clone, Copy)]
pub enum Format {
    /// The first card alone.
    Picture,
    Set,
    Csv,
    Xlsx,
    Zip,
    ContactSheet,
}

#[derive(Debug, thiserror::Error)]
enum ExportError {
    #[error("The picture could not be made: {0}.")]
    Picture(#[from] PictureError),
    #[error("The file could not be written: {0}.")]
    Writer(#[from] Fault),
    #[error("The page {0}.")]
    Save(#[from] SaveError),
    #[error("The export was stopped.")]
    Stopped,
}

/// The name and text of a program's file.
fn program_file(fields: &Fields, program: String) -> (String, String) {
    let name = &fields.name;
    // Only Hearthbreaker needs its names imported.
    let text = match rules::is_declaration(&program) {
        true => program,
        false => card_api::export(&program, &format!("{name}\n{}", card::plain_text(&fields.text))),
    };
    // With its prefix, a card called Random or Copy hides none of Python's own modules.
    (card::file_name(&format!("card {name}"), "py"), text)
}

impl Keep {
    pub fn export_card(self, format: Format) {
        let record = self.on_show();
        self.export(format, record.title().to_owned(), vec![record]);
    }

    pub fn export_listed(self, format: Format) {
        let records = self.listed().iter().map(|entry| (*entry.record).clone()).collect();
        self.export(format, self.list_title(), records);
    }

    /// My cards, or the open one if there are none.
    pub fn export_all(self) {
        match self.shelf.cards() {
            cards if cards.is_empty() => self.export_card(Format::Set),
            cards => {
                let records = cards.iter().map(|entry| (*entry.record).clone()).collect();
                self.export(Format::Set, "My cards".to_owned(), records);
            }
        }
    }

    pub fn export_program(self) {
        let (program, record) = (self.state.program(), self.on_show());
        let (run, is_edit) = (self.state.runner.run, self.state.editing.get());
        let is_given = is_edit || matches!(*run.start.read(), Start::Test(_));
        let is_whole = is_given || run.rounds.read().iter().any(|round| round.code == program);
        if program.trim().is_empty() || !is_whole {
            let text = "There is no program to export yet. Press Generate, and let it finish.";
            return self.warn(Topic::Export, text.to_owned(), &[]);
        }
        // The form may have changed since the model wrote the program.
        let written_for = run.card.get().filter(|_| !is_edit);
        let fields = written_for.as_ref().map_or(record.card, Fields::from);
        let (name, text) = program_file(&fields, program);
        self.save_text(name, "text/x-python", text);
    }

    pub fn export_unreadable(self) {
        let texts: Vec<_> = self.shelf.unreadable.get().into_iter().map(|it| it.text).collect();
        self.save_text("unreadable_cards.txt".to_owned(), "text/plain", texts.join("\n"));
    }

    fn save_text(self, name: String, media_type: &'static str, text: String) {
        self.dismiss(Topic::Export);
        spawn_local(async move {
            let saved = files::save(&name, media_type, text.as_bytes()).await;
            self.tell_of_export(saved.map_err(Into::into));
        });
    }

    fn export(self, format: Format, title: String, records: Vec<Record>) {
        if records.is_empty() {
            return;
        }
        self.dismiss(Topic::Export);
        let export = Export { keep: self, title, records, id: self.exporting.write().begin() };
        spawn_local(async move {
            let ending = export.write(format).await;
            self.exporting.write().end(export.id);
            self.tell_of_export(ending);
        });
    }

    fn tell_of_export(self, ending: Result<(), ExportError>) {
        match ending {
            Ok(()) | Err(ExportError::Stopped) => {}
            Err(error) => {
                self.pane.set(None);
                self.warn(Topic::Export, error.to_string(), &[]);
            }
        }
    }
}

struct Export {
    keep: Keep,
    id: usize,
    title: String,
    records: Vec<Record>,
}

impl Export {
    async fn write(&self, format: Format) -> Result<(), ExportError> {
        let bytes = |bytes: Vec<u8>| Array::of1(&Uint8Array::from(bytes.as_slice()));
        let table = async |kind| {
            let file = Reader::start().await?.write_sheet(kind, &sheet::of(&self.records)).await?;
            Ok::<_, Fault>(Array::of1(&file))
        };
        let (extension, media_type, parts) = match format {
            Format::Picture => ("png", "image/png", bytes(self.picture(&self.records[0]).await?)),
            Format::ContactSheet => ("png", "image/png", bytes(self.contact_sheet().await?)),
            Format::Set => ("json", "application/json", self.set().await?),
            Format::Csv => ("csv", "text/csv", table("csv").await?),
            Format::Xlsx => ("xlsx", XLSX, table("xlsx").await?),
            Format::Zip => return self.zips().await,
        };
        Ok(files::save_parts(&card::file_name(&self.title, extension), media_type, &parts).await?)
    }

    /// Says which card is next, unless the user has stopped the export.
    fn reach(&self, index: usize) -> Result<(), ExportError> {
        let mut exporting = self.keep.exporting.write();
        let own = exporting.running.iter_mut().find(|(id, _)| *id == self.id);
        own.ok_or(ExportError::Stopped)?.1 =
            format!("Exporting card {} of {}…", index + 1, self.records.len());
        Ok(())
    }

    /// In pieces that stay out of this module's memory, which never shrinks.
    async fn set(&self) -> Result<Array, ExportError> {
        let parts = Array::new();
        for (index, record) in self.records.iter().enumerate() {
            self.reach(index)?;
            let card = set_file::write(record, self.keep.shelf.art_of(record).await);
            parts.push(&format!("{}\n{card}", if index == 0 { "[" } else { "," }).into());
        }
        parts.push(&"\n]\n".into());
        Ok(parts)
    }

    async fn picture(&self, record: &Record) -> Result<Vec<u8>, PictureError> {
        let (art, program) = (self.keep.shelf.art_of(record).await, record.current());
        let program = program.as_ref().map(|current| current.program.as_str());
        card_face::picture(&record.card, art.as_ref(), program).await
    }

    async fn contact_sheet(&self) -> Result<Vec<u8>, ExportError> {
        let mut sheet = ContactSheet::new(&self.title, self.records.len())?;
        for (index, record) in self.records.iter().enumerate() {
            self.reach(index)?;
            sheet.add(&record.card, self.keep.shelf.art_of(record).await.as_ref()).await?;
        }
        Ok(sheet.finish().await?)
    }

    async fn zips(&self) -> Result<(), ExportError> {
        let (mut files, mut size, mut saved) = (Vec::<(String, JsValue)>::new(), 0, 0);
        for (index, record) in self.records.iter().enumerate() {
            self.reach(index)?;
            let picture = self.picture(record).await?;
            size += picture.len();
            files.push((
                card::file_name(record.title(), "png"),
                Uint8Array::from(&picture[..]).into(),
            ));
            if let Some(current) = record.current().filter(|it| !it.program.is_empty()) {
                let (name, text) = program_file(&record.card, current.program);
                files.push((name, text.into()));
            }
            let is_last = index + 1 == self.records.len();
            if is_last || size >= ZIP_BYTES {
                (size, saved) = (0, saved + 1);
                let number =
                    if is_last && saved == 1 { String::new() } else { format!("_{saved}") };
                let name = card::file_name(&self.title, "zip").replace('.', &format!("{number}."));
                let zip = Reader::start().await?.write_zip(std::mem::take(&mut files)).await?;
                files::save_parts(&name, "application/zip", &Array::of1(&zip)).await?;
            }
        }
        Ok(())
    }
}
