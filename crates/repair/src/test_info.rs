//! How much of a [`Failure`] the model reads: its error type, and the start of four texts.

use report::Failure;

pub const MESSAGE_WORDS: usize = 28;
pub const MOVE_WORDS: usize = 8;
pub const OTHER_WORDS: usize = 36;
pub const FRAGMENT_WORDS: usize = 16;

/// What differed, beyond what the message says.
pub fn other_differences(failure: &Failure) -> String {
    let said = usize::from(failure.differences.first().is_some_and(|first| first.times == 1));
    Vec::from_iter(failure.differences[said..].iter().map(ToString::to_string)).join("; ")
}

/// The part of a text that holds its first `words` words, and the rest. As for the model, a word is
/// a run of letters, a run of digits or a minus sign.
pub fn split_after(text: &str, words: usize) -> (&str, &str) {
    let mut previous = ' ';
    let mut starts = text.char_indices().filter(|&(_, c)| {
        let continues = (c.is_alphabetic() && previous.is_alphabetic())
            || (c.is_ascii_digit() && previous.is_ascii_digit());
        previous = c;
        !continues && (c.is_alphanumeric() || c == '-')
    });
    text.split_at(starts.nth(words).map_or(text.len(), |(start, _)| start))
}
