//! What words mean, so that two wordings of one thing read alike. `tables/senses.txt` has them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::words::{Token, is_akin, is_slip};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Text,
    ReadBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense<'a> {
    /// Of the table: one name, or several between `/`.
    Known(&'static str),
    Number(i64),
    /// A word that the table lacks, such as a token's name.
    Word(&'a str),
}

/// One sense, where a text has it.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub sense: Sense<'a>,
    /// Which tokens say it.
    pub words: Range<usize>,
    /// It accounts for the other side's, but asks for nothing itself.
    pub is_optional: bool,
    pub phrase: usize,
    pub sentence: usize,
}

struct Row {
    phrase: Vec<&'static str>,
    senses: Vec<&'static str>,
    only: Option<Source>,
}

struct Table {
    /// By their first word, the longest first.
    rows: HashMap<&'static str, Vec<Row>>,
    /// The words that `@name` stands for.
    classes: HashMap<&'static str, Vec<&'static str>>,
    /// What a misspelt word may be, in the table's order.
    words: Vec<&'static str>,
    known: HashSet<&'static str>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::read(include_str!("../../tables/senses.txt")));

impl Table {
    fn read(source: &'static str) -> Self {
        let (mut rows, mut classes) = (HashMap::<_, Vec<Row>>::new(), HashMap::new());
        let (mut words, mut known) = (Vec::new(), HashSet::new());
        let lines = source.lines().filter(|line| !line.starts_with("# "));
        for (left, right) in lines.filter_map(|line| line.split_once("= ")) {
            let plain =
                right.split([' ', ',']).filter(|word| word.starts_with(char::is_alphabetic));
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
                let phrase: Vec<_> = phrase.split_whitespace().collect();
                let Some(first) = phrase.first() else { continue };
                for word in classes.get(first).map_or(&phrase[..1], Vec::as_slice) {
                    let row = Row { phrase: phrase.clone(), senses: senses.clone(), only };
                    rows.entry(*word).or_default().push(row);
                }
            }
        }
        for rows in rows.values_mut() {
            rows.sort_by_key(|row| (usize::MAX - row.phrase.len(), row.only.is_none()));
        }
        Self { rows, classes, words, known }
    }

    /// The table's spelling of a word: itself, without an ending, or with a slip mended.
    fn spelling(&self, word: &str, may_slip: bool) -> Option<&'static str> {
        let stems = ["", "s", "es", "d", "ed", "ing"].into_iter().filter_map(|ending| {
            word.strip_suffix(ending).filter(|stem| ending.is_empty() || stem.len() > 2)
        });
        let mended = || {
            let is_meant = |known: &&str| known.len() > 4 && is_slip(known, word);
            self.words.iter().copied().find(|known| may_slip && is_meant(known))
        };
        stems.into_iter().find_map(|stem| self.known.get(stem).copied()).or_else(mended)
    }

    fn is_match(&self, row: &Row, words: &[&str], tokens: &[Token]) -> bool {
        let is_same = |(place, wanted): (usize, &&str)| {
            let is_joined = place == 0 || !tokens[place].starts_sentence;
            let is_of_class =
                || self.classes.get(wanted).is_some_and(|c| c.contains(&words[place]));
            is_joined && (*wanted == words[place] || (wanted.starts_with('@') && is_of_class()))
        };
        row.phrase.len() <= words.len() && row.phrase.iter().enumerate().all(is_same)
    }
}

/// Whether it is a word of the table, or nearly.
pub fn is_known(word: &str, may_slip: bool) -> bool {
    TABLE.spelling(word, may_slip).is_some()
}

pub fn is_filler(token: &Token) -> bool {
    let is_empty = |row: &Row| row.phrase.len() == 1 && row.senses.iter().all(|s| s.ends_with('?'));
    TABLE.rows.get(&*token.word).is_some_and(|rows| rows.iter().any(is_empty))
}

/// Whether the table's list `@name` has this sense.
pub fn is_listed(list: &str, sense: Sense) -> bool {
    let Sense::Known(names) = sense else { return false };
    TABLE.classes.get(list).is_some_and(|list| names.split('/').any(|name| list.contains(&name)))
}

impl Sense<'_> {
    pub fn agrees(self, other: Sense) -> bool {
        match (self, other) {
            (Sense::Known(a), Sense::Known(b)) => {
                a == b || a.split('/').any(|a| b.split('/').any(|b| a == b))
            }
            (Sense::Number(a), Sense::Number(b)) => a == b,
            (Sense::Word(a), Sense::Word(b)) => is_akin(a, b) || is_slip(a, b),
            _ => false,
        }
    }
}

/// The senses of a text, in order. The longest phrase wins, and uses up its words.
pub fn read<'a>(text: &str, tokens: &'a [Token], source: Source) -> Vec<Item<'a>> {
    let spelling = |(place, token): (usize, &'a Token)| match token.number {
        Some(_) => number_form(text, tokens, place),
        None => TABLE.spelling(&token.word, true).unwrap_or(&token.word),
    };
    let words: Vec<&str> = tokens.iter().enumerate().map(spelling).collect();
    let (mut items, mut at, mut phrase, mut sentence) = (Vec::new(), 0, 0, 0);
    while let Some(token) = tokens.get(at) {
        phrase += usize::from(token.starts_phrase);
        sentence += usize::from(token.starts_sentence);
        let row = TABLE.rows.get(words[at]).into_iter().flatten().find(|row| {
            row.only.is_none_or(|only| only == source)
                && TABLE.is_match(row, &words[at..], &tokens[at..])
        });
        let span = at..at + row.map_or(1, |row| row.phrase.len());
        let mut push = |sense, words, is_optional: bool| {
            let is_optional = is_optional || token.is_aside;
            items.push(Item { sense, words, is_optional, phrase, sentence });
        };
        let mut numbers = span.clone().filter_map(|place| Some((place, tokens[place].number?)));
        let is_spelt = |place: &usize| tokens[*place].number.is_none();
        let spelt = span.clone().find(is_spelt).zip(span.clone().rfind(is_spelt));
        let spelt = spelt.map_or(span.clone(), |(first, last)| first..last + 1);
        for written in row.map_or(&[][..], |row| &row.senses) {
            let (name, is_optional) = (written.trim_end_matches('?'), written.ends_with('?'));
            if let Some(offset) = name.strip_prefix('#') {
                let Some((place, number)) = numbers.next() else { continue };
                let number = number.saturating_add(offset.parse().unwrap_or(0));
                push(Sense::Number(number), place..place + 1, is_optional);
            } else {
                push(
                    name.parse().map_or(Sense::Known(name), Sense::Number),
                    spelt.clone(),
                    is_optional,
                );
            }
        }
        if row.is_none() {
            push(token.number.map_or(Sense::Word(&token.word), Sense::Number), span.clone(), false);
        }
        at = span.end;
    }
    items
}

/// How the table writes a number with the signs around it.
fn number_form(text: &str, tokens: &[Token], place: usize) -> &'static str {
    let span = &tokens[place].span;
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_pair = after
        .strip_prefix('/')
        .is_some_and(|a| a.trim_start_matches(['+', '-']).starts_with(is_digit));
    let is_minus = before.strip_suffix('-').is_some_and(|b| !b.ends_with(char::is_alphanumeric));
    match (before.ends_with('+'), is_minus, is_pair) {
        (true, _, true) => "+#/",
        (_, true, true) => "-#/",
        (_, _, true) => "#/",
        (true, ..) => "+#",
        (_, true, _) => "-#",
        _ if after.starts_with('+') && !after[1..].starts_with(is_digit) => "#+",
        _ => "#",
    }
}
