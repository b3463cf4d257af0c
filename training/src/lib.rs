//! The benchmark, the lessons drawn from it, and the trainer.

mod augment;
pub mod benchmark;
mod checkpoint;
mod error;
mod gradient;
mod harvest;
mod lesson;
mod optimiser;
mod parallel;
mod score;
mod tidy;
mod trainer;

pub use augment::Augmenter;
pub use error::TrainError;
pub use gradient::{Differentiator, Part};
pub use lesson::Lesson;
pub use optimiser::Moments;
pub use score::Score;
pub use trainer::{Plan, Progress, Trainer};
