//! Tests a program, and says what came of it.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use card::Card;
use report::replay::{Origin, Replay};
use report::{Report, TestRequest};

use crate::input::display_name;
use crate::sandbox::{Sandbox, SandboxError};

/// How much of a long battle is told.
const LAST_MOVES: usize = 3;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Only {
    /// Play the card's examples
    Examples,
}

/// The tester, with the options that every test of one command shares.
pub struct Examiner {
    pub sandbox: Sandbox,
    pub only: Option<Only>,
    pub seed: u64,
}

impl Examiner {
    pub fn check(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        match self.only {
            Some(Only::Examples) => self.sandbox.check_examples(request),
            None => self.sandbox.check(request),
        }
    }
}

/// Without a program's file, it is one of many, and its battle is told whether or not it is an example.
pub fn describe(
    out: &mut impl Write,
    request: &TestRequest,
    report: &Report,
    program: Option<&Path>,
) -> io::Result<()> {
    let (name, verdict) = (&request.card.name, report.verdict.label());
    match &report.failure {
        Some(failure) => writeln!(out, "{name}: {verdict}\n  {failure}")?,
        None => writeln!(out, "{name}: {verdict} ({} battles)", report.battles)?,
    }
    let failure = report.failure.as_ref();
    if let (Some(failure), Some(program)) = (failure, program)
        && let Some(before) = failure.span.and_then(|span| request.program.get(..span.start))
    {
        let line = before.matches('\n').count() + 1;
        writeln!(out, "  {}:{line}: {}", display_name(program), failure.fragment)?;
    }
    remarks(report).iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
    let Some(battle) = failure.and_then(|failure| failure.battle.as_ref()) else { return Ok(()) };
    let (title, steps) = match failed_example(&request.card, battle) {
        Some(example) => (example, &battle.steps[..]),
        None if program.is_none() => {
            let first = battle.steps.len().saturating_sub(LAST_MOVES);
            ("in a battle that ends".to_owned(), &battle.steps[first..])
        }
        None => return Ok(()),
    };
    writeln!(out, "  {title}{}", if steps.is_empty() { "" } else { ":" })?;
    steps.iter().try_for_each(|step| writeln!(out, "    {}", step.action))
}

/// What the program does, where that parts from the text, and why the verdict is in doubt.
pub fn remarks(report: &Report) -> Vec<String> {
    let does = report.read_back.as_ref().map(|text| match text.as_str() {
        "" => "This program does nothing.".to_owned(),
        text => format!("This program does: {text}"),
    });
    let leads = ["Not in the program", "Not in the text"].into_iter().zip(unmatched(report));
    let quoted = leads.filter(|(_, words)| !words.is_empty());
    let quoted = quoted.map(|(lead, words)| format!("{lead}: \"{}\"", words.join("\", \"")));
    let doubt = report.doubt.as_ref().map(|doubt| format!("Doubt: {doubt}"));
    let lines = does.into_iter().chain(quoted).chain(doubt);
    lines.map(|line| line.replace(char::is_control, " ")).collect()
}

/// The words of the text that the program leaves unread, and those of the read-back that are unasked.
pub fn unmatched(report: &Report) -> [Vec<&str>; 2] {
    let (Some(reading), Some(said)) = (&report.reading, &report.read_back) else {
        return Default::default();
    };
    let unasked = reading.unasked.iter().filter_map(|span| said.get(span.start..span.end));
    [reading.unread_words(), unasked.collect()]
}

/// Says which of the card's examples a battle was, if it was one.
pub fn failed_example(card: &Card, battle: &Replay) -> Option<String> {
    let Origin::Example(number) = battle.origin else { return None };
    Some(match &card.examples.get(number.checked_sub(1)?)?.name {
        Some(name) => format!("in example {number}, {name:?}"),
        None => format!("in example {number}"),
    })
}
