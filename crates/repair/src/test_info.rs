//! How much of a [`report::Failure`] the model reads: its error type, and the start of two texts.

pub const MESSAGE_WORDS: usize = 28;
pub const FRAGMENT_WORDS: usize = 16;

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
