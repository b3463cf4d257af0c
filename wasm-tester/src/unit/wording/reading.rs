//! A text as a row of words and marks, and the patterns that are looked for in it.
//!
//! A pattern is a row of slots apart by spaces. A slot lists words apart by `|`, and may be left
//! out if it ends in `?`. `#` is a number above 0, `_` any number, and capitals name one of the
//! [`SETS`]. Patterns are listed apart by `;`.

use card::{Card, plain_text};

use super::notions;

const SETS: [(&str, &str); 6] = [
    ("WHEN", "when whenever after time"),
    ("STOP", ". , : \""),
    ("FOE", "opponent opponents enemy enemys"),
    ("KEYWORD", "taunt charge divine stealth windfury"),
    ("TRIBE", "beast murloc mech demon dragon pirate totem"),
    ("TRIBES", "beasts murlocs mechs demons dragons pirates totems"),
];

/// Each row's first word stands for the others.
const SHORTHAND: [&str; 15] = [
    "# two three four five six seven eight nine ten",
    "you u",
    "your ur",
    "damage dmg",
    "attack atk",
    "health hp",
    "armor armour",
    "opponent opp",
    "opponents opps",
    "battlecry bc",
    "deathrattle dr",
    "start beginning",
    "until till til",
    "and & n",
    "friendly allied",
];

#[derive(Default)]
pub struct Reading {
    /// In lower case. Marks and signs are words too, and the first and last are full stops.
    pub words: Vec<String>,
    /// Whether each is part of a token's name, as in "a 2/2 Healing Totem". No pattern sees those.
    pub in_name: Vec<bool>,
    /// Whether every word is known, so that what the text does not mention it does not mean.
    pub is_plain: bool,
}

impl Reading {
    /// A remark in brackets may change any phrase, so a text with one is not read at all.
    pub fn new(card: &Card) -> Self {
        let mut text = plain_text(&card.text);
        if text.split('(').skip(1).any(|rest| !rest.starts_with(char::is_numeric)) {
            return Self::default();
        }
        let name = plain_text(&card.name);
        if name.contains(' ') {
            text = text.replace(&name, "this");
        }
        let written = split(&format!(". {text} ."));
        let words: Vec<String> = written.iter().map(|word| standard(word)).collect();
        let mut reading = Self { in_name: vec![false; words.len()], words, is_plain: false };
        for start in reading.stats().collect::<Vec<_>>() {
            let is_name = |&index: &usize| {
                let word = reading.word(index);
                let is_noun = !notions::is_known(word) || reading.fits(index, "TRIBE|TRIBES");
                let is_capital = written[index].starts_with(char::is_uppercase)
                    && written[index].contains(char::is_lowercase);
                word.starts_with(char::is_alphabetic) && (is_noun || is_capital)
            };
            let length = (start + 3..written.len()).take(3).take_while(is_name).count();
            reading.in_name[start + 3..][..length].fill(true);
        }
        // In "a 2/6 bubbled imp" the first word may be a keyword.
        let is_adjective = |index: usize| {
            reading.in_name[index]
                && reading.in_name[index + 1]
                && written[index].starts_with(char::is_lowercase)
        };
        reading.is_plain = !(0..written.len()).any(is_adjective)
            && (reading.words.iter().zip(&reading.in_name)).all(|(word, &in_name)| {
                in_name || !word.starts_with(char::is_alphabetic) || notions::is_known(word)
            });
        reading
    }

    /// Empty off either end.
    pub fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", String::as_str)
    }

    pub fn number(&self, index: usize) -> Option<i64> {
        self.word(index).parse::<u16>().ok().map(i64::from)
    }

    /// Where stats without a sign, such as "2/3", start.
    pub fn stats(&self) -> impl Iterator<Item = usize> {
        self.find("_ / _").map(|(start, _)| start).filter(|&start| !self.fits(start - 1, "+|-"))
    }

    /// Whether the word here fits a slot.
    pub fn fits(&self, index: usize, slot: &str) -> bool {
        let word = self.word(index);
        self.in_name.get(index) == Some(&false)
            && slot.split('|').any(|choice| match choice {
                "#" => self.number(index).is_some_and(|number| number > 0),
                "_" => self.number(index).is_some(),
                _ if choice.starts_with(char::is_uppercase) => SETS
                    .iter()
                    .any(|(name, set)| *name == choice && set.split(' ').any(|w| w == word)),
                _ => choice == word,
            })
    }

    /// Where the first of the patterns that starts here ends.
    pub fn read(&self, start: usize, patterns: &str) -> Option<usize> {
        patterns.split(';').find_map(|pattern| {
            let end = pattern.split_whitespace().try_fold(start, |index, slot| {
                match slot.strip_suffix('?') {
                    Some(slot) => Some(index + usize::from(self.fits(index, slot))),
                    None => self.fits(index, slot).then_some(index + 1),
                }
            });
            end.filter(|&end| end > start)
        })
    }

    /// The start and end of each match.
    pub fn find(&self, patterns: &str) -> impl Iterator<Item = (usize, usize)> {
        (0..self.words.len()).filter_map(move |start| Some((start, self.read(start, patterns)?)))
    }

    pub fn has(&self, patterns: &str) -> bool {
        self.find(patterns).next().is_some()
    }

    /// Whether one of the `count` words before this one, since the last mark, fits a slot.
    pub fn follows(&self, index: usize, count: usize, slot: &str) -> bool {
        let before = (0..index).rev().take(count);
        before.take_while(|&index| !self.fits(index, "STOP")).any(|index| self.fits(index, slot))
    }

    /// Whether a word from this one up to the next mark fits a slot.
    pub fn precedes(&self, index: usize, slot: &str) -> bool {
        let after = index..self.words.len();
        after.take_while(|&index| !self.fits(index, "STOP")).any(|index| self.fits(index, slot))
    }
}

/// The words that the [`SETS`] stand for.
pub fn set_words() -> impl Iterator<Item = &'static str> {
    SETS.iter().flat_map(|(_, set)| set.split(' '))
}

fn standard(word: &str) -> String {
    let word = word.to_lowercase();
    for row in SHORTHAND {
        match (row.split(' ').next(), row.split(' ').skip(1).position(|short| short == word)) {
            (Some("#"), Some(place)) => return (place + 2).to_string(),
            (Some(full), Some(_)) => return full.to_owned(),
            _ => {}
        }
    }
    word
}

fn split(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.replace("w/ ", "with ").chars().filter(|&c| c != '\'').collect();
    let mut spaced = String::new();
    for around in chars.windows(3) {
        let &[before, c, after] = around else { continue };
        match c {
            _ if c.is_alphanumeric() => {
                spaced.extend((c.is_numeric() != before.is_numeric()).then_some(' '));
                spaced.push(c);
            }
            '+' if before.is_numeric() && !after.is_numeric() => spaced.push_str(" or more "),
            '-' if before.is_alphanumeric() => spaced.push(' '),
            '-' if after.is_numeric() => spaced.push_str(" - "),
            '-' | ';' | '=' | '>' | '|' | '→' => spaced.push_str(" , "),
            '!' | '?' => spaced.push_str(" . "),
            '.' | ',' | ':' | '"' | '/' | '+' | '%' | '&' => spaced.extend([' ', c, ' ']),
            _ => spaced.push(' '),
        }
    }
    format!(". {spaced} .").split_whitespace().map(str::to_owned).collect()
}
