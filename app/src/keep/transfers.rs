//! Files and text that are dropped, pasted or picked.

use leptos::prelude::*;
use ui::effect;
use ui::files::{self, Transfer};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, File};

use super::events::listen;
use super::importing::Source;
use super::state::{Keep, Pane};

impl Keep {
    pub fn import_picked(self) {
        spawn_local(async move { self.import(sources(files::pick().await)) });
    }

    /// Takes files that are dropped anywhere, and whatever is pasted outside a field.
    pub fn accept_transfers(self) {
        // To close the dialog is to decline its question.
        effect(move || {
            if self.pane.get() != Some(Pane::Import)
                && self.import.preview.read_untracked().is_some()
            {
                self.stop_import();
            }
        });
        let offered = move |event: &Event| Transfer::of(event).filter(|_| self.is_shown());
        listen("dragover", move |event| {
            if offered(event).is_some_and(|transfer| transfer.has_files()) {
                event.prevent_default();
                self.import.dragging.set(true);
            }
        });
        listen("dragleave", move |_| self.import.dragging.set(false));
        listen("drop", move |event| {
            self.import.dragging.set(false);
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
