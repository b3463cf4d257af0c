//! The benchmark's files as a visitor hands them over: one by one, in any order, perhaps renamed.

use std::collections::BTreeMap;
use std::path::Path;

use card::{Card, read_lines};
use sha2::{Digest, Sha256};

use super::{Benchmark, BenchmarkError, FILES, Row, Split, pair, read_cards, read_programs};
use crate::metrics::tokens;

/// These three keep the page responsive. Each is about twice what the train split needs, or more.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_LINES: usize = 1000;
const MAX_LINE_BYTES: usize = 10_000;
/// The page parses each reference, and a parser recurses.
const MAX_NESTING: usize = 200;
/// Every line of cards has it.
const CARD_MARKER: &str = "NAME_END";

/// Each names its file.
#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    #[error(
        "{0} is not one of the benchmark's files, whose names are train_hs, dev_hs or test_hs, \
         with .in for cards and .out for programs"
    )]
    Unknown(String),
    #[error("{0} is not a text file")]
    NotText(String),
    #[error("{0} is empty")]
    Empty(String),
    #[error("{0} has more than {MAX_LINES} lines, which is the limit")]
    TooLong(String),
    #[error("{0}:{1}: the line has more than {MAX_LINE_BYTES} bytes, which is the limit")]
    LongLine(String, usize),
    #[error("{0}:{1}: the program is nested too deeply")]
    Nested(String, usize),
    #[error(transparent)]
    Cards(#[from] BenchmarkError),
    #[error("{0} holds programs, but a .in file holds cards")]
    NotCards(String),
    #[error("{0} holds cards, but a .out file holds programs")]
    NotPrograms(String),
    #[error("{0} holds no programs: each line should be a Python class, with § for a line break")]
    NoPrograms(String),
    #[error("{given} needs {wanted} beside it")]
    Alone { given: String, wanted: String },
    #[error("{} and {} do not have equally many lines: {} and {}", .files.0, .files.1, .counts.0, .counts.1)]
    Uneven { files: (String, String), counts: (usize, usize) },
    #[error("{0} and {1} do not belong together: most programs do not name the card on their line")]
    Mismatched(String, String),
}

/// What one file holds.
#[derive(Clone, Debug)]
struct Half<T> {
    file: String,
    items: Vec<T>,
    is_published: bool,
}

/// The files given so far.
#[derive(Clone, Debug, Default)]
pub struct Shelf {
    cards: BTreeMap<Split, Half<Card>>,
    programs: BTreeMap<Split, Half<String>>,
}

impl Shelf {
    /// Takes a file in place of any earlier one of its kind. A refused file changes nothing.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ShelfError> {
        let file = name.to_owned();
        let Some((split, extension)) = recognise(name) else {
            return Err(ShelfError::Unknown(file));
        };
        let Ok(lines) = read_lines(bytes) else { return Err(ShelfError::NotText(file)) };
        if lines.is_empty() {
            return Err(ShelfError::Empty(file));
        }
        if lines.len() > MAX_LINES {
            return Err(ShelfError::TooLong(file));
        }
        if let Some(&(number, _)) = lines.iter().find(|(_, line)| line.len() > MAX_LINE_BYTES) {
            return Err(ShelfError::LongLine(file, number));
        }
        let is_published = is_published(&format!("{}_hs.{extension}", split.name()), &lines);
        let has_cards = lines.iter().any(|(_, line)| line.contains(CARD_MARKER));
        let has_programs = lines.iter().any(|(_, l)| l.contains("class ") && l.contains('§'));
        match (extension, has_cards, has_programs) {
            ("in", false, true) => return Err(ShelfError::NotCards(file)),
            ("in", ..) => {
                let items = read_cards(Path::new(name), &lines)?;
                self.cards.insert(split, Half { file, items, is_published });
            }
            (_, _, true) => {
                if let Some(&(number, _)) = lines.iter().find(|(_, line)| is_too_nested(line)) {
                    return Err(ShelfError::Nested(file, number));
                }
                let items = read_programs(&lines);
                self.programs.insert(split, Half { file, items, is_published });
            }
            (_, true, false) => return Err(ShelfError::NotPrograms(file)),
            (_, false, false) => return Err(ShelfError::NoPrograms(file)),
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.programs.is_empty()
    }

    /// Whether all six files are here, and are those that the paper used.
    pub fn is_published(&self) -> bool {
        let cards = self.cards.values().filter(|half| half.is_published);
        let programs = self.programs.values().filter(|half| half.is_published);
        cards.count() + programs.count() == FILES.len()
    }

    /// The splits that are whole, the others being empty, and what is wrong with those begun.
    pub fn assemble(&self) -> (Benchmark, Vec<ShelfError>) {
        let mut problems = Vec::new();
        let [train, dev, test] = Split::ALL.map(|split| {
            self.rows(split).map_err(|error| problems.push(error)).unwrap_or_default()
        });
        (Benchmark { train, dev, test }, problems)
    }

    fn rows(&self, split: Split) -> Result<Vec<Row>, ShelfError> {
        let alone = |given: &str, extension| ShelfError::Alone {
            given: given.to_owned(),
            wanted: format!("{}_hs.{extension}", split.name()),
        };
        let (cards, programs) = match (self.cards.get(&split), self.programs.get(&split)) {
            (None, None) => return Ok(Vec::new()),
            (Some(cards), None) => return Err(alone(&cards.file, "out")),
            (None, Some(programs)) => return Err(alone(&programs.file, "in")),
            (Some(cards), Some(programs)) => (cards, programs),
        };
        let files = (cards.file.clone(), programs.file.clone());
        let counts = (cards.items.len(), programs.items.len());
        if counts.0 != counts.1 {
            return Err(ShelfError::Uneven { files, counts });
        }
        // Dev and test are equally long, so counting alone would let them be crossed.
        let rows = pair(cards.items.clone(), programs.items.clone());
        let named = rows.iter().filter(|row| row.program.contains(&row.card.name)).count();
        if 2 * named < rows.len() {
            return Err(ShelfError::Mismatched(files.0, files.1));
        }
        Ok(rows)
    }
}

/// The split and the extension, also from such names as browsers save: `dev_hs (1).in.txt`.
fn recognise(name: &str) -> Option<(Split, &'static str)> {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    let split = words.iter().find_map(|word| Split::ALL.into_iter().find(|s| s.name() == *word))?;
    let extension = words.iter().rev().find_map(|w| ["in", "out"].into_iter().find(|e| e == w))?;
    Some((split, extension))
}

/// A rough measure, in which each token since the start of its item or statement may add a level.
fn is_too_nested(source: &str) -> bool {
    let (mut depth, mut open) = (0, Vec::new());
    tokens(source).into_iter().any(|token| {
        depth += 1;
        match token {
            "(" | "[" | "{" => open.push(depth),
            ")" | "]" | "}" => depth = open.pop().unwrap_or(depth),
            "," | "§" => depth = open.last().copied().unwrap_or(0),
            _ => {}
        }
        depth > MAX_NESTING
    })
}

/// Whatever the file's encoding and line ends have become.
fn is_published(name: &str, lines: &[(usize, String)]) -> bool {
    let hasher =
        lines.iter().fold(Sha256::new(), |sum, (_, l)| sum.chain_update(l).chain_update("\n"));
    let checksum = format!("{:x}", hasher.finalize());
    FILES.iter().any(|&file| file == (name, &checksum))
}
