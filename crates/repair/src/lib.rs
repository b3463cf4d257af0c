//! The generate, test and repair loop, over a [`Generator`] and a [`Tester`]. The page, the
//! terminal and the trainer all run this one implementation.

mod confidence;
pub mod inspection;
pub mod messages;
mod policy;
pub mod replay;
mod report;
mod run;
pub mod test_info;

pub use confidence::{Calibration, Odds, Signs};
pub use policy::{Ask, Keep, Policy, Protocol, UnknownProtocol};
pub use report::{Clause, Failure, Reading, Report, Span, Verdict};
pub use run::{
    Candidate, DEFAULT_ROUNDS, Event, Feedback, GenerateRequest, Generator, Job, Outcome, Round,
    RunError, TestRequest, Tester, retest, run, run_from,
};
