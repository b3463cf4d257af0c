//! My cards: the list in memory, kept in step with storage.
//!
//! Tabs cannot lock `localStorage`, and see each other's writes late. So no key is ever written
//! over: a change goes under a new key, and then the key that it was made from is erased. Two tabs
//! that change one card, however close in time, leave two records.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::record::{Record, Unreadable};
use super::storage::{self, Key, Trouble};

/// The records read or written before the page gets a turn.
const AT_ONCE: usize = 200;

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    pub record: Arc<Record>,
    /// It came with the latest import.
    pub imported: bool,
    /// The revision that storage holds, which is an earlier one, or none, while a write is due.
    stored: Option<Key>,
}

impl Entry {
    pub fn new(key: Key, record: Record) -> Self {
        Self { key, record: Arc::new(record), imported: false, stored: None }
    }

    pub fn is_saved(&self) -> bool {
        self.stored.as_ref() == Some(&self.key)
    }

    fn save(&mut self) -> Result<(), Trouble> {
        self.key.write(&self.record.write())?;
        self.stored.replace(self.key.clone()).inspect(Key::erase);
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shelf {
    /// By key, the greatest first.
    pub cards: RwSignal<Vec<Entry>>,
    /// Records that stay in storage as they are.
    pub unreadable: RwSignal<Vec<(Key, Unreadable)>>,
    /// Why some cards are in memory alone.
    pub trouble: RwSignal<Option<Trouble>>,
}

fn place_of(key: &Key, cards: &[Entry]) -> Result<usize, usize> {
    cards.binary_search_by(|entry| key.cmp(&entry.key))
}

impl Shelf {
    pub fn find(self, test: &dyn Fn(&Entry) -> bool) -> Option<Entry> {
        self.cards.read_untracked().iter().find(|entry| test(entry)).cloned()
    }

    pub fn get(self, key: &Key) -> Option<Entry> {
        let cards = self.cards.read_untracked();
        Some(cards[place_of(key, &cards).ok()?].clone())
    }

    /// Another version of the same card.
    pub fn rival(self, key: &Key) -> Option<Entry> {
        self.find(&|entry| entry.key != *key && entry.key.card() == key.card())
    }

    /// Lists a card, which [`Self::save`] is then to store.
    pub fn insert(self, entry: Entry) {
        let mut cards = self.cards.write();
        if let Err(place) = place_of(&entry.key, &cards) {
            cards.insert(place, entry);
        }
    }

    pub fn mark_imported(self, key: &Key) {
        let mut cards = self.cards.write();
        if let Ok(place) = place_of(key, &cards) {
            cards[place].imported = true;
        }
    }

    /// Stores a record in place of the revision `old`, or as a new card, and gives its key.
    pub fn put(self, old: Option<&Key>, record: Record) -> Key {
        let is_forked = old.is_some_and(|old| self.rival(old).is_some());
        let key = old.filter(|_| !is_forked).map_or_else(Key::new, Key::revised);
        let mut entry = Entry::new(key.clone(), record);
        if let Some(place) = old.and_then(|old| place_of(old, &self.cards.read_untracked()).ok()) {
            Entry { imported: entry.imported, stored: entry.stored, .. } =
                self.cards.write().remove(place);
        }
        // Ahead of any others that wait for room. `save` reports a failure.
        entry.save().ok();
        self.insert(entry);
        self.save();
        key
    }

    /// Deletes cards, and gives them for [`Self::insert`] to bring back.
    pub fn remove(self, test: &dyn Fn(&Entry) -> bool) -> Vec<Entry> {
        let mut removed: Vec<_> = self.cards.write().extract_if(.., |entry| test(entry)).collect();
        removed.iter_mut().filter_map(|entry| entry.stored.take()).for_each(|key| key.erase());
        self.save();
        removed
    }

    /// Writes every card that storage lacks, as far as there is room.
    pub fn save(self) {
        let mut cards = self.cards.write();
        let mut due = cards.iter_mut().filter(|entry| !entry.is_saved());
        let trouble = due.by_ref().take(AT_ONCE).try_for_each(Entry::save).err();
        if trouble.is_none() && due.next().is_some() {
            Timeout::new(0, move || self.save()).forget();
        }
        self.trouble.set(trouble);
    }

    /// Holds on to the cards that another page has wiped from storage.
    pub fn survive_emptying(self) {
        let mut cards = self.cards.write();
        cards.iter_mut().for_each(|entry| entry.stored = None);
        self.trouble.set(cards.first().map(|_| Trouble::Emptied));
    }

    /// Lists the record that is stored under `key`.
    pub fn load(self, key: Key) {
        match key.read().as_deref().map(Record::read) {
            Some(Ok(record)) => {
                self.insert(Entry { stored: Some(key.clone()), ..Entry::new(key, record) });
            }
            Some(Err(cause)) => self.unreadable.update(|known| {
                known.retain(|(other, _)| *other != key);
                known.push((key, cause));
            }),
            None => {}
        }
    }

    /// Catches up with what other tabs have stored and erased.
    pub async fn refresh(self) {
        let mut keys = match storage::keys() {
            Ok(keys) => keys,
            Err(trouble) => return self.trouble.set(Some(trouble)),
        };
        self.unreadable.write().retain(|(key, _)| keys.contains(key));
        self.cards.update(|cards| {
            let mut stays: Vec<_> = cards.iter().map(|entry| !entry.is_saved()).collect();
            keys.retain(|key| place_of(key, cards).inspect(|&place| stays[place] = true).is_err());
            let mut stays = stays.into_iter();
            cards.retain(|_| stays.next() == Some(true));
        });
        for (index, key) in keys.into_iter().enumerate() {
            if index % AT_ONCE == AT_ONCE - 1 {
                TimeoutFuture::new(0).await;
            }
            let is_superseded = self.trouble.read_untracked().is_some()
                && self.find(&|entry| entry.stored.as_ref() == Some(&key)).is_some();
            if !is_superseded {
                self.load(key);
            }
        }
    }
}
