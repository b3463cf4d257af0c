//! Reading cards and programs from files or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use card::{Card, MAX_FILE_BYTES};

use crate::chunks::{Chunk, Chunks};

/// The cards of a file, or of standard input for `-`: one item a row, in order. A bad row is an
/// error that names file, line and cause, and the rows after it follow.
pub fn read_cards(source: &Path) -> Result<impl Iterator<Item = Result<Card>> + use<>> {
    let name = display_name(source);
    let mut chunks = Chunks::new(open(source)?);
    let first = chunks.next().transpose().with_context(|| format!("cannot read {name}"))?;
    let mut cards = (first.map(Ok).into_iter().chain(chunks))
        .flat_map(move |chunk| -> Box<dyn Iterator<Item = _>> {
            match chunk.with_context(|| format!("cannot read {name}")) {
                Ok(chunk) => Box::new(cards_in(&chunk, name.clone())),
                Err(error) => Box::new(std::iter::once(Err(error))),
            }
        })
        .peekable();
    ensure!(cards.peek().is_some(), "{}: there is no card in it", display_name(source));
    Ok(cards)
}

fn cards_in(chunk: &Chunk, name: String) -> impl Iterator<Item = Result<Card>> + use<> {
    let before = chunk.lines_before;
    card::read_rows(&chunk.bytes).map(move |row| {
        let vetted = |card| Ok(wasm_tester::vet_examples(&card).map(|()| card)?);
        row.card.and_then(vetted).map_err(|cause| anyhow!("{name}:{}: {cause}", before + row.line))
    })
}

/// How many rows a source has, if it is a file that can be read twice.
pub fn count_cards(source: &Path) -> Option<usize> {
    let is_file = !is_stdin(source) && source.is_file();
    let chunks = Chunks::new(is_file.then(|| open(source))?.ok()?);
    chunks.map(|chunk| Some(card::read_rows(&chunk.ok()?.bytes).count())).sum()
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

pub fn is_stdin(source: &Path) -> bool {
    source == Path::new("-")
}

/// What messages call a source.
pub fn display_name(source: &Path) -> String {
    if is_stdin(source) { "<stdin>".to_owned() } else { source.display().to_string() }
}

fn open(source: &Path) -> Result<Box<dyn BufRead>> {
    if is_stdin(source) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(source).with_context(|| format!("cannot read {}", source.display()))?;
    Ok(Box::new(BufReader::new(file)))
}
