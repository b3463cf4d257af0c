//! Keeping IndexedDB and the [`Shelf`] in step.

use js_sys::JSON;
use leptos::prelude::*;
use ui::store::{self, Change};
use wasm_bindgen::JsValue;

use super::journal;
use super::key::{ART_PREFIX, CARD_PREFIX, Key, age_of_art};
use super::shelf::{Entry, Progress, Shelf, Trouble, place_of};

/// The records read or written before the page gets a turn.
const AT_ONCE: usize = 500;
/// Younger art may belong to a record that another tab has only just stored.
const ART_GRACE_MS: f64 = 600_000.0;

impl Shelf {
    /// Stores all that is due, as far as there is room.
    pub async fn flush(self) {
        let turn = self.turn.get_value();
        let _turn = turn.lock().await;
        let mut has_written = false;
        let trouble = loop {
            match self.write_some().await {
                Ok(true) => has_written = true,
                Ok(false) if !has_written => return,
                Ok(false) => break None,
                Err(trouble) => break Some(trouble),
            }
        };
        if self.trouble.get_untracked() != trouble {
            self.trouble.set(trouble);
        }
        if has_written {
            self.has_written.set(true);
        }
    }

    /// False if nothing was due.
    async fn write_some(self) -> Result<bool, Trouble> {
        // Apart and first, as it may make room for the rest.
        let erased = self.erased.get_value();
        if !erased.is_empty() {
            store::apply(erased.iter().map(|key| (key.clone(), None)).collect()).await?;
            self.erased.write_value().drain(..erased.len());
            return Ok(true);
        }
        let batch = self.next_batch();
        if batch.is_empty() {
            return Ok(false);
        }
        let is_in_batch = |art: &String| batch.iter().any(|it| it.record.art.as_ref() == Some(art));
        let mut changes: Vec<Change> = Vec::new();
        for (key, art) in self.new_art.read_value().iter().filter(|(key, _)| is_in_batch(key)) {
            let text = serde_json::to_string(art).expect("art is plain data");
            changes.push((key.clone(), Some(text.into())));
        }
        for entry in &batch {
            changes.push((entry.key.0.clone(), Some(entry.record.write().into())));
            changes.extend(entry.stale.iter().map(|key| (key.0.clone(), None)));
        }
        self.mark(&batch, Progress::Sent);
        store::apply(changes).await?;
        self.mark(&batch, Progress::Stored);
        self.new_art.write_value().retain(|(key, _)| !is_in_batch(key));
        // Only now is a note, or a record of version 1, no longer needed.
        batch.iter().flat_map(|it| it.stale.iter().chain([&it.key])).for_each(journal::erase);
        Ok(true)
    }

    /// What was typed goes ahead of an import that may be waiting for room.
    fn next_batch(self) -> Vec<Entry> {
        let entries = self.entries.read_untracked();
        let due = || entries.iter().filter(|entry| !entry.is_stored());
        let any_noted = due().any(|entry| entry.is_noted);
        due().filter(|entry| entry.is_noted == any_noted).take(AT_ONCE).cloned().collect()
    }

    fn mark(self, batch: &[Entry], progress: Progress) {
        let mut entries = self.entries.write();
        for entry in batch {
            if let Ok(place) = place_of(&entry.key, &entries) {
                entries[place].progress = progress;
                if progress == Progress::Stored {
                    entries[place].stale.clear();
                }
            }
        }
    }

    /// Catches up with what other tabs have stored and erased. Until `is_loaded`, what is missing
    /// from storage was only remembered wrongly, and is not a loss. True if nothing was missed.
    pub async fn refresh(self, is_loaded: bool) -> bool {
        let turn = self.turn.get_value();
        let _turn = turn.lock().await;
        for is_last_try in [false, false, true] {
            match self.read_all(is_loaded, is_last_try).await {
                Ok(true) => return !is_last_try,
                Ok(false) => {}
                Err(trouble) => {
                    self.trouble.set(Some(trouble));
                    break;
                }
            }
        }
        false
    }

    /// False if another tab wrote meanwhile, so that it is better begun again.
    async fn read_all(self, is_loaded: bool, is_last_try: bool) -> Result<bool, Trouble> {
        let stored = store::keys(CARD_PREFIX).await?;
        let unknown: Vec<String> = {
            let (entries, foreign) =
                (self.entries.read_untracked(), self.unreadable.read_untracked());
            let is_known = |key: &Key| {
                place_of(key, &entries).is_ok() || foreign.iter().any(|it| it.key == *key)
            };
            stored.iter().filter(|key| !is_known(&Key(key.to_string()))).cloned().collect()
        };
        let mut found = Vec::new();
        for keys in unknown.chunks(AT_ONCE) {
            for (key, value) in keys.iter().zip(store::get(keys).await?) {
                let text = match text_of(&value) {
                    Some(text) => text,
                    None if is_last_try => continue,
                    None => return Ok(false),
                };
                let key = Key(key.clone());
                found.extend(self.read(&key, text).map(|it| Entry::new(key, it, Progress::Stored)));
            }
        }
        self.merge(&stored, found, is_loaded);
        Ok(true)
    }

    /// `stored` is every key in storage, in order.
    fn merge(self, stored: &[String], mut found: Vec<Entry>, is_loaded: bool) {
        let has_revision = |key: &Key| {
            let next = stored.get(stored.partition_point(|other| other.as_str() < key.card()));
            next.is_some_and(|next| next.starts_with(key.card()))
        };
        let mut entries = self.entries.write();
        let erased = self.erased.get_value();
        let mut is_emptied = false;
        entries.retain_mut(|entry| {
            let is_missing = entry.is_stored() && stored.binary_search(&entry.key.0).is_err();
            // No tab erases a card that has not been in the bin.
            if is_missing && is_loaded && !entry.is_in_bin() && !has_revision(&entry.key) {
                (entry.progress, entry.is_noted, is_emptied) = (Progress::Due, false, true);
                return true;
            }
            !is_missing
        });
        let mut gone: Vec<&str> = erased.iter().map(String::as_str).collect();
        gone.extend(entries.iter().flat_map(|entry| &entry.stale).map(|key| key.0.as_str()));
        gone.sort_unstable();
        found.retain(|entry| gone.binary_search(&entry.key.0.as_str()).is_err());
        entries.extend(found);
        entries.sort_by(|a, b| b.key.cmp(&a.key));
        drop(entries);
        if is_emptied {
            self.trouble.set(Some(Trouble::Emptied));
        }
    }

    /// Erases cards for good, with the art that no other has.
    pub fn purge(self, is_doomed: &dyn Fn(&Entry) -> bool) {
        let purged: Vec<_> = self.entries.write().extract_if(.., |it| is_doomed(it)).collect();
        for entry in &purged {
            entry.stale.iter().chain([&entry.key]).for_each(|key| self.erase(key));
        }
        self.erase_unused(purged.iter().filter_map(|entry| entry.record.art.clone()).collect());
    }

    pub fn erase(self, key: &Key) {
        journal::erase(key);
        self.erased.write_value().push(key.0.clone());
        self.save();
    }

    /// Erases the art that was replaced or moved.
    pub async fn sweep_art(self) {
        let mut keys = store::keys(ART_PREFIX).await.unwrap_or_default();
        keys.retain(|key| age_of_art(key).is_some_and(|age| age > ART_GRACE_MS));
        self.erase_unused(keys);
    }

    fn erase_unused(self, mut art: Vec<String>) {
        // Either way, there are records that this tab has not read.
        if self.trouble.get_untracked().is_some_and(|it| it != store::StoreError::Full.into())
            || !self.unreadable.read_untracked().is_empty()
        {
            return;
        }
        let entries = self.entries.read_untracked();
        let mut used: Vec<&str> =
            entries.iter().filter_map(|it| it.record.art.as_deref()).collect();
        used.sort_unstable();
        art.retain(|key| key.starts_with(ART_PREFIX) && used.binary_search(&key.as_str()).is_err());
        self.erased.write_value().extend(art);
        self.save();
    }
}

/// Whatever is stored under a card's key, as text.
fn text_of(value: &JsValue) -> Option<String> {
    let foreign = || JSON::stringify(value).ok().and_then(|it| it.as_string()).unwrap_or_default();
    (!value.is_undefined()).then(|| value.as_string().unwrap_or_else(foreign))
}
