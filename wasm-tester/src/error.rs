//! Why a test could not be made.

use card::example::ExampleError;
use python_host::Raised;
use report::Failure;

/// A fault of the test, where a fault of the tested program is a failing [`Report`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the reference program does not run: {0}")]
    Reference(#[from] Raised),
    #[error("the reference program's card could not be played in any battle")]
    ReferenceUnplayable,
    #[error(transparent)]
    Example(#[from] ExampleError),
    #[error("the card has no examples")]
    NoExamples,
    #[error("the program does not load ({0})")]
    Unloadable(Box<Failure>),
    #[error("the simulator cannot deal its own card {name}: {cause}")]
    Prop { name: &'static str, cause: Raised },
}
