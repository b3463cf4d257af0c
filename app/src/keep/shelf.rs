//! My cards and the bin, as this tab knows them. [`super::sync`] keeps storage in step.
//!
//! Tabs hear of each other's writes late. So no key is ever written over: a change goes under a new
//! key, and the key that it was made from is erased. Two tabs that change one card, however close
//! in time, leave two records.

use std::sync::Arc;

use futures::lock::Mutex;
use leptos::prelude::*;
use ui::card_face::Art;
use ui::store::StoreError;

use super::journal::{self, Note};
use super::key::Key;
use super::record::{Record, Unreadable};

const MOST_STALE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Due,
    /// Storage may have it.
    Sent,
    Stored,
}

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    pub record: Arc<Record>,
    /// It came with the latest import.
    pub imported: bool,
    pub progress: Progress,
    /// The journal has it.
    pub is_noted: bool,
    /// The revisions to erase when it is stored.
    pub stale: Vec<Key>,
}

impl Entry {
    pub fn new(key: Key, record: Record, progress: Progress) -> Self {
        let (record, stale) = (Arc::new(record), Vec::new());
        Self { key, record, imported: false, progress, is_noted: false, stale }
    }

    pub fn is_stored(&self) -> bool {
        self.progress == Progress::Stored
    }

    pub fn is_in_bin(&self) -> bool {
        self.record.deleted.is_some()
    }
}

/// A revision never changes.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// A record that stays in storage as it is.
#[derive(Clone)]
pub struct UnreadableRecord {
    pub key: Key,
    pub cause: Unreadable,
    pub text: String,
}

/// Why some cards are in memory alone.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("This browser’s storage for the page was emptied")]
    Emptied,
}

#[derive(Clone, Copy, Default)]
pub struct Shelf {
    /// By key, the greatest first.
    pub entries: RwSignal<Vec<Entry>>,
    pub unreadable: RwSignal<Vec<UnreadableRecord>>,
    pub trouble: RwSignal<Option<Trouble>>,
    /// Art that storage has yet to get, by its key.
    pub new_art: StoredValue<Vec<(String, Art)>>,
    /// Keys that storage has yet to erase.
    pub erased: StoredValue<Vec<String>>,
    /// Tells that there is something to store.
    pub is_due: RwSignal<()>,
    /// Set again each time that this tab changes storage.
    pub has_written: RwSignal<bool>,
    /// Held while storage is read or written.
    pub turn: StoredValue<Arc<Mutex<()>>>,
}

pub fn place_of(key: &Key, entries: &[Entry]) -> Result<usize, usize> {
    entries.binary_search_by(|entry| key.cmp(&entry.key))
}

impl Shelf {
    /// It begins with what the journal holds.
    pub fn new() -> Self {
        let shelf = Self::default();
        for Note { key, stale, text } in journal::read() {
            if let Some(record) = shelf.read(&key, text) {
                shelf.insert(Entry {
                    is_noted: true,
                    stale,
                    ..Entry::new(key, record, Progress::Sent)
                });
            }
        }
        shelf
    }

    /// The record in a stored text. One that cannot be read is set aside.
    pub fn read(self, key: &Key, text: String) -> Option<Record> {
        let set_aside = |cause| {
            self.unreadable.write().push(UnreadableRecord {
                key: key.clone(),
                cause,
                text: text.clone(),
            })
        };
        Record::read(&text).map_err(set_aside).ok()
    }

    /// Those outside the bin.
    pub fn cards(self) -> Vec<Entry> {
        self.entries.read().iter().filter(|entry| !entry.is_in_bin()).cloned().collect()
    }

    pub fn count(self) -> usize {
        self.entries.read().iter().filter(|entry| !entry.is_in_bin()).count()
    }

    pub fn get(self, key: &Key) -> Option<Entry> {
        let entries = self.entries.read_untracked();
        Some(entries[place_of(key, &entries).ok()?].clone())
    }

    /// Another version of the same card, outside the bin if there is one.
    pub fn rival(self, key: &Key) -> Option<Entry> {
        let entries = self.entries.read_untracked();
        let (Ok(place) | Err(place)) = place_of(key, &entries);
        let is_same_card = |entry: &&Entry| entry.key.card() == key.card();
        let before = entries[..place].iter().rev().take_while(is_same_card);
        let versions = before.chain(entries[place..].iter().take_while(is_same_card));
        versions.filter(|entry| entry.key != *key).min_by_key(|entry| entry.is_in_bin()).cloned()
    }

    /// This revision of a card, or else the one that replaced it.
    pub fn latest(self, key: &Key) -> Option<Entry> {
        self.get(key).or_else(|| self.rival(key))
    }

    /// Whether it would outlast the tab.
    pub fn is_safe(self, entry: &Entry) -> bool {
        entry.is_stored() || entry.is_noted && self.trouble.read().is_none()
    }

    /// Lists a revision, unless it is listed.
    pub fn insert(self, entry: Entry) {
        let mut entries = self.entries.write();
        if let Err(place) = place_of(&entry.key, &entries) {
            entries.insert(place, entry);
        }
    }

    /// Puts a record in place of the revision `old`, and gives its key. [`Self::save`] stores it.
    pub fn revise(self, old: &Key, record: Record) -> Key {
        let is_forked = self.rival(old).is_some();
        let key = if is_forked { Key::new() } else { old.revised() };
        let mut entry = Entry::new(key.clone(), record, Progress::Due);
        let mut entries = self.entries.write();
        if let Ok(place) = place_of(old, &entries) {
            let replaced = &mut entries[place];
            (entry.imported, entry.stale) =
                (replaced.imported, std::mem::take(&mut replaced.stale));
            // Another tab that starts would store a note too.
            let may_be_stored = replaced.progress != Progress::Due || replaced.is_noted;
            entry.stale.extend(may_be_stored.then(|| old.clone()));
            // While storage fails, every key that is typed adds one.
            if entry.stale.len() > MOST_STALE {
                entry.stale.remove(MOST_STALE / 2);
            }
            if !is_forked {
                *replaced = entry;
                return key;
            }
            entries.remove(place);
        }
        drop(entries);
        self.insert(entry);
        key
    }

    /// Stores a record in place of the revision `old`, or as a new card, and gives its key. It
    /// outlasts the tab from this moment.
    pub fn put(self, old: Option<&Key>, record: Record) -> Key {
        // A note that named art which was never stored would cost the card the art that it had.
        let lacks_art =
            self.new_art.read_value().iter().any(|(key, _)| Some(key) == record.art.as_ref());
        let text = record.write();
        let key = self.revise(&old.cloned().unwrap_or_else(Key::new), record);
        let mut entries = self.entries.write();
        if let (Ok(place), false) = (place_of(&key, &entries), lacks_art) {
            let entry = &mut entries[place];
            entry.is_noted =
                journal::write(&Note { key: key.clone(), stale: entry.stale.clone(), text });
            if entry.is_noted {
                entry.stale.last().into_iter().for_each(journal::erase_note);
            }
        }
        drop(entries);
        self.save();
        key
    }

    pub fn save(self) {
        self.is_due.notify();
    }
}
