//! The battles of the round on show, and the examples that the user makes of them.

mod asking;
mod controls;
mod correct;
mod deck;
mod examples;
mod inspector;
mod labels;
mod moves;
mod note;
mod question;
mod saving;
mod scenes;
mod session;
mod set_up;
mod sketch;
mod words;

use leptos::prelude::*;
use ui::elements::{Button, live, text};

pub use self::controls::choice;
pub use self::note::failed_repair;
pub use self::question::next_step;
pub use self::session::Session;
use self::session::{FOCUS, Task};

#[component]
pub fn BattlePanel(session: Session) -> impl IntoView {
    let state = session.state;
    let round = live(move || {
        let words = session.subject.read().as_ref().map(|it| format!("of round {}", it.round));
        text("caption", words.unwrap_or_default())
    });
    let set_up = live(move || {
        let is_off = session.subject.read().is_none() || session.task.get() != Task::Watch;
        Button::new("small").off(is_off).saying("Set up a board", move || {
            session.set_up(set_up::first_script(), None);
        })
    });
    let stage = live(move || match (session.task.get(), session.subject.read().is_some()) {
        (_, false) if state.runner.run.phase.get().is_running() => {
            text("placeholder waiting", "The model is at work. Its program’s battles follow.")
        }
        (_, false) => text(
            "placeholder",
            "Once a program is tested, watch it in battle here, and correct what it gets wrong.",
        ),
        (Task::Watch, true) => scenes::view(session),
        (Task::SetUp, true) => set_up::view(session),
        (Task::Correct, true) => correct::view(session),
    });
    view! {
        <section class="panel battle-panel" aria-labelledby="battle-heading" data-testid="battles">
            <header><h2 id="battle-heading">"Battles"</h2>{round}{set_up}</header>
            <div class="panel-body" id=FOCUS tabindex="-1">
                {stage}
                <div role="status">{live(move || note::view(session))}</div>
            </div>
            {live(move || examples::view(session))}
        </section>
    }
    .into_any()
}
