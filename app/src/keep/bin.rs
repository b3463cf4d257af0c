//! The bin. A deleted card is a record like any other, until the bin is emptied.

use js_sys::Date;
use leptos::prelude::*;

use super::record::Record;
use super::shelf::{Entry, place_of};
use super::state::Keep;

/// More changes than this are not noted one by one. Leaving asks first until they are stored.
const MOST_NOTED: usize = 20;

impl Keep {
    /// Makes one change to each of these cards.
    pub fn change_each(self, entries: &[Entry], change: &dyn Fn(&mut Record)) {
        for entry in entries.iter().filter_map(|entry| self.shelf.latest(&entry.key)) {
            let mut record = (*entry.record).clone();
            change(&mut record);
            match entries.len() <= MOST_NOTED {
                true => self.shelf.put(Some(&entry.key), record),
                false => self.shelf.revise(&entry.key, record),
            };
        }
        self.shelf.save();
    }

    pub fn delete(self, entries: &[Entry]) {
        self.stop_batch();
        self.batch.set(Default::default());
        let time = Some(Date::now() as u64);
        self.change_each(entries, &|record| record.deleted = time);
        self.list.write().deletions.extend(time);
        if self.open_key().is_some_and(|key| entries.iter().any(|entry| entry.key == key)) {
            self.open_another();
        }
    }

    pub fn restore(self, entries: &[Entry]) {
        self.change_each(entries, &|record| record.deleted = None);
    }

    /// The cards of the latest deletion from this list that are still in the bin.
    pub fn last_deleted(self) -> Vec<Entry> {
        let entries = self.shelf.entries.read();
        let deleted_at = |time: &u64| -> Vec<Entry> {
            entries.iter().filter(|entry| entry.record.deleted == Some(*time)).cloned().collect()
        };
        let list = self.list.read();
        list.deletions.iter().rev().map(deleted_at).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Erases the listed cards of the bin.
    pub fn empty_bin(self) {
        let listed = self.listed();
        self.shelf.purge(&|entry| entry.is_in_bin() && place_of(&entry.key, &listed).is_ok());
        self.list.write().is_emptying = false;
    }
}
