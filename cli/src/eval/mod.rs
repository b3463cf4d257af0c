//! `codegen-test eval`: the loop on every card of a set, judged against the reference programs.

mod feedback;
mod output;
mod real_cards;
mod runner;
mod unreferenced;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use evaluation::benchmark::{Benchmark, Split};
use evaluation::export::details;
use evaluation::real::{RealCard, is_dev};
use evaluation::unreferenced::Tally;
use evaluation::{
    BAD_REFERENCE, Case, Control, Label, Paired, Results, Retrieval, Summary, Training, Trial,
};
use model::{Config, Provenance};
use repair::{Policy, Protocol};
use serde::Serialize;
use serde_json::json;

use self::output::{LineFile, describe};
pub use self::runner::{Judge, Runner};
use crate::input::{Scorable, display_name, read_scorable};
use crate::model_options::{ModelOptions, read_weights};
use crate::progress::card_bar;

/// Each thread has a tester's process, and so its memory.
const MOST_THREADS_UNASKED: usize = 8;
const MOST_PROGRAMS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The benchmark's folder
    #[arg(long, value_name = "DIR", required_unless_present_any = ["cards", "real_cards"])]
    data: Option<PathBuf>,
    #[arg(long, required_unless_present_any = ["cards", "real_cards"], value_parser = split_parser())]
    split: Option<Split>,
    /// Score these instead: cards, each judged by its `reference` or else by its `examples`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["data", "split", "baseline"])]
    cards: Option<PathBuf>,
    /// Keep only the tenth of those cards that training never sees
    #[arg(long, requires = "cards")]
    dev: bool,
    /// Measure the verdicts instead, on the dev cards of this folder of real cards
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["data", "split", "cards", "protocol", "baseline"])]
    #[arg(conflicts_with_all = ["ablation", "predictions"])]
    real_cards: Option<PathBuf>,
    /// Take the half of those that `calibrate` fits on, which is the half to make choices on
    #[arg(long, requires = "real_cards")]
    fitting_half: bool,
    /// Three rounds; up to 32 programs against the reference; or a search without the reference.
    /// By default `paper` for a split and `blind` for a file
    #[arg(long, value_name = "paper|search|blind")]
    protocol: Option<Protocol>,
    #[command(flatten)]
    model: ModelOptions,
    /// Also spend the same budget with no feedback, and compare card by card. Real cards are then
    /// given examples, and three programs each
    #[arg(long)]
    control: bool,
    /// Also score the retrieval baseline
    #[arg(long)]
    baseline: bool,
    /// Also score these weights after each round. May be repeated
    #[arg(long, value_name = "NAME|FILE")]
    ablation: Vec<PathBuf>,
    /// Search by this policy in place of the protocol's own
    #[arg(long, value_name = "JSON", value_parser = read_policy)]
    policy: Option<Policy>,
    /// Write each card's final program here, as JSON lines of `index` and `code`
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write every round of every system here, as one line of JSON a card
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
    /// Print each failed card's text, rounds, program and reference
    #[arg(long, conflicts_with = "json")]
    failures: bool,
    /// How many cards to work on at once. By default one a core, up to 8
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=64))]
    threads: Option<usize>,
    /// Print only the figures, as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(usual_threads)
    }

    fn compares_systems(&self) -> bool {
        self.control
            || !self.ablation.is_empty()
            || self.policy.is_some()
            || self.protocol.is_some_and(|protocol| protocol != Protocol::Blind)
    }
}

pub fn usual_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS_UNASKED)
}

fn split_parser() -> impl TypedValueParser<Value = Split> {
    PossibleValuesParser::new(Split::ALL.map(Split::name)).try_map(|name| {
        Split::ALL.into_iter().find(|split| split.name() == name).ok_or("unknown split")
    })
}

/// The cards to score, and what comes with them.
#[derive(Default)]
struct CardSet {
    name: String,
    split: Option<String>,
    cases: Vec<Case>,
    /// The file and line of each reference.
    places: Vec<String>,
    /// The benchmark's programs and its train split. A file of cards has neither.
    library: Vec<String>,
    train: Vec<Case>,
    unreferenced: Vec<RealCard>,
}

impl CardSet {
    fn of_split(folder: &Path, split: Split) -> Result<Self> {
        let benchmark = Benchmark::load(folder)?;
        let (cases, name) = (benchmark.cases(split), split.name());
        Ok(Self {
            name: split.card_set(),
            split: Some(name.to_owned()),
            places: (1..=cases.len()).map(|line| format!("{name}_hs.out:{line}")).collect(),
            cases,
            library: benchmark.programs(),
            train: benchmark.cases(Split::Train),
            unreferenced: Vec::new(),
        })
    }

    fn of_file(file: &Path, only_dev: bool) -> Result<Self> {
        let Scorable { cases, unreferenced } =
            read_scorable(file, |card| !only_dev || is_dev(card))?;
        let (places, cases) = cases.into_iter().unzip();
        Ok(Self { name: display_name(file), places, cases, unreferenced, ..Self::default() })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(folder) = &args.real_cards {
        return if args.control { feedback::run } else { real_cards::run }(folder, &args);
    }
    let (set, usual_protocol) = match (&args.cards, &args.data, args.split) {
        (Some(file), ..) => (CardSet::of_file(file, args.dev)?, Protocol::Blind),
        (None, Some(folder), Some(split)) => (CardSet::of_split(folder, split)?, Protocol::Paper),
        _ => bail!("give --data and --split, or --cards"),
    };
    let cases = &set.cases;
    ensure!(
        !cases.is_empty() || !set.unreferenced.is_empty(),
        "{}: there is no card in it",
        set.name
    );
    ensure!(
        !cases.is_empty() || !args.compares_systems(),
        "{}: --protocol, --policy, --control and --ablation need cards with a reference",
        set.name
    );
    let protocol = args.protocol.unwrap_or(usual_protocol);
    let policy = args.policy.clone().unwrap_or_else(|| protocol.policy());
    let most = if protocol == Protocol::Blind { MOST_PROGRAMS } else { protocol.policy().budget() };
    ensure!(policy.budget() <= most, "--policy: {protocol} allows at most {most} programs a card");

    // All that can be refused is read before the long work starts.
    let load = |name: &PathBuf| -> Result<_> {
        let weights = read_weights(name)?;
        let writer = args.model.writer(&weights)?;
        let Config { test_blocks, code_blocks, .. } = *weights.config();
        let label = Label {
            weights: name.display().to_string(),
            training: weights.provenance().cloned().map(training),
            missing_encoders: Label::encoders_missing(test_blocks, code_blocks),
            protocol,
            policy: policy.clone(),
            card_set: set.name.clone(),
        };
        Ok((label, if set.library.is_empty() { writer } else { writer.with_benchmark_cards() }))
    };
    let (label, writer) = load(&args.model.weights)?;
    let ablations = args.ablation.iter().map(load).collect::<Result<Vec<_>>>()?;
    let mut predictions = LineFile::create(args.predictions.as_deref())?;
    let mut details_file = LineFile::create(args.details.as_deref())?;
    let files = [&mut predictions, &mut details_file];
    let tally = (!set.unreferenced.is_empty())
        .then(|| unreferenced::score(&set.unreferenced, &writer, &args, files))
        .transpose()?;
    if cases.is_empty() {
        let heading = json!({ "version": evaluation::VERSION, "weights": label.weights, "card_set": set.name });
        return print(&args, heading, String::new(), tally);
    }
    let mut note = |system: &str, index: usize, trial: &Trial| {
        details_file.write(&details(system, index, &cases[index], trial))
    };

    let (mut runner, task) = (Runner::new(&set.library, args.threads()), (&cases[..], protocol));
    let systems = 1 + usize::from(args.control) + usize::from(args.baseline) + ablations.len();
    let bar = card_bar(Some(systems * cases.len()))?;

    let trials = runner.run(task, &writer, &policy, &bar, |index, trial| {
        let last = trial.last();
        if let Some(failure) = last.failure.as_ref().filter(|f| f.error_type == BAD_REFERENCE) {
            eprintln!("warning: {}: {}", set.places[index], failure.message);
        }
        predictions.write(&json!({ "index": index, "code": last.code }))?;
        if !args.json {
            describe(index, &cases[index], trial, args.failures)?;
        }
        note("model", index, trial)
    })?;
    let mut results = Results::new(set.split.clone(), Summary::new(label.clone(), cases, &trials));

    let unaided = Label { policy: policy.clone().without_feedback(), ..label };
    if args.control {
        let others =
            runner.run(task, &writer, &unaided.policy, &bar, |i, t| note("control", i, t))?;
        let summary = Summary::new(unaided.clone(), cases, &others);
        results.control = Some(Control { summary, paired: Paired::new(&trials, &others) });
    }
    if args.baseline {
        let retrieval = Retrieval::new(&set.train);
        let trials =
            runner.run(task, &retrieval, &unaided.policy, &bar, |i, t| note("baseline", i, t))?;
        let weights = "none (retrieval)".to_owned();
        let label = Label { weights, training: None, missing_encoders: Vec::new(), ..unaided };
        results.baseline = Some(Summary::new(label, cases, &trials));
    }
    for (label, writer) in ablations {
        let trials = runner.run(task, &writer, &policy, &bar, |i, t| note(&label.weights, i, t))?;
        results.ablations.push(Summary::new(label, cases, &trials));
    }
    bar.finish_and_clear();

    print(&args, &results, results.to_string(), tally)
}

/// The figures of the cards with references, and then of the others.
fn print(
    args: &Args,
    figures: impl Serialize,
    tables: String,
    tally: Option<Tally>,
) -> Result<ExitCode> {
    #[derive(Serialize)]
    struct Line<T> {
        #[serde(flatten)]
        figures: T,
        #[serde(flatten)]
        tally: Option<Tally>,
    }
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&Line { figures, tally })?)?;
    } else {
        write!(
            io::stdout(),
            "\n{tables}{}",
            tally.map(|tally| tally.to_string()).unwrap_or_default()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn training(Provenance { recipe, steps, batch, seed }: Provenance) -> Training {
    Training { recipe, steps, batch, seed }
}

fn read_policy(json: &str) -> Result<Policy> {
    let policy: Policy = serde_json::from_str(json)?;
    let starts_fresh = policy.asks.first().is_some_and(|first| !first.feedback);
    ensure!(starts_fresh, "it must begin with an ask that has no feedback");
    ensure!(policy.asks.iter().all(|ask| ask.wanted > 0), "an ask must want a program");
    Ok(policy)
}
