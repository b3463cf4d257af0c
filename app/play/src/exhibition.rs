//! A few moves in which the bot plays a card, for the showcase.

use arena_worker::{Frame, Request};
use card::Card;
use leptos::prelude::*;
use ui::elements::{live, text};
use ui::play::Playable;
use ui::workers::{Arena, Tester};

use crate::table::{Controls, Table};

const LAST_LOOK_MS: u32 = 1_500;

#[derive(Clone, Copy)]
pub struct Exhibition {
    table: Table,
    is_on: RwSignal<bool>,
}

impl Exhibition {
    /// It runs `speed` times as fast as a game does.
    pub fn new(speed: u32) -> Self {
        Self { table: Table::new(speed), is_on: RwSignal::default() }
    }

    /// False if there was nothing to show, as when the bot would not play the card.
    pub async fn show(self, tester: &Tester, card: &Card, program: &str) -> bool {
        let Ok(design) = tester.declare(program).await else { return false };
        let request = Request::Exhibition(design.clone());
        let frames: Vec<Frame> = Arena::start().ask(&request).await.unwrap_or_default();
        let mut frames = frames.into_iter();
        let Some(first) = frames.next() else { return false };
        self.table.seat(&[Playable {
            card: card.clone(),
            program: program.into(),
            design,
            art: None,
        }]);
        self.table.jump(first);
        self.is_on.set(true);
        self.table.pause(LAST_LOOK_MS).await;
        for frame in frames {
            self.table.perform(frame, true).await;
        }
        self.table.pause(LAST_LOOK_MS).await;
        self.clear();
        true
    }

    pub fn clear(self) {
        self.is_on.set(false);
        self.table.clear();
    }

    pub fn view(self) -> impl IntoView {
        let is_on = Memo::new(move |_| self.is_on.get());
        let draw = move || {
            let middle = live(move || text("arena-prompt", self.table.latest_move()));
            view! {
                <div class="booth-game" data-testid="booth-game" inert>
                    <p>"The bot plays your card in a real game"</p>
                    {self.table.draw(Controls::watching(self.table), middle)}
                </div>
            }
            .into_any()
        };
        move || is_on.get().then(|| untrack(draw))
    }
}
