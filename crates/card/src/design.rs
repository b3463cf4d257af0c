//! A card as a program of the card language.

use rules::{Design, Term};

use crate::{Card, Class};

impl Card {
    /// The program that has this card's printed attributes, and these abilities.
    pub fn design(&self, abilities: Vec<Term>) -> Design {
        let number = |stated: Option<u32>| i64::from(stated.unwrap_or_default());
        Design {
            name: self.name.clone(),
            card_type: self.kind,
            cost: self.cost.into(),
            attack: number(self.attack),
            health: number(self.health.or(self.durability)),
            armor: number(self.armor),
            classes: self.classes().filter(|&class| class != Class::Neutral).collect(),
            tribes: self.races().collect(),
            school: self.school,
            rarity: self.rarity,
            abilities,
        }
    }
}
