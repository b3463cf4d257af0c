//! Hearing of what other tabs do to My cards.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::StorageEvent;

use super::notice::Topic;
use super::storage::{self, CARD_PREFIX};
use super::{Keep, listen};

/// Another tab's import is thousands of events, which are answered together.
const GATHER_MS: u32 = 50;

impl Keep {
    pub(super) fn follow_other_tabs(self) {
        let is_due = StoredValue::new(false);
        let catch_up = move || {
            if !is_due.get_value() {
                is_due.set_value(true);
                spawn_local(async move {
                    TimeoutFuture::new(GATHER_MS).await;
                    is_due.set_value(false);
                    self.shelf.refresh().await;
                    self.compare_with_other_tabs();
                });
            }
        };
        listen("storage", move |event| match event.unchecked_ref::<StorageEvent>().key() {
            Some(key) if key.starts_with(CARD_PREFIX) => catch_up(),
            None if storage::keys().is_ok_and(|keys| keys.is_empty()) => {
                self.shelf.survive_emptying();
            }
            _ => {}
        });
        // A page that was frozen, or left by Back, has heard nothing meanwhile.
        listen("visibilitychange", move |_| catch_up());
    }

    /// The form never changes under the user's hands: they are told, and choose.
    fn compare_with_other_tabs(self) {
        let Some(key) = self.open.read_untracked().key.clone() else { return };
        let mine = self.open.read_untracked().record.clone();
        match (self.shelf.get(&key), self.shelf.rival(&key)) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => self.tell_of_both_versions(),
            (None, Some(theirs)) if theirs.record.has_work_of(&mine) => {
                self.dismiss(Topic::OtherTab);
                self.note(Some(theirs.key), mine);
            }
            (None, Some(_)) => self.tell(
                Topic::OtherTab,
                "Another tab has changed this card. If you change it here too, both versions are kept.".to_owned(),
                &[("Show that version", Self::open_rival)],
            ),
            (None, None) => self.warn(
                Topic::OtherTab,
                "Another tab has deleted this card.".to_owned(),
                &[("Keep it", |keep| keep.keep_open(keep.on_show()))],
            ),
        }
    }

    pub(super) fn tell_of_both_versions(self) {
        let text = "This card was changed in two tabs, so My cards has both versions.";
        self.tell(Topic::OtherTab, text.to_owned(), &[("My cards", Self::show_cards)]);
    }

    fn open_rival(self) {
        let key = self.open.read_untracked().key.clone();
        if let Some(theirs) = key.and_then(|key| self.shelf.rival(&key)) {
            self.open(&theirs.key);
        }
    }
}
