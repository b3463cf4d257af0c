//! The program, as it is written.

use leptos::prelude::*;
use ui::listing::lines;
use ui::{ModelStatus, Phase};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::rounds::tone;
use crate::state::State;

#[component]
pub fn ProgramPanel(state: State) -> impl IntoView {
    let run = state.runner.run;
    let chosen = Memo::new(move |_| run.rounds.read().get(run.chosen.get()?).cloned());
    let code = Memo::new(move |_| chosen.get().map_or_else(|| run.draft.get(), |round| round.code));
    let fault = move || chosen.get()?.report.failure?.span;
    let listing = move || lines(&code.read(), fault());
    let is_live = move || run.phase.get() == Phase::Writing && chosen.read().is_none();
    let caption = move || {
        let name = run.card.get()?.name;
        Some(match chosen.get() {
            Some(round) => format!("{name}, round {}", round.round),
            None => name,
        })
    };
    // A long program pushes the tests out of view, so their result is repeated here.
    let badge = move || {
        let (tone, text) = match (chosen.get().map(|round| round.report.verdict), run.phase.get()) {
            (Some(verdict), _) if verdict.passed() => (tone(verdict), "passes"),
            (Some(verdict), _) => (tone(verdict), verdict.label()),
            (None, Phase::Writing) => ("busy", "writing"),
            (None, Phase::Testing) => ("busy", "testing"),
            (None, Phase::Stopped | Phase::Interrupted) => ("halted", "unfinished"),
            (None, Phase::Idle | Phase::Ended { .. }) => return None,
        };
        Some(view! { <p class="badge" data-tone=tone>{text}</p> })
    };
    let placeholder = move || {
        let text = match (run.phase.get(), state.runner.model_status.get()) {
            (Phase::Idle, _) => "Press Generate, and the card’s Python is written here.",
            (Phase::Writing, ModelStatus::Loading) => "Waiting for the model to load…",
            (Phase::Writing, _) => "Reading the card…",
            _ => "No program was written.",
        };
        code.read().is_empty().then(|| view! { <p class="placeholder">{text}</p> })
    };
    // Browsers offer the clipboard only to secure pages.
    let can_copy = move || window().is_secure_context() && !code.read().is_empty() && !is_live();
    view! {
        <section class="panel program-panel" aria-labelledby="program-heading">
            <header>
                <h2 id="program-heading">"Program"</h2>
                <p class="caption">{caption}</p>
                {badge}
                <Show when=can_copy><CopyButton code /></Show>
            </header>
            <div class="listing">
                <pre data-testid="code" class:live=is_live>{listing}</pre>
                {placeholder}
            </div>
        </section>
    }
}

#[component]
fn CopyButton(code: Memo<String>) -> impl IntoView {
    // The text last copied, and whether that worked.
    let attempt = RwSignal::new(None::<(String, bool)>);
    let copy = move |_| {
        let text = code.get_untracked();
        let written = JsFuture::from(window().navigator().clipboard().write_text(&text));
        spawn_local(async move {
            attempt.try_set(Some((text, written.await.is_ok())));
        });
    };
    let label = move || match attempt.get().filter(|(text, _)| *text == *code.read()) {
        Some((_, true)) => "Copied",
        Some((_, false)) => "Not allowed to copy",
        None => "Copy",
    };
    view! { <button type="button" class="small" data-testid="copy" on:click=copy>{label}</button> }
}
