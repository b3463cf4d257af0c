//! What typing does to any text: synonyms, shorthand, and dropped capitals and stops.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::dice::Dice;
use crate::draft::Draft;

const LONGEST_PHRASE: usize = 4;

static SYNONYMS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines =
        include_str!("../tables/synonyms.txt").lines().filter(|line| !line.starts_with('#'));
    let rows = lines.filter_map(|line| line.split_once(": "));
    rows.map(|(phrase, others)| (phrase, others.split('|').collect())).collect()
});

/// The word that this one may replace. Of several, the first in the alphabet.
pub fn meaning(word: &str) -> Option<&'static str> {
    static MEANINGS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let words = SYNONYMS.iter().filter(|(phrase, _)| !phrase.contains(' '));
        let pairs = words.flat_map(|(word, others)| {
            others.iter().map(|other| (other.trim_start_matches('~'), *word))
        });
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        pairs.into_iter().rev().collect()
    });
    MEANINGS.get(word).copied()
}

pub fn type_out(mut draft: Draft, dice: &mut Dice) -> String {
    let (rate, is_terse) = (dice.pick(&[0, 0, 8, 15, 30]), dice.below(3) == 0);
    if rate > 0 {
        draft.text = swap_words(&draft.text, rate, is_terse, dice);
    }
    let case = dice.below(5);
    if case < 3 {
        draft.text.make_ascii_lowercase();
    }
    if dice.below(2) == 0 {
        draft.unsay(".");
    }
    if dice.below(3) > 0 {
        draft.text = without_cost_brackets(&draft.text);
    }
    if is_terse {
        draft.text.retain(|letter| letter != '\'');
    }
    draft.finish(case >= 2)
}

fn swap_words(text: &str, rate: usize, is_terse: bool, dice: &mut Dice) -> String {
    let lower = text.to_ascii_lowercase();
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '\'';
    let (mut out, mut at) = (String::new(), 0);
    while let Some(gap) = lower[at..].find(is_letter) {
        out.push_str(&text[at..at + gap]);
        at += gap;
        let rest = &lower[at..];
        let ends = rest.match_indices(|c| !is_letter(c)).map(|(end, _)| end).chain([rest.len()]);
        let ends: Vec<_> = ends.take(LONGEST_PHRASE).collect();
        let found = ends.iter().rev().find_map(|&end| Some((end, SYNONYMS.get(&rest[..end])?)));
        let end = found.map_or(ends[0], |(end, _)| end);
        let other = found.filter(|_| dice.below(100) < rate).map(|(_, others)| dice.pick(others));
        match other.filter(|other| is_terse || !other.starts_with('~')) {
            Some(other) => out.push_str(other.trim_start_matches('~')),
            None => out.push_str(&text[at..at + end]),
        }
        at += end;
    }
    out + &text[at..]
}

fn without_cost_brackets(text: &str) -> String {
    let mut parts = text.split('(');
    let first = parts.next().unwrap_or("").to_owned();
    parts.fold(first, |out, part| match part.split_once(')') {
        Some((cost, rest)) if cost.parse::<u32>().is_ok() => out + cost + rest,
        _ => out + "(" + part,
    })
}
