//! Tests card programs: RustPython and the card API in [`host`], and the [`TestUnit`] over them.

pub mod host;
pub mod replay;
mod service;
mod unit;

pub use service::{Service, compare, declared, read_request};
pub use unit::{Error, TestUnit, vet_examples};
