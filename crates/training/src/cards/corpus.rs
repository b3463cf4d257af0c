//! The references, joined with their cards' texts and parted into what is learned and what is measured.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use card::{Card, Kind, plain_text};
use evaluation::real::{self, is_dev, read_table, wording};
use grammar::Grammar;

use super::Pair;
use super::pair::{holds, places, rewritten};
use crate::TrainError;
use crate::benchmark::Row;

/// Stands for the middle of a long `Unknown`, as the repository holds no real card's text.
const ELLIPSIS: &str = " ... ";

/// Cards with their abilities as the files spell them.
#[derive(Clone, Debug, Default)]
pub struct References {
    /// The recorded cards and those from 2021 on, of which a tenth are dev cards. Each has its id,
    /// and its abilities if it has a reference.
    pub divided: Vec<(String, Card, Option<String>)>,
    /// Other real cards.
    pub others: Vec<(String, Card, String)>,
    /// Lines of a card's type, its text and its abilities, which tabs part.
    pub invented: Vec<String>,
}

impl References {
    /// `train` is the benchmark's train split.
    pub fn read(folder: &Path, real_cards: &Path, train: &[Row]) -> Result<Self, TrainError> {
        let [recorded, official, benchmark] =
            ["recorded.txt", "official.txt", "benchmark.txt"].map(|name| table(&folder.join(name)));
        let (recorded, official, benchmark) = (recorded?, official?, benchmark?);
        let mut references = Self::of_invented(folder)?;
        for (id, card, _) in cards(&real_cards.join("recorded.jsonl.gz"))? {
            let abilities = recorded.get(&id).cloned();
            references.divided.push((id, card, abilities));
        }
        let numbers = |card: &Card| plain_text(&card.text).replace(|c: char| !c.is_numeric(), "");
        for (id, card, is_recent) in cards(&real_cards.join("official.jsonl.gz"))? {
            let unchanged = || {
                let (_, old, abilities) = references.divided.iter().find(|old| old.0 == id)?;
                abilities.as_ref().filter(|_| numbers(old) == numbers(&card))
            };
            match official.get(&id).or_else(unchanged).cloned() {
                abilities if is_recent => references.divided.push((id, card, abilities)),
                Some(abilities) => references.others.push((id, card, abilities)),
                None => {}
            }
        }
        for (line, row) in (1..).zip(train) {
            let id = format!("train:{line}");
            let abilities = benchmark.get(&id).cloned();
            references.others.extend(abilities.map(|abilities| (id, row.card.clone(), abilities)));
        }
        Ok(references)
    }

    /// Only the folder's invented cards, which need no other file.
    pub fn of_invented(folder: &Path) -> Result<Self, TrainError> {
        let mut references = Self::default();
        let failed = |cause| TrainError::File { path: folder.to_owned(), cause };
        let entries = fs::read_dir(folder).map_err(failed)?.filter_map(Result::ok);
        let mut names: Vec<String> =
            entries.filter_map(|e| e.file_name().into_string().ok()).collect();
        names.retain(|name| name.starts_with("invented") && name.ends_with(".txt"));
        names.sort();
        for name in names {
            let lines = text(&folder.join(name))?;
            let lines = lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            references.invented.extend(lines.map(String::from));
        }
        Ok(references)
    }
}

fn text(path: &Path) -> Result<String, TrainError> {
    fs::read_to_string(path).map_err(|cause| TrainError::File { path: path.to_owned(), cause })
}

fn table(path: &Path) -> Result<BTreeMap<String, String>, TrainError> {
    let text = text(path)?;
    let table =
        read_table(&text).map_err(|cause| TrainError::Table { path: path.into(), cause })?;
    Ok(table.into_iter().map(|(id, abilities)| (id.to_owned(), abilities.to_owned())).collect())
}

/// Each with its id, and whether it is from 2021 on.
fn cards(path: &Path) -> Result<Vec<(String, Card, bool)>, TrainError> {
    let rows = real::read(path).map_err(|cause| TrainError::File { path: path.into(), cause })?;
    Ok(rows.into_iter().filter_map(|row| Some((row.id, row.card.ok()?, row.is_recent))).collect())
}

/// Wordings that no lesson may have. They serve only to drop cards.
#[derive(Clone, Debug, Default)]
pub struct Overlap(HashSet<String>);

impl Overlap {
    /// The wordings of the held-out cards that no training card has.
    pub fn new<'a>(
        held_out: impl IntoIterator<Item = &'a Card>,
        train: impl IntoIterator<Item = &'a Card>,
    ) -> Self {
        let known: HashSet<String> = train.into_iter().map(|card| wording(&card.text)).collect();
        let wordings = held_out.into_iter().map(|card| wording(&card.text));
        Self(wordings.filter(|text| !text.is_empty() && !known.contains(text)).collect())
    }

    pub fn contains(&self, card: &Card) -> bool {
        self.0.contains(&wording(&card.text))
    }
}

#[derive(Clone, Debug)]
pub struct Corpus {
    pub real: Vec<Pair>,
    pub invented: Vec<Pair>,
    pub dev: Vec<Pair>,
    /// Each reference that cannot be linked to its card's text, and why.
    pub skipped: Vec<String>,
    /// The cards that have recorded battles, by their text.
    pub(crate) battles: Arc<HashMap<String, Card>>,
    pub(crate) overlap: Overlap,
    pub(crate) built_in: Vec<String>,
    /// Without merges.
    pub(crate) grammar: Grammar,
}

impl Corpus {
    /// No invented card or recombination will be worded as a dev card or one that is `held_out`.
    pub fn new<'a>(
        references: References,
        held_out: impl IntoIterator<Item = &'a Card>,
        built_in: &[String],
    ) -> Result<Self, TrainError> {
        let References { divided, others, invented } = references;
        let (grammar, mut skipped) = (Grammar::of_cards(built_in)?, Vec::new());
        let mut link = |id: &str, card: &Card, abilities: &str| {
            let linked = linked(card, abilities, &grammar);
            linked.map_err(|reason| skipped.push(format!("{id}: {reason}"))).ok()
        };

        let (dev, rest): (Vec<_>, Vec<_>) = divided.into_iter().partition(|r| is_dev(&r.1));
        let dev_wordings = Overlap::new(dev.iter().map(|(_, card, _)| card), []);
        let with_battles = rest.iter().filter(|(_, card, _)| !card.examples.is_empty());
        let battles =
            with_battles.map(|(_, card, _)| (plain_text(&card.text), card.clone())).collect();
        let rest = rest.into_iter().filter_map(|(id, card, a)| Some((id, card, a?)));
        // A later patch or a reprint may have reworded a dev card.
        let is_dev_card = |id: &str, card: &Card| {
            dev_wordings.contains(card) || dev.iter().any(|it| it.0 == id || it.1.name == card.name)
        };
        let mut seen = HashSet::new();
        let real: Vec<Pair> = (rest.chain(others))
            .filter(|(id, card, _)| !is_dev_card(id, card))
            .filter_map(|(id, card, abilities)| link(&id, &card, &abilities))
            .filter(|pair| seen.insert((pair.card.kind, pair.card.text.clone())))
            .collect();

        let held_out: Vec<Card> = held_out.into_iter().cloned().collect();
        let held_out = held_out.iter().chain(dev.iter().map(|(_, card, _)| card));
        let overlap = Overlap::new(held_out, real.iter().map(|pair| &pair.card));
        let dev = dev.iter().filter_map(|(id, card, a)| link(id, card, a.as_ref()?)).collect();
        let (mut kept, mut unread) = (Vec::new(), Vec::new());
        for line in &invented {
            match invented_card(line) {
                Some((card, _)) if overlap.contains(&card) => {}
                Some((card, abilities)) => kept.extend(link(&card.text, &card, abilities)),
                None => unread.push(format!("{line}: it does not start with a type and a text")),
            }
        }
        skipped.extend(unread);
        Ok(Self {
            real,
            invented: kept,
            dev,
            skipped,
            battles: Arc::new(battles),
            overlap,
            built_in: built_in.to_vec(),
            grammar,
        })
    }
}

fn invented_card(line: &str) -> Option<(Card, &str)> {
    let (kind, rest) = line.split_once('\t')?;
    let (text, abilities) = rest.split_once('\t').unwrap_or((rest, ""));
    let kind = if kind == "power" { Kind::HeroPower } else { Kind::from_label(kind)? };
    Some((Pair::new("Invention", kind, text, Vec::new()).card, abilities))
}

/// The card with its abilities as the model would write them.
fn linked(card: &Card, abilities: &str, grammar: &Grammar) -> Result<Pair, String> {
    let card = Card { text: plain_text(&card.text), examples: Vec::new(), ..card.clone() };
    let abilities = rules::parse(abilities).map_err(|error| error.to_string())?;
    let abilities = rewritten(&abilities, &mut |term, holder| {
        let ends = term.text().filter(|_| holds(holder, rules::Kind::Words))?;
        let (first, last) = ends.split_once(ELLIPSIS)?;
        let start = places(&card.text, first).next()?;
        let end = places(&card.text, last).find(|&at| at >= start + first.len())?;
        Some(vec![card.text[start..end + last.len()].into()])
    });
    let tidied: Vec<_> = abilities.iter().map(rules::Term::tidied).collect();
    let passage = grammar.passage(&card);
    let actions = grammar.encode_abilities(&tidied, &passage).map_err(|error| error.to_string())?;
    let follow = |frontier: grammar::Frontier, &action| frontier.after(action, grammar, &passage);
    match actions.iter().try_fold(grammar::Frontier::checked(grammar), follow) {
        Some(_) => Ok(Pair { abilities: grammar.abilities(&actions, &passage), card }),
        None => Err(format!("a {} cannot have these abilities", card.kind)),
    }
}
