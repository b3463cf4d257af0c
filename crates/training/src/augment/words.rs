//! The little English that induction needs: where words and noun phrases begin and end. What any
//! of them means is learned from the train split.

use std::ops::Range;

use card::Race;
use grammar::split_words;

pub(super) const DETERMINERS: [&str; 9] =
    ["a", "adjacent", "all", "an", "another", "each", "the", "this", "your"];
const ADJECTIVES: [&str; 4] = ["enemy", "friendly", "other", "random"];
const NOUNS: [&str; 3] = ["character", "hero", "minion"];
const PRONOUNS: [&str; 3] = ["it", "its", "them"];
/// Words that point back at something outside their clause.
const POINTERS: [&str; 7] = ["it", "its", "them", "their", "that", "copy", "instead"];

/// In lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    split_words(text).into_iter().map(|span| text[span].to_lowercase()).collect()
}

pub(super) fn is_tribe(word: &str) -> bool {
    Race::from_label(word.strip_suffix('s').unwrap_or(word)).is_some()
}

/// The words as the model sees them: without numbers and tribes.
pub(super) fn shape(words: &[String]) -> String {
    let is_hidden = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || is_tribe(word);
    words.iter().map(|word| if is_hidden(word) { "#" } else { word }).collect::<Vec<_>>().join(" ")
}

pub(super) fn says(text: &str, any_of: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| any_of.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

pub(super) fn points_back(text: &str) -> bool {
    says(text, &POINTERS)
}

/// Whether the text says whose something is.
pub(super) fn takes_sides(text: &str) -> bool {
    says(text, &["your", "enemy", "friendly"])
}

pub(super) fn first_word(text: &str) -> String {
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase()
}

/// Splits off an opening "Combo:" or "If ...,".
pub(super) fn opening(text: &str) -> Option<(&str, &str)> {
    let first = text.split(' ').next()?;
    let end = if first.ends_with(':') { first.len() } else { text.find(',')? + 1 };
    Some((&text[..end], text[end..].trim_start()))
}

/// Splits off an opening that states a condition.
pub(super) fn conditional(sentence: &str) -> Option<(&str, &str)> {
    opening(sentence).filter(|(when, _)| when.ends_with(':') || first_word(when) == "if")
}

/// The text with its first pronoun turned into a target.
pub(super) fn without_pronoun(text: &str) -> Option<String> {
    let is_pronoun = |span: &Range<usize>| PRONOUNS.contains(&&text[span.clone()]);
    let span = split_words(text).into_iter().find(is_pronoun)?;
    let ending = if &text[span.clone()] == "its" { "'s" } else { "" };
    Some(format!("{}{TARGET}{ending}{}", &text[..span.start], &text[span.end..]))
}

/// Puts a phrase in the place of the target.
pub(super) fn fill(frame: &str, phrase: &str) -> String {
    let ending = match phrase {
        "it" => "s",
        _ if phrase.ends_with('s') => "'",
        _ => "'s",
    };
    frame.replace(&format!("{TARGET}'s"), &format!("{phrase}{ending}")).replace(TARGET, phrase)
}

/// The text with a target in the place of a phrase.
pub(super) fn without(text: &str, phrase: &Phrase) -> String {
    format!("{}{TARGET}{}", &text[..phrase.span.start], &text[phrase.span.end..])
}

/// Makes "a" and "an" agree with the next word.
pub(super) fn agree(text: &str) -> String {
    let mut chunks: Vec<&str> = text.split(' ').collect();
    for at in 1..chunks.len() {
        if ["a", "an"].contains(&chunks[at - 1]) {
            let is_vowel = chunks[at].starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O']);
            chunks[at - 1] = if is_vowel { "an" } else { "a" };
        }
    }
    chunks.join(" ")
}

/// Such as "a random enemy minion with Taunt".
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub span: Range<usize>,
    /// The determiner and the adjectives, in lower case.
    pub scope: Vec<String>,
    /// In the singular. A tribe's is "minion", and that of "an enemy" is "character".
    pub noun: &'static str,
    pub is_plural: bool,
    /// What narrows the noun, such as "damaged ◇" or "◇ with Taunt", or the tribe that replaces it.
    pub modifier: Option<String>,
}

/// The noun phrases that could name characters.
pub(super) fn phrases(text: &str) -> Vec<Phrase> {
    let mut start = 0;
    let mut chunks = Vec::new();
    for chunk in text.split(' ') {
        let core = chunk.trim_end_matches(['.', ',', ';', ':']);
        let core = core.strip_suffix("'s").unwrap_or(core);
        chunks.push(Chunk { core, start, is_last: core.len() < chunk.len() });
        start += chunk.len() + 1;
    }
    (0..chunks.len()).filter_map(|at| phrase(text, &chunks[at..])).collect()
}

struct Chunk<'a> {
    core: &'a str,
    start: usize,
    /// Punctuation follows.
    is_last: bool,
}

fn phrase(text: &str, chunks: &[Chunk]) -> Option<Phrase> {
    let is_determiner = |word: &str| DETERMINERS.iter().find(|d| d.eq_ignore_ascii_case(word));
    let determiner = is_determiner(chunks[0].core).filter(|_| !chunks[0].is_last)?;
    let mut scope = vec![if *determiner == "an" { "a" } else { determiner }.to_owned()];
    let (mut modifier, mut bare) = (None, None);
    for chunk in &chunks[1..] {
        let singular = chunk.core.strip_suffix('s').unwrap_or(chunk.core);
        let span = chunks[0].start..chunk.start + chunk.core.len();
        let is_plural = singular != chunk.core;
        let noun = NOUNS.iter().find(|noun| **noun == singular);
        if noun.is_some() || (is_tribe(chunk.core) && modifier.is_none()) {
            let mut phrase =
                Phrase { span, scope, noun: noun.unwrap_or(&"minion"), is_plural, modifier };
            let rest = &text[phrase.span.end..];
            if noun.is_none() {
                phrase.modifier = Some(singular.to_owned());
            } else if rest.starts_with(" with ") && phrase.modifier.is_none() {
                let after = rest.split(['.', ',', ';']).next()?;
                phrase.span.end += after.len();
                phrase.modifier = Some(format!("{TARGET}{after}"));
            }
            return Some(phrase);
        }
        let word = if chunk.core == "enemies" { "enemy" } else { chunk.core };
        if ADJECTIVES.contains(&word) {
            scope.push(word.to_owned());
            bare = (word == "enemy").then(|| {
                let (scope, modifier) = (scope.clone(), modifier.clone());
                Phrase { span, scope, noun: "character", is_plural, modifier }
            });
        } else if modifier.is_none() && is_determiner(word).is_none() {
            modifier = Some(format!("{word} {TARGET}"));
            // "A random enemy Secret" is not an enemy.
            bare = bare.filter(|_| !word.starts_with(char::is_uppercase));
        } else {
            break;
        }
        if chunk.is_last {
            break;
        }
    }
    bare
}

/// Stands where a target was, in text and code alike.
pub(super) const TARGET: &str = "◇";

pub(super) const DASH: &str = " - ";

pub(super) const OR: &str = "; or ";
