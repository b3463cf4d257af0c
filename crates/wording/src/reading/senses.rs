//! What words mean, so that two wordings of one thing read alike. `tables/senses.txt` has them.

use std::ops::Range;

use super::table::{Source, TABLE};
use super::words::{Token, is_akin, is_slip};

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
    /// A colon follows it, as in "Battlecry:".
    pub is_label: bool,
    /// Its words are a number with a sign, a unit or a partner, which "a" cannot stand for.
    pub is_stat: bool,
    pub phrase: usize,
    pub sentence: usize,
}

impl Item<'_> {
    pub fn agrees(&self, other: &Item) -> bool {
        let is_article =
            |item: &Item| item.is_optional && item.sense == Sense::Number(1) && !item.is_stat;
        let is_mismatch =
            (is_article(self) && other.is_stat) || (is_article(other) && self.is_stat);
        self.sense.agrees(other.sense) && !is_mismatch
    }

    pub fn is(&self, name: &'static str) -> bool {
        self.sense.agrees(Sense::Known(name))
    }

    /// Whether the table's list `@name` has its sense.
    pub fn is_in(&self, list: &str) -> bool {
        let Sense::Known(names) = self.sense else { return false };
        names.split('/').any(|name| TABLE.is_listed(list, name))
    }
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
        None => {
            let is_owner = text[token.span.clone()].ends_with("'s") && token.word.len() > 4;
            let word = &token.word[..token.word.len() - usize::from(is_owner)];
            TABLE.spelling(word).unwrap_or(word)
        }
    };
    let words: Vec<&str> = tokens.iter().enumerate().map(spelling).collect();
    let (mut items, mut at, mut phrase, mut sentence) = (Vec::new(), 0, 0, 0);
    while let Some(token) = tokens.get(at) {
        phrase += usize::from(token.starts_phrase);
        sentence += usize::from(token.starts_sentence);
        let row = TABLE.row(&words[at..], &tokens[at..], source);
        let span = at..at + row.map_or(1, |row| row.phrase.len());
        let is_label =
            text[tokens[span.end - 1].span.end..].trim_start_matches(')').starts_with(':');
        let is_stat = token.number.is_some() && (span.len() > 1 || words[at] != "#");
        let mut push = |sense, words, is_optional: bool| {
            let is_optional = is_optional || token.is_aside;
            let item = Item { sense, words, is_optional, is_label, is_stat, phrase, sentence };
            // A text may leave a verb to be understood, but a read-back has all of its own.
            let is_guess =
                is_optional && item.is_in("@verbs") && row.is_some_and(|row| row.only.is_none());
            items.extend((source == Source::Text || !is_guess).then_some(item));
        };
        let mut numbers =
            span.clone().filter_map(|place| Some((place, tokens[place].number?))).cycle();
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
            push(token.number.map_or(Sense::Word(words[at]), Sense::Number), span.clone(), false);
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
