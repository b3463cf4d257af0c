//! The bot, matches and the fair cost, in one binary.

mod bot;
mod fair;
mod matches;

use rules::{CardType, Design, Race};

/// From `TYPE COST A/H TRIBE: abilities`, where all is optional.
fn design(card: &str) -> Design {
    let (head, abilities) = card.split_once(':').unwrap_or((card, ""));
    let mut design = Design::new("Ember Fox", CardType::Minion);
    design.abilities = rules::parse(abilities).unwrap();
    for word in head.split_whitespace() {
        if let Some((attack, health)) = word.split_once('/') {
            (design.attack, design.health) = (attack.parse().unwrap(), health.parse().unwrap());
        }
        design.cost = word.parse().unwrap_or(design.cost);
        design.card_type = CardType::from_label(word).unwrap_or(design.card_type);
        design.tribes.extend(Race::from_label(word));
    }
    design
}

#[test]
fn random_games_with_our_pool_keep_the_rules() {
    let pool = simulator::catalogue::pool();
    for seed in 0..150 {
        // Decks of one class, and decks of any cards.
        let cards = if seed % 2 == 0 { &[] } else { &pool[..] };
        arena::checked_game(cards, seed).unwrap_or_else(|broken| panic!("seed {seed}: {broken}"));
    }
}
