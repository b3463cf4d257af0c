//! `tables/senses.txt`, which explains its own marks.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::words::{Token, is_slip};
use crate::casual;

pub struct Row {
    pub phrase: Vec<&'static str>,
    pub senses: Vec<&'static str>,
    pub only: Option<Source>,
    /// It holds only at the start of a phrase.
    is_opening: bool,
}

pub struct Table {
    /// By their first word, the longest first.
    rows: HashMap<&'static str, Vec<Row>>,
    /// The words that `@name` stands for.
    classes: HashMap<&'static str, Vec<&'static str>>,
    /// What a misspelt word may be, in the table's order.
    words: Vec<&'static str>,
    known: HashSet<&'static str>,
}

pub static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::read(include_str!("../../tables/senses.txt")));

impl Table {
    fn read(source: &'static str) -> Self {
        let (mut rows, mut classes) = (HashMap::<_, Vec<Row>>::new(), HashMap::new());
        let (mut words, mut known) = (Vec::new(), HashSet::new());
        let lines = source.lines().filter(|line| !line.starts_with("# "));
        for (left, right) in lines.filter_map(|line| line.split_once("= ")) {
            let plain =
                right.split([' ', ',', '^']).filter(|word| word.starts_with(char::is_alphabetic));
            words.extend(plain.filter(|word| known.insert(*word)));
            if left.starts_with('@') {
                classes.insert(left.trim(), right.split_whitespace().collect::<Vec<_>>());
                continue;
            }
            let only = match left.chars().next() {
                Some('<') => Some(Source::Text),
                Some('>') => Some(Source::ReadBack),
                _ => None,
            };
            let senses: Vec<_> = left.trim_start_matches(['<', '>']).split_whitespace().collect();
            for phrase in right.split(", ") {
                let is_opening = phrase.starts_with('^');
                let phrase: Vec<_> = phrase.trim_start_matches('^').split_whitespace().collect();
                let Some(first) = phrase.first() else { continue };
                for word in classes.get(first).map_or(&phrase[..1], Vec::as_slice) {
                    let row =
                        Row { phrase: phrase.clone(), senses: senses.clone(), only, is_opening };
                    rows.entry(*word).or_default().push(row);
                }
            }
        }
        for rows in rows.values_mut() {
            rows.sort_by_key(|row| {
                (usize::MAX - row.phrase.len(), !row.is_opening, row.only.is_none())
            });
        }
        Self { rows, classes, words, known }
    }

    /// The table's spelling of a word: itself, without an ending, a synonym, or with a slip mended.
    pub fn spelling(&self, word: &str) -> Option<&'static str> {
        let stems = ["", "s", "es", "d", "ed", "ing"].into_iter().filter_map(|ending| {
            word.strip_suffix(ending).filter(|stem| ending.is_empty() || stem.len() > 2)
        });
        let synonym = || self.known.get(casual::meaning(word)?).copied();
        let mended = || {
            // Short words are too alike for any slip but a swap.
            let is_swap =
                |known: &str| known.len() == word.len() && word.chars().all(|c| known.contains(c));
            let is_meant =
                |known: &&str| is_slip(known, word) && (known.len() > 4 || is_swap(known));
            // An unknown keyword must not pass for a filler.
            self.words
                .iter()
                .copied()
                .filter(is_meant)
                .find(|known| known.len() > 6 || !self.is_filler(known))
        };
        stems
            .into_iter()
            .find_map(|stem| self.known.get(stem).copied())
            .or_else(synonym)
            .or_else(mended)
    }

    /// The longest row that these words start with.
    pub fn row(&self, words: &[&str], tokens: &[Token], source: Source) -> Option<&Row> {
        let mut rows = self.rows.get(*words.first()?)?.iter();
        rows.find(|row| {
            row.only.is_none_or(|only| only == source) && self.is_match(row, words, tokens)
        })
    }

    pub fn is_listed(&self, list: &str, name: &str) -> bool {
        self.classes.get(list).is_some_and(|list| list.contains(&name))
    }

    /// Whether a word asks for nothing by itself.
    pub fn is_filler(&self, word: &str) -> bool {
        let is_empty = |row: &Row| {
            row.phrase.len() == 1
                && row.only.is_none()
                && row.senses.iter().all(|s| s.ends_with('?'))
        };
        self.rows.get(word).is_some_and(|rows| rows.iter().any(is_empty))
    }

    fn is_match(&self, row: &Row, words: &[&str], tokens: &[Token]) -> bool {
        let is_same = |(place, wanted): (usize, &&str)| {
            let is_joined = place == 0 || !tokens[place].starts_sentence;
            let is_of_class =
                || self.classes.get(wanted).is_some_and(|c| c.contains(&words[place]));
            is_joined && (*wanted == words[place] || (wanted.starts_with('@') && is_of_class()))
        };
        (tokens[0].starts_phrase || !row.is_opening)
            && row.phrase.len() <= words.len()
            && row.phrase.iter().enumerate().all(is_same)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Text,
    ReadBack,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_can_match() {
        let mut seen = HashSet::new();
        for (first, row) in
            TABLE.rows.iter().flat_map(|(first, rows)| rows.iter().map(move |row| (first, row)))
        {
            let mut lists = row.phrase.iter().filter(|word| word.starts_with('@'));
            assert!(lists.all(|list| TABLE.classes.contains_key(list)), "{:?}", row.phrase);
            let key =
                (first, &row.phrase, row.is_opening, row.only.map(|only| only == Source::Text));
            assert!(seen.insert(key), "{:?} is in two rows", row.phrase);
        }
    }
}
