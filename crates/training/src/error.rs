//! What can go wrong in training.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("the training split has no usable card")]
    NoLessons,
    #[error("the {0} recipe cannot learn from these cards")]
    WrongMaterial(&'static str),
    #[error("{path}: {cause}")]
    Table { path: PathBuf, cause: evaluation::real::TableError },
    #[error(transparent)]
    Grammar(#[from] grammar::GrammarError),
    #[error(transparent)]
    Weights(#[from] model::WeightsError),
    #[error(transparent)]
    Search(#[from] model::SearchError),
    #[error("the tester failed: {0}")]
    Tester(String),
    #[error("the loss is no longer finite at step {0}: lower the learning rate")]
    Diverged(usize),
    #[error("{path}: {cause}")]
    File { path: PathBuf, cause: std::io::Error },
    #[error("cannot resume from {path}: {cause}")]
    Checkpoint { path: PathBuf, cause: String },
}
