//! The table as a whole, and the margin beside it.

use arena::{Happened, What};
use card::example::Side;
use leptos::prelude::*;
use ui::elements::{group, live, nothing, text};

use super::seats;
use super::spot::Controls;
use super::state::Table;

impl Table {
    /// `middle` lies between the two rows of minions.
    pub fn draw(self, controls: Controls, middle: AnyView) -> AnyView {
        let spotlight = live(move || match self.spotlight.get() {
            Some(piece) => group("arena-spotlight", vec![self.face(piece)]),
            None => nothing(),
        });
        view! {
            <div class="arena-frame">
                <div class="arena" node_ref=self.element>
                    {seats::bench(self, controls, Side::Enemy)}
                    {seats::minions(self, controls, Side::Enemy)}
                    <div class="arena-middle">{middle}</div>
                    {seats::minions(self, controls, Side::Friendly)}
                    {seats::bench(self, controls, Side::Friendly)}
                    {seats::hand(self, controls)}
                    {spotlight}
                </div>
            </div>
        }
        .into_any()
    }

    /// The inspected piece and the log.
    pub fn margin(self) -> AnyView {
        let inspected = live(move || match self.inspected.get() {
            Some(piece) => {
                let words = group("", self.account(&piece));
                group("arena-inspected", vec![self.face(piece), words])
            }
            None => group("arena-inspected", vec![text("hint", "Point at a card to read it.")]),
        });
        let lines = move || {
            let log = self.log.read();
            let line = |(index, it): (usize, &Happened)| {
                let is_own = it.subject.maker.is_some();
                let class = if it.what == What::TurnStarted {
                    "turn"
                } else if is_own {
                    "own"
                } else {
                    ""
                };
                (index, class, it.text.clone())
            };
            log.iter().enumerate().map(line).collect::<Vec<_>>()
        };
        view! {
            <div class="arena-reader" data-testid="play-inspected">{inspected}</div>
            <div class="arena-log" role="log" aria-label="What has happened" tabindex="0" data-testid="play-log">
                <div>
                    <For each=lines key=Clone::clone children=|(_, class, words)| view! { <p class=class>{words}</p> } />
                </div>
            </div>
        }
        .into_any()
    }
}
