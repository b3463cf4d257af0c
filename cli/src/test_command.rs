//! `codegen-test test`: one program against its card, and against a reference if there is one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use card::Card;
use evaluation::benchmark::Benchmark;
use report::{Report, TestRequest};
use serde::Serialize;

use crate::examiner::{Examiner, Only, describe, unmatched};
use crate::input::{display_name, is_stdin, read_cards, read_text};
use crate::references;
use crate::sandbox::{Sandbox, SandboxError};

#[derive(clap::Args)]
pub struct Args {
    /// A file that holds one card, or - for standard input. With --references, any number
    #[arg(required_unless_present = "references")]
    card: Option<PathBuf>,
    /// The Python program to test
    #[arg(long, value_name = "FILE", required_unless_present = "references")]
    program: Option<PathBuf>,
    /// Test each of these instead: lines of a card's id, a tab and its abilities. Without a file
    /// of cards, the ids are the benchmark's, such as train:1
    #[arg(long, value_name = "FILE", conflicts_with_all = ["program", "reference"])]
    references: Option<PathBuf>,
    /// Make this check and no other
    #[arg(long, value_name = "CHECK")]
    only: Option<Only>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unread: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unasked: Vec<&'a str>,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sources = [&args.card, &args.program, &args.reference, &args.references];
    let piped = sources.into_iter().flatten().filter(|source| is_stdin(source));
    ensure!(piped.count() <= 1, "only one file can be standard input");
    let benchmark = args.data.as_deref().map(Benchmark::load).transpose()?;
    let sandbox = Sandbox::new(benchmark.as_ref().map(Benchmark::programs).unwrap_or_default());
    let mut examiner = Examiner { sandbox, only: args.only, seed: args.seed };
    if let Some(table) = &args.references {
        let entries = match (&args.card, &benchmark) {
            (Some(file), _) => references::of_file(file)?,
            (None, Some(benchmark)) => references::of_benchmark(benchmark),
            (None, None) => bail!("--references needs a file of cards, or --data"),
        };
        return references::run(table, entries, examiner, args.json);
    }
    let (Some(card), Some(program)) = (&args.card, &args.program) else {
        bail!("give a card and --program, or --references");
    };
    let request = TestRequest {
        card: only_card(card)?,
        program: read_text(program)?,
        reference: args.reference.as_deref().map(read_text).transpose()?,
        seed: args.seed,
    };
    let has_nothing_to_play = args.only.is_some() && request.card.examples.is_empty();
    ensure!(!has_nothing_to_play, "{}: the card has no examples", display_name(card));
    let report = match (examiner.check(&request), &args.reference) {
        (Err(error @ SandboxError::Unit(_)), Some(file)) => {
            return Err(error).context(display_name(file));
        }
        (report, _) => report?,
    };

    let mut out = io::stdout().lock();
    if args.json {
        let [unread, unasked] = unmatched(&report);
        let line = Line { name: &request.card.name, unread, unasked, report: &report };
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
    } else {
        describe(&mut out, &request, &report, Some(program))?;
    }
    Ok(if report.verdict.is_faultless() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn only_card(source: &Path) -> Result<Card> {
    let (count, last) = read_cards(source)?
        .try_fold((0_usize, None), |(count, _), card| card.map(|card| (count + 1, Some(card))))?;
    last.filter(|_| count == 1).with_context(|| {
        format!("{}: it holds {count} cards, and `test` takes one", display_name(source))
    })
}
