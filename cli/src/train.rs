//! `codegen-test train`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use card::Card;
use card::example::Example;
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};
use messages::BackendChoice;
use model::Config;
use report::scene::{SceneRequest, Staging};
use report::{Report, TestRequest};
use simulator::{CardKind, catalogue};
use training::benchmark::{Row, read_split};
use training::{Corpus, Examiner, Material, Optimiser, Plan, Point, Recipe, References, Trainer};

use crate::model_options::open_backend;
use crate::sandbox::{Sandbox, SandboxError};

/// The invented cards that the default weights are scored on, here only to be kept out of training.
const INVENTED: &str = include_str!("../../bench/cards/invented.jsonl");

const SKIPPED_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The benchmark's folder. Only the train split is learned; dev is only measured
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The folder of `recorded.jsonl.gz` and `official.jsonl.gz`, for the default recipe. Defaults to
    /// real-cards in the benchmark's
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_REAL_CARDS")]
    real_cards: Option<PathBuf>,
    /// The folder of their programs and of the invented cards, for the default recipe
    #[arg(long, value_name = "DIR", default_value = "crates/training/references")]
    references: PathBuf,
    /// The folder for `checkpoint`, `model.weights` and `log.jsonl`. A checkpoint there is resumed
    #[arg(long, value_name = "DIR", default_value = "runs/latest")]
    out: PathBuf,
    /// What to learn from. It sets the defaults of the options below
    #[arg(long, default_value = "benchmark")]
    recipe: RecipeName,
    /// The network's sizes
    #[arg(long)]
    preset: Option<Preset>,
    /// Leave encoders out, for an ablation
    #[arg(long, value_delimiter = ',')]
    without: Vec<Encoder>,
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Examples a step, rounded up to a multiple of 4
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    batch: Option<u16>,
    #[arg(long)]
    optimiser: Option<OptimiserName>,
    /// The peak of the schedule. Adafactor sets its own
    #[arg(long, value_name = "RATE")]
    learning_rate: Option<f32>,
    #[arg(long, value_name = "SHARE")]
    dropout: Option<f32>,
    /// Cards to write and test each time that failures are collected
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=100_000))]
    harvest_cards: Option<usize>,
    /// How many different recombined designs there are, for the default recipe
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000_000))]
    designs: Option<usize>,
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
    /// Defaults to the number of cores, up to 4, and does not change the result
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RecipeName {
    /// The train split, and what is mechanically induced from it
    Benchmark,
    /// Real and invented cards in the card language, and recombinations of them
    Default,
    /// The paper's own: no augmentation, Adafactor, and each round's failures
    Paper,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// The paper's sizes; needs a GPU
    Paper,
    /// The default weights' sizes
    Wide,
    /// The same, but narrower
    Base,
    /// The benchmark weights' sizes
    Small,
    /// For trying the command out
    Tiny,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Encoder {
    TestInfo,
    Code,
}

#[derive(Clone, Copy, ValueEnum)]
enum OptimiserName {
    Muon,
    Adamw,
    Adafactor,
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let usual = match self.recipe {
            RecipeName::Benchmark => Recipe::Benchmark.plan(),
            RecipeName::Default => Recipe::Default.plan(),
            RecipeName::Paper => Recipe::Paper.plan(),
        };
        let mut config = self.preset.map_or(usual.config, |preset| match preset {
            Preset::Paper => Config::PAPER,
            Preset::Wide => Config::WIDE,
            Preset::Base => Config::BASE,
            Preset::Small => Config::SMALL,
            Preset::Tiny => Config::TINY,
        });
        for encoder in &self.without {
            match encoder {
                Encoder::TestInfo => config.test_blocks = 0,
                Encoder::Code => config.code_blocks = 0,
            }
        }
        let plan = Plan {
            recipe: usual.recipe,
            config,
            steps: self.steps.map_or(usual.steps, usize::from),
            batch: self.batch.map_or(usual.batch, usize::from),
            optimiser: self.optimiser.map_or(usual.optimiser, |name| match name {
                OptimiserName::Muon => Optimiser::Muon,
                OptimiserName::Adamw => Optimiser::AdamW,
                OptimiserName::Adafactor => Optimiser::Adafactor,
            }),
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            dropout: self.dropout.unwrap_or(usual.dropout),
            harvest_cards: self.harvest_cards.unwrap_or(usual.harvest_cards),
            designs: self.designs.unwrap_or(usual.designs),
            seed: self.seed,
        };
        ensure!((0.0..1.0).contains(&plan.dropout), "--dropout must be at least 0 and below 1");
        let rate = plan.learning_rate;
        ensure!(rate > 0.0 && rate <= 1.0, "--learning-rate must be in (0, 1]");
        ensure!(
            plan.designs == 0 || plan.recipe == Recipe::Default,
            "--designs needs --recipe default"
        );
        Ok(plan)
    }

    /// The test split is opened only to keep its wordings out of the lessons.
    fn corpus(&self, train: &[Row], dev: &[Row]) -> Result<Corpus> {
        let test = read_split(&self.data, "test")?;
        let invented = INVENTED.lines().map(invented_card).collect::<Result<Vec<_>>>()?;
        let real_cards = self.real_cards.clone().unwrap_or_else(|| self.data.join("real-cards"));
        let references = References::read(&self.references, &real_cards, train)?;
        let real_dev = crate::dev_cards::read(&real_cards)?;
        let held_out = dev.iter().chain(&test).map(|row| &row.card).chain(&invented);
        let held_out = held_out.chain(real_dev.iter().map(|dev| &dev.card));
        let corpus = Corpus::new(references, held_out, &built_in_cards())?;
        eprintln!(
            "{} real and {} invented cards to learn from, and {} to measure; {} references skipped",
            corpus.real.len(),
            corpus.invented.len(),
            corpus.dev.len(),
            corpus.skipped.len(),
        );
        corpus.skipped.iter().take(SKIPPED_SHOWN).for_each(|reason| eprintln!("skipped {reason}"));
        Ok(corpus)
    }
}

impl Examiner for Sandbox {
    fn examples(&mut self, card: &Card, program: &str) -> Result<Vec<Example>, SandboxError> {
        let (card, program) = (card.clone(), program.to_owned());
        let scenes =
            self.scenes(Box::new(SceneRequest { card, program, staging: Staging::Telling }));
        Ok(scenes?.into_iter().map(|scene| scene.example).collect())
    }

    fn test_examples(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        self.check_examples(request)
    }
}

/// The names that a program's `Card` takes.
fn built_in_cards() -> Vec<String> {
    let is_card = |kind| matches!(kind, CardKind::Minion | CardKind::Spell | CardKind::Weapon);
    let cards = catalogue::entries().iter().filter(|entry| is_card(entry.kind) && !entry.is_prop());
    cards.map(|entry| entry.name.to_owned()).collect()
}

fn invented_card(line: &str) -> Result<Card> {
    let card = serde_json::from_str::<serde_json::Value>(line)?["card"].to_string();
    let row = card::read_rows(card.as_bytes()).next();
    Ok(row.context("an invented card is missing")?.card?)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (plan, started) = (args.plan()?, Instant::now());
    let (train, dev) = (read_split(&args.data, "train")?, read_split(&args.data, "dev")?);
    let [checkpoint, weights, log] =
        ["checkpoint", "model.weights", "log.jsonl"].map(|name| args.out.join(name));
    // A batch has four parts, and each thread's tester takes memory.
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
    let library: Vec<String> = train.iter().map(|row| row.program.clone()).collect();
    let threads = 0..args.threads.map_or(cores, usize::from);
    let mut testers: Vec<Sandbox> = threads.map(|_| Sandbox::new(library.clone())).collect();
    let is_default = plan.recipe == Recipe::Default;
    let begun = Trainer::plan_in_hearthbreakers_api(&checkpoint)?.filter(|_| is_default);
    if begun.is_some() {
        eprintln!(
            "this run is in Hearthbreaker's API: it keeps its settings, and learns from the train split"
        );
    }
    let plan = begun.unwrap_or(plan);
    let material = match is_default && begun.is_none() {
        true => Material::Cards(args.corpus(&train, &dev)?.into()),
        false => Material::Benchmark { train: &train, dev: &dev },
    };
    let backend = open_backend(args.backend)?;

    // This finds an unwritable folder before any work is lost.
    std::fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot write {}", checkpoint.display()))?;
    let mut trainer = Trainer::open(material, plan, &checkpoint, &backend, testers.len())?;
    trainer.save_checkpoint(&checkpoint)?;

    let first = trainer.steps_taken();
    let verb = if first == 0 { "starting" } else { "resuming" };
    eprintln!("{verb} at step {first}: {} parameters", trainer.weights().values().len());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left, {msg}")?;
    let bar = ProgressBar::new(plan.steps as u64).with_style(style).with_position(first as u64);
    bar.reset_eta();

    let earlier_seconds = trainer.curve().last().map_or(0, |point| point.seconds);
    let last = args.stop_at.map_or(plan.steps, |stop| stop.min(plan.steps));
    let mut losses = Vec::new();
    while trainer.steps_taken() < last {
        if trainer.is_harvest_due() {
            bar.suspend(|| eprintln!("testing the model's programs, to learn from its failures"));
        }
        let progress = trainer.step(&mut testers)?;
        losses.push(progress.loss);
        bar.set_message(format!("loss {:.3}", progress.loss));
        bar.inc(1);
        if progress.step.is_multiple_of(args.checkpoint_every.get()) || progress.step == last {
            let loss = losses.iter().sum::<f32>() / losses.len() as f32;
            losses.clear();
            let point = trainer.measure(loss, earlier_seconds + started.elapsed().as_secs())?;
            trainer.save_checkpoint(&checkpoint)?;
            trainer.save_weights(&weights)?;
            trainer.save_log(&log)?;
            bar.suspend(|| eprintln!("{}", describe(point, plan.steps)));
        }
    }
    bar.finish_and_clear();
    trainer.save_weights(&weights)?;
    trainer.save_log(&log)?;
    writeln!(io::stdout(), "{}", weights.display())?;
    Ok(ExitCode::SUCCESS)
}

fn describe(point: Point, steps: usize) -> String {
    let Point { step, loss, dev_likely, dev_cards, failures, seconds, .. } = point;
    let exact =
        point.dev_exact.map(|exact| format!("exact {exact}/{dev_cards}  ")).unwrap_or_default();
    format!(
        "step {step}/{steps}  loss {loss:.4}  dev likely {dev_likely}/{dev_cards}  \
         {exact}failures {failures}  {seconds} s"
    )
}
