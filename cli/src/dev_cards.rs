//! The real cards that no training sees, and how a program for one is judged.

use std::path::Path;

use anyhow::{Context, Result};
use card::Card;
use evaluation::real::{self, RealCard, is_dev, read_table};
use futures::executor::block_on;
use repair::{Job, Tester};
use report::TestRequest;

use crate::eval::Judge;

const RECORDED: &str = include_str!("../../crates/training/references/recorded.txt");
const OFFICIAL: &str = include_str!("../../crates/training/references/official.txt");
const COMMUNITY: &str = include_str!("../../bench/cards/community.txt");
const TRAPS: &str = include_str!("../../bench/cards/traps.jsonl");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Recorded,
    /// Official cards from 2021 on.
    Recent,
    Community,
    /// Invented texts on which a wrong program once passed.
    Traps,
}

pub struct DevCard {
    pub id: String,
    pub source: Source,
    /// Without examples.
    pub card: Card,
    pub reference: String,
    /// Whether its text settles what it does. If not, no program is right.
    pub is_settled: bool,
    recorded: Option<Card>,
}

impl DevCard {
    fn new(real: RealCard, abilities: &str, source: Source) -> Result<Self> {
        let RealCard { id, card, self_contained, shows_effect, .. } = real;
        let whole = card.with_context(|| id.clone())?;
        let card = Card { examples: Vec::new(), ..whole.clone() };
        let design = card.design(rules::parse(abilities).with_context(|| id.clone())?);
        let can_judge = self_contained && shows_effect && !whole.examples.is_empty();
        Ok(Self {
            id,
            source,
            card,
            reference: design.source("Reference"),
            is_settled: can_judge || design.unknown().is_empty(),
            recorded: can_judge.then_some(whole),
        })
    }

    /// The card with its recorded battles, if they can judge it.
    pub fn recorded(&self) -> Option<&Card> {
        self.recorded.as_ref()
    }

    /// Whether it is in the half that a threshold is fitted on. The other half measures it.
    pub fn is_for_fitting(&self) -> bool {
        self.source != Source::Traps && real::is_for_fitting(&self.card)
    }

    /// By its recorded battles, or else against its reference, in the battles of two seeds.
    pub fn is_right(&self, program: &str, judge: &mut Judge) -> Result<bool> {
        if !self.is_settled {
            return Ok(false);
        }
        if let Some(card) = &self.recorded {
            let report = judge.0.check_examples(&Job::new(card.clone()).test(program))?;
            return Ok(report.verdict.passed());
        }
        for seed in [0, u64::MAX] {
            let (card, reference) = (self.card.clone(), Some(self.reference.clone()));
            let request = TestRequest { card, program: program.to_owned(), reference, seed };
            if !block_on(judge.test(&request))?.verdict.passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The dev tenths of the folder's recorded and recent cards, its community cards, and the traps.
pub fn read(folder: &Path) -> Result<Vec<DevCard>> {
    let mut cards = Vec::new();
    let files = [
        (Source::Recorded, "recorded.jsonl.gz", RECORDED),
        (Source::Recent, "official.jsonl.gz", OFFICIAL),
        (Source::Community, "community.jsonl.gz", COMMUNITY),
    ];
    for (source, name, table) in files {
        let (path, table) = (folder.join(name), read_table(table)?);
        if source != Source::Recorded && !path.exists() {
            eprintln!("note: there is no {}, so its cards do not count", path.display());
            continue;
        }
        let rows = real::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        for row in rows {
            let is_held = source == Source::Community
                || (row.card.as_ref().is_ok_and(is_dev)
                    && row.is_recent == (source == Source::Recent));
            if let Some(abilities) = table.get(row.id.as_str()).filter(|_| is_held) {
                cards.push(DevCard::new(row, abilities, source)?);
            }
        }
    }
    for row in card::read_stream(TRAPS.as_bytes()) {
        let abilities = row.extra.get("abilities").and_then(|value| value.as_str());
        let abilities = abilities.context("a trap has no abilities")?.to_owned();
        cards.push(DevCard::new(row.into(), &abilities, Source::Traps)?);
    }
    Ok(cards)
}
