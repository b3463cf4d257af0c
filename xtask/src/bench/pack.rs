//! What our side and a peer hand to each other.

use std::path::PathBuf;

use serde::Deserialize;

/// The network and the recorded searches, as files for the peers, and our native times for those.
pub struct Pack {
    pub folder: PathBuf,
    pub ours: Timing,
}

/// What one side prints.
#[derive(Deserialize)]
pub struct Timing {
    pub name: String,
    /// For each card or batch.
    pub ms: Vec<f64>,
    /// The furthest that a peer's result is from ours.
    #[serde(default)]
    pub difference: f64,
    pub gpu: Option<Gpu>,
}

/// The counts are medians over the cards.
#[derive(Deserialize)]
pub struct Gpu {
    pub adapter: String,
    pub dispatches: f64,
    pub readbacks: f64,
}
