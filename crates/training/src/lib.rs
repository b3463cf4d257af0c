//! The lessons drawn from the benchmark and from real cards, and the trainer.

mod augment;
#[cfg(feature = "burn")]
mod burn_gradient;
mod cards;
mod checkpoint;
mod error;
mod gradient;
mod harvest;
mod lesson;
mod mutate;
mod optimiser;
mod parallel;
mod plan;
mod syllabus;
mod syntax;
mod tidy;
mod trainer;

pub use augment::Augmenter;
pub use cards::{Corpus, Curriculum, Overlap, Pair, References};
pub use checkpoint::Point;
pub use error::TrainError;
pub use evaluation::{Score, benchmark};
pub use gradient::{Differentiator, Part};
pub use harvest::Examiner;
pub use lesson::Lesson;
pub use optimiser::{Moments, Optimiser, Update};
pub use plan::{Plan, Recipe};
pub use syllabus::Material;
pub use trainer::{Progress, Trainer};
