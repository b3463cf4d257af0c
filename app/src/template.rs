//! The program that "Write my own" starts from.

use card::{Card, Kind};
use rules::Design;

/// What is printed on the card, and no abilities. Without a valid card, a blank minion's.
pub fn template(card: Option<&Card>) -> String {
    let blank = || Design { health: 1, ..Design::new("My Card", Kind::Minion) };
    let design = card.map_or_else(blank, |card| card.design(Vec::new()));
    design.source(&class_name(&design.name))
}

fn class_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let joined: String = words.map(ui::capitalised).collect();
    let is_legal = joined.starts_with(|c: char| c.is_ascii_alphabetic())
        && !matches!(joined.as_str(), "None" | "True" | "False");
    if is_legal { joined } else { format!("Card{joined}") }
}
