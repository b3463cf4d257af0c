//! What `eval` says of each card, on standard output and in files.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use evaluation::unreferenced::Tally;
use evaluation::{Case, Trial};
use serde::Serialize;
use serde_json::Value;

use super::args::Args;

/// A file of JSON lines, if the user asked for one.
pub struct LineFile(Option<(PathBuf, File)>);

impl LineFile {
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self(None)) };
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Self(Some((path.to_owned(), file))))
    }

    pub fn write(&mut self, line: &Value) -> Result<()> {
        let Some((path, file)) = &mut self.0 else { return Ok(()) };
        file.write_all(format!("{line}\n").as_bytes()).with_context(|| cannot_write(path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// One line, and if it `explains`, the text, rounds and programs of a card that failed.
pub fn describe(index: usize, case: &Case, trial: &Trial, explains: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let mut say = |line: String| writeln!(out, "{}", line.replace(char::is_control, " "));
    let (name, last) = (&case.card.name, trial.last());
    let Some(failure) = &last.failure else {
        return say(format!("{index:>3}  {name:<28} passes in round {}", last.round));
    };
    say(format!("{index:>3}  {name:<28} fails: {failure}"))?;
    if !explains {
        return Ok(());
    }
    say(format!("     text: {}", card::plain_text(&case.card.text)))?;
    for round in &trial.outcome.rounds {
        let origin = round.repairs.map(|n| format!(", repairing {n}")).unwrap_or_default();
        let failure = round.report.failure.as_ref();
        let result = failure.map_or(round.report.verdict.label().to_owned(), ToString::to_string);
        say(format!("     round {} (score {:.2}{origin}): {result}", round.round, round.score))?;
    }
    for (title, code) in [("kept", &last.code), ("reference", &case.reference)] {
        say(format!("     {title}:"))?;
        code.lines()
            .filter(|line| !line.is_empty())
            .try_for_each(|l| say(format!("       {l}")))?;
    }
    say(String::new())
}

/// The figures of the cards with references, and then of the others.
pub fn print(
    args: &Args,
    figures: impl Serialize,
    tables: String,
    tally: Option<Tally>,
) -> Result<ExitCode> {
    #[derive(Serialize)]
    struct Line<T> {
        #[serde(flatten)]
        figures: T,
        #[serde(flatten)]
        tally: Option<Tally>,
    }
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&Line { figures, tally })?)?;
    } else {
        write!(
            io::stdout(),
            "\n{tables}{}",
            tally.map(|tally| tally.to_string()).unwrap_or_default()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
