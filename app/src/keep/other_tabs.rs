//! Storing what is due, telling other tabs of it, and hearing of what they do.

use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use ui::effect;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, StorageEvent};

use super::events::listen;
use super::state::{Keep, Topic};

const CHANNEL: &str = "codegen-test:cards";
/// Another tab's typing is many messages, which are answered together.
const GATHER_MS: u32 = 50;

impl Keep {
    pub fn keep_storage_in_step(self) {
        let is_due = StoredValue::new(false);
        let catch_up = move || {
            if !is_due.get_value() {
                is_due.set_value(true);
                spawn_local(async move {
                    TimeoutFuture::new(GATHER_MS).await;
                    is_due.set_value(false);
                    self.shelf.refresh(self.is_loaded.get_untracked()).await;
                    self.compare_with_other_tabs();
                });
            }
        };
        if let Ok(channel) = BroadcastChannel::new(CHANNEL) {
            EventListener::new(&channel, "message", move |_| catch_up()).forget();
            effect(move || {
                if self.shelf.has_written.get() {
                    channel.post_message(&JsValue::NULL).ok();
                }
            });
        }
        // Whatever empties one kind of storage has likely emptied the other.
        listen("storage", move |event| {
            if event.unchecked_ref::<StorageEvent>().key().is_none() {
                catch_up();
            }
        });
        // A page that was frozen, or left by Back, has heard nothing meanwhile.
        listen("visibilitychange", move |_| catch_up());

        effect(move || {
            self.shelf.is_due.track();
            spawn_local(self.shelf.flush());
        });
        // Not before there is something to keep, as Firefox asks the user.
        let mut has_asked = false;
        effect(move || {
            if self.shelf.has_written.get() && !std::mem::replace(&mut has_asked, true) {
                spawn_local(async { _ = ui::store::persist().await });
            }
        });
    }

    /// The form never changes under the user's hands: they are told, and choose.
    pub fn compare_with_other_tabs(self) {
        let Some(key) = self.open_key() else { return };
        let mine = self.open.read_untracked().record.clone();
        match (self.shelf.get(&key), self.shelf.rival(&key).filter(|rival| !rival.is_in_bin())) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => self.tell_of_both_versions(),
            (None, Some(theirs)) if theirs.record.has_work_of(&mine) => {
                self.dismiss(Topic::OtherTab);
                self.note(Some(theirs.key), (*theirs.record).clone());
            }
            (None, Some(_)) => self.tell(
                Topic::OtherTab,
                "Another tab has changed this card. If you change it here too, both versions are kept.".to_owned(),
                &[("Show that version", Self::open_rival)],
            ),
            (None, None) => self.warn(
                Topic::OtherTab,
                "Another tab has deleted this card.".to_owned(),
                &[("Keep it", Self::keep_deleted)],
            ),
        }
    }

    pub fn tell_of_both_versions(self) {
        let text = "This card was changed in two tabs, so My cards has both versions.";
        self.tell(Topic::OtherTab, text.to_owned(), &[("My cards", Self::show_cards)]);
    }

    fn open_rival(self) {
        if let Some(theirs) = self.open_key().and_then(|key| self.shelf.rival(&key)) {
            self.open(&theirs.key);
        }
    }

    /// Takes it out of the bin, unless the version there is another.
    fn keep_deleted(self) {
        let mine = self.on_show();
        let binned = self.open_key().and_then(|key| self.shelf.rival(&key));
        if let Some(binned) = binned.filter(|binned| binned.record.has_work_of(&mine)) {
            self.note(Some(binned.key), mine.clone());
        }
        self.keep_open(mine);
        self.dismiss(Topic::OtherTab);
    }
}
