//! `codegen-test eval`: the loop on every card of a set, judged against the reference programs.

mod args;
mod feedback;
mod output;
mod real_cards;
mod runner;
mod unreferenced;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use evaluation::benchmark::{Benchmark, Split};
use evaluation::export::details;
use evaluation::real::{RealCard, is_dev};
use evaluation::{
    BAD_REFERENCE, Case, Control, Label, Paired, Results, Retrieval, Summary, Training, Trial,
};
use model::{Config, Provenance};
use repair::Protocol;
use serde_json::json;

use self::args::MOST_PROGRAMS;
pub use self::args::{Args, usual_threads};
use self::output::{LineFile, describe, print};
pub use self::runner::{Judge, Runner};
use crate::input::{Scorable, display_name, read_scorable};
use crate::model_options::read_weights;
use crate::progress::card_bar;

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

fn training(Provenance { recipe, steps, batch, seed }: Provenance) -> Training {
    Training { recipe, steps, batch, seed }
}
