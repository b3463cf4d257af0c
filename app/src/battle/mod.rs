//! The battles of the round on show, and the examples that the user makes of them.

mod asking;
pub mod correction;
pub mod saving;
pub mod script;
pub mod session;
pub mod sketch;
pub mod words;
