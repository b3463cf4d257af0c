//! My cards, as whole games and fair costs need them.

use card::{Card, Fields};
use leptos::prelude::*;
use report::Verdict;

use super::record::Record;
use super::state::{Keep, Pane};
use crate::tab::Tab;

#[derive(Clone, PartialEq)]
pub struct KeptCard {
    pub name: String,
    /// The card and its program, unless it is unfinished or has none that may be right.
    pub work: Option<(Card, String)>,
    /// The key of its art.
    pub art: Option<String>,
}

impl From<&Record> for KeptCard {
    fn from(record: &Record) -> Self {
        let tested = record.current().filter(|it| it.verdict != Some(Verdict::Fails));
        let work = record.finished().zip(tested.map(|it| it.program));
        Self { name: record.title().to_owned(), work, art: record.art.clone() }
    }
}

/// The name and the program of each that has one.
pub fn named_programs(cards: Vec<KeptCard>) -> Vec<(String, String)> {
    cards.into_iter().filter_map(|card| Some((card.name, card.work?.1))).collect()
}

impl Keep {
    pub fn is_playing(self) -> bool {
        self.tab.get() == Tab::Play
    }

    pub fn show_play(self) {
        self.pane.set(None);
        Tab::Play.visit(self.tab);
    }

    /// The open card's.
    pub fn art_key(self) -> Option<String> {
        self.open.read_untracked().record.art.clone()
    }

    pub fn set_for_games(self, set: &str) -> Vec<KeptCard> {
        let cards = self.shelf.cards().into_iter().filter(|it| it.record.set_name() == set);
        cards.map(|entry| KeptCard::from(&*entry.record)).collect()
    }

    pub fn listed_for_games(self) -> Vec<KeptCard> {
        self.listed().iter().map(|entry| KeptCard::from(&*entry.record)).collect()
    }

    /// Turns to that card, or else to one of its name. False if there is neither.
    pub fn open_like(self, card: &Card) -> bool {
        let is_it = |fields: &Fields| {
            fields
                .validate()
                .is_ok_and(|it| Card { examples: card.examples.clone(), ..it } == *card)
        };
        let has_name = |fields: &Fields| fields.name.trim() == card.name;
        let tests: [&dyn Fn(&Fields) -> bool; 2] = [&is_it, &has_name];
        let (open, cards) = (self.state.fields.get(), self.shelf.cards());
        tests.into_iter().any(|test| {
            let kept = || cards.iter().find(|entry| test(&entry.record.card));
            test(&open) || kept().inspect(|entry| self.open(&entry.key)).is_some()
        })
    }

    pub fn price_listed(self) {
        let cards = named_programs(untrack(|| self.listed_for_games()));
        untrack(|| self.state.prices.measure_lacking(self.state.runner, cards));
        self.show(Pane::Prices);
    }
}
