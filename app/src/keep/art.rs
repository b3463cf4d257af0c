//! A card's art. It is stored apart from the record, so that listing cards reads none, and under a
//! new key at each change, so that copies of a card can share it.

use leptos::prelude::*;
use ui::card_face::Art;
use ui::effect;
use ui::store;
use wasm_bindgen_futures::spawn_local;

use super::key::new_art_key;
use super::record::Record;
use super::shelf::Shelf;
use super::state::Keep;

impl Shelf {
    /// Gives its key. It is stored with the first record that names it.
    pub fn add_art(self, art: Art) -> String {
        let key = new_art_key();
        self.new_art.write_value().push((key.clone(), art));
        key
    }

    pub async fn art_of(self, record: &Record) -> Option<Art> {
        self.art(record.art.as_ref()?).await
    }

    async fn art(self, key: &str) -> Option<Art> {
        let new = self.new_art.read_value().iter().find(|(other, _)| other == key).cloned();
        match new {
            Some((_, art)) => Some(art),
            None => serde_json::from_str(&store::get_text(key).await.ok()??).ok(),
        }
    }
}

impl Keep {
    pub fn open_art(self) -> Option<Art> {
        let (key, art) = self.art.get()?;
        (self.open.read().record.art == Some(key)).then_some(art)
    }

    pub fn change_art(self, art: Option<Art>) {
        let art = art.map(|art| (self.shelf.add_art(art.clone()), art));
        self.amend(&|record| record.art = art.as_ref().map(|(key, _)| key.clone()));
        self.art.set(art);
    }

    /// Reads the art of each card that is opened.
    pub fn follow_art(self) {
        let wanted = Memo::new(move |_| self.open.read().record.art.clone());
        effect(move || {
            let Some(key) = wanted.get().filter(|_| untrack(|| self.open_art()).is_none()) else {
                return;
            };
            spawn_local(async move {
                let art = self.shelf.art(&key).await;
                if wanted.read_untracked().as_ref() == Some(&key) {
                    self.art.set(art.map(|art| (key, art)));
                }
            });
        });
    }
}
