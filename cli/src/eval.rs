//! `codegen-test eval`: the loop on every card of a split, judged against the reference programs.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::ValueEnum;
use futures::executor::block_on;
use repair::{DEFAULT_ROUNDS, Event, Outcome, RunError, Verdict};
use serde::Serialize;
use serde_json::json;
use training::Score;
use training::benchmark::Benchmark;

use crate::model_options::ModelOptions;
use crate::sandbox::{Sandbox, SandboxError};

#[derive(clap::Args)]
pub struct Args {
    /// The benchmark's folder
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[arg(long)]
    split: Split,
    #[arg(long, default_value = "paper")]
    protocol: Protocol,
    #[command(flatten)]
    model: ModelOptions,
    /// Write each card's final program here, as JSON lines of `index` and `code`
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Print only the score, as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Split {
    Dev,
    Test,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Protocol {
    /// Three rounds, and one program executed in each
    Paper,
}

#[derive(Serialize)]
struct Summary {
    split: Split,
    protocol: Protocol,
    weights: String,
    #[serde(flatten)]
    score: Score,
    /// Programs that passed in their round but not in fresh battles. The score leaves them out.
    failed_fresh_battles: usize,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let benchmark = Benchmark::load(&args.data)?;
    let mut writer = args.model.load()?.with_benchmark_cards();
    let mut tester = Sandbox::new(benchmark.programs());
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut predictions = args.predictions.as_ref().map(create).transpose()?;
    let (split, rows) = match args.split {
        Split::Dev => ("dev", benchmark.dev),
        Split::Test => ("test", benchmark.test),
    };

    let mut out = io::stdout().lock();
    let mut score = Score::new(DEFAULT_ROUNDS);
    let mut failed_fresh_battles = 0;
    for (index, row) in rows.into_iter().enumerate() {
        let job = repair::Protocol::Paper.job(row.card, Some(&row.program));
        let mut code = String::new();
        let keep = |event: Event| {
            if let Event::Testing { code: written } = event {
                written.clone_into(&mut code);
            }
        };
        let scored = block_on(async {
            let mut outcome = repair::run(&job, &mut writer, &mut tester, keep).await?;
            let retested = repair::retest(&job, &mut outcome, &mut tester).await;
            failed_fresh_battles += usize::from(retested.map_err(RunError::Tester)?);
            Ok(outcome)
        });
        let outcome = match scored {
            // A reference that cannot be played confirms nothing, so its card counts as failed.
            Err(RunError::Tester(error @ SandboxError::Unit(_))) => {
                eprintln!("warning: {split}_hs.out:{}: {error}", index + 1);
                Outcome { code, verdict: Verdict::Fails, rounds: Vec::new() }
            }
            result => result.with_context(|| job.card.name.clone())?,
        };
        score.add(&outcome);
        if let Some(file) = &mut predictions {
            writeln!(file, "{}", json!({ "index": index, "code": outcome.code }))
                .context("cannot write the predictions")?;
        }
        if !args.json {
            writeln!(out, "{index:>3}  {:<28} {}", job.card.name, result(&outcome))?;
        }
    }

    let weights = args.model.weights.display().to_string();
    if args.json {
        let Args { split, protocol, .. } = args;
        let summary = Summary { split, protocol, weights, score, failed_fresh_battles };
        writeln!(out, "{}", serde_json::to_string(&summary)?)?;
    } else {
        let by_round: Vec<String> = score.passed_in_round.iter().map(usize::to_string).collect();
        writeln!(out, "\nsplit {split}, protocol paper, weights {weights}")?;
        writeln!(out, "first passed in round 1, 2, 3: {}", by_round.join(", "))?;
        writeln!(out, "failed only in fresh battles, and not counted: {failed_fresh_battles}")?;
        writeln!(out, "{} of {} cards pass", score.passed, score.cards)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn result(outcome: &Outcome) -> String {
    match outcome.rounds.last().map(|last| (last.round, &last.report.failure)) {
        Some((round, None)) => format!("passes in round {round}"),
        Some((_, Some(failure))) => format!("fails: {failure}"),
        None => "fails: no program was tested".to_owned(),
    }
}
