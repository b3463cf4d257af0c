//! The messages above the workbench, each with a way on.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::record::Unreadable;
use super::shelf::{Foreign, Trouble};
use super::{Keep, watch};

/// A notice replaces the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Storage,
    Damaged,
    Newer,
    OtherTab,
    Link,
    Import,
    Export,
}

impl Topic {
    pub fn test_id(self) -> &'static str {
        match self {
            Self::Storage => "storage-notice",
            Self::Damaged => "damaged-notice",
            Self::Newer => "newer-notice",
            Self::OtherTab => "tab-notice",
            Self::Link => "link-notice",
            Self::Import => "import-notice",
            Self::Export => "export-notice",
        }
    }
}

/// A button's label, and what it does.
pub type Action = (&'static str, fn(Keep));

#[derive(Clone)]
pub struct Notice {
    pub topic: Topic,
    pub is_warning: bool,
    pub text: String,
    pub actions: &'static [Action],
}

impl Keep {
    pub(super) fn tell(self, topic: Topic, text: String, actions: &'static [Action]) {
        self.post(Notice { topic, is_warning: false, text, actions });
    }

    pub(super) fn warn(self, topic: Topic, text: String, actions: &'static [Action]) {
        self.post(Notice { topic, is_warning: true, text, actions });
    }

    fn post(self, notice: Notice) {
        let mut notices = self.notices.write();
        match notices.iter_mut().find(|shown| shown.topic == notice.topic) {
            Some(shown) => *shown = notice,
            None => notices.push(notice),
        }
    }

    pub(super) fn dismiss(self, topic: Topic) {
        self.notices.write().retain(|notice| notice.topic != topic);
    }

    /// Tells of the storage's faults as they arise, but not again of one that was dismissed.
    pub(super) fn report_storage(self) {
        let mut told = (None, 0, 0);
        watch(Box::new(move || {
            let count = |cause| self.unreadable(cause).len();
            let now =
                (self.shelf.trouble.get(), count(Unreadable::Damaged), count(Unreadable::Newer));
            if std::mem::replace(&mut told, now) != now {
                self.tell_of_storage(now.0, now.1, now.2);
            }
        }));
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

    fn unreadable(self, cause: Unreadable) -> Vec<Foreign> {
        self.shelf.unreadable.get().into_iter().filter(|record| record.cause == cause).collect()
    }

    fn discard_damaged(self) {
        self.unreadable(Unreadable::Damaged)
            .iter()
            .for_each(|record| self.shelf.erase(&record.key));
        self.shelf.unreadable.write().retain(|record| record.cause != Unreadable::Damaged);
    }
}
