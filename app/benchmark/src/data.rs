//! A benchmark's cards and programs, wherever they came from.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use card::Card;
use evaluation::Case;
use evaluation::benchmark::{Benchmark, Row, Shelf, Split};
use serde::{Deserialize, Serialize};

/// A benchmark with at least one split. Two are equal if they hold the same.
#[derive(Clone)]
pub struct Data(Arc<Contents>);

pub struct Contents {
    cases: BTreeMap<Split, Vec<Case>>,
    /// Every split's programs, for the tester. The model is never given them.
    pub library: Vec<String>,
    pub is_published: bool,
    digest: u64,
}

/// A benchmark as it is kept beside a run.
#[derive(Serialize, Deserialize)]
pub struct StoredData {
    splits: [Vec<(Card, String)>; 3],
    is_published: bool,
}

impl From<StoredData> for Data {
    fn from(StoredData { splits, is_published }: StoredData) -> Self {
        let row = |(card, program)| Row { card, program };
        let [train, dev, test] = splits.map(|rows| rows.into_iter().map(row).collect());
        Self::new(&Benchmark { train, dev, test }, is_published)
    }
}

impl Data {
    fn new(benchmark: &Benchmark, is_published: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        for split in Split::ALL {
            for Row { card, program } in benchmark.split(split) {
                (split.name(), serde_json::to_string(card).ok(), program).hash(&mut hasher);
            }
        }
        Self(Arc::new(Contents {
            cases: Split::ALL.map(|split| (split, benchmark.cases(split))).into(),
            library: benchmark.programs(),
            is_published,
            digest: hasher.finish(),
        }))
    }

    /// What the shelf's whole splits make, and what is wrong with its others.
    pub fn of(shelf: &Shelf) -> (Option<Self>, Vec<String>) {
        let (benchmark, problems) = shelf.assemble();
        let data = benchmark.rows().next().map(|_| Self::new(&benchmark, shelf.is_published()));
        (data, problems.iter().map(ToString::to_string).collect())
    }

    pub fn stored(&self) -> StoredData {
        let row = |case: &Case| (case.card.clone(), case.reference.clone());
        let splits = Split::ALL.map(|split| self.cases(split).iter().map(row).collect());
        StoredData { splits, is_published: self.is_published }
    }

    pub fn cases(&self, split: Split) -> &[Case] {
        &self.cases[&split]
    }

    pub fn has(&self, split: Split) -> bool {
        !self.cases(split).is_empty()
    }
}

impl Deref for Data {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}
