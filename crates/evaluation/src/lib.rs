//! Scores any [`repair::Generator`] on cards that have reference programs.
//!
//! A [`Case`] goes through a protocol to give a [`Trial`]. One system's trials make a [`Summary`],
//! and the summaries of several make [`Results`], which print as the paper's tables or as JSON.

pub mod benchmark;
mod case;
pub mod export;
pub mod fit;
mod lines;
pub mod metrics;
#[cfg(not(target_family = "wasm"))]
pub mod plot;
pub mod published;
pub mod real;
mod retrieval;
mod score;
mod summary;
mod tables;
mod trial;
pub mod trust;
pub mod unreferenced;

pub use case::Case;
pub use retrieval::Retrieval;
pub use score::Score;
pub use summary::{
    Checks, Control, Figures, Group, Label, Paired, Results, Summary, Training, VERSION,
    shown_rounds,
};
pub use trial::{BAD_REFERENCE, Judged, Trial, bad_reference};
