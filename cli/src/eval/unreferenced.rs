//! `eval --cards` for cards that have no reference program.

use std::io::{self, Write};

use anyhow::Result;
use card::Card;
use evaluation::real::RealCard;
use evaluation::unreferenced::{Fate, ROUNDS_WITH_EXAMPLES, Tally};
use futures::executor::block_on;
use model::Writer;
use repair::{Generator, Job, Outcome};
use report::Failure;
use serde_json::json;

use super::args::Args;
use super::output::LineFile;
use super::runner::{Judge, Runner};
use crate::progress::card_bar;

/// A run, and the first example that its program fails.
struct Attempt {
    outcome: Outcome,
    failure: Option<Failure>,
}

struct Scored {
    fate: Fate,
    /// From the text alone, and then with the examples.
    attempts: Vec<Attempt>,
}

pub fn score(
    cards: &[RealCard],
    writer: &Writer,
    args: &Args,
    files: [&mut LineFile; 2],
) -> Result<Tally> {
    let [predictions, details] = files;
    let (mut tally, bar) = (Tally::default(), card_bar(Some(cards.len()))?);
    let playable: Vec<_> = cards.iter().filter_map(|real| real.card.clone().ok()).collect();
    block_on(writer.expect(&playable));
    let work = |index: usize, writer: &mut Writer, judge: &mut Judge| {
        score_one(&cards[index], writer, judge)
    };
    Runner::new(&[], args.threads()).each(cards.len(), writer, &bar, work, |index, scored| {
        let real = &cards[index];
        tally.add(scored.fate);
        if let Some(first) = scored.attempts.first() {
            predictions.write(&json!({ "index": index, "code": first.outcome.code }))?;
        }
        for (system, Attempt { outcome, failure }) in
            ["from_text", "with_examples"].iter().zip(&scored.attempts)
        {
            details.write(&json!({
                "version": evaluation::VERSION, "id": real.id, "system": system, "index": index,
                "candidate": outcome.code, "verdict": outcome.verdict, "failure": failure,
                "rounds": outcome.rounds,
            }))?;
        }
        Ok(if args.json { Ok(()) } else { describe(index, real, scored, args.failures) }?)
    })?;
    Ok(tally)
}

fn score_one(real: &RealCard, writer: &mut Writer, judge: &mut Judge) -> Result<Scored> {
    let unplayed = |fate| Ok(Scored { fate, attempts: Vec::new() });
    let card = match &real.card {
        Ok(card) if wasm_tester::vet_examples(card).is_ok() => card,
        _ => return unplayed(Fate::Refused),
    };
    let is_judged = !card.examples.is_empty();
    if is_judged && !(real.self_contained && real.shows_effect) {
        return unplayed(Fate::LeftOut);
    }
    let mut attempt = |job: Job| -> Result<Attempt> {
        let mut outcome = block_on(repair::run(&job, writer, judge, |_| {}))?;
        outcome.forget_battles();
        let request = Job::new(card.clone()).test(&outcome.code);
        let report = is_judged.then(|| judge.0.check_examples(&request)).transpose()?;
        let failure = report.and_then(|report| Some(Failure { battle: None, ..report.failure? }));
        Ok(Attempt { outcome, failure })
    };
    let blind = attempt(Job::new(Card { examples: Vec::new(), ..card.clone() }))?;
    if !is_judged {
        return Ok(Scored { fate: Fate::Unjudged(blind.outcome.verdict), attempts: vec![blind] });
    }
    let guided = attempt(Job { rounds: ROUNDS_WITH_EXAMPLES, ..Job::new(card.clone()) })?;
    let fate = Fate::Judged {
        from_text: blind.failure.is_none(),
        with_examples: guided.failure.is_none(),
        is_unsupported: blind.outcome.verdict == report::Verdict::Unsupported,
    };
    Ok(Scored { fate, attempts: vec![blind, guided] })
}

/// One line, and if it `explains`, the text and the programs of a card that went wrong.
fn describe(index: usize, real: &RealCard, scored: &Scored, explains: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let mut say = |line: String| writeln!(out, "{}", line.replace(char::is_control, " "));
    let card = match &real.card {
        Ok(card) => card,
        Err(cause) => return say(format!("{index:>3}  {:<28} refused: {cause}", real.id)),
    };
    let (result, is_right) = match scored.fate {
        Fate::LeftOut => return Ok(()),
        Fate::Refused => ("refused: an example cannot be played", true),
        Fate::Unjudged(verdict) => (verdict.label(), verdict.passed()),
        Fate::Judged { from_text: true, .. } => ("right from the text alone", true),
        Fate::Judged { with_examples: true, .. } => ("right only with its examples", false),
        Fate::Judged { .. } => ("wrong", false),
    };
    say(format!("{index:>3}  {:<28} {result}", card.name))?;
    if is_right || !explains {
        return Ok(());
    }
    say(format!("     text: {}", card::plain_text(&card.text)))?;
    for (title, Attempt { outcome, failure }) in
        ["from the text alone", "with the examples"].iter().zip(&scored.attempts)
    {
        let kept = outcome.kept();
        let failure = failure.as_ref().or_else(|| kept?.report.failure.as_ref());
        say(format!("     {title}: {}", failure.map_or("OK".to_owned(), ToString::to_string)))?;
        outcome.code.lines().try_for_each(|line| say(format!("       {line}")))?;
    }
    say(String::new())
}
