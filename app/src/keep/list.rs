//! What the My cards dialog lists, and what it does to cards.

use card::{Class, Fields, Kind};
use leptos::prelude::*;

use super::events::focus_soon;
use super::record::Record;
use super::scope::{List, Scope, answers};
use super::shelf::Entry;
use super::state::{Keep, Pane};
use super::tested::renamed;
use crate::state::Work;

pub const MAX_SET_NAME_CHARS: usize = 80;

impl Keep {
    /// Lists the open card's set, if it is in one.
    pub fn show_cards(self) {
        let set = self.open.read_untracked().record.set_name().to_owned();
        let is_listed = self.sets().iter().any(|(name, _)| *name == set);
        self.show_list(if is_listed { Scope::Set(set) } else { Scope::All });
    }

    pub fn show_list(self, scope: Scope) {
        self.stop_batch();
        let is_wall = matches!(scope, Scope::Set(_));
        self.list.set(List { scope, is_wall, ..List::default() });
        self.batch.set(Default::default());
        self.show(Pane::Cards);
    }

    /// Lists the set that the latest import went to, or else just its cards.
    pub fn show_imported(self) {
        self.show_list(self.imported_set().map_or(Scope::Imported, Scope::Set));
    }

    pub fn imported_set(self) -> Option<String> {
        let entries = self.shelf.entries.read_untracked();
        let mut sets = entries.iter().filter(|it| it.imported).map(|it| it.record.set_name());
        let first = sets.next().filter(|name| !name.is_empty())?;
        sets.all(|name| name == first).then(|| first.to_owned())
    }

    /// Each set's name and size, the latest first.
    pub fn sets(self) -> Vec<(String, usize)> {
        let mut sets: Vec<(String, usize)> = Vec::new();
        let entries = self.shelf.entries.read();
        let names = entries.iter().filter(|it| !it.is_in_bin()).map(|it| it.record.set_name());
        for name in names.filter(|name| !name.is_empty()) {
            match sets.iter_mut().rfind(|(other, _)| other == name) {
                Some((_, size)) => *size += 1,
                None => sets.push((name.to_owned(), 1)),
            }
        }
        sets
    }

    /// The listed cards, and those that were deleted from among them.
    pub fn places(self) -> Vec<Entry> {
        let list = self.list.read();
        let search = list.search.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let has_place = |entry: &&Entry| {
            let is_here = entry.record.deleted.is_none_or(|time| list.deletions.contains(&time));
            let is_in_scope = match &list.scope {
                Scope::All => is_here,
                Scope::Set(name) => is_here && entry.record.set_name() == name,
                Scope::Imported => is_here && entry.imported,
                Scope::Bin => entry.is_in_bin(),
            };
            is_in_scope && answers(&entry.record, &search)
        };
        self.shelf.entries.read().iter().filter(has_place).cloned().collect()
    }

    pub fn listed(self) -> Vec<Entry> {
        let (mut places, is_bin) = (self.places(), self.list.read().scope == Scope::Bin);
        places.retain(|entry| entry.is_in_bin() == is_bin);
        places
    }

    /// What to call the listed cards in a file's name or a picture.
    pub fn list_title(self) -> String {
        match &self.list.read().scope {
            Scope::Set(name) => name.clone(),
            _ => "My cards".to_owned(),
        }
    }

    /// Moves the listed cards to a set, or with no name out of any.
    pub fn move_listed(self, name: &str) {
        let name = name.trim();
        self.stop_batch();
        self.change_each(&self.listed(), &|record| record.set = name.to_owned());
        self.follow_revision();
        self.show_list(if name.is_empty() { Scope::All } else { Scope::Set(name.to_owned()) });
    }

    /// It joins My cards with its first change.
    pub fn start_card(self, set: &str) {
        let one = || "1".to_owned();
        let fields = Fields {
            kind: Kind::Minion.to_string(),
            class: Class::Neutral.to_string(),
            cost: one(),
            attack: one(),
            health: one(),
            ..Fields::default()
        };
        let mut record = Record::from(Work { fields, ..Work::default() });
        record.set = set.to_owned();
        self.stop_batch();
        self.turn_to(None, &record);
        self.pane.set(None);
        focus_soon("card-name");
    }

    pub fn duplicate(self, record: &Record) {
        let mut copy = record.clone();
        let name = format!("{} copy", record.title());
        if name.chars().count() <= card::MAX_NAME_CHARS {
            copy.card.name = name;
        }
        copy.program = record.program.as_ref().map(|edit| renamed(edit, &record.card, &copy.card));
        self.open(&self.shelf.put(None, copy));
        self.pane.set(None);
    }
}
