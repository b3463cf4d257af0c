//! The browser's storage, where even to ask for it may throw.

use js_sys::{Date, Math, Object};
use leptos::prelude::window;
use web_sys::Storage;

/// Other pages may share the origin.
pub const CARD_PREFIX: &str = "codegen-test:card:";
const PLACE: &str = "codegen-test:open";

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error("This browser does not let the page store anything")]
    Disabled,
    #[error("This browser’s storage for the page is full")]
    Full,
    #[error("This browser’s storage for the page was emptied")]
    Emptied,
}

/// Where one revision of a card is stored: the prefix, the card's id, a colon and the revision.
/// Later cards have greater keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub String);

impl Key {
    pub fn new() -> Self {
        Self::in_set(Date::now(), 0)
    }

    /// Of the cards that were added at one time, the first has the greatest key.
    pub fn in_set(time: f64, index: usize) -> Self {
        let (time, rank) = (time as u64, 0xffff_usize.saturating_sub(index));
        Self(format!("{CARD_PREFIX}{time:012x}{rank:04x}{}:", random())).revised()
    }

    pub fn revised(&self) -> Self {
        Self(format!("{}:{}", self.card(), random()))
    }

    /// The part that a card's revisions share.
    pub fn card(&self) -> &str {
        self.0.rsplit_once(':').map_or(&self.0, |(card, _)| card)
    }

    pub fn read(&self) -> Option<String> {
        local().ok()?.get_item(&self.0).ok()?
    }

    pub fn write(&self, text: &str) -> Result<(), Trouble> {
        let storage = local()?;
        // A browser that stores nothing may say that its quota is spent.
        let is_empty = || storage.length().unwrap_or(0) == 0;
        let cause = |_| if is_empty() { Trouble::Disabled } else { Trouble::Full };
        storage.set_item(&self.0, text).map_err(cause)
    }

    pub fn erase(&self) {
        local().ok().map(|storage| storage.remove_item(&self.0));
    }
}

fn random() -> String {
    format!("{:010x}", (Math::random() * (1_u64 << 40) as f64) as u64)
}

fn local() -> Result<Storage, Trouble> {
    window().local_storage().ok().flatten().ok_or(Trouble::Disabled)
}

pub fn keys() -> Result<Vec<Key>, Trouble> {
    let storage: Object = local()?.into();
    let names = Object::keys(&storage).into_iter().filter_map(|name| name.as_string());
    Ok(names.filter(|name| name.starts_with(CARD_PREFIX)).map(Key).collect())
}

/// This tab's own storage first, and then that which a new tab starts from.
fn both() -> impl Iterator<Item = Storage> {
    [window().session_storage().ok().flatten(), local().ok()].into_iter().flatten()
}

/// What was open: a card's key, or the record of one that was only looked at.
pub fn place() -> Option<String> {
    both().find_map(|storage| storage.get_item(PLACE).ok()?)
}

pub fn mark_place(place: &str) {
    for storage in both() {
        storage.set_item(PLACE, place).ok();
    }
}
