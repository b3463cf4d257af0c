//! A round of the loop.

use report::Report;
use serde::{Deserialize, Serialize};

/// One program and its test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub round: usize,
    pub code: String,
    pub score: f32,
    /// The round whose failure the model was shown when it wrote this program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repairs: Option<usize>,
    /// The chance that the program is right, where the weights can tell and no test has failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f32>,
    #[serde(flatten)]
    pub report: Report,
}

impl Round {
    pub(crate) fn chance(&self) -> f32 {
        self.confidence.unwrap_or(0.0)
    }
}
