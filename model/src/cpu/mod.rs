//! The description on the CPU, for the search, for inspecting and for training. It runs on a
//! [`matrix::Tape`], which is several times quicker than Burn; a test holds the two to the same
//! scores and gradients.

mod decoding;
mod network;
mod pass;
mod rows;
mod session;

pub use network::{CpuNetwork, QUANTISED_TOLERANCE};
pub use pass::{Noise, Workspace};
