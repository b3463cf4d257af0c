//! Moving through the steps: buttons, arrow keys, and a scrubber that shows each step's confidence.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use messages::inspection::{Inspection, WrittenAction};
use web_sys::Element;

use crate::format::{percent, plain};
use crate::state::{State, taken};

const STEP_MS: u32 = 900;
pub const SCRUBBER: &str = "inside-scrubber";

/// Advances while it is playing, and listens to the arrow keys while the view is shown.
pub fn animate(state: State) {
    // Each run drops the timer of the run before.
    Effect::new(move |_: Option<Option<Timeout>>| {
        let next = state.at.get() + 1;
        state.playing.get().then(|| {
            Timeout::new(STEP_MS, move || match next < state.step_count() {
                true => state.at.set(next),
                false => state.go_to(next),
            })
        })
    });
    window_event_listener(ev::keydown, move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowLeft" => -1,
            "ArrowRight" => 1,
            _ => return,
        };
        let owner = event_target::<Element>(&event).closest("input, select, textarea, dialog");
        let is_modified = event.alt_key() || event.ctrl_key() || event.meta_key();
        if state.shown.get_untracked() && !is_modified && matches!(owner, Ok(None)) {
            event.prevent_default();
            step(state, by);
        }
    });
}

fn step(state: State, by: isize) {
    state.go_to(state.at.get_untracked().saturating_add_signed(by));
}

pub fn controls(state: State, inspection: &Arc<Inspection>) -> AnyView {
    let count = inspection.steps.len();
    let toggle = move |_| {
        if state.at.get_untracked() >= count {
            state.at.set(0);
        }
        state.playing.update(|playing| *playing = !*playing);
    };
    let face = move || match (state.playing.get(), state.at.get() >= count) {
        (true, _) => (ui::icon("M8 5V19M16 5V19"), "Pause"),
        (false, true) => (ui::icon("M4 5V10H9M4.5 10A8 8 0 1 1 4.5 14"), "Replay"),
        (false, false) => (ui::icon("M7 4.5V19.5L19 12Z"), "Play"),
    };
    let arrow = move |label, testid: &'static str, outline, by, last| {
        view! {
            <button
                type="button"
                aria-label=label
                title=label
                data-testid=testid
                aria-disabled=move || (state.at.get() == last).then_some("true")
                on:click=move |_| step(state, by)
            >
                {ui::icon(outline)}
            </button>
        }
    };
    let place = move || match state.at.get() {
        at if at < count => format!("Step {} of {count}", at + 1),
        _ => format!("Done in {count} steps"),
    };
    let shared = inspection.clone();
    let spoken = move || match shared.steps.get(state.at.get()).map(taken) {
        Some(choice) => {
            format!("{}: {}, {}", place(), plain(choice), percent(choice.log_probability.exp()))
        }
        None => place(),
    };
    let bar = |(index, step): (usize, &WrittenAction)| {
        let is_copy = inspection.tree.iter().any(|n| n.born == index + 1 && n.copied.is_some());
        view! {
            <span
                class:copy=is_copy
                class:past=move || { index < state.at.get() }
                class:now=move || index == state.at.get()
                style=format!("--share: {}", taken(step).log_probability.exp())
            ></span>
        }
    };
    view! {
        <div class="panel player" role="group" aria-label="Steps">
            <div class="toolbar">
                <button type="button" class="primary" data-testid="inside-play" on:click=toggle>{face}</button>
                {arrow("Previous step (left arrow)", "inside-back", "M15 5L8 12L15 19", -1, 0)}
                {arrow("Next step (right arrow)", "inside-next", "M9 5L16 12L9 19", 1, count)}
            </div>
            <div class="scrubber" style=format!("--stops: {}", count + 1)>
                <div class="confidence" data-testid="inside-confidence" aria-hidden="true">
                    {inspection.steps.iter().enumerate().map(bar).collect_view()}
                    <span class="end" class:now=move || state.at.get() == count></span>
                </div>
                <input
                    type="range"
                    id=SCRUBBER
                    data-testid=SCRUBBER
                    aria-label="Step"
                    aria-valuetext=spoken
                    min="0"
                    max=count
                    prop:value=move || state.at.get().to_string()
                    on:input=move |event| state.go_to(event_target_value(&event).parse().unwrap_or(0))
                />
            </div>
            <p class="place">
                <strong data-testid="inside-step">{place}</strong>
                <span class="hint">"Height is confidence; a dot, a copy"</span>
            </p>
        </div>
    }
    .into_any()
}
