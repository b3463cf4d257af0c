//! The page's side of the workers: a [`repair::Generator`], a [`repair::Tester`], a [`Reader`] and
//! an [`Arena`].

mod arena;
pub(crate) mod link;
mod model;
mod reader;
mod supervisor;
mod tester;

pub use arena::Arena;
pub use model::Model;
pub use reader::Reader;
pub use tester::Tester;

/// Why a worker gave no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot download {file}: {cause}")]
    Download { file: String, cause: String },
    #[error("cannot start {file}: {cause}")]
    Start { file: String, cause: String },
    #[error("its worker crashed ({0})")]
    Crashed(String),
    #[error("its worker sent a message that the page does not understand")]
    Garbled,
    /// The worker's own account.
    #[error("{0}")]
    Reported(String),
}
