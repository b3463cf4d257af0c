//! `codegen-test generate`: cards in, tested programs out.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use card::Card;
use clap::builder::RangedU64ValueParser;
use futures::executor::block_on;
use indicatif::ProgressBar;
use model::Writer;
use repair::{Generator, Job, Outcome, Protocol};
use report::Reading;
use serde::Serialize;

use crate::examiner::{failed_example, remarks};
use crate::input::{BAD_INPUT, count_cards, is_file, is_stdin, read_cards};
use crate::model_options::ModelOptions;
use crate::program_folder::ProgramFolder;
use crate::progress::card_bar;
use crate::sandbox::Sandbox;

/// Several of a GPU's batches.
const READ_AHEAD: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// Cards as JSON, JSON Lines, CSV, TSV or benchmark lines. Standard input if absent or -
    file: Option<PathBuf>,
    /// Print one line of JSON a card
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelOptions,
    /// A search among the likely programs, or the paper's three rounds of repair
    #[arg(long, value_name = "blind|paper", default_value = "blind")]
    protocol: Protocol,
    /// The most programs to test for a card. By default, the protocol's budget
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    rounds: Option<usize>,
    /// Spend the same budget on the next-best programs, and show the model no failure
    #[arg(long)]
    control: bool,
    /// Also write each program into this folder, in a file named after its card
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line<'a> {
    index: usize,
    name: &'a str,
    card: &'a Card,
    /// Null for a program in Hearthbreaker's API.
    read_back: Option<&'a str>,
    /// The parts of the text that nothing in the program accounts for.
    unread: Vec<&'a str>,
    /// Null unless the verdict is `unsure`.
    doubt: Option<&'a str>,
    #[serde(flatten)]
    outcome: &'a Outcome,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_piped = !io::stdin().is_terminal();
    ensure!(args.file.is_some() || is_piped, "name a file of cards, or - to type them");
    ensure!(args.protocol != Protocol::Search, "`search` needs references, which only `eval` has");
    let source = args.file.unwrap_or_else(|| "-".into());
    let cards = read_cards(&source)?;
    let mut folder = args.out.map(ProgramFolder::create).transpose()?;
    let mut writer = args.model.load()?;
    let mut tester = Sandbox::new(Vec::new());
    let mut out = io::stdout().lock();
    let is_typed = is_stdin(&source) && !is_piped;
    let bar = if io::stderr().is_terminal() && !is_typed {
        card_bar(count_cards(&source))?
    } else {
        ProgressBar::hidden()
    };
    let rounds = args.rounds.unwrap_or_else(|| args.protocol.policy().budget());
    let mut status = 0;
    // A stream's next card may wait for this one's result, so only a file is read ahead.
    let ahead = if is_file(&source) { READ_AHEAD } else { 1 };
    for (index, card) in announced(cards.fuse(), ahead, writer.clone()).enumerate() {
        bar.set_position(index as u64);
        let job = match card {
            Ok(card) => {
                let job = args.protocol.job(card, None);
                let policy = if args.control { job.policy.without_feedback() } else { job.policy };
                Job { rounds, policy, ..job }
            }
            Err(error) => {
                bar.suspend(|| eprintln!("error: {error:#}"));
                status = BAD_INPUT;
                continue;
            }
        };
        let name = &job.card.name;
        let outcome = block_on(repair::run(&job, &mut writer, &mut tester, |_| {}))
            .with_context(|| name.clone())?;
        let mut result = Vec::new();
        if args.json {
            let report = outcome.kept().map(|round| &round.report);
            let reading = report.and_then(|report| report.reading.as_ref());
            let line = Line {
                index,
                name,
                card: &job.card,
                read_back: report.and_then(|report| report.read_back.as_deref()),
                unread: reading.map(Reading::unread_words).unwrap_or_default(),
                doubt: report.and_then(|report| report.doubt.as_deref()),
                outcome: &outcome,
            };
            serde_json::to_writer(&mut result, &line)?;
            result.push(b'\n');
        } else {
            describe(&mut result, &job.card, &outcome)?;
        }
        bar.suspend(|| out.write_all(&result))?;
        if let Some(folder) = folder.as_mut().filter(|_| !outcome.code.is_empty()) {
            let mut program = Vec::new();
            describe(&mut program, &job.card, &outcome)?;
            folder.write(name, &program)?;
        }
        status = status.max(u8::from(!outcome.verdict.is_faultless()));
    }
    Ok(ExitCode::from(status))
}

/// The same cards, each so many of which the model is told to expect.
fn announced(
    mut cards: impl Iterator<Item = Result<Card>>,
    ahead: usize,
    writer: Writer,
) -> impl Iterator<Item = Result<Card>> {
    let next_rows = move || {
        let rows: Vec<_> = cards.by_ref().take(ahead).collect();
        block_on(writer.expect(&rows.iter().flatten().cloned().collect::<Vec<_>>()));
        (!rows.is_empty()).then_some(rows)
    };
    std::iter::from_fn(next_rows).flatten()
}

/// The program under comments, so that the whole output is Python.
fn describe(out: &mut impl Write, card: &Card, outcome: &Outcome) -> io::Result<()> {
    let mut comment = |text: String| writeln!(out, "# {}", text.replace(char::is_control, " "));
    comment(format!("{}: {}", card.name, outcome.verdict.label()))?;
    if outcome.rounds.is_empty() {
        comment("  the model finished no program for this text".to_owned())?;
    }
    for round in &outcome.rounds {
        let failure = round.report.failure.as_ref();
        let faultless = if round.report.verdict.passed() { "OK" } else { "unsure" };
        let result = failure.map_or(faultless.to_owned(), ToString::to_string);
        let example = failure.and_then(|failure| failed_example(card, failure.battle.as_ref()?));
        let place = example.map(|example| format!(" ({example})")).unwrap_or_default();
        comment(format!("  round {}: {result}{place}", round.round))?;
    }
    if let Some(kept) = outcome.kept() {
        for line in remarks(&kept.report) {
            comment(format!("  {line}"))?;
        }
        if let Some(confidence) = kept.confidence {
            comment(format!(
                "  Confidence from the text alone: {:.0}%",
                (100.0 * confidence).floor()
            ))?;
        }
    }
    writeln!(out, "{}", outcome.code)
}
