//! What must be written at once, and so goes to `localStorage`: which card is open, and each change
//! until IndexedDB has it, as a page that is closing cannot wait for that.
//!
//! Version 1 kept its cards here. They are taken as changes that IndexedDB has yet to get.

use js_sys::Object;
use leptos::prelude::window;
use web_sys::Storage;

use super::key::{CARD_PREFIX, Key};

/// Before a card's key, so that a tab of version 1 does not take the note for a card.
const NOTE_PREFIX: &str = "unsaved:";
const PLACE: &str = "codegen-test:open";

/// A revision that IndexedDB may lack.
pub struct Note {
    pub key: Key,
    /// The revisions that it replaces.
    pub stale: Vec<Key>,
    pub text: String,
}

/// Even to ask for it may throw.
fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Whether there was room for it.
pub fn write(Note { key, stale, text }: &Note) -> bool {
    let stale: Vec<&str> = stale.iter().map(|key| key.0.as_str()).collect();
    let (name, note) = (format!("{NOTE_PREFIX}{}", key.0), format!("{}\n{text}", stale.join(" ")));
    local().is_some_and(|storage| storage.set_item(&name, &note).is_ok())
}

pub fn erase_note(key: &Key) {
    local().map(|storage| storage.remove_item(&format!("{NOTE_PREFIX}{}", key.0)));
}

/// Erases a revision's note, and its record of version 1.
pub fn erase(key: &Key) {
    erase_note(key);
    local().map(|storage| storage.remove_item(&key.0));
}

/// Every note and old record that no other replaces.
pub fn read() -> Vec<Note> {
    let Some(storage) = local() else { return Vec::new() };
    let note = |name: String| {
        let noted = name.strip_prefix(NOTE_PREFIX);
        let key = Some(noted.unwrap_or(&name)).filter(|key| key.starts_with(CARD_PREFIX))?;
        let value = storage.get_item(&name).ok()??;
        let (stale, text) = noted.and(value.split_once('\n')).unwrap_or(("", &value));
        let stale = stale.split_terminator(' ').map(|key| Key(key.to_owned())).collect();
        Some(Note { key: Key(key.to_owned()), stale, text: text.to_owned() })
    };
    let names = Object::keys(storage.as_ref() as &Object).into_iter();
    let mut notes: Vec<Note> = names.filter_map(|name| note(name.as_string()?)).collect();
    let replaced: Vec<Key> = notes.iter().flat_map(|note| note.stale.clone()).collect();
    notes.retain(|note| !replaced.contains(&note.key));
    notes
}

/// This tab's own storage first, and then that which a new tab starts from.
fn both() -> impl Iterator<Item = Storage> {
    [window().session_storage().ok().flatten(), local()].into_iter().flatten()
}

/// What was open: its key, unless it was only looked at, and its record. Version 1 left one or the
/// other.
pub fn place() -> Option<(Option<Key>, String)> {
    let place = both().find_map(|storage| storage.get_item(PLACE).ok()?)?;
    if !place.starts_with(CARD_PREFIX) {
        return Some((None, place));
    }
    let (key, text) = place.split_once('\n').unwrap_or((&place, ""));
    Some((Some(Key(key.to_owned())), text.to_owned()))
}

pub fn mark_place(key: Option<&Key>, text: &str) {
    let place = key.map_or_else(|| text.to_owned(), |key| format!("{}\n{text}", key.0));
    for storage in both() {
        // An older place would bring back an older version of the card.
        storage.set_item(PLACE, &place).or_else(|_| storage.remove_item(PLACE)).ok();
    }
}
