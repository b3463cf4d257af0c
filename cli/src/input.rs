//! Reading cards and programs from files or standard input.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use card::{Card, Cause, FileProblem, Found, MAX_FILE_BYTES, Mapping, Row};
use evaluation::Case;
use evaluation::real::{self, RealCard};

/// The cards of a file, or of standard input for `-`: one item a row, in order, as they come. A bad
/// row is an error that names file, line and cause, and the rows after it follow.
pub fn read_cards(source: &Path) -> Result<impl Iterator<Item = Result<Card>> + use<>> {
    let name = display_name(source);
    Ok(read_rows(source)?.map(move |row| vetted(&row, &name)))
}

/// As [`read_cards`], each with its `program` if it has one.
pub fn read_cards_with_programs(
    source: &Path,
) -> Result<impl Iterator<Item = Result<(Card, Option<String>)>> + use<>> {
    let name = display_name(source);
    Ok(read_rows(source)?.map(move |row| {
        let program = row.extra.get("program").and_then(|program| program.as_str());
        let program = program.filter(|program| !program.trim().is_empty());
        Ok((vetted(&row, &name)?, program.map(|program| program.replace("\r\n", "\n"))))
    }))
}

/// The cards of a file to score.
#[derive(Default)]
pub struct Scorable {
    /// Each after its file and line.
    pub cases: Vec<(String, Case)>,
    pub unreferenced: Vec<RealCard>,
}

/// If some card has a reference, one bad row spoils the file, as leaving a card out would change the
/// score. In any other file, a bad row counts as refused.
pub fn read_scorable(source: &Path, keeps: impl Fn(&Card) -> bool) -> Result<Scorable> {
    let (name, rows) = (display_name(source), read_rows(source)?.collect::<Vec<_>>());
    let has_reference = |row: &Row| row.extra.contains_key("reference");
    let is_strict = rows.iter().any(has_reference) || rows.iter().all(|row| row.card.is_err());
    let mut scorable = Scorable::default();
    for row in rows.into_iter().filter(|row| row.card.as_ref().map_or(true, &keeps)) {
        let has_examples = row.card.as_ref().is_ok_and(|card| !card.examples.is_empty());
        let is_cut_short = matches!(row.card, Err(Cause::File(_)));
        if !is_cut_short && (!is_strict || (has_examples && !has_reference(&row))) {
            scorable.unreferenced.push(row.into());
            continue;
        }
        let place = format!("{name}:{}", row.line);
        let case = Case::with_notes(vetted(&row, &name)?, &row.extra);
        let case = case.map_err(|cause| anyhow!("{place}: {}", row.explain(cause)))?;
        scorable.cases.push((place, case));
    }
    Ok(scorable)
}

/// How many rows a source has, if it is a file that can be read twice.
pub fn count_cards(source: &Path) -> Option<usize> {
    Some(card::read_stream(is_file(source).then(|| open(source))?.ok()?).count())
}

/// A file that has no rows at all is refused here, before any work starts. What the reader guessed
/// or left out is noted on standard error.
pub fn read_rows(source: &Path) -> Result<impl Iterator<Item = Row> + use<>> {
    let name = display_name(source);
    let row = move |found| match found {
        Found::Row(row) => Some(*row),
        Found::Remark(remark) => {
            // A closed standard error is no reason to stop.
            writeln!(io::stderr(), "note: {name}: {remark}").ok();
            None
        }
    };
    let mut rows = card::read_file(open(source)?, Mapping::new()).filter_map(row).peekable();
    if let Some(row @ Row { card: Err(cause @ Cause::File(_)), .. }) = rows.peek() {
        return Err(refusal(row, cause, &display_name(source)));
    }
    Ok(rows)
}

fn vetted(row: &Row, file: &str) -> Result<Card> {
    let vet = |card| Ok(wasm_tester::vet_examples(&card).map(|()| card)?);
    row.card.clone().and_then(vet).map_err(|cause| refusal(row, &cause, file))
}

fn refusal(row: &Row, cause: &Cause, file: &str) -> anyhow::Error {
    match cause {
        Cause::File(FileProblem::Unreadable(_) | FileProblem::TooLarge) => {
            anyhow!("cannot read {file}: {cause}")
        }
        Cause::File(problem) if *problem != FileProblem::UnknownFormat => {
            anyhow!("{file}: {cause}")
        }
        _ => anyhow!("{file}:{}: {}", row.line, row.explain(cause)),
    }
}

/// A whole file of text, such as a Python program, with Unix line ends.
pub fn read_text(source: &Path) -> Result<String> {
    let (name, mut bytes) = (display_name(source), Vec::new());
    let length = open(source)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    let length = length.with_context(|| format!("cannot read {name}"))?;
    ensure!(length as u64 <= MAX_FILE_BYTES, "{name}: it is over {} MB", MAX_FILE_BYTES >> 20);
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{name}: it is not UTF-8 text");
    Ok(text.replace("\r\n", "\n"))
}

/// As against standard input or a pipe.
pub fn is_file(source: &Path) -> bool {
    !is_stdin(source) && source.is_file()
}

pub fn is_stdin(source: &Path) -> bool {
    source == Path::new("-")
}

/// What messages call a source.
pub fn display_name(source: &Path) -> String {
    if is_stdin(source) { "<stdin>".to_owned() } else { source.display().to_string() }
}

fn open(source: &Path) -> Result<Box<dyn Read + Send>> {
    if is_stdin(source) {
        return Ok(Box::new(io::stdin()));
    }
    real::open(source).with_context(|| format!("cannot read {}", source.display()))
}

/// Bad input or usage; clap uses the same status.
pub const BAD_INPUT: u8 = 2;
