//! The program that "Write my own" starts from.

use card::{Card, Class, Kind};
use rules::Design;

/// What is printed on the card, and no abilities. Without a valid card, a blank minion's.
pub fn template(card: Option<&Card>) -> String {
    let blank = || Design { health: 1, ..Design::new("My Card", Kind::Minion) };
    let design = card.map_or_else(blank, printed);
    design.source(&class_name(&design.name))
}

fn printed(card: &Card) -> Design {
    let number = |value: Option<u32>| value.map_or(0, i64::from);
    Design {
        cost: card.cost.into(),
        attack: number(card.attack),
        health: number(card.health.or(card.durability)),
        armor: number(card.armor),
        classes: card.classes().filter(|&class| class != Class::Neutral).collect(),
        tribes: card.races().collect(),
        school: card.school,
        rarity: card.rarity,
        ..Design::new(&card.name, card.kind)
    }
}

fn class_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let joined: String = words.map(ui::board::capitalised).collect();
    let is_legal = joined.starts_with(|c: char| c.is_ascii_alphabetic())
        && !matches!(joined.as_str(), "None" | "True" | "False");
    if is_legal { joined } else { format!("Card{joined}") }
}
