//! The `codegen-test-desktop` command.

#![windows_subsystem = "windows"]
#![deny(clippy::print_stdout, clippy::print_stderr)]

use std::process::ExitCode;

use clap::Parser;
use desktop::{dialogs, window};
use platform::eprintln;

/// Opens CodeGen-Test in a window, with the model and the tester running natively.
///
/// It needs the `codegen-test` command of the same version in the same folder.
#[derive(Parser)]
#[command(version)]
struct Cli {}

fn main() -> ExitCode {
    Cli::parse();
    let Err(error) = window::run() else { return ExitCode::SUCCESS };
    // Started from a menu, it has no terminal.
    eprintln!("error: {error:#}");
    dialogs::alert("CodeGen-Test cannot start", &format!("{error:#}"));
    ExitCode::FAILURE
}
