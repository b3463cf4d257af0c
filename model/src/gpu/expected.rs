//! Cards that are about to be run. When one is asked for, those after it are searched along with it,
//! and their programs wait here.

use std::collections::VecDeque;

use card::Card;
use grammar::{Grammar, Passage};

use crate::search::{Found, Search};

#[derive(Debug, Default)]
pub(super) struct Expected {
    cards: VecDeque<Card>,
    /// Each with all that it depends on.
    results: Vec<(Passage, Search, Vec<Found>)>,
}

impl Expected {
    pub fn new(cards: &[Card]) -> Self {
        Self { cards: cards.iter().cloned().collect(), results: Vec::new() }
    }

    /// Takes this card off the list, and as many of the next as have `tokens` in all, up to `most`.
    pub fn take_followers(
        &mut self,
        card: &Card,
        grammar: &Grammar,
        most: usize,
        mut tokens: usize,
    ) -> Vec<Passage> {
        // A run may have taken the card's examples away.
        let is_same = |other: &Card| other.name == card.name && other.text == card.text;
        let Some(at) = self.cards.iter().position(is_same) else { return Vec::new() };
        let fitting = |next: &Card| {
            let passage = grammar.passage(next);
            tokens = tokens.checked_sub(passage.tokens.len())?;
            Some(passage)
        };
        let followers: Vec<_> = self.cards.range(at + 1..).take(most).map_while(fitting).collect();
        self.cards.drain(at..=at + followers.len());
        followers
    }

    pub fn keep(&mut self, passage: Passage, size: Search, found: Vec<Found>) {
        self.results.push((passage, size, found));
    }

    pub fn take_result(&mut self, passage: &Passage, size: Search) -> Option<Vec<Found>> {
        let at = self.results.iter().position(|kept| kept.0 == *passage && kept.1 == size)?;
        Some(self.results.remove(at).2)
    }
}
