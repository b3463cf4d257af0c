//! `codegen-test train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};
use model::Config;
use repair::messages::BackendChoice;
use training::benchmark::read_split;
use training::{Plan, Trainer};

use crate::model_options::open_backend;
use crate::sandbox::Sandbox;

#[derive(clap::Args)]
pub struct Args {
    /// The benchmark's folder. Only the train split is learned; dev is only measured
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The folder for `checkpoint` and `model.weights`. A checkpoint there is resumed
    #[arg(long, value_name = "DIR", default_value = "runs/latest")]
    out: PathBuf,
    #[arg(long, default_value = "small")]
    preset: Preset,
    #[arg(long, value_name = "N", default_value = "6000")]
    steps: NonZeroUsize,
    /// Examples a step, rounded up to a multiple of 4
    #[arg(long, value_name = "N", default_value_t = 32)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    batch: u16,
    /// The peak of the schedule
    #[arg(long, value_name = "RATE", default_value_t = 0.003)]
    learning_rate: f32,
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    dropout: f32,
    /// Cards to write and test each time that failures are collected
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=100_000))]
    harvest_cards: usize,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Steps between checkpoints
    #[arg(long, value_name = "N", default_value = "250")]
    checkpoint_every: NonZeroUsize,
    /// Stop after this step; the same command without this option goes on
    #[arg(long, value_name = "STEP")]
    stop_at: Option<usize>,
    #[arg(long, value_name = "auto|gpu|cpu", default_value = "auto")]
    backend: BackendChoice,
    /// Defaults to the number of cores, and does not change the result
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// The paper's sizes; needs a GPU
    Paper,
    /// The default weights' sizes
    Base,
    /// The benchmark weights' sizes
    Small,
    /// For trying the command out
    Tiny,
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let Self { learning_rate, dropout, harvest_cards, seed, .. } = *self;
        ensure!((0.0..1.0).contains(&dropout), "--dropout must be at least 0 and below 1");
        ensure!(learning_rate > 0.0 && learning_rate <= 1.0, "--learning-rate must be in (0, 1]");
        let config = match self.preset {
            Preset::Paper => Config::PAPER,
            Preset::Base => Config::BASE,
            Preset::Small => Config::SMALL,
            Preset::Tiny => Config::TINY,
        };
        let (steps, batch) = (self.steps.get(), self.batch.into());
        Ok(Plan { config, steps, batch, learning_rate, dropout, harvest_cards, seed })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let plan = args.plan()?;
    let (train, dev) = (read_split(&args.data, "train")?, read_split(&args.data, "dev")?);
    let (checkpoint, weights) = (args.out.join("checkpoint"), args.out.join("model.weights"));
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut trainer =
        Trainer::open(&train, plan, &checkpoint, open_backend(args.backend)?, threads)?;
    let mut tester = Sandbox::new(train.into_iter().map(|row| row.program).collect());
    // Saving at once finds an unwritable folder before any work is lost.
    trainer.save_checkpoint(&checkpoint)?;

    let first = trainer.steps_taken();
    let verb = if first == 0 { "starting" } else { "resuming" };
    eprintln!("{verb} at step {first}: {} parameters", trainer.weights().values().len());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left, {msg}")?;
    let bar = ProgressBar::new(plan.steps as u64).with_style(style).with_position(first as u64);
    bar.reset_eta();

    let (started, mut losses) = (Instant::now(), Vec::new());
    let last = args.stop_at.map_or(plan.steps, |stop| stop.min(plan.steps));
    while trainer.steps_taken() < last {
        if trainer.is_harvest_due() {
            bar.suspend(|| eprintln!("testing the model's programs, to learn from its failures"));
        }
        let progress = trainer.step(&mut tester)?;
        losses.push(progress.loss);
        bar.set_message(format!("loss {:.3}", progress.loss));
        bar.inc(1);
        if progress.step.is_multiple_of(args.checkpoint_every.get()) || progress.step == last {
            trainer.save_checkpoint(&checkpoint)?;
            trainer.save_weights(&weights)?;
            let count = losses.len() as f32;
            let line = format!(
                "step {}/{}  loss {:.4}  dev likely {}/{}  failures {}  {} s",
                progress.step,
                plan.steps,
                losses.drain(..).sum::<f32>() / count,
                trainer.count_likely(&dev)?,
                dev.len(),
                progress.repairs,
                started.elapsed().as_secs(),
            );
            bar.suspend(|| eprintln!("{line}"));
        }
    }
    bar.finish_and_clear();
    trainer.save_weights(&weights)?;
    println!("{}", weights.display());
    Ok(ExitCode::SUCCESS)
}
