//! What `wording` makes of a card's text, and the menus of a program. All cards are invented.

mod account;
mod compare;
mod menus;
mod obstacle;

use card::{Card, Kind};

fn card(kind: Kind, text: &str) -> Card {
    Card {
        name: "Ember Fox".to_owned(),
        kind,
        cost: 3,
        attack: Some(2),
        health: Some(4),
        durability: None,
        class: card::Class::Neutral,
        race: None,
        rarity: None,
        text: text.to_owned(),
        school: None,
        armor: None,
        other_classes: Vec::new(),
        other_races: Vec::new(),
        examples: Vec::new(),
    }
}

fn minion(text: &str) -> Card {
    card(Kind::Minion, text)
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.trim().lines().map(|line| line.trim().split(" => ").collect())
}

/// Every `step`th of the training references that hold their own text.
fn references(step: usize) -> Vec<(Card, rules::Design)> {
    let read = |set| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../training/references");
        std::fs::read_to_string(format!("{folder}/invented-{set}.txt")).unwrap()
    };
    let reference = |line: &str| {
        let [kind, text, abilities] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let kind = if kind == "power" { Kind::HeroPower } else { Kind::from_label(kind)? };
        let card = card(kind, text);
        let design = card.design(rules::parse(abilities).unwrap());
        Some((card, design))
    };
    let all = ["casual", "fan", "modern", "sets"].map(read).concat();
    all.lines().step_by(step).filter_map(reference).collect()
}
