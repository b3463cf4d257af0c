//! `codegen-test plot`: results and training logs as SVG, on standard output.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use evaluation::plot::{self, Log};

use crate::input::{display_name, read_text};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Pass rate by round, with the control, the baseline and the paper's figures if it has them
    Rounds {
        /// What `eval --json` printed, or - for standard input
        file: PathBuf,
    },
    /// Accuracy against confidence
    Confidence {
        /// What `eval --json` printed, or - for standard input
        file: PathBuf,
    },
    /// Loss and dev figures by step
    Training {
        /// The `log.jsonl` of each run, which is named after its folder
        #[arg(required = true, num_args = 1..=5)]
        logs: Vec<PathBuf>,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let svg = match args.kind {
        Kind::Rounds { file } => {
            plot::rounds(&read_text(&file)?).with_context(|| display_name(&file))?
        }
        Kind::Confidence { file } => {
            plot::confidence(&read_text(&file)?).with_context(|| display_name(&file))?
        }
        Kind::Training { logs } => {
            plot::training(&logs.iter().map(|file| read_log(file)).collect::<Result<Vec<_>>>()?)?
        }
    };
    io::stdout().write_all(svg.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn read_log(file: &Path) -> Result<(String, Log)> {
    let log = Log::read(&read_text(file)?).with_context(|| display_name(file))?;
    let folder = file.parent().and_then(Path::file_name).filter(|_| file.ends_with("log.jsonl"));
    Ok((folder.map_or_else(|| display_name(file), |name| name.display().to_string()), log))
}
