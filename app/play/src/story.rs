//! Stepping through a game of a fair cost, in which the card mattered.

use arena::Record;
use arena::fair::Story;
use arena_worker::{Command, Progress, Request};
use futures::FutureExt;
use leptos::prelude::*;
use serde_json::Value;
use ui::Fault;
use ui::elements::{Button, group, live, nothing, text};
use ui::play::Playable;
use ui::views::ViewRequest;

use crate::session::{Screen, Session};

impl Session {
    /// It opens just before the card is first played.
    pub fn watch(self, playable: Playable, seed: u64, trial: Value) {
        self.remark.set(None);
        self.story.set(None);
        self.table.seat(std::slice::from_ref(&playable));
        self.screen.set(Screen::Story);
        let work = async move {
            let trial = serde_json::from_value(trial).or(Err(Fault::Garbled))?;
            let request = Request::Story(playable.design, seed, trial);
            let story: Story = self.arena.get_value().ask(&request).await?;
            let first = story.steps.first().copied().unwrap_or(1);
            self.story.set(Some((story, first)));
            self.turn_to(first, false).await
        };
        self.work(work.boxed_local());
    }

    pub fn step_to(self, steps: usize) {
        let Some((story, now)) = self.story.get_untracked() else { return };
        let steps = steps.clamp(1, story.record.decisions.len().max(1));
        let is_told = steps == now + 1 && !self.is_busy.get_untracked();
        self.story.set(Some((story, steps)));
        self.work(self.turn_to(steps, is_told).boxed_local());
    }

    pub fn step_by(self, change: isize) {
        let now = self.story.read_untracked().as_ref().map_or(0, |(_, now)| *now);
        self.step_to(now.saturating_add_signed(change));
    }

    async fn turn_to(self, steps: usize, is_told: bool) -> Result<(), Fault> {
        let Some((Story { mut record, .. }, _)) = self.story.get_untracked() else { return Ok(()) };
        record.decisions.truncate(steps);
        let request = Request::Game(record, Command::Look);
        let progress: Progress = self.arena.get_value().ask(&request).await?;
        for mut frame in progress.frames {
            if is_told {
                frame.happened.retain(|it| it.step + 1 == steps);
                self.table.perform(frame, true).await;
            } else {
                self.table.jump(frame);
            }
        }
        Ok(())
    }
}

/// Why this game is shown.
pub fn caption(session: Session) -> AnyView {
    let story = session.story.read();
    let Some((Story { is_won, cost, rival, record, .. }, _)) = &*story else { return nothing() };
    let name = record.setup.cards.first().map_or("", |design| &design.name);
    let (own, other) = if *is_won { ("won", "lost") } else { ("lost", "won") };
    let words = format!(
        "With {name} at {cost} Mana, the near side {own}. With a {rival} in its place, the same deal \
         and dice, it {other}. The bot made all the moves."
    );
    view! { <p class="notice" data-tone="busy" data-testid="story-caption">{words}</p> }.into_any()
}

pub fn toolbar(session: Session) -> Vec<AnyView> {
    let back = Button::new("small")
        .saying("Back to the workbench", move || session.workbench.ask(&ViewRequest::Close));
    let play = Button::new("small").saying("Play", move || {
        session.is_awaited.set(session.game.read_untracked().is_none());
        session.resume();
    });
    vec![text("title", "A game in which it mattered"), back, play]
}

/// What lies between the rows of minions.
pub fn stepper(session: Session) -> AnyView {
    let place = Memo::new(move |_| {
        let story = session.story.read();
        let place =
            |(Story { record: Record { decisions, .. }, steps, .. }, now): &(Story, usize)| {
                (*now, decisions.len(), steps.iter().copied().find(|step| step > now))
            };
        story.as_ref().map(place).unwrap_or_default()
    });
    let buttons = live(move || {
        let (now, all, next_play) = place.get();
        let button = |label: &str, is_off| Button::new("small").label(label).off(is_off);
        let (skip, goal) = next_play.map_or(("To the end", all), |step| ("To its next play", step));
        let buttons = vec![
            button("Previous move", now <= 1).saying("‹", move || session.step_by(-1)),
            Button::new("small primary")
                .off(now >= all)
                .saying("Next move", move || session.step_by(1)),
            button(skip, now >= all).saying("»", move || session.step_to(goal)),
        ];
        group("toolbar", buttons)
    });
    let words = live(move || {
        let (now, all, _) = place.get();
        text("arena-prompt", format!("{now} of {all}. {}", session.table.latest_move()))
    });
    vec![words, buttons].into_any()
}
