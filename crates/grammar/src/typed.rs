//! A card's text as it was typed, with its markup, beside the text that the model reads.

use std::ops::Range;

use crate::passage::{
    JOINING_WORDS, LONGEST_NAME, Role, Token, given_stats, normal_text, text_tokens,
};
use crate::vocabulary::{Grammar, Language};

impl Grammar {
    /// The words of a text that the model must understand, in lower case, each with its bytes in
    /// `typed`. These are not numbers, tribes and names, which it only points at.
    pub fn plain_words(&self, typed: &str) -> Vec<(String, Range<usize>)> {
        let text = normal_text(typed);
        let tokens = match self.language() {
            Language::Hearthbreaker => text_tokens(&text, self.known_cards()),
            Language::Cards => crate::declared::text_tokens(&text, "", self.known_cards()),
        };
        let mut ends = typed.char_indices().map(|(at, c)| at + c.len_utf8());
        let mut start = 0;
        let located = |index: usize| {
            let Token { word, span, .. } = &tokens[index];
            // Whatever the markup, a word ends with the shortest prefix that reads as far as it.
            let end =
                ends.find(|&end| normal_text(&typed[..end]).starts_with(&text[..span.end]))?;
            let reads = |&at: &usize| {
                typed.get(at..end).is_some_and(|part| normal_text(part) == text[span.clone()])
            };
            let found = (start..end).rfind(reads)?;
            start = end;
            Some((word.clone(), found..end))
        };
        plain_words(&tokens, &text).into_iter().filter_map(located).collect()
    }
}

/// The places of the tokens that are words, and no part of a name.
fn plain_words(tokens: &[Token], text: &str) -> Vec<usize> {
    let words: Vec<String> = tokens.iter().map(|t| text[t.span.clone()].to_lowercase()).collect();
    let is_word = |word: &String| word.starts_with(char::is_alphabetic);
    let is_described = |index: usize| {
        let may_name = |word: &&String| is_word(word) && !JOINING_WORDS.contains(&word.as_str());
        let longest = words[index..].iter().take(LONGEST_NAME).take_while(may_name).count();
        (1..=longest).any(|length| given_stats(&words, index..index + length).is_some())
    };
    // The letters that remain of a mentioned card's name.
    let mut mentioned = 0usize;
    let is_plain = |&index: &usize| {
        let token = &tokens[index];
        if let (Role::Mention, Some(call)) = (token.role, &token.value) {
            mentioned = call.word.len();
        }
        let is_mentioned = mentioned > 0;
        if is_word(&words[index]) {
            mentioned = mentioned.saturating_sub(words[index].len());
        }
        token.role.is_plain() && is_word(&token.word) && !is_mentioned && !is_described(index)
    };
    (0..tokens.len()).filter(is_plain).collect()
}
