//! Setting it all going. [`Keep::new`] is in the form's download, and needs only the journal.

use leptos::prelude::*;
use ui::effect;
use wasm_bindgen_futures::spawn_local;

use super::events::listen;
use super::importing::Import;
use super::shelf::Shelf;
use super::state::{Keep, Open};
use crate::state::State;
use crate::tab::Tab;

impl Keep {
    /// Turns to the card that was open last, and from then on saves each change.
    pub fn new(state: State, tab: RwSignal<Tab>) -> Self {
        let keep = Self {
            state,
            tab,
            shelf: Shelf::new(),
            is_loaded: RwSignal::default(),
            open: RwSignal::new(untrack(|| Open::of(state))),
            art: RwSignal::default(),
            dropped_examples: RwSignal::default(),
            notices: RwSignal::default(),
            pane: RwSignal::default(),
            list: RwSignal::default(),
            batch: RwSignal::default(),
            import: Import::default(),
            exporting: RwSignal::default(),
        };
        keep.return_to_place();
        effect(move || keep.save_changes());
        listen("beforeunload", move |event| {
            if keep.shelf.entries.read().iter().any(|entry| !keep.shelf.is_safe(entry)) {
                event.prevent_default();
            }
        });
        keep
    }

    /// From here on it reads and writes IndexedDB.
    pub fn start(self) {
        self.report_storage();
        self.keep_storage_in_step();
        self.follow_art();
        self.accept_transfers();
        self.drive_batches();
        spawn_local(async move {
            let is_whole = self.shelf.refresh(false).await;
            self.settle_place();
            self.is_loaded.set(true);
            self.follow_address();
            if is_whole {
                self.shelf.sweep_art().await;
            }
        });
    }
}
