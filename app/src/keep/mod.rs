//! Keeping and sharing the user's work: My cards, sets, links, import and export. See
//! docs/sharing.md.
//!
//! [`Keep::new`] is in the form's download, and needs only the journal. All that reads or writes
//! IndexedDB starts with the toolbar, in [`Keep::start`].

mod art;
mod batch;
mod bin;
mod codec;
mod contest;
mod export;
mod import;
mod intake;
mod journal;
mod key;
mod list;
mod notice;
mod open;
mod other_tabs;
mod programs;
mod record;
mod set_file;
mod share_link;
mod sheet;
mod shelf;
mod sync;
mod view;

use card::example::Example;
use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use ui::card_face::Art;
use wasm_bindgen_futures::spawn_local;
use web_sys::Event;

use self::batch::Batch;
pub use self::contest::Contender;
use self::export::Exporting;
use self::import::Import;
use self::list::List;
use self::notice::Notice;
use self::open::Open;
use self::shelf::Shelf;
use crate::state::State;
use crate::view::Tab;

#[derive(Clone, Copy, PartialEq)]
enum Pane {
    Cards,
    Import,
    Share,
    /// Of the cards that are listed.
    ShareSet,
    /// Their fair costs.
    Prices,
}

#[derive(Clone, Copy)]
pub struct Keep {
    state: State,
    tab: RwSignal<Tab>,
    shelf: Shelf,
    /// Whether the shelf has all that storage does.
    is_loaded: RwSignal<bool>,
    open: RwSignal<Open>,
    /// The open card's art, with its key, once it has been read.
    art: RwSignal<Option<(String, Art)>>,
    /// The examples that went with a gallery card's text, while that can be undone.
    shed: RwSignal<Vec<Example>>,
    notices: RwSignal<Vec<Notice>>,
    /// The dialog on show.
    pane: RwSignal<Option<Pane>>,
    list: RwSignal<List>,
    batch: RwSignal<Batch>,
    import: Import,
    exporting: RwSignal<Exporting>,
    extras: RwSignal<Option<view::Extras>>,
}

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
            shed: RwSignal::default(),
            notices: RwSignal::default(),
            pane: RwSignal::default(),
            list: RwSignal::default(),
            batch: RwSignal::default(),
            import: Import::default(),
            exporting: RwSignal::default(),
            extras: RwSignal::default(),
        };
        keep.return_to_place();
        watch(Box::new(move || keep.save_changes()));
        listen("beforeunload", move |event| {
            if keep.shelf.entries.read().iter().any(|entry| !keep.shelf.is_safe(entry)) {
                event.prevent_default();
            }
        });
        keep
    }

    fn start(self) {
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

    fn show(self, pane: Pane) {
        self.pane.set(Some(pane));
    }

    fn is_shown(self) -> bool {
        self.tab.get() == Tab::Workbench
    }

    pub fn show_workbench(self) {
        self.pane.set(None);
        Tab::Workbench.visit(self.tab);
    }
}

/// An effect. Boxed, they all share one copy of its machinery.
fn watch(effect: Box<dyn FnMut()>) {
    Effect::new(effect);
}

/// Waits for the page to be redrawn, and for a closing dialog to give the focus back.
fn focus_soon(id: &'static str) {
    request_animation_frame(move || ui::focus(id));
}

/// Listens on the window for as long as the page lives.
fn listen(kind: &'static str, on_event: impl FnMut(&Event) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), kind, options, on_event).forget();
}
