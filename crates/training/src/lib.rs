//! The lessons drawn from the benchmark, and the trainer.

mod augment;
mod checkpoint;
mod designs;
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
pub use designs::{Designs, Overlap};
pub use error::TrainError;
pub use evaluation::{Score, benchmark};
pub use gradient::{Differentiator, Part};
pub use lesson::Lesson;
pub use optimiser::{Moments, Optimiser, Update};
pub use plan::{Plan, Recipe};
pub use trainer::{Point, Progress, Trainer};
