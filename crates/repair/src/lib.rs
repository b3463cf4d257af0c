mod confidence;
mod generator;
mod policy;
mod round;
mod run;
pub mod test_info;

pub use confidence::{Calibration, Odds, Signs};
pub use generator::{Candidate, Feedback, GenerateRequest, Generator};
pub use policy::{Ask, Job, Keep, Policy, Protocol, UnknownProtocol};
pub use round::Round;
pub use run::{DEFAULT_ROUNDS, Event, Outcome, RunError, Tester, run, run_from};
