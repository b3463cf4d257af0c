//! One game: what it was dealt from, and how it is kept for the next visit.

use arena::{Record, Setup};
use card::Class;
use serde::{Deserialize, Serialize};
use ui::play::Playable;
use ui::store::{self, StoreError};

const KEY: &str = "play:game";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// Its set's name, if it is not of one card.
    pub set: Option<String>,
    /// One for each of the set-up's cards.
    pub playables: Vec<Playable>,
    pub record: Record,
}

/// What the player may settle before a game. The dice settle the rest.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub is_shuffled_in: bool,
    pub class: Option<Class>,
    pub enemy_class: Option<Class>,
    pub goes_first: Option<bool>,
}

impl Game {
    pub fn new(set: Option<String>, playables: Vec<Playable>, options: Options) -> Self {
        let Options { is_shuffled_in, class, enemy_class, goes_first } = options;
        let designs = playables.iter().map(|playable| playable.design.clone()).collect();
        let seed = (js_sys::Math::random() * f64::from(u32::MAX)) as u64;
        let in_opening_hand = !is_shuffled_in;
        let setup =
            Setup { in_opening_hand, class, enemy_class, goes_first, ..Setup::new(designs, seed) };
        Self { set, playables, record: Record { setup, decisions: Vec::new() } }
    }

    pub fn title(&self) -> &str {
        let first = self.playables.first().map(|playable| playable.card.name.as_str());
        self.set.as_deref().or(first).unwrap_or_default()
    }

    pub fn is_of(&self, playable: &Playable) -> bool {
        self.set.is_none() && self.playables.iter().all(|it| it.design == playable.design)
    }

    pub fn save(&self) -> store::Pending<()> {
        store::put_text(KEY, &serde_json::to_string(self).expect("a game is plain data"))
    }

    /// The error is a sentence.
    pub async fn load() -> Result<Option<Self>, String> {
        match store::get_text(KEY).await {
            Ok(Some(text)) => serde_json::from_str(&text)
                .map_err(|_| "Your last game cannot be read by this version.".to_owned()),
            Ok(None) | Err(StoreError::Disabled) => Ok(None),
            Err(error) => Err(format!("{error}, so your last game cannot be read.")),
        }
    }
}
