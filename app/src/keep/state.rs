//! What is known of My cards, and what is being done with them.

use card::example::Example;
use leptos::prelude::*;
use ui::card_face::Art;

use super::exporting::Exporting;
use super::importing::Import;
use super::key::Key;
use super::record::Record;
use super::scope::List;
use super::shelf::Shelf;
use crate::state::State;
use crate::tab::Tab;

/// The card in the form, as it was last seen.
pub struct Open {
    /// None while it is only being looked at, as a gallery card is.
    pub key: Option<Key>,
    pub record: Record,
    /// [`State::opened`] at the time.
    pub turn: usize,
}

impl Open {
    pub fn of(state: State) -> Self {
        Self { key: None, record: state.work().into(), turn: state.opened.get() }
    }
}

/// A run of many cards.
#[derive(Clone, Default)]
pub struct Batch {
    /// The next is last.
    pub waiting: Vec<Key>,
    pub is_running: bool,
    pub total: usize,
    pub done: usize,
    pub passed: usize,
    pub unsure: usize,
}

/// A notice replaces the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Storage,
    Damaged,
    Newer,
    OtherTab,
    Link,
    Import,
    Export,
}

impl Topic {
    pub fn test_id(self) -> &'static str {
        match self {
            Self::Storage => "storage-notice",
            Self::Damaged => "damaged-notice",
            Self::Newer => "newer-notice",
            Self::OtherTab => "tab-notice",
            Self::Link => "link-notice",
            Self::Import => "import-notice",
            Self::Export => "export-notice",
        }
    }
}

/// A button's label, and what it does.
pub type Action = (&'static str, fn(Keep));

#[derive(Clone)]
pub struct Notice {
    pub topic: Topic,
    pub is_warning: bool,
    pub text: String,
    pub actions: &'static [Action],
}

/// A dialog.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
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
    pub state: State,
    pub tab: RwSignal<Tab>,
    pub shelf: Shelf,
    /// Whether the shelf has all that storage does.
    pub is_loaded: RwSignal<bool>,
    pub open: RwSignal<Open>,
    /// The open card's art, with its key, once it has been read.
    pub art: RwSignal<Option<(String, Art)>>,
    /// The examples that went with a gallery card's text, while that can be undone.
    pub dropped_examples: RwSignal<Vec<Example>>,
    pub notices: RwSignal<Vec<Notice>>,
    /// The dialog on show.
    pub pane: RwSignal<Option<Pane>>,
    pub list: RwSignal<List>,
    pub batch: RwSignal<Batch>,
    pub import: Import,
    pub exporting: RwSignal<Exporting>,
}

impl Keep {
    pub fn tell(self, topic: Topic, text: String, actions: &'static [Action]) {
        self.post(Notice { topic, is_warning: false, text, actions });
    }

    pub fn warn(self, topic: Topic, text: String, actions: &'static [Action]) {
        self.post(Notice { topic, is_warning: true, text, actions });
    }

    fn post(self, notice: Notice) {
        let mut notices = self.notices.write();
        match notices.iter_mut().find(|shown| shown.topic == notice.topic) {
            Some(shown) => *shown = notice,
            None => notices.push(notice),
        }
    }

    pub fn dismiss(self, topic: Topic) {
        self.notices.write().retain(|notice| notice.topic != topic);
    }

    pub fn show(self, pane: Pane) {
        self.pane.set(Some(pane));
    }

    pub fn is_shown(self) -> bool {
        self.tab.get() == Tab::Workbench
    }

    pub fn show_workbench(self) {
        self.pane.set(None);
        Tab::Workbench.visit(self.tab);
    }
}
