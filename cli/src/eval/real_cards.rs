//! `eval --real-cards`: what a verdict is worth, on dev cards that no threshold was fitted on.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use evaluation::trust::{Claim, Share, Trust};
use futures::executor::block_on;
use model::Writer;
use repair::{Generator, Job, Outcome, Policy, Protocol};
use report::scene::PartingRequest;
use serde::Serialize;
use serde_json::json;

use super::args::Args;
use super::output::{LineFile, print};
use super::runner::{Judge, Runner};
use crate::dev_cards::{self, DevCard, Source};
use crate::progress::card_bar;

struct Scored {
    outcome: Outcome,
    /// Of each round's program.
    are_right: Vec<bool>,
    is_right: bool,
    /// Whether the result, or an answer to "Which did you mean?", is right.
    is_right_offered: bool,
    /// Whether the scenes show each ability of the reference, if that settles the card.
    shows_all: Option<bool>,
}

#[derive(Serialize)]
struct Figures {
    version: u32,
    weights: String,
    card_set: &'static str,
    /// Right programs, among the cards that their text settles.
    recorded: Share,
    since_2021: Share,
    community: Share,
    trust: Trust,
    traps_passed_wrongly: Share,
    wrong_first_with_right_offered: Share,
    scenes_show_every_ability: Share,
}

pub fn run(folder: &Path, args: &Args) -> Result<ExitCode> {
    let mut cards = dev_cards::read(folder)?;
    let mut details = LineFile::create(args.details.as_deref())?;
    let writer = &args.model.load()?;
    let policy = &args.policy.clone().unwrap_or_else(|| Protocol::Blind.policy());
    cards.retain(|card| card.is_for_fitting() == args.fitting_half);
    let bar = card_bar(Some(cards.len()))?;
    block_on(writer.expect(&cards.iter().map(|dev| dev.card.clone()).collect::<Vec<_>>()));
    let work = |index: usize, writer: &mut Writer, judge: &mut Judge| {
        score_one(&cards[index], policy, writer, judge)
    };
    let note = |index: usize, scored: &Scored| {
        let (dev, outcome) = (&cards[index], &scored.outcome);
        details.write(&json!({
            "version": evaluation::VERSION, "id": dev.id, "settled": dev.is_settled,
            "right": scored.is_right, "rounds_right": scored.are_right, "candidate": outcome.code,
            "verdict": outcome.verdict, "confidence": outcome.confidence, "rounds": outcome.rounds,
        }))?;
        if args.failures && outcome.verdict.passed() && !scored.is_right {
            let text = card::plain_text(&dev.card.text).replace(char::is_control, " ");
            let read_back = outcome.kept().and_then(|round| round.report.read_back.as_deref());
            writeln!(io::stdout(), "{} passes wrongly\n  text: {text}", dev.id)?;
            writeln!(io::stdout(), "  does: {}", read_back.unwrap_or_default())?;
        }
        Ok(())
    };
    let scored = Runner::new(&[], args.threads()).each(cards.len(), writer, &bar, work, note)?;
    bar.finish_and_clear();

    let (traps, real): (Vec<_>, Vec<_>) =
        cards.iter().zip(&scored).partition(|(dev, _)| dev.source == Source::Traps);
    let settled = || real.iter().filter(|(dev, _)| dev.is_settled);
    let right = |source| {
        settled().filter(|(dev, _)| dev.source == source).map(|(_, it)| it.is_right).collect()
    };
    let claims: Vec<_> = real.iter().map(|(_, it)| Claim::new(&it.outcome, it.is_right)).collect();
    let wrong_at_first = settled().filter(|(_, it)| it.are_right.first() != Some(&true));
    let is_wrong_pass = |it: &Scored| it.outcome.verdict.passed() && !it.is_right;
    let figures = Figures {
        version: evaluation::VERSION,
        weights: args.model.weights.display().to_string(),
        card_set: if args.fitting_half { "real dev cards, as fitted" } else { "real dev cards" },
        recorded: right(Source::Recorded),
        since_2021: right(Source::Recent),
        community: right(Source::Community),
        trust: Trust::new(&claims),
        traps_passed_wrongly: traps.iter().map(|(_, it)| is_wrong_pass(it)).collect(),
        wrong_first_with_right_offered: wrong_at_first.map(|(_, it)| it.is_right_offered).collect(),
        scenes_show_every_ability: real.iter().filter_map(|(_, it)| it.shows_all).collect(),
    };
    print(args, &figures, figures.to_string(), None)
}

fn score_one(
    dev: &DevCard,
    policy: &Policy,
    writer: &mut Writer,
    judge: &mut Judge,
) -> Result<Scored> {
    let job = Job { rounds: policy.budget(), policy: policy.clone(), ..Job::new(dev.card.clone()) };
    let mut outcome = block_on(repair::run(&job, writer, judge, |_| {}))?;
    outcome.forget_battles();
    let are_right = outcome.rounds.iter().map(|round| dev.is_right(&round.code, judge));
    let are_right = are_right.collect::<Result<Vec<_>>>()?;
    let is_right = |code: &str| {
        outcome.rounds.iter().zip(&are_right).any(|(round, &right)| right && round.code == code)
    };
    let mut is_right_offered = is_right(&outcome.code);
    if !is_right_offered && outcome.rivals.iter().any(|rival| is_right(rival)) {
        let programs = [&outcome.code].into_iter().chain(&outcome.rivals).cloned().collect();
        let parting = judge.0.part(PartingRequest { card: dev.card.clone(), programs })?;
        is_right_offered =
            parting.is_some_and(|it| it.answers.iter().any(|answer| is_right(&answer.program)));
    }
    let shows_all = dev.is_settled.then(|| judge.0.shows_every_ability(&dev.card, &dev.reference));
    let (is_right, shows_all) = (is_right(&outcome.code), shows_all.transpose()?);
    Ok(Scored { outcome, are_right, is_right, is_right_offered, shows_all })
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Right from the text alone, where the text settles the card")?;
        writeln!(f, "{}", self.recorded.row("recorded cards"))?;
        writeln!(f, "{}", self.since_2021.row("official cards from 2021 on"))?;
        writeln!(f, "{}", self.community.row("community cards"))?;
        write!(f, "{}", self.trust)?;
        let rows = [
            (self.traps_passed_wrongly, "known traps that pass with a wrong program"),
            (
                self.wrong_first_with_right_offered,
                "wrong first programs where an offered one is right",
            ),
            (self.scenes_show_every_ability, "references whose scenes show every ability"),
        ];
        rows.iter().try_for_each(|(share, label)| writeln!(f, "{}", share.row(label)))
    }
}
