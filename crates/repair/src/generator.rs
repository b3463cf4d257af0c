//! The model, as the loop sees it.

use card::Card;
use report::Failure;
use serde::{Deserialize, Serialize};

use crate::Odds;

/// An earlier round's program, and why it failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    pub program: String,
    pub failure: Failure,
}

impl Feedback {
    /// Leaves out the failure's battle, which is large and which the model does not read.
    pub fn new(program: String, failure: Failure) -> Self {
        Self { program, failure: Failure { battle: None, ..failure } }
    }
}

/// All that the model may see. It has no room for a reference program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GenerateRequest {
    pub card: Card,
    pub feedback: Option<Feedback>,
    /// Programs that have been tested already, and so are of no use.
    pub tried: Vec<String>,
    /// How many new programs are of use.
    #[serde(default = "one")]
    pub wanted: usize,
    /// If present, the model writes nothing, and offers this program with its odds if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<String>,
}

impl GenerateRequest {
    /// The request of the first round.
    pub fn new(card: Card) -> Self {
        Self { card, feedback: None, tried: Vec::new(), wanted: 1, given: None }
    }
}

fn one() -> usize {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub code: String,
    /// Its log-probability. In Hearthbreaker's API, that is normalised for length.
    pub score: f32,
    /// Only for a program in the card language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
}

// The futures need not be `Send`: the browser has one thread, and the terminal blocks on them.
#[allow(async_fn_in_trait)]
pub trait Generator {
    type Error: std::error::Error;

    /// Says that these cards will be run next, in this order, so that a GPU can write many of their
    /// first programs at once. It changes no result.
    async fn expect(&self, _cards: &[Card]) {}

    /// Writes programs, best first. `on_draft` receives the best unfinished one as it grows.
    async fn generate(
        &mut self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Self::Error>;
}
