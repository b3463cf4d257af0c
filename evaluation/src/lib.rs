//! Scores any [`repair::Generator`] on cards that have reference programs.
//!
//! A [`Case`] goes through a protocol to give a [`Trial`]. One system's trials make a [`Summary`],
//! and the summaries of several make [`Results`], which print as the paper's tables or as JSON.

mod case;
pub mod metrics;
pub mod plot;
mod published;
mod retrieval;
mod score;
mod summary;
mod tables;
mod trial;

pub use case::{Case, CaseError, read_cases};
pub use retrieval::Retrieval;
pub use score::Score;
pub use summary::{
    Checks, Control, Figures, Group, Label, Paired, Results, Summary, Training, VERSION,
};
pub use trial::{Judged, Trial};
