//! `codegen-test test --references`: a table of abilities, each against the card of its id.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use card::Card;
use evaluation::benchmark::{Benchmark, Split};
use evaluation::real::{RealCard, read_table};
use report::{Failure, Report, TestRequest};
use serde::Serialize;

use crate::examiner::{Examiner, describe};
use crate::input::{display_name, read_rows, read_text};
use crate::sandbox::SandboxError;

/// A card that a table may name.
pub struct Entry {
    id: String,
    card: Result<Card>,
    /// The benchmark's own program.
    reference: Option<String>,
    self_contained: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    name: &'a str,
    self_contained: bool,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn of_file(file: &Path) -> Result<Vec<Entry>> {
    let entry = |RealCard { id, card, self_contained, .. }| Entry {
        id,
        card: card.map_err(Into::into),
        reference: None,
        self_contained,
    };
    Ok(read_rows(file)?.map(RealCard::from).map(entry).collect())
}

/// Their ids are such as `train:1`.
pub fn of_benchmark(benchmark: &Benchmark) -> Vec<Entry> {
    let entries = |split: Split| {
        benchmark.cases(split).into_iter().zip(1..).map(move |(case, line)| Entry {
            id: format!("{}:{line}", split.name()),
            card: Ok(case.card),
            reference: Some(case.reference),
            self_contained: true,
        })
    };
    [Split::Train, Split::Dev].into_iter().flat_map(entries).collect()
}

pub fn run(
    table: &Path,
    entries: Vec<Entry>,
    mut examiner: Examiner,
    json: bool,
) -> Result<ExitCode> {
    let (name, text) = (display_name(table), read_text(table)?);
    let table = read_table(&text).with_context(|| name.clone())?;
    if let Some(id) = table.keys().find(|&&id| entries.iter().all(|entry| entry.id != id)) {
        return Err(anyhow!("{name}: no card has the id {id}"));
    }
    let mut out = io::stdout().lock();
    // Those that pass and all: of every card, and of the self-contained.
    let mut counts = [[0; 2]; 2];
    for Entry { id, card, reference, self_contained } in entries {
        let Some(abilities) = table.get(id.as_str()) else { continue };
        let card = card.with_context(|| id.clone())?;
        let design = rules::parse(abilities).map(|abilities| card.design(abilities));
        let program = design.as_ref().map(|design| design.source("Reference")).unwrap_or_default();
        let request = TestRequest { card, program, reference, seed: examiner.seed };
        let report = match design.map(|_| examiner.check(&request)) {
            Err(error) => Report::failed(Failure::new("SyntaxError", error.to_string())),
            Ok(Err(SandboxError::Unit(cause))) => evaluation::bad_reference(cause),
            Ok(report) => report?,
        };
        let passed = report.verdict.passed();
        for count in &mut counts[..1 + usize::from(self_contained)] {
            *count = [count[0] + usize::from(passed), count[1] + 1];
        }
        if json {
            let line = Line { id: &id, name: &request.card.name, self_contained, report: &report };
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
        } else if !passed {
            write!(out, "{id} ")?;
            describe(&mut out, &request, &report, None)?;
            let text = card::plain_text(&request.card.text);
            writeln!(out, "  text: {text}\n  abilities: {abilities}")?;
        }
    }
    let [[passed, all], [settled_passed, settled]] = counts;
    if !json {
        let rest = format!(", and {settled_passed} of the {settled} that are self-contained");
        writeln!(
            out,
            "{passed} of {all} references pass{}",
            if settled < all { &rest } else { "" }
        )?;
    }
    Ok(if passed == all { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
