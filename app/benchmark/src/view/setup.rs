//! The settings, and the buttons that start and stop a run.

use evaluation::benchmark::Split;
use leptos::prelude::*;
use messages::BackendChoice;
use ui::is_second_click;
use web_sys::MouseEvent;

use super::files::Files;
use crate::run::Run;
use crate::settings::{Choice, Settings};
use crate::source::Bundle;
use crate::state::State;

#[component]
pub fn SetupPanel(state: State) -> impl IntoView {
    let has_split = move |split: Split| state.can_choose(split);
    view! {
        <section class="panel" aria-labelledby="bench-heading">
            <header><h2 id="bench-heading">"Repeat the paper’s experiment on this device"</h2></header>
            <div class="panel-body">
                <p>
                    "The model writes a program for each card of the HearthStone benchmark. A card "
                    "passes if that plays every battle as its reference program does, which the "
                    "model never sees."
                </p>
                <Show when=move || Split::ALL.into_iter().any(has_split)>
                    <div class="bench-settings">
                        {chooser(state, |settings| &mut settings.split, has_split)}
                        {chooser(state, |settings| &mut settings.weights, |_| true)}
                        {chooser(state, |settings| &mut settings.protocol, |_| true)}
                        <Actions state />
                    </div>
                </Show>
                <Trouble state />
                <Remarks state />
                <Files state />
            </div>
        </section>
    }
}

fn chooser<C: Choice>(
    state: State,
    field: fn(&mut Settings) -> &mut C,
    is_offered: impl Fn(C) -> bool + Copy + Send + Sync + 'static,
) -> AnyView {
    let chosen = move || *field(&mut state.settings.get());
    let id = format!("bench-{}", C::TITLE.to_lowercase());
    let button = |&option: &C| {
        let choose = move |_| {
            let mut settings = state.settings.get_untracked();
            *field(&mut settings) = option;
            state.choose(settings);
        };
        view! {
            <button
                type="button"
                data-testid=format!("{id}-{}", option.name())
                aria-pressed=move || (chosen() == option).to_string()
                disabled=move || state.is_busy() || !is_offered(option)
                on:click=choose
            >
                {option.name()}
            </button>
        }
    };
    let buttons = C::OPTIONS.iter().map(button).collect_view();
    view! {
        <div class="bench-choice" role="group" aria-labelledby=id.clone()>
            <h3 id=id.clone()>{C::TITLE}</h3>
            <div class="segmented">{buttons}</div>
            <p aria-live="polite">{move || chosen().meaning()}</p>
        </div>
    }
    .into_any()
}

/// What the main button does. It never discards results, whenever a click lands on it.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Run,
    Stop,
    Resume,
    /// With the reason, as its label.
    Nothing(&'static str),
}

/// The main button is one element throughout, so that it keeps the focus.
#[component]
fn Actions(state: State) -> impl IntoView {
    let standing = move || state.with_run(|run| (run.is_finished(), run.is_of_another_version()));
    let action = Memo::new(move |_| match standing() {
        _ if state.is_busy() => Action::Stop,
        None => Action::Run,
        Some((true, _)) => Action::Nothing("Finished"),
        Some((false, true)) => Action::Nothing("Stopped"),
        Some((false, false)) => Action::Resume,
    });
    let label = move || match action.get() {
        Action::Run => {
            let cards = state.plan.read().as_ref().map_or(0, |plan| plan.cases().len());
            format!("Run {}", ui::count(cards, "card"))
        }
        Action::Stop => "Stop".to_owned(),
        Action::Resume => "Resume".to_owned(),
        Action::Nothing(reason) => reason.to_owned(),
    };
    let act = move |event: MouseEvent| match action.get_untracked() {
        _ if is_second_click(&event) => {}
        Action::Run | Action::Resume => {
            state.resume();
            reveal_grid();
        }
        Action::Stop => state.stop(),
        Action::Nothing(_) => {}
    };
    let restart = move |event: MouseEvent| {
        if !is_second_click(&event) {
            state.restart();
            ui::focus("bench-run");
        }
    };
    let can_restart =
        move || matches!(action.get(), Action::Resume | Action::Nothing(_)) && state.can_restart();
    view! {
        <div class="bench-start">
            <button
                type="button"
                id="bench-run"
                data-testid="bench-run"
                class:primary=move || matches!(action.get(), Action::Run | Action::Resume)
                disabled=move || state.plan.read().is_none()
                aria-disabled=move || matches!(action.get(), Action::Nothing(_)).then_some("true")
                on:click=act
            >
                {label}
            </button>
            <button
                type="button"
                class="small quiet"
                data-testid="bench-restart"
                disabled=move || !can_restart()
                on:click=restart
            >
                "Discard and run again"
            </button>
        </div>
    }
}

/// On a phone the grid is below the fold. With the button at the top, both are in view.
fn reveal_grid() {
    let query = window().match_media("(max-width: 34rem)").ok().flatten();
    let button = document().get_element_by_id("bench-run");
    if let Some(button) = button.filter(|_| query.is_some_and(|query| query.matches())) {
        button.scroll_into_view();
    }
}

#[component]
fn Trouble(state: State) -> impl IntoView {
    let may_be_gpu = move || state.workers.may_be_on_gpu();
    move || {
        let message = state.trouble.get()?;
        let kept = (state.done() > 0).then_some(" The results so far are kept.");
        Some(view! {
            <div class="notice" role="alert" data-testid="bench-trouble">
                <p>{message}{kept}</p>
                <button type="button" data-testid="bench-retry" on:click=move |_| state.resume()>
                    "Try again"
                </button>
                <Show when=may_be_gpu>
                    <button
                        type="button"
                        data-testid="bench-use-cpu"
                        on:click=move |_| state.use_backend(BackendChoice::Cpu)
                    >
                        "Use the CPU"
                    </button>
                </Show>
            </div>
        })
    }
}

#[component]
fn Remarks(state: State) -> impl IntoView {
    let remark = |testid: &'static str, text: String| {
        view! { <p class="notice" role="status" data-testid=testid>{text}</p> }
    };
    let outdated = move || {
        let is_loading = matches!(*state.source.bundle.read(), Bundle::Loading);
        let text = if state.with_run(Run::is_of_another_version) == Some(true) {
            "The run below was made by another version of this page, whose model or rules may differ."
        } else if !is_loading && Some(state.plan.get()?.data) != state.data.get() {
            "The run below began before the files changed, and keeps to the earlier ones. Run it \
             again from the start to use the present ones."
        } else {
            return None;
        };
        Some(text)
    };
    let outdated = Memo::new(move |_| outdated());
    let unstored = move || {
        let error = state.memory.trouble.get()?;
        let text =
            format!("{error}, so a reload may lose your files and results. Export what you need.");
        Some(remark("bench-unstored", text))
    };
    (move || outdated.get().map(|text| remark("bench-outdated", text.to_owned())), unstored)
}
