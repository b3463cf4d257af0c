//! How near a program's text is to its reference's, and how sure a pass rate is.

use std::collections::HashMap;

use messages::TreeMatch;
use serde::{Deserialize, Serialize};

pub use grammar::{same_tree, same_up_to_names};

const ORDERS: usize = 4;
/// ROUGE-L weighs recall this much more than precision, as its common implementations do.
const BETA: f64 = 1.2;
/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// All that is measured of one program's text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Likeness {
    pub trees: TreeMatch,
    pub overlap: Overlap,
    pub rouge_l: f64,
}

impl Likeness {
    pub fn new(reference: &str, program: &str, trees: TreeMatch) -> Self {
        let [wanted, written] = [reference, program].map(tokens);
        Self {
            trees,
            overlap: Overlap::new(&wanted, &written),
            rouge_l: rouge_l(&wanted, &written),
        }
    }
}

/// The tokens of Ling et al. (2016): words, cut where a capital follows a small letter, and single
/// marks, with no difference between the two quotes.
pub fn tokens(code: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut chars = code.char_indices().peekable();
    while let Some((start, first)) = chars.next() {
        let (mut last, mut end) = (first, start + first.len_utf8());
        while let Some((at, next)) = chars.next_if(|&(_, next)| {
            let is_hump = last.is_ascii_lowercase() && next.is_ascii_uppercase();
            is_word(last) && is_word(next) && !is_hump
        }) {
            (last, end) = (next, at + 1);
        }
        match first {
            '"' | '\'' => tokens.push("`"),
            _ if first.is_whitespace() => {}
            _ => tokens.push(&code[start..end]),
        }
    }
    tokens
}

/// The counts behind BLEU-4, for one program or summed over many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlap {
    matched: [usize; ORDERS],
    written: [usize; ORDERS],
    length: usize,
    reference_length: usize,
}

impl Overlap {
    pub fn new(reference: &[&str], program: &[&str]) -> Self {
        let matched = std::array::from_fn(|order| {
            let mut counts: HashMap<&[&str], [usize; 2]> = HashMap::new();
            for (side, tokens) in [reference, program].into_iter().enumerate() {
                for gram in tokens.windows(order + 1) {
                    counts.entry(gram).or_default()[side] += 1;
                }
            }
            counts.into_values().map(|[wanted, written]| wanted.min(written)).sum()
        });
        let written = std::array::from_fn(|order| program.len().saturating_sub(order).max(1));
        Self { matched, written, length: program.len(), reference_length: reference.len() }
    }

    pub fn add(&mut self, other: Self) {
        for order in 0..ORDERS {
            self.matched[order] += other.matched[order];
            self.written[order] += other.written[order];
        }
        self.length += other.length;
        self.reference_length += other.reference_length;
    }

    /// In percent, with no smoothing.
    pub fn bleu(&self) -> f64 {
        self.bleu_of(self.matched.map(|matched| matched as f64))
    }

    /// In percent. Each order with no match is credited half as much as the last such order
    /// (method 3 of Chen and Cherry, 2014).
    pub fn smoothed_bleu(&self) -> f64 {
        let mut credit = if self.matched[0] == 0 { 0.0 } else { 1.0 };
        self.bleu_of(self.matched.map(|matched| {
            if matched > 0 {
                return matched as f64;
            }
            credit /= 2.0;
            credit
        }))
    }

    fn bleu_of(&self, matched: [f64; ORDERS]) -> f64 {
        if self.length == 0 {
            return 0.0;
        }
        let precisions = matched.iter().zip(self.written).map(|(m, written)| m / written as f64);
        let brevity = (1.0 - self.reference_length as f64 / self.length as f64).exp().min(1.0);
        100.0 * brevity * precisions.product::<f64>().powf(1.0 / ORDERS as f64)
    }
}

/// The F-measure of the longest common subsequence, in percent.
pub fn rouge_l(reference: &[&str], program: &[&str]) -> f64 {
    let mut row = vec![0_usize; program.len() + 1];
    for wanted in reference {
        let mut diagonal = 0;
        for (index, written) in program.iter().enumerate() {
            let longest =
                if wanted == written { diagonal + 1 } else { row[index].max(row[index + 1]) };
            diagonal = std::mem::replace(&mut row[index + 1], longest);
        }
    }
    let (common, weight) = (row[program.len()] as f64, BETA * BETA);
    let size = program.len() as f64 + weight * reference.len() as f64;
    if common == 0.0 { 0.0 } else { 100.0 * (1.0 + weight) * common / size }
}

/// The 95% Wilson interval of a rate, in percent.
pub fn wilson(passed: usize, cards: usize) -> [f64; 2] {
    if cards == 0 {
        return [0.0, 100.0];
    }
    let (passed, cards) = (passed as f64, cards as f64);
    let centre = passed + Z * Z / 2.0;
    let reach = Z * (passed * (cards - passed) / cards + Z * Z / 4.0).sqrt();
    [centre - reach, centre + reach].map(|end| (100.0 * end / (cards + Z * Z)).clamp(0.0, 100.0))
}

/// The exact two-sided sign test (McNemar's): how often a fair coin splits as unevenly as this.
pub fn sign_test(wins: usize, losses: usize) -> f64 {
    let tosses = (wins + losses) as f64;
    // In logarithms, as 2 to the power of a thousand tosses is out of range.
    let mut log_chance = -tosses * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for heads in 0..=wins.min(losses) {
        tail += log_chance.exp();
        log_chance += ((tosses - heads as f64) / (heads + 1) as f64).ln();
    }
    (2.0 * tail).min(1.0)
}

pub(crate) fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
