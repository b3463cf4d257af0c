//! The options of `codegen-test eval`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use evaluation::benchmark::Split;
use repair::{Policy, Protocol};

use crate::model_options::ModelOptions;

/// Each thread has a tester's process, and so its memory.
const MOST_THREADS_UNASKED: usize = 8;

pub const MOST_PROGRAMS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The benchmark's folder
    #[arg(long, value_name = "DIR", required_unless_present_any = ["cards", "real_cards"])]
    pub data: Option<PathBuf>,
    #[arg(long, required_unless_present_any = ["cards", "real_cards"], value_parser = split_parser())]
    pub split: Option<Split>,
    /// Score these instead: cards, each judged by its `reference` or else by its `examples`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["data", "split", "baseline"])]
    pub cards: Option<PathBuf>,
    /// Keep only the tenth of those cards that training never sees
    #[arg(long, requires = "cards")]
    pub dev: bool,
    /// Measure the verdicts instead, on the dev cards of this folder of real cards
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["data", "split", "cards", "protocol", "baseline"])]
    #[arg(conflicts_with_all = ["ablation", "predictions"])]
    pub real_cards: Option<PathBuf>,
    /// Take the half of those that `calibrate` fits on, which is the half to make choices on
    #[arg(long, requires = "real_cards")]
    pub fitting_half: bool,
    /// Three rounds; up to 32 programs against the reference; or a search without the reference.
    /// By default `paper` for a split and `blind` for a file
    #[arg(long, value_name = "paper|search|blind")]
    pub protocol: Option<Protocol>,
    #[command(flatten)]
    pub model: ModelOptions,
    /// Also spend the same budget with no feedback, and compare card by card. Real cards are then
    /// given examples, and three programs each
    #[arg(long)]
    pub control: bool,
    /// Also score the retrieval baseline
    #[arg(long)]
    pub baseline: bool,
    /// Also score these weights after each round. May be repeated
    #[arg(long, value_name = "NAME|FILE")]
    pub ablation: Vec<PathBuf>,
    /// Search by this policy in place of the protocol's own
    #[arg(long, value_name = "JSON", value_parser = read_policy)]
    pub policy: Option<Policy>,
    /// Write each card's final program here, as JSON lines of `index` and `code`
    #[arg(long, value_name = "FILE")]
    pub predictions: Option<PathBuf>,
    /// Write every round of every system here, as one line of JSON a card
    #[arg(long, value_name = "FILE")]
    pub details: Option<PathBuf>,
    /// Print each failed card's text, rounds, program and reference
    #[arg(long, conflicts_with = "json")]
    pub failures: bool,
    /// How many cards to work on at once. By default one a core, up to 8
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=64))]
    pub threads: Option<usize>,
    /// Print only the figures, as one line of JSON
    #[arg(long)]
    pub json: bool,
}

impl Args {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(usual_threads)
    }

    pub fn compares_systems(&self) -> bool {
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

fn read_policy(json: &str) -> Result<Policy> {
    let policy: Policy = serde_json::from_str(json)?;
    let starts_fresh = policy.asks.first().is_some_and(|first| !first.feedback);
    ensure!(starts_fresh, "it must begin with an ask that has no feedback");
    ensure!(policy.asks.iter().all(|ask| ask.wanted > 0), "an ask must want a program");
    Ok(policy)
}
