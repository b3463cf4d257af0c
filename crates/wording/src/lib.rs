//! A program of the card language as English.

use rules::{CardType, Design, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Official,
    Varied,
    Casual,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub message: String,
    pub clause: Option<usize>,
}

pub fn read_back(_design: &Design) -> String {
    String::new()
}

pub fn say(_abilities: &[Term], _kind: CardType, _voice: Voice, _rng: &mut impl rand::Rng) -> String {
    String::new()
}

pub fn compare(_card: &card::Card, _abilities: &[Term]) -> Option<Difference> {
    None
}
