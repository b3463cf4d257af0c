//! What the workbench and the Play view say to each other. It travels as JSON text inside the
//! messages of [`crate::views`], so that the form's download has none of it.

use card::Card;
use card::example::Example;
use rules::Design;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A maker's card, ready for whole games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playable {
    pub card: Card,
    pub program: String,
    pub design: Design,
    /// The key of its art in the store.
    pub art: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkbenchStatus {
    pub open_card: OpenCard,
    /// Each set's name and size.
    pub sets: Vec<(String, usize)>,
    /// The latest, after its number. The view does each once.
    pub new_game: Option<(u32, NewGame)>,
}

/// Whether the workbench's card can be played. A string says why not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum OpenCard {
    /// Its program is being written, tested or loaded.
    #[default]
    Busy,
    /// Only its maker can mend that.
    Unfinished(String),
    /// A new program from the model may mend that.
    Unplayable(String),
    Ready(Box<Playable>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NewGame {
    /// A game with the workbench's card, once that is ready.
    OpenCard,
    Set {
        title: String,
        playables: Vec<Playable>,
        /// The names of its cards that have no program to play.
        left_out: Vec<String>,
    },
    /// A game of a fair cost. `trial` is an `arena::fair::Trial`, which this crate does not know.
    Watch { playable: Box<Playable>, seed: u64, trial: Value },
}

/// What the view asks of the workbench.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlayRequest {
    /// A program for the workbench's card.
    Write,
    /// A [`NewGame::Set`].
    Set(String),
    Correct(Box<(Playable, Example)>),
}
