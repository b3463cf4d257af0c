//! Pieces of sentences.

/// As in "1 round" and "2 rounds".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What an `unsupported` verdict says of the words that its program marks `Unknown`.
pub fn left_out(words: &[String]) -> String {
    let quoted: Vec<String> = words.iter().map(|words| format!("“{words}”")).collect();
    match quoted.is_empty() {
        true => "The program leaves out part of the card.".to_owned(),
        false => format!("The program leaves out {}.", quoted.join(", ")),
    }
}

/// With a capital letter at its start.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
