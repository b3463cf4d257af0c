//! `codegen-test balance`: cards in, fair costs out.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use arena::fair::{self, Beyond, Estimate, Rate, Study};
use card::Card;
use clap::builder::RangedU64ValueParser;
use futures::executor::block_on;
use indicatif::ProgressBar;
use model::Writer;
use repair::Protocol;
use report::Verdict;
use rules::Design;
use serde::Serialize;

use crate::input::{BAD_INPUT, count_cards, is_stdin, read_cards_with_programs};
use crate::model_options::ModelOptions;
use crate::progress::card_bar;
use crate::sandbox::Sandbox;

/// Effects that set each other off nest deeply before the engine stops them.
const STACK_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Cards, as `generate` takes them. One with no `program` gets the model's. Standard input if absent or -
    file: Option<PathBuf>,
    /// Print one line of JSON a card
    #[arg(long)]
    json: bool,
    /// The same seed gives the same games, on any number of cores
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The games to play for each card, in pairs. By default, until its interval is one mana wide
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<u32>::new().range(1..=10_000_000))]
    games: Option<u32>,
    #[command(flatten)]
    model: ModelOptions,
}

/// A fair cost, and what to know before trusting it.
struct Priced {
    estimate: Estimate,
    caveats: Vec<String>,
}

/// The error says why a card has no fair cost.
type Pricing<T> = Result<T, String>;

#[derive(Serialize)]
struct Line<'a> {
    index: usize,
    name: &'a str,
    cost: u32,
    fair_cost: Option<f64>,
    interval: Option<[f64; 2]>,
    games: u32,
    /// Null unless `fair_cost` is.
    reason: Option<&'a str>,
    beyond: Option<Beyond>,
    played: Option<f64>,
    worked: Option<f64>,
    seldom_worked: bool,
    caveats: &'a [String],
    win_rates: &'a [Rate],
}

struct Appraiser<'a> {
    args: &'a Args,
    tester: Sandbox,
    /// Loaded for the first card that has no program.
    writer: Option<Writer>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_piped = !io::stdin().is_terminal();
    ensure!(args.file.is_some() || is_piped, "name a file of cards, or - to type them");
    let source = args.file.clone().unwrap_or_else(|| "-".into());
    let cards = read_cards_with_programs(&source)?;
    let bar = if io::stderr().is_terminal() && (is_piped || !is_stdin(&source)) {
        card_bar(count_cards(&source))?
    } else {
        ProgressBar::hidden()
    };
    let mut appraiser = Appraiser { args: &args, tester: Sandbox::new(Vec::new()), writer: None };
    let (mut out, mut status) = (io::stdout().lock(), 0);
    for (index, row) in cards.enumerate() {
        bar.set_position(index as u64);
        let (card, program) = match row {
            Ok(row) => row,
            Err(error) => {
                bar.suspend(|| writeln!(io::stderr(), "error: {error:#}")).ok();
                status = BAD_INPUT;
                continue;
            }
        };
        let priced = appraiser.price(&card, program).with_context(|| card.name.clone())?;
        let text = if args.json { json(index, &card, &priced)? } else { describe(&card, &priced) };
        bar.suspend(|| writeln!(out, "{text}"))?;
        status = status.max(u8::from(priced.is_err()));
    }
    Ok(ExitCode::from(status))
}

impl Appraiser<'_> {
    fn price(&mut self, card: &Card, program: Option<String>) -> Result<Pricing<Priced>> {
        let (program, doubt) = match program {
            Some(program) => (program, None),
            None => self.generate(card)?,
        };
        if program.is_empty() {
            return Ok(Err("the model finished no program for this text".to_owned()));
        }
        let design = match self.tester.design(program)? {
            Ok(design) => design,
            Err(reason) => return Ok(Err(reason)),
        };
        Ok(measure(&design, Study::new(self.args.seed, self.args.games))?.map(|estimate| {
            let caveats = doubt.into_iter().chain(estimate.caveats(&design)).collect();
            Priced { estimate, caveats }
        }))
    }

    /// The model's program, and a caveat if it may not be the card.
    fn generate(&mut self, card: &Card) -> Result<(String, Option<String>)> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(self.args.model.load()?),
        };
        let job = Protocol::Blind.job(card.clone(), None);
        let outcome = block_on(repair::run(&job, writer, &mut self.tester, |_| {}))?;
        let report = outcome.kept().map(|round| &round.report);
        // Unknown words have a caveat of their own.
        let is_told = outcome.verdict == Verdict::Unsupported
            && report.is_some_and(|report| !report.unknown.is_empty());
        let doubt = (!outcome.verdict.passed() && !is_told).then(|| {
            let played = report.and_then(|report| report.read_back.as_deref()).unwrap_or_default();
            let verdict = outcome.verdict.label();
            format!("The model's program did not pass ({verdict}). What was played is: {played}")
        });
        Ok((outcome.code, doubt))
    }
}

/// Plays a study's batches on every core.
fn measure(design: &Design, mut study: Study) -> Result<Pricing<Estimate>> {
    let ((batches, queue), (results, tallies)) = (mpsc::channel(), mpsc::channel());
    let queue = Mutex::new(queue);
    let next = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        // Moved here, so that the workers end as soon as this does.
        let batches = batches;
        for _ in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            let results = results.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Some(batch) = next() {
                    // A fault of ours must not leave the others waiting for this batch.
                    let tally = std::panic::catch_unwind(|| fair::play(design, batch));
                    results.send(tally.ok()).ok();
                }
            })?;
        }
        while !study.is_done() {
            std::iter::from_fn(|| study.next_batch()).try_for_each(|batch| batches.send(batch))?;
            match tallies.recv()? {
                Some(Ok(tally)) => study.record(tally),
                Some(Err(error)) => return Ok(Err(error.to_string())),
                None => return Ok(Err("the engine crashed in one of its games".to_owned())),
            }
        }
        let cause = study.fault().unwrap_or_default();
        Ok(study.estimate().ok_or_else(|| format!("its games cannot be finished: {cause}")))
    })
}

fn json(index: usize, card: &Card, priced: &Pricing<Priced>) -> Result<String> {
    let estimate = priced.as_ref().ok().map(|priced| &priced.estimate);
    Ok(serde_json::to_string(&Line {
        index,
        name: &card.name,
        cost: card.cost,
        fair_cost: estimate.map(|it| it.fair_cost),
        interval: estimate.map(|it| it.interval),
        games: estimate.map_or(0, |it| it.games),
        reason: priced.as_ref().err().map(String::as_str),
        beyond: estimate.and_then(|it| it.beyond),
        played: estimate.map(|it| it.played),
        worked: estimate.map(|it| it.worked),
        seldom_worked: estimate.is_some_and(|it| it.seldom_worked),
        caveats: priced.as_ref().map_or(&[], |priced| &priced.caveats),
        win_rates: estimate.map_or(&[], |it| &it.win_rates),
    })?)
}

fn describe(card: &Card, priced: &Pricing<Priced>) -> String {
    let (name, printed) = (&card.name, card.cost.into());
    let lines = match priced {
        Ok(Priced { estimate, caveats }) => {
            let first =
                format!("{name}: {} ({} games)", estimate.headline(printed), estimate.games);
            [first].into_iter().chain(caveats.iter().cloned()).collect()
        }
        Err(reason) => vec![format!("{name}: no fair cost, as {reason}")],
    };
    let plain = lines.iter().map(|line| line.replace(char::is_control, " "));
    plain.collect::<Vec<_>>().join("\n  ")
}
