//! Invents cards with their programs, as training data only. What can be invented and how it can be
//! worded is in `tables/`, whose notation `docs/synthetic-cards.md` describes.

mod derive;
mod names;
mod program;
mod render;
mod style;
mod tables;
mod template;

use card::{Card, Class, Kind, Race, Rarity};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use derive::Node;
use style::Style;

/// A card's meaning: one program, and many wordings.
#[derive(Clone, Debug)]
pub struct Design {
    /// With no text.
    card: Card,
    meaning: Node,
}

impl Design {
    pub fn draw(rng: &mut Pcg32) -> Self {
        let meaning = derive::card(rng);
        let kind = Kind::from_label(&render::code(&meaning, "kind")).unwrap_or(Kind::Minion);
        let (is_minion, is_weapon) = (kind == Kind::Minion, kind == Kind::Weapon);
        let class = supported(Class::ALL, Class::is_supported, rng);
        let race = supported(Race::ALL, Race::is_supported, rng);
        let card = Card {
            name: render::code(&meaning, "title"),
            kind,
            cost: rng.random_range(1..=8),
            attack: (is_minion || is_weapon).then(|| rng.random_range(1..=7)),
            health: is_minion.then(|| rng.random_range(2..=9)),
            durability: is_weapon.then(|| rng.random_range(2..=4)),
            class: class.filter(|_| rng.random_bool(0.7)).unwrap_or(Class::Neutral),
            race: race.filter(|_| is_minion && rng.random_bool(0.35)),
            rarity: Rarity::ALL.choose(rng).copied().filter(|_| rng.random_bool(0.85)),
            text: String::new(),
            other_classes: Vec::new(),
            other_races: Vec::new(),
            examples: Vec::new(),
        };
        Self { card, meaning }
    }

    /// The card as Python.
    pub fn program(&self) -> String {
        program::write(&self.card, &self.meaning)
    }

    /// The card as the game would word it.
    pub fn official(&self) -> Card {
        self.with_text(style::official(&render::code(&self.meaning, "say")))
    }

    /// The card in a fresh wording, which may be official too.
    pub fn worded(&self, rng: &mut Pcg32) -> Card {
        let style = Style::draw(rng);
        let text = render::text(&self.meaning, style, rng);
        self.with_text(style.finish(&text, rng))
    }

    fn with_text(&self, text: String) -> Card {
        Card { text, ..self.card.clone() }
    }
}

fn supported<T: Copy>(all: &[T], is_supported: fn(T) -> bool, rng: &mut Pcg32) -> Option<T> {
    let supported: Vec<T> = all.iter().copied().filter(|&value| is_supported(value)).collect();
    supported.choose(rng).copied()
}
