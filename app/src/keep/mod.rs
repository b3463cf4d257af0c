//! Keeping and sharing the user's work: My cards, links, import and export. See docs/sharing.md.

mod batch;
mod export;
mod import;
mod list;
mod notice;
mod other_tabs;
mod record;
mod share_link;
mod shelf;
mod storage;
mod view;

use futures::future::RemoteHandle;
use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use ui::{Phase, Start};
use wasm_bindgen_futures::spawn_local;
use web_sys::Event;

use self::batch::Batch;
use self::import::Report;
use self::list::List;
use self::notice::{Notice, Topic};
use self::record::{Record, Tested};
use self::shelf::Shelf;
use self::storage::Key;
use crate::state::{State, Work};
use crate::view::Tab;

#[derive(Clone, Copy, PartialEq)]
enum Pane {
    Cards,
    Import,
    Share,
}

/// The card in the form, as it was last seen.
struct Open {
    /// None while it is only being looked at, as a gallery card is.
    key: Option<Key>,
    record: Record,
    /// [`State::opened`] at the time.
    turn: usize,
}

#[derive(Clone, Copy)]
pub struct Keep {
    state: State,
    tab: RwSignal<Tab>,
    shelf: Shelf,
    open: RwSignal<Open>,
    notices: RwSignal<Vec<Notice>>,
    /// The dialog on show.
    pane: RwSignal<Option<Pane>>,
    list: RwSignal<List>,
    batch: RwSignal<Batch>,
    report: RwSignal<Report>,
    /// Dropping it stops the import.
    importing: StoredValue<Option<RemoteHandle<()>>>,
    /// The text in the Import dialog.
    pasted: RwSignal<String>,
    /// Whether files are being held over the page.
    dragging: RwSignal<bool>,
}

impl Keep {
    /// Turns to the card that was open last, and from then on saves each change.
    pub fn new(state: State, tab: RwSignal<Tab>) -> Self {
        let (record, turn) = untrack(|| (work(state).into(), state.opened.get()));
        let keep = Self {
            state,
            tab,
            shelf: Shelf::default(),
            open: RwSignal::new(Open { key: None, record, turn }),
            notices: RwSignal::default(),
            pane: RwSignal::default(),
            list: RwSignal::default(),
            batch: RwSignal::default(),
            report: RwSignal::default(),
            importing: StoredValue::default(),
            pasted: RwSignal::default(),
            dragging: RwSignal::default(),
        };
        keep.return_to_place();
        watch(Box::new(move || keep.save_changes()));
        keep.report_storage();
        keep.follow_other_tabs();
        keep.accept_transfers();
        keep.drive_batches();
        listen("beforeunload", move |event| {
            if keep.shelf.find(&|entry| !entry.is_saved()).is_some() {
                event.prevent_default();
            }
        });
        listen("hashchange", move |_| spawn_local(keep.open_address()));
        spawn_local(async move {
            keep.shelf.refresh().await;
            keep.open_address().await;
        });
        keep
    }

    fn return_to_place(self) {
        let Some(place) = storage::place() else { return };
        if let Ok(record) = Record::read(&place) {
            self.turn_to(None, &record);
            return self.test_again(&record);
        }
        // Another tab may have revised it since.
        let (key, keys) = (Key(place), storage::keys().unwrap_or_default());
        let revised = || keys.iter().find(|other| other.card() == key.card());
        if let Some(key) = keys.iter().find(|other| **other == key).or_else(revised) {
            self.shelf.load(key.clone());
            self.open(key);
        }
    }

    /// Puts one of My cards in the form.
    fn open(self, key: &Key) {
        self.stop_batch();
        if let Some(entry) = self.shelf.get(key) {
            self.turn_to(Some(entry.key), &entry.record);
            self.test_again(&entry.record);
        }
    }

    fn turn_to(self, key: Option<Key>, record: &Record) {
        self.state.open(record.work());
        self.note(key, record.clone());
    }

    /// No stored verdict is shown as if it were live.
    fn test_again(self, record: &Record) {
        if let Some(last) = record.last.as_ref().filter(|last| !last.program.is_empty()) {
            self.state.begin(Start::Test(last.program.clone())).ok();
            // An edit may be later than that program, and must not seem lost.
            self.state.editing.set(record.program.is_some());
        }
    }

    /// Remembers what is open, for the next change and the next visit.
    fn note(self, key: Option<Key>, record: Record) {
        let turn = self.state.opened.get_untracked();
        if turn != self.open.read_untracked().turn {
            for topic in [Topic::OtherTab, Topic::Link, Topic::Export] {
                self.dismiss(topic);
            }
        }
        storage::mark_place(&key.as_ref().map_or_else(|| record.write(), |key| key.0.clone()));
        self.open.set(Open { key, record, turn });
    }

    /// The work in the form, without any result.
    fn on_show(self) -> Record {
        work(self.state).into()
    }

    fn save_changes(self) {
        let (mut now, run) = (self.on_show(), self.state.runner.run);
        let (turn, phase) = (self.state.opened.get(), run.phase.get());
        let open = self.open.read_untracked();
        let (key, is_same_turn) = (open.key.clone(), open.turn == turn);
        now.last = match phase {
            Phase::Ended { verdict, .. } if *run.card.read_untracked() == now.finished() => {
                Some(Tested { program: run.draft.get_untracked(), verdict: Some(verdict) })
            }
            // That run was of the edit, and has gone with it.
            Phase::Idle if self.state.discarded.read().is_some() => None,
            _ if is_same_turn && now.card == open.record.card => {
                let holds = now.examples == open.record.examples;
                let last = open.record.last.clone();
                last.map(|last| Tested { verdict: last.verdict.filter(|_| holds), ..last })
            }
            _ => None,
        };
        let (is_same, is_same_work) = (now == open.record, now.has_work_of(&open.record));
        drop(open);

        if !is_same_turn {
            self.note(None, now);
        } else if !is_same {
            // A result alone makes no copy of a gallery card, or of one that another tab has taken.
            let is_listed = key.as_ref().is_some_and(|key| self.shelf.get(key).is_some());
            if is_same_work && !is_listed { self.note(key, now) } else { self.keep_open(now) }
        }
    }

    fn keep_open(self, record: Record) {
        let old = self.open.read_untracked().key.clone();
        if old.as_ref().is_some_and(|old| self.shelf.rival(old).is_some()) {
            self.tell_of_both_versions();
        } else if old.as_ref().is_some_and(|old| self.shelf.get(old).is_none()) {
            self.dismiss(Topic::OtherTab);
        }
        self.note(Some(self.shelf.put(old.as_ref(), record.clone())), record);
    }

    fn show(self, pane: Pane) {
        self.pane.set(Some(pane));
    }

    fn is_shown(self) -> bool {
        self.tab.get() == Tab::Workbench
    }

    fn show_workbench(self) {
        self.pane.set(None);
        Tab::Workbench.visit(self.tab);
    }
}

fn work(state: State) -> Work {
    Work { fields: state.fields.get(), examples: state.examples.get(), edit: state.edit.get() }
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
