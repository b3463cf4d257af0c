//! Splits a line of Python into coloured pieces. A real lexer would refuse the unfinished drafts.

const KEYWORDS: [&str; 30] = [
    "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except",
    "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not",
    "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

/// A piece of a line, and its CSS class.
pub struct Token<'a> {
    pub text: &'a str,
    pub class: &'static str,
}

/// The tokens, joined, are exactly the line.
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let run_of = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (length, class) = match first {
            '"' | '\'' => (string_length(rest, first), "string"),
            '#' => (rest.len(), "comment"),
            _ if first.is_whitespace() => (run_of(char::is_whitespace), "plain"),
            _ if is_word(first) => {
                let length = run_of(is_word);
                (length, word_class(&rest[..length], &rest[length..]))
            }
            _ => (first.len_utf8(), "mark"),
        };
        let (text, after) = rest.split_at(length);
        tokens.push(Token { text, class });
        rest = after;
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word_class(word: &str, after: &str) -> &'static str {
    if KEYWORDS.contains(&word) {
        "keyword"
    } else if matches!(word, "True" | "False" | "None") || !word.contains(char::is_lowercase) {
        "constant"
    } else if word.starts_with(char::is_uppercase) {
        "type"
    } else if after.starts_with('(') {
        "call"
    } else {
        "plain"
    }
}

/// Up to the closing quote, or all of `text` if there is none yet.
fn string_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    for (index, c) in text.char_indices().skip(1) {
        if c == quote && !escaped {
            return index + 1;
        }
        escaped = c == '\\' && !escaped;
    }
    text.len()
}
