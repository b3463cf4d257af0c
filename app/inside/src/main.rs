//! The view of the model at work: one program, action by action, and an account of the method.

mod choices;
mod code;
mod format;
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
use ui::views::Workbench;

use self::state::{State, Status};

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(page);
}

fn page(workbench: Workbench) -> AnyView {
    let state = State::new(workbench);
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
        {subject::picker(state, workbench)}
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
