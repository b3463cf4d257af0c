//! Numbers and actions, as text.

use messages::inspection::{Choice, Phrase};

/// With enough digits to tell the near-certain and the unlikely apart.
pub fn percent(probability: f32) -> String {
    match probability * 100.0 {
        99.95.. => ">99.9%".to_owned(),
        share @ 1.0.. => format!("{share:.1}%"),
        share @ 0.1.. => format!("{share:.2}%"),
        share @ 0.001.. => format!("{share:.3}%"),
        _ => "<0.001%".to_owned(),
    }
}

/// As in "1,835,184".
pub fn thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        rest => format!("{},{:03}", thousands(rest), number % 1000),
    }
}

pub fn plain(choice: &Choice) -> String {
    let text = |(Phrase::Plain(text) | Phrase::Code(text)): &Phrase| text.clone();
    choice.words.iter().map(text).collect::<Vec<_>>().join(" ")
}
