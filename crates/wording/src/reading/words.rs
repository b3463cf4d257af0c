//! A text as the words that a comparison looks at.

use std::ops::Range;

use crate::english;

pub struct Token {
    /// In lower case and without apostrophes. A number is in digits.
    pub word: String,
    pub span: Range<usize>,
    pub number: Option<i64>,
    /// Punctuation, "and" or "then" stands before it.
    pub starts_phrase: bool,
    /// Quoted sentences are a part of the one around them.
    pub starts_sentence: bool,
    /// It may excuse the program, but asks nothing of it: a reminder, or an `Unknown`'s word.
    pub is_aside: bool,
}

/// Words in brackets are a reminder, unless one of these makes them a rule.
const RULES: [&str; 5] = ["upgrad", "improv", "swaps", "transform", "repeat"];

pub fn tokens(text: &str) -> Vec<Token> {
    let is_apostrophe = |c: char| matches!(c, '\'' | '’');
    let (mut tokens, mut at, mut aside_until) = (Vec::<Token>::new(), 0, 0);
    let mut is_quoted = false;
    while let Some(gap) = text[at..].find(char::is_alphanumeric) {
        let (between, start) = (&text[at..at + gap], at + gap);
        is_quoted ^= between.matches('"').count() % 2 == 1;
        let rest = &text[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let belongs = |c: char| {
            (c.is_alphanumeric() || (is_apostrophe(c) && !is_number))
                && c.is_ascii_digit() == is_number
        };
        at = start + rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        if between.contains('(') && start >= aside_until {
            let inside = &rest[..rest.find(')').unwrap_or(0)];
            let is_rule = RULES.iter().any(|rule| inside.to_lowercase().contains(rule));
            if !is_rule && inside.split(' ').count() > 1 && !inside.contains('/') {
                aside_until = start + inside.len();
            }
        }
        if between.contains('?') {
            // "Empty hand? Draw 2."
            let (word, span) = ("if".to_owned(), start..start);
            let (starts_phrase, starts_sentence) = (false, false);
            let (number, is_aside) = (None, true);
            tokens.push(Token { word, span, number, starts_phrase, starts_sentence, is_aside });
        }
        let word = text[start..at].to_lowercase().replace(is_apostrophe, "");
        let spelled = (2..=12).find(|&number| english::number_word(number) == Some(&word));
        let number = spelled.or(is_number.then(|| word.parse().unwrap_or(i64::MAX)));
        let follows_joint = tokens.last().is_none_or(|last| matches!(&*last.word, "and" | "then"));
        tokens.push(Token {
            word,
            span: start..at,
            number,
            starts_phrase: follows_joint || between.contains(['.', ',', ';', ':', '!', '?', '\n']),
            starts_sentence: tokens.is_empty()
                || (!is_quoted && between.contains(['.', ';', '!', '\n'])),
            is_aside: start < aside_until,
        });
    }
    tokens
}

/// The places of an `Unknown`'s words: where they stand together, or else wherever they are.
pub fn find(text: &[Token], words: &str) -> Vec<usize> {
    let words = tokens(words);
    let is_at = |start: &usize| {
        let here = text[*start..].iter().take(words.len());
        !here.clone().all(|token| token.is_aside)
            && here.map(|t| &t.word).eq(words.iter().map(|t| &t.word))
    };
    let is_among = |place: &usize| words.iter().any(|word| word.word == text[*place].word);
    match (0..text.len()).find(is_at) {
        Some(start) => (start..start + words.len()).collect(),
        None => (0..text.len()).filter(is_among).collect(),
    }
}

/// Sets aside placeholders' digits, and keywords that matter only in building a deck.
pub fn set_idle_aside(text: &str, words: &mut [Token]) {
    for index in 0..words.len() {
        let before = index.checked_sub(1).map_or("", |before| &words[before].word);
        let length = match (before, &*words[index].word) {
            ("knight" | "hunter", "tourist") => 3,
            (_, "tourist") | ("old", "god") => 2,
            _ => usize::from(text[..words[index].span.start].ends_with('{')),
        };
        for word in words[..=index].iter_mut().rev().take(length) {
            word.is_aside = true;
        }
    }
}

/// Whether one slip of the fingers could turn a word into the other.
pub fn is_slip(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let rest = |skip_a: usize, skip_b: usize| {
        a.get(same + skip_a..).is_some_and(|rest| Some(rest) == b.get(same + skip_b..))
    };
    let is_swap = || rest(2, 2) && a[same] == b[same + 1] && a[same + 1] == b[same];
    same > 0 && a.len().max(b.len()) >= 4 && (rest(1, 1) || rest(0, 1) || rest(1, 0) || is_swap())
}

/// Whether two words differ only in their endings.
pub fn is_akin(a: &str, b: &str) -> bool {
    let same = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    a == b || (same >= 3 && same + 1 >= a.len().min(b.len()) && same + 4 >= a.len().max(b.len()))
}
