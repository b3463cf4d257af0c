//! The arithmetic of a small transformer on the CPU, with SIMD natively and in wasm, in floats
//! or in integers.
//!
//! A general tensor library spends most of its time between operations when matrices are this small.
//! Here sequences lie end to end as the rows of one matrix, so nothing is padded, and a [`Tape`]
//! keeps its buffers from one pass to the next.

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backward;
mod orthogonal;
mod product;
mod quantised;
mod rowwise;
mod short_attention;
mod simd;
mod tape;
mod view;

pub use attention::{Group, Keys};
pub use orthogonal::orthogonalise;
pub use quantised::Quantised;
pub use simd::{dot, vectorised};
pub use tape::{Mark, Parameter, Tape, Value};
pub use view::Matrix;
