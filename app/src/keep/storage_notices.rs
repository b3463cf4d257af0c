//! Telling of storage that fails, and of records that cannot be read.

use leptos::prelude::*;
use ui::effect;
use wasm_bindgen_futures::spawn_local;

use super::record::Unreadable;
use super::shelf::{Trouble, UnreadableRecord};
use super::state::{Action, Keep, Topic};

impl Keep {
    /// Tells of the storage's faults as they arise, but not again of one that was dismissed.
    pub fn report_storage(self) {
        let mut told = (None, 0, 0);
        effect(move || {
            let count = |cause| self.unreadable(cause).len();
            let now =
                (self.shelf.trouble.get(), count(Unreadable::Damaged), count(Unreadable::Newer));
            if std::mem::replace(&mut told, now) != now {
                self.tell_of_storage(now.0, now.1, now.2);
            }
        });
    }

    fn tell_of_storage(self, trouble: Option<Trouble>, damaged: usize, newer: usize) {
        const EXPORT: Action = ("Export my cards", Keep::export_all);
        const SAVE: Action = ("Save as a file", Keep::export_unreadable);
        match trouble {
            None => self.dismiss(Topic::Storage),
            Some(trouble) => self.warn(
                Topic::Storage,
                format!("{trouble}, so your changes last only as long as this tab."),
                &[EXPORT, ("Try again", Self::try_storage_again)],
            ),
        }
        let report = |topic, number, cause, actions| match number {
            0 => self.dismiss(topic),
            _ => {
                let cards = ui::count(number, "saved card");
                self.warn(topic, format!("{cards} cannot be read: {cause}."), actions);
            }
        };
        let cause = "the data is damaged. It has been left as it is, and your other cards are fine";
        report(Topic::Damaged, damaged, cause, &[SAVE, ("Discard", Self::discard_damaged)]);
        let cause =
            "the data is from a newer version, and has been left as it is. Reload to update";
        report(Topic::Newer, newer, cause, &[SAVE]);
    }

    fn try_storage_again(self) {
        self.shelf.trouble.set(None);
        spawn_local(async move {
            self.shelf.refresh(true).await;
            self.shelf.flush().await;
        });
    }

    fn unreadable(self, cause: Unreadable) -> Vec<UnreadableRecord> {
        self.shelf.unreadable.get().into_iter().filter(|record| record.cause == cause).collect()
    }

    fn discard_damaged(self) {
        self.unreadable(Unreadable::Damaged)
            .iter()
            .for_each(|record| self.shelf.erase(&record.key));
        self.shelf.unreadable.write().retain(|record| record.cause != Unreadable::Damaged);
    }
}
