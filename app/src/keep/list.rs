//! What the My cards dialog lists, and what it does to cards.

use card::{Class, Fields, Kind};
use leptos::prelude::*;

use super::record::Record;
use super::shelf::Entry;
use super::{Keep, Pane, focus_soon};
use crate::state::Work;

/// The rows drawn at first, and added by each "Show more".
pub const PAGE: usize = 40;

#[derive(Clone, Default)]
pub struct List {
    pub search: String,
    pub only_imported: bool,
    pub more_pages: usize,
    /// Each deletion that can still be undone, the latest last.
    pub deleted: Vec<Vec<Entry>>,
}

impl Keep {
    pub(super) fn show_cards(self) {
        self.show_list(false);
    }

    pub(super) fn show_list(self, only_imported: bool) {
        let deleted = std::mem::take(&mut self.list.write().deleted);
        self.list.set(List { only_imported, deleted, ..List::default() });
        self.batch.set(Default::default());
        self.show(Pane::Cards);
    }

    pub(super) fn listed(self) -> Vec<Entry> {
        let list = self.list.read();
        let search = list.search.trim().to_lowercase();
        let is_listed = |entry: &&Entry| {
            let Fields { name, kind, class, race, school, text, .. } = &entry.record.card;
            let has = |field: &&String| search.is_empty() || field.to_lowercase().contains(&search);
            (entry.imported || !list.only_imported)
                && [name, kind, class, race, school, text].iter().any(has)
        };
        self.shelf.cards.read().iter().filter(is_listed).cloned().collect()
    }

    /// It joins My cards with its first change.
    pub(super) fn start_card(self) {
        let one = || "1".to_owned();
        let fields = Fields {
            kind: Kind::Minion.to_string(),
            class: Class::Neutral.to_string(),
            cost: one(),
            attack: one(),
            health: one(),
            ..Fields::default()
        };
        self.turn_to(None, &Work { fields, ..Work::default() }.into());
        self.pane.set(None);
        focus_soon("card-name");
    }

    pub(super) fn duplicate(self, record: &Record) {
        let mut copy = Record::from(record.work());
        let name = format!("{} copy", record.title());
        if name.chars().count() <= card::MAX_NAME_CHARS {
            copy.card.name = name;
        }
        self.open(&self.shelf.put(None, copy));
        self.pane.set(None);
    }

    /// `entries` are in the shelf's order.
    pub(super) fn delete(self, entries: &[Entry]) {
        let is_among =
            |key: &_| entries.binary_search_by(|entry| Ord::cmp(key, &entry.key)).is_ok();
        let removed = self.shelf.remove(&|entry| is_among(&entry.key));
        self.list.write().deleted.push(removed);
        if self.open.read_untracked().key.as_ref().is_some_and(is_among) {
            match self.shelf.find(&|_| true) {
                Some(next) => self.open(&next.key),
                None => self
                    .state
                    .open(ui::gallery::cards().first().map(Work::from).unwrap_or_default()),
            }
        }
    }

    pub(super) fn undo_deletion(self) {
        let entries = self.list.write().deleted.pop();
        entries.into_iter().flatten().for_each(|entry| self.shelf.insert(entry));
        self.shelf.save();
    }

    pub(super) fn export_listed(self) {
        self.save_set("my cards", &mut self.listed().iter().map(|entry| &*entry.record));
    }
}
