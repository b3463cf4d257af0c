//! Reads the HearthStone benchmark of Ling et al. (2016).

mod shelf;

use std::path::{Path, PathBuf};
use std::{fs, io};

use card::{Card, read_lines};

pub use self::shelf::{MAX_FILE_BYTES, Shelf, ShelfError};
use crate::Case;

/// Each file's name and SHA-256.
pub const FILES: [(&str, &str); 6] = [
    ("dev_hs.in", "7a3edbe72f99dc02de7627341fe2b331908074bed8f0fd5348f61565333b8932"),
    ("dev_hs.out", "4e5bf299ab22b7c5c1ba1a82773e7f45c98c21e2fd5ff0f34a579f910e0e4b5c"),
    ("test_hs.in", "a55174fae642417820918339d7dcc2721c1bb93279ee73536d0d854171fd0104"),
    ("test_hs.out", "9664c04463ec88bf8920ffd5ba6eb531b7b7ab5f77d7d1e4ab87c61205d30448"),
    ("train_hs.in", "605b3ee9ca8f3fd1f3618d777f19efa1c77f354379ab218f963d3155b8e35d92"),
    ("train_hs.out", "e991014bb8fc69af1e2c3e54eb433e668580006aa1da2a66564f73032a68b76c"),
];

#[derive(Debug, thiserror::Error)]
pub enum BenchmarkError {
    #[error("cannot read {path}: {cause} (`codegen-test data` fetches the benchmark)")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path}:{line}: {cause}")]
    BadCard { path: PathBuf, line: usize, cause: card::Cause },
    #[error("{path} has {cards} cards, but the file beside it has {programs} programs")]
    Uneven { path: PathBuf, cards: usize, programs: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Split {
    Train,
    Dev,
    Test,
}

impl Split {
    pub const ALL: [Self; 3] = [Self::Train, Self::Dev, Self::Test];

    pub fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Dev => "dev",
            Self::Test => "test",
        }
    }

    /// As a [`Label`](crate::Label) names it.
    pub fn card_set(self) -> String {
        format!("{} split", self.name())
    }
}

/// A card and its reference program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub card: Card,
    pub program: String,
}

#[derive(Clone, Debug)]
pub struct Benchmark {
    pub train: Vec<Row>,
    pub dev: Vec<Row>,
    pub test: Vec<Row>,
}

impl Benchmark {
    pub fn load(folder: &Path) -> Result<Self, BenchmarkError> {
        let [train, dev, test] = Split::ALL.map(|split| read_split(folder, split.name()));
        Ok(Self { train: train?, dev: dev?, test: test? })
    }

    pub fn split(&self, split: Split) -> &[Row] {
        match split {
            Split::Train => &self.train,
            Split::Dev => &self.dev,
            Split::Test => &self.test,
        }
    }

    pub fn cases(&self, split: Split) -> Vec<Case> {
        let case = |row: &Row| Case::new(row.card.clone(), row.program.clone());
        self.split(split).iter().map(case).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.train.iter().chain(&self.dev).chain(&self.test)
    }

    /// Every reference program: the collection that the simulator's random effects draw on.
    pub fn programs(&self) -> Vec<String> {
        self.rows().map(|row| row.program.clone()).collect()
    }
}

/// Reads `SPLIT_hs.in` and `SPLIT_hs.out`.
pub fn read_split(folder: &Path, split: &str) -> Result<Vec<Row>, BenchmarkError> {
    let read = |path: &Path| {
        let lines = fs::read(path).and_then(|bytes| read_lines(&bytes).map_err(io::Error::other));
        lines.map_err(|cause| BenchmarkError::Unreadable { path: path.to_owned(), cause })
    };
    let path = folder.join(format!("{split}_hs.in"));
    let (descriptions, sources) = (read(&path)?, read(&path.with_extension("out"))?);
    let (cards, programs) = (read_cards(&path, &descriptions)?, read_programs(&sources));
    if cards.len() != programs.len() {
        return Err(BenchmarkError::Uneven { path, cards: cards.len(), programs: programs.len() });
    }
    Ok(pair(cards, programs))
}

fn read_cards(path: &Path, lines: &[(usize, String)]) -> Result<Vec<Card>, BenchmarkError> {
    let read = |&(line, ref description): &(usize, String)| {
        card::from_benchmark_line(description).map_err(|cause| BenchmarkError::BadCard {
            path: path.to_owned(),
            line,
            cause,
        })
    };
    lines.iter().map(read).collect()
}

fn read_programs(lines: &[(usize, String)]) -> Vec<String> {
    // One program keeps the backslash of a line break that was joined.
    lines.iter().map(|(_, source)| source.replace('§', "\n").replace(" \\ ", " ")).collect()
}

fn pair(cards: Vec<Card>, programs: Vec<String>) -> Vec<Row> {
    cards.into_iter().zip(programs).map(|(card, program)| Row { card, program }).collect()
}
