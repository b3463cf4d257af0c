//! How freely a wording departs from the game's, and the last pass over its words.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::render;
use crate::tables::TABLES;

/// Stands before a name or a tribe until the last pass.
pub(crate) const PROPER: char = '\u{1}';

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The chance that a choice is made among the official alternatives.
    pub faith: f64,
    /// The chance of each optional phrase.
    pub wordiness: f64,
    pub is_shorthand: bool,
    /// The chance that a word is replaced by a synonym.
    synonyms: f64,
    /// The chance that a kind of punctuation mark is left out.
    haste: f64,
}

/// Official, nearly official, plain and shorthand, each with its share in percent.
const STYLES: [(u32, Style); 4] = [
    (34, Style { faith: 1.0, wordiness: 0.0, is_shorthand: false, synonyms: 0.0, haste: 0.0 }),
    (18, Style { faith: 0.7, wordiness: 0.08, is_shorthand: false, synonyms: 0.08, haste: 0.15 }),
    (24, Style { faith: 0.2, wordiness: 0.2, is_shorthand: false, synonyms: 0.25, haste: 0.3 }),
    (24, Style { faith: 0.2, wordiness: 0.12, is_shorthand: true, synonyms: 0.4, haste: 0.45 }),
];
/// The share of casual wordings that have typos, and of their words that do.
const TYPOS: (f64, f64) = (0.2, 0.08);

impl Style {
    pub fn draw(rng: &mut Pcg32) -> Self {
        let mut left = rng.random_range(0..100);
        for (share, style) in STYLES {
            if left < share {
                return style;
            }
            left -= share;
        }
        STYLES[0].1
    }

    pub fn finish(self, text: &str, rng: &mut Pcg32) -> String {
        if self.synonyms == 0.0 {
            return official(text);
        }
        let mut text = self.reword(&spaced(&text.to_lowercase()), rng);
        for (mark, rate) in
            [(':', 0.8), (',', 1.0), ('.', 0.4), ('\'', 1.3), ('"', 1.0), (';', 1.0)]
        {
            if rng.random_bool(self.haste * rate) {
                text.retain(|c| c != mark);
            }
        }
        if rng.random_bool(TYPOS.0) {
            let words: Vec<String> = text.split(' ').map(|word| mistype(word, rng)).collect();
            text = words.join(" ");
        }
        with_articles(&spaced(&text))
    }

    /// A writer keeps to one synonym, so each phrase has its own stream of chances.
    fn reword(self, text: &str, rng: &mut Pcg32) -> String {
        let in_word = |c: char| c.is_alphanumeric() || c == '\'' || c == PROPER;
        let habit: u64 = rng.random();
        let (mut out, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(start) = rest.find(in_word) {
            out.push_str(&rest[..start]);
            rest = &rest[start..];
            let word = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
            let begins =
                |phrase| rest.strip_prefix(phrase).is_some_and(|r| !r.starts_with(in_word));
            let mut entries = TABLES.synonyms.get(word).into_iter().flatten();
            let replaced = entries.find_map(|(phrase, choices)| {
                let seed = phrase.bytes().fold(habit, |sum, b| sum.rotate_left(7) ^ u64::from(b));
                let mut rng = begins(*phrase).then(|| Pcg32::seed_from_u64(seed))?;
                let is_changed = rng.random_bool(self.synonyms);
                Some((
                    *phrase,
                    is_changed.then(|| render::synonym(choices, self, &mut rng)).flatten(),
                ))
            });
            let (old, new) = replaced.unwrap_or((word, None));
            out.push_str(new.as_deref().unwrap_or(old));
            rest = &rest[old.len()..];
        }
        out + rest
    }
}

/// With capitals and a full stop.
pub(crate) fn official(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in with_articles(&spaced(text)).chars() {
        let starts = out.is_empty() || [". ", ": ", " - ", " \""].iter().any(|s| out.ends_with(s));
        out.push(if starts { c.to_ascii_uppercase() } else { c });
    }
    if !out.is_empty() && !out.ends_with(['.', '"']) {
        out.push('.');
    }
    out
}

/// One space between words, and none before a mark that ends a phrase.
fn spaced(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !out.is_empty() && !word.starts_with(['.', ',', ':', ';', '\'', ')']) {
            out.push(' ');
        }
        out.push_str(word);
    }
    out.replace("s's", "s'").replace(".\".", ".\"")
}

/// Turns "a" into "an" before a vowel, and drops the marks of names.
fn with_articles(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| c != PROPER) {
        if "aeiouAEIOU8".contains(c) && (out.ends_with(" a ") || out == "a ") {
            out.insert(out.len() - 1, 'n');
        }
        out.push(c);
    }
    out
}

/// Now and then drops, doubles, swaps or changes a letter inside a long word.
fn mistype(word: &str, rng: &mut Pcg32) -> String {
    let is_plain = word.len() > 5 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    if !is_plain || !rng.random_bool(TYPOS.1) {
        return word.to_owned();
    }
    let mut letters: Vec<char> = word.chars().collect();
    let at = rng.random_range(1..letters.len() - 1);
    match rng.random_range(0..4) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        2 => letters.swap(at, at + 1),
        _ => letters[at] = *['a', 'e', 'i', 'o', 'n', 's'].choose(rng).unwrap_or(&'e'),
    }
    letters.into_iter().collect()
}
