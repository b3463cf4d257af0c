//! The `codegen-test` command.

// The standard macros panic if their stream is closed or full. Results go by `writeln!`, whose error
// ends the command, and every module's `eprintln!` is the one from `platform`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[macro_use(eprintln)]
extern crate platform;

mod adapters;
mod balance;
mod bench;
mod calibrate;
mod card_defs;
mod data;
mod dev_cards;
mod engine;
mod eval;
mod examiner;
mod generate;
mod input;
mod model_options;
mod plot;
mod program_folder;
mod progress;
mod references;
mod replay;
mod sandbox;
mod test_command;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::input::BAD_INPUT;

/// What a shell reports for SIGPIPE. Not 0, as the work was left unfinished.
const BROKEN_PIPE: u8 = 141;

/// Writes a Hearthstone card's Python with a small neural model, tests it in simulated battles, and
/// repairs it from the failure.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 no test failed; 1 a card failed or is unsupported, a replayed game \
        differs or the backends disagree; 2 bad input or usage; 141 the output was closed early."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write, test and repair a program for each card
    Generate(generate::Args),
    /// Test one program against its card, or a table of abilities against many
    Test(test_command::Args),
    /// Measure what each card should cost, by games between two bots
    Balance(balance::Args),
    /// Score the model on a split of the benchmark, or on a file of cards
    Eval(eval::Args),
    /// Fit the confidence, and the threshold of a pass, to a set of weights
    Calibrate(calibrate::Args),
    /// Draw the output of `eval` or the log of `train` as SVG
    Plot(plot::Args),
    /// Train a model on the benchmark, or resume a run
    Train(train::Args),
    /// Replay games recorded from Hearthbreaker, and print where the simulator differs
    Replay(replay::Args),
    /// Time the model on the CPU and the GPU, and check that they agree
    Bench(bench::Args),
    /// Fetch the benchmark or the real cards' texts, and verify their checksums
    Data(data::Args),
    /// List the graphics adapters that `--adapter` can choose
    Adapters(adapters::Args),
    /// Print a shell's script for completing these commands
    Completions { shell: clap_complete::Shell },
    #[command(hide = true, subcommand)]
    Engine(engine::Part),
    #[command(hide = true)]
    TesterProcess,
}

fn main() -> ExitCode {
    adapters::quieten_mesa();
    let result = match Cli::parse().command {
        Command::Generate(args) => generate::run(args),
        Command::Test(args) => test_command::run(args),
        Command::Balance(args) => balance::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Calibrate(args) => calibrate::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Train(args) => train::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Data(args) => data::run(args),
        Command::Adapters(args) => adapters::run(args),
        Command::Completions { shell } => print_completions(shell),
        Command::Engine(part) => engine::run(part),
        Command::TesterProcess => sandbox::serve().map(|()| ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::from(BROKEN_PIPE);
        }
        eprintln!("error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    const NAME: &str = env!("CARGO_BIN_NAME");
    // The generator would offer the hidden commands too, and panic at a closed pipe.
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command =
        clap::Command::new(NAME).version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, NAME, &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
