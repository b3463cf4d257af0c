//! `codegen-test test`: one program against its card, and against a reference if there is one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use card::Card;
use repair::replay::{Origin, Replay};
use repair::{Report, TestRequest};
use serde::Serialize;
use training::benchmark::Benchmark;

use crate::input::{display_name, is_stdin, read_cards, read_text};
use crate::sandbox::{Sandbox, SandboxError};

#[derive(clap::Args)]
pub struct Args {
    /// A file that holds one card, or - for standard input
    card: PathBuf,
    /// The Python program to test
    #[arg(long, value_name = "FILE")]
    program: PathBuf,
    /// A program known to be right, to play the same battles
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// The benchmark's folder, so that programs can name its cards
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Chooses the battles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sources = [&args.card, &args.program].into_iter().chain(&args.reference);
    ensure!(sources.filter(|s| is_stdin(s)).count() <= 1, "only one file can be standard input");
    let request = TestRequest {
        card: only_card(&args.card)?,
        program: read_text(&args.program)?,
        reference: args.reference.as_deref().map(read_text).transpose()?,
        seed: args.seed,
    };
    let library = match &args.data {
        Some(folder) => Benchmark::load(folder)?.programs(),
        None => Vec::new(),
    };
    let report = match (Sandbox::new(library).check(&request), &args.reference) {
        (Err(error @ SandboxError::Unit(_)), Some(file)) => {
            return Err(error).context(display_name(file));
        }
        (report, _) => report?,
    };

    let mut out = io::stdout().lock();
    if args.json {
        let line = Line { name: &request.card.name, report: &report };
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
    } else {
        describe(&mut out, &request, &report, &args.program)?;
    }
    Ok(if report.verdict.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn only_card(source: &Path) -> Result<Card> {
    let (count, last) = read_cards(source)?
        .try_fold((0_usize, None), |(count, _), card| card.map(|card| (count + 1, Some(card))))?;
    last.filter(|_| count == 1).with_context(|| {
        format!("{}: it holds {count} cards, and `test` takes one", display_name(source))
    })
}

fn describe(
    out: &mut impl Write,
    request: &TestRequest,
    report: &Report,
    program: &Path,
) -> io::Result<()> {
    let (name, verdict) = (&request.card.name, report.verdict.label());
    let Some(failure) = &report.failure else {
        return writeln!(out, "{name}: {verdict} ({} battles)", report.battles);
    };
    writeln!(out, "{name}: {verdict}\n  {failure}")?;
    if let Some(before) = failure.span.and_then(|span| request.program.get(..span.start)) {
        let line = before.matches('\n').count() + 1;
        writeln!(out, "  {}:{line}: {}", display_name(program), failure.fragment)?;
    }
    let Some(battle) = &failure.battle else { return Ok(()) };
    let Some(example) = failed_example(&request.card, battle) else { return Ok(()) };
    writeln!(out, "  {example}{}", if battle.steps.is_empty() { "" } else { ":" })?;
    battle.steps.iter().try_for_each(|step| writeln!(out, "    {}", step.action))
}

/// Says which of the card's examples a battle was, if it was one.
pub fn failed_example(card: &Card, battle: &Replay) -> Option<String> {
    let Origin::Example(number) = battle.origin else { return None };
    Some(match &card.examples.get(number.checked_sub(1)?)?.name {
        Some(name) => format!("in example {number}, {name:?}"),
        None => format!("in example {number}"),
    })
}
