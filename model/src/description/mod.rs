//! The network, described once as lists of operations. The weights' layout, the CPU's search, the
//! CPU's trainer and the GPU's kernels all follow from this. Only the Burn reference is written
//! apart from it, so that the two can be held against each other.

mod builder;
mod network;
mod ops;

pub(crate) use network::describe;
pub use ops::Slot;
pub(crate) use ops::{Cache, Description, Factor, Input, Mode, Op, Register, Sequence};
