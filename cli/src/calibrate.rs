//! `codegen-test calibrate`: fits the confidence and the threshold of a pass, and stores them.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use evaluation::fit::{Sample, fit};
use futures::executor::block_on;
use model::{Weights, Writer};
use repair::{Calibration, Job, Round, Signs};
use report::Verdict;

use crate::dev_cards::{self, DevCard};
use crate::eval::usual_threads;
use crate::eval::{Judge, Runner};
use crate::model_options::{ModelOptions, weights_bytes};
use crate::progress::card_bar;

/// With fewer, a threshold would mostly fit chance.
const LEAST_CARDS: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of real cards
    #[arg(long, value_name = "DIR")]
    real_cards: PathBuf,
    #[command(flatten)]
    model: ModelOptions,
    /// The share of passes that must be right, on the cards that it is fitted on
    #[arg(long, value_name = "SHARE", default_value_t = 0.98)]
    precision: f64,
    /// Where to write the weights, with the calibration in them
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!((0.5..=1.0).contains(&args.precision), "--precision must be from 0.5 to 1");
    let name = args.model.weights.display();
    let bytes = weights_bytes(&args.model.weights)?;
    // With no threshold nothing passes, so each search goes through all its likely programs.
    let unfitted = Weights::recalibrate(&bytes, Calibration::default());
    let writer =
        args.model.writer(&Weights::from_bytes(&unfitted.with_context(|| name.to_string())?)?)?;
    let mut cards = dev_cards::read(&args.real_cards)?;
    cards.retain(DevCard::is_for_fitting);
    ensure!(cards.len() >= LEAST_CARDS, "{} dev cards are too few to fit on", cards.len());

    let bar = card_bar(Some(cards.len()))?;
    let work = |index: usize, writer: &mut Writer, judge: &mut Judge| {
        samples(&cards[index], writer, judge)
    };
    let samples =
        Runner::new(&[], usual_threads()).each(cards.len(), &writer, &bar, work, |_, _| Ok(()))?;
    bar.finish_and_clear();

    let calibration = fit(&samples, args.precision);
    let Some(threshold) = calibration.threshold else {
        bail!("{name}: no threshold makes {} of the passes right", args.precision);
    };
    let out = args.out.display();
    std::fs::write(&args.out, Weights::recalibrate(&bytes, calibration)?)
        .with_context(|| format!("cannot write {out}"))?;
    let (cards, programs) = (cards.len(), samples.iter().flatten().count());
    writeln!(
        io::stdout(),
        "{out}: threshold {threshold:.3}, from {programs} programs for {cards} cards"
    )?;
    Ok(ExitCode::SUCCESS)
}

fn samples(dev: &DevCard, writer: &mut Writer, judge: &mut Judge) -> Result<Vec<Sample>> {
    let job = Job::new(dev.card.clone());
    let outcome = block_on(repair::run(&job, writer, judge, |_| {}))?;
    let mut samples = Vec::new();
    for Round { code, .. } in outcome.rounds.iter().filter(|r| r.report.verdict.is_faultless()) {
        // The tester's own report, which the loop has since overruled.
        let report = judge.0.check(&job.test(code))?;
        let odds = writer.odds(&dev.card, code);
        if let Some(signs) = odds.and_then(|odds| Signs::of(odds.log_probability, &report)) {
            let may_pass = report.verdict == Verdict::PassesChecks;
            samples.push(Sample { signs, may_pass, is_right: dev.is_right(code, judge)? });
        }
    }
    Ok(samples)
}
