//! Battles that are played to be looked at: a card at work, or where two programs part.

use card::Card;
use card::example::Example;
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::replay::Replay;

/// Asks to see a program at work, whether or not it passes its tests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneRequest {
    pub card: Card,
    pub program: String,
    pub staging: Staging,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Staging {
    /// A few short scenes in which the card's effect shows, the most telling first.
    Telling,
    /// Each of the card's examples, judged as a test judges it.
    Examples,
    /// The board and moves of each of the card's examples, whatever that expects.
    Outcomes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// For [`Staging::Examples`], the card's own. Otherwise it expects what happened, and so the
    /// program passes it unless there is a `failure`.
    pub example: Example,
    pub replay: Replay,
    /// Why the moves could not be made, or the example does not hold. Its battle is `replay`.
    pub failure: Option<Failure>,
}

/// Asks for the shortest battle in which these programs, likeliest first, do not all play alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartingRequest {
    pub card: Card,
    pub programs: Vec<String>,
}

/// One board and its moves, as played by each program that ends them differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parting {
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub program: String,
    pub read_back: String,
    /// Its example holds for this program, and for no other answer's. If this program forbids the
    /// last move, that is the example's `cannot`.
    pub scene: Scene,
}
