//! The Battles panel.

use leptos::prelude::*;
use ui::elements::{Button, live, text};

use super::{correct, examples, note, scenes, set_up};
use crate::battle::script::first_script;
use crate::battle::session::{FOCUS, Session, Task};

#[component]
pub fn BattlePanel(session: Session) -> impl IntoView {
    let state = session.state;
    let caption = live(move || {
        let words = session.round.read().as_ref().map(|it| format!("of round {}", it.number));
        text("caption", words.unwrap_or_default())
    });
    let set_up = live(move || {
        let is_off = session.round.read().is_none() || session.task.get() != Task::Watch;
        Button::new("small").off(is_off).saying("Set up a board", move || {
            session.set_up(first_script(), None);
        })
    });
    let stage = live(move || match (session.task.get(), session.round.read().is_some()) {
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
            <header><h2 id="battle-heading">"Battles"</h2>{caption}{set_up}</header>
            <div class="panel-body" id=FOCUS tabindex="-1">
                {stage}
                <div role="status">{live(move || note::view(session))}</div>
            </div>
            {live(move || examples::view(session))}
        </section>
    }
    .into_any()
}
