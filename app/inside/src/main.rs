//! The view of the model at work: one program, action by action, and an account of the method.

mod choices;
mod code;
mod memory;
mod method;
mod player;
mod state;
mod subject;
mod tree;
mod words;

use std::sync::Arc;

use leptos::prelude::*;
use messages::inspection::Inspection;
use ui::views::Stage;

use self::state::{State, Status};

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(page);
}

fn page(stage: Stage) -> AnyView {
    let state = State::new(stage);
    player::animate(state);
    let body = move || match state.inspection.get() {
        Some(inspection) => explorer(state, &inspection),
        None if matches!(state.status.get(), Status::Failed(_)) => ().into_any(),
        None => {
            let is_testing = state.status.get() == Status::Testing && state.about.read().is_some();
            let waiting =
                if is_testing { "Testing its programs…" } else { "Loading the model…" };
            view! { <p class="panel placeholder" role="status">{waiting}</p> }.into_any()
        }
    };
    let status = move || match state.status.get() {
        Status::Ready => "ready",
        Status::Failed(_) => "failed",
        Status::Inspecting | Status::Testing => "busy",
    };
    view! {
        <div class="intro">
            <hgroup>
                <h2>"Watch a program grow, "<em>"one action at a time."</em></h2>
                <p>
                    "Every probability comes from the network, which runs here on your CPU. "
                    "Step through, change the text, or overrule it."
                </p>
            </hgroup>
        </div>
        {subject::picker(state, stage)}
        {move || trouble(state)}
        {move || state.unstored.get().map(|error| view! {
            <p class="hint">{format!("{error}, so a reload will forget this text and its rounds.")}</p>
        })}
        <div class="explorer" data-testid="inside-explorer" data-status=status>{body}</div>
        {method::account(state.about.into())}
    }
    .into_any()
}

fn explorer(state: State, inspection: &Arc<Inspection>) -> AnyView {
    view! {
        {player::controls(state, inspection)}
        <div class="column">{tree::panel(state, inspection)} {code::panel(state, inspection)}</div>
        <div class="column">
            {words::card(state, inspection)}
            {choices::panel(state, inspection)}
            {words::feedback(state, inspection)}
        </div>
    }
    .into_any()
}

fn trouble(state: State) -> Option<AnyView> {
    let Status::Failed(message) = state.status.get() else { return None };
    let notice = view! {
        <div class="notice" role="alert" data-testid="inside-trouble">
            <p>{message}</p>
            <button type="button" data-testid="inside-retry" on:click=move |_| state.retry()>
                "Try again"
            </button>
        </div>
    };
    Some(notice.into_any())
}

/// With enough digits to tell the near-certain and the unlikely apart.
fn percent(probability: f32) -> String {
    match probability * 100.0 {
        99.95.. => ">99.9%".to_owned(),
        share @ 1.0.. => format!("{share:.1}%"),
        share @ 0.1.. => format!("{share:.2}%"),
        share @ 0.001.. => format!("{share:.3}%"),
        _ => "<0.001%".to_owned(),
    }
}

/// As in "1,835,184".
fn thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        rest => format!("{},{:03}", thousands(rest), number % 1000),
    }
}
