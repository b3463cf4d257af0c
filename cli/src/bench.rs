//! `codegen-test bench`: the model's speed on each backend, and whether they agree. It needs no
//! file, so that anyone with a GPU can run it from the binary alone.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use card::Card;
use futures::executor::block_on;
use messages::BackendChoice;
use model::{Backend, DeviceTiming};

use crate::input::read_cards;
use crate::model_options::read_weights;

const EXAMPLES: &str = include_str!("../../public/examples.json");

#[derive(clap::Args)]
pub struct Args {
    /// A file of cards, in place of the gallery's
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// `auto` runs the CPU and any adapter; `gpu` fails if there is none; `cpu` runs only the CPU
    #[arg(long, value_name = "auto|gpu|cpu", default_value = "auto")]
    backend: BackendChoice,
    /// Built-in weights (`default`, `benchmark`), or a file that `train` wrote
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    weights: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let cards: Vec<Card> = match &args.cards {
        Some(file) => read_cards(file)?.collect::<Result<_>>()?,
        None => serde_json::from_str(EXAMPLES).context("the built-in cards")?,
    };
    let weights = read_weights(&args.weights)?;
    let backend = match args.backend {
        BackendChoice::Cpu => None,
        BackendChoice::Gpu => Some(block_on(Backend::open(BackendChoice::Gpu))?),
        BackendChoice::Auto => block_on(Backend::open(BackendChoice::Gpu))
            .inspect_err(|error| eprintln!("only the CPU runs, as {error}"))
            .ok(),
    };

    let gpu = backend.as_ref().and_then(Backend::gpu);
    let timing = block_on(DeviceTiming::measure(&weights, gpu, &cards, &mut |_| {}))?;
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&timing)?)?;
    } else {
        write!(io::stdout(), "{timing}")?;
    }
    Ok(ExitCode::from(u8::from(!timing.is_sound())))
}
