//! The desktop app: the page in a window of the system's web view, with `codegen-test` processes
//! in place of the model's and the tester's workers.

// They panic if their stream is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod bridge;
pub mod dialogs;
#[cfg(target_os = "linux")]
mod drops;
pub mod engine;
pub mod files;
#[cfg(target_os = "macos")]
mod menu;
pub mod site;
#[cfg(target_os = "linux")]
mod webkit;
pub mod window;

pub const TITLE: &str = "CodeGen-Test";
