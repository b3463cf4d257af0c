//! My cards, as whole games and fair costs need them.

use card::{Card, Fields};
use leptos::prelude::*;
use report::Verdict;
use ui::elements::{Button, live};

use super::record::Record;
use super::{Keep, Pane};
use crate::view::Tab;

#[derive(Clone, PartialEq)]
pub struct Contender {
    pub name: String,
    /// The card and its program, unless it is unfinished or has none that may be right.
    pub work: Option<(Card, String)>,
    /// The key of its art.
    pub art: Option<String>,
}

impl From<&Record> for Contender {
    fn from(record: &Record) -> Self {
        let tested = record.current().filter(|it| it.verdict != Some(Verdict::Fails));
        let work = record.finished().zip(tested.map(|it| it.program));
        Self { name: record.title().to_owned(), work, art: record.art.clone() }
    }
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

    pub fn contenders_in(self, set: &str) -> Vec<Contender> {
        let cards = self.shelf.cards().into_iter().filter(|it| it.record.set_name() == set);
        cards.map(|entry| Contender::from(&*entry.record)).collect()
    }

    fn listed_contenders(self) -> Vec<Contender> {
        self.listed().iter().map(|entry| Contender::from(&*entry.record)).collect()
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

    pub(super) fn play_listed(self) {
        let (title, cards) = (self.list_title(), self.listed_contenders());
        self.state.desk.send_set(self, self.state.runner.tester(), title, cards);
    }

    pub(super) fn price_listed(self) {
        untrack(|| self.state.prices.measure_lacking(self.state, self.listed_contenders()));
        self.show(Pane::Prices);
    }

    /// Its fair cost, if that is known.
    pub(super) fn price_tag(self, record: &Record) -> AnyView {
        let program = Contender::from(record).work.map(|(_, program)| program);
        let tag = |words| view! { <span class="badge keep-price" data-testid="kept-price">{words}</span> };
        live(move || {
            program.as_ref().and_then(|it| self.state.prices.badge(it)).map(tag).into_any()
        })
    }

    pub(super) fn prices(self) -> Vec<AnyView> {
        let cards = Memo::new(move |_| self.listed_contenders());
        let back = Button::new("small").saying("Back to the cards", move || self.show(Pane::Cards));
        vec![crate::fair::of_set(self.state, cards, back)]
    }
}
