//! End-to-end tests of the command line, in one binary because each is slow to link.

mod balance;
mod bench;
mod desk;
mod engine;
mod eval;
mod examples;
mod feedback;
mod gallery;
mod input;
mod language;
mod model_commands;
mod replay;
mod streaming;
mod streams;
mod test_and_data;
mod verdicts;
