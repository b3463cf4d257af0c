//! The [`TestUnit`]: it directs battles for a card program, plays its examples, and finds its scenes.

mod attributes;
mod blind;
mod by_examples;
mod clauses;
mod dice;
mod difference;
mod director;
mod error;
mod events;
mod examples;
mod failure;
mod outline;
mod position;
mod reading;
mod record;
mod reference;
mod replay;
mod scenes;
mod service;
mod subject;
mod support;
mod unit;

pub use error::Error;
pub use examples::cast::vet as vet_examples;
pub use service::{Service, compare, declared, read_request};
pub use unit::TestUnit;
