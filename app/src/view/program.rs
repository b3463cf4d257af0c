//! The program: as it is written, as a round left it, or as the user edits it.

use leptos::html::Div;
use leptos::prelude::*;
use ui::listing::{Pointer, lit_lines};
use ui::verdict::tone;
use ui::{ModelStatus, Phase};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlElement;

use super::editor::Editor;
use super::method::method;
use super::reading;
use crate::battle::session::Session;
use crate::state::State;
use crate::template::template;

#[component]
pub fn ProgramPanel(session: Session) -> impl IntoView {
    let state = session.state;
    let (run, editing) = (state.runner.run, state.editing);
    let code = Memo::new(move |_| state.program());
    // The round that tested the program on show.
    let tested = Memo::new(move |_| {
        let rounds = run.rounds.read();
        if editing.get() {
            rounds.iter().position(|round| round.code == *code.read())
        } else {
            run.chosen.get()
        }
    });
    let round = Memo::new(move |_| run.rounds.read().get(tested.get()?).cloned());
    let report = move || round.get().map(|round| round.report);
    let pointer = Pointer::default();
    let lit = Memo::new(move |_| pointer.code(&round.read().as_ref()?.report));
    let is_live =
        move || run.phase.get() == Phase::Writing && tested.get().is_none() && !editing.get();
    let caption = move || {
        let name = run.card.get().filter(|_| !editing.get())?.name;
        Some(match tested.get() {
            Some(index) => format!("{name}, round {}", index + 1),
            None => name,
        })
    };
    // A long program pushes the tests out of view, so their result is repeated here.
    let badge = move || {
        let (tone, text) = match (report().map(|report| report.final_verdict()), run.phase.get()) {
            (Some(_), _) if *run.card.read() != state.card().ok() => ("halted", "outdated"),
            (Some(verdict), _) if verdict.passed() => (tone(verdict), "passes"),
            (Some(verdict), _) => (tone(verdict), verdict.label()),
            (None, Phase::Testing) => ("busy", "testing"),
            (None, _) if editing.get() => ("halted", "untested"),
            (None, Phase::Writing) => ("busy", "writing"),
            (None, Phase::Stopped | Phase::Interrupted) => ("halted", "unfinished"),
            (None, Phase::Idle | Phase::Ended { .. }) => return None,
        };
        Some(view! { <p class="badge" data-tone=tone data-testid="program-state">{text}</p> })
    };
    let placeholder = move || {
        if !code.read().is_empty() {
            return None;
        }
        let text = match (run.phase.get(), state.runner.model_status.get()) {
            (Phase::Idle, _) => return Some(method()),
            (Phase::Writing, ModelStatus::Loading) => "Waiting for the model to load…",
            (Phase::Writing, _) => "Reading the card…",
            _ => "No program was written.",
        };
        Some(view! { <p class="placeholder">{text}</p> }.into_any())
    };
    // Behind the editor, the text is kept but not highlighted at each key.
    let listing = move || match editing.get() {
        true => code.with(|code| (!code.is_empty()).then(|| code.clone())).into_any(),
        false => {
            let fault = report().and_then(|report| report.failure?.span);
            lit_lines(&code.read(), fault, lit.get()).into_any()
        }
    };
    let scroller = NodeRef::<Div>::new();
    Effect::new(move || {
        code.track();
        let wanted = if is_live() { ".line:last-child" } else { ".line:has(.at-fault)" };
        if let Some(scroller) = scroller.get().filter(|_| !editing.get()) {
            request_animation_frame(move || reveal(&scroller, wanted));
        }
    });
    Effect::new(move || {
        if let Some(scroller) = scroller.get().filter(|_| lit.read().is_some()) {
            request_animation_frame(move || reveal(&scroller, ".line:has(.lit)"));
        }
    });
    // Browsers offer the clipboard only to secure pages.
    let can_copy = move || window().is_secure_context() && !code.read().is_empty() && !is_live();
    let wants_focus = RwSignal::new(false);
    view! {
        <section class="panel program-panel" aria-labelledby="program-heading">
            <header>
                <h2 id="program-heading" tabindex="-1">"Program"</h2>
                {badge}
                <p class="caption">{caption}</p>
                <div class="toolbar">
                    <Show when=can_copy><CopyButton code /></Show>
                    <EditSwitch state wants_focus />
                </div>
            </header>
            <Discarded state wants_focus />
            {reading::view(session, round, pointer)}
            <div
                id="listing"
                class="listing"
                role="group"
                aria-label="Listing"
                tabindex="0"
                hidden=move || editing.get()
                node_ref=scroller
            >
                <pre data-testid="code" class:live=is_live>{listing}</pre>
                {placeholder}
            </div>
            <Editor state wants_focus lit />
        </section>
    }
    .into_any()
}

/// Scrolls the listing, and never the page, to a line or else to the top.
fn reveal(scroller: &HtmlElement, selector: &str) {
    let line = scroller.query_selector(selector).ok().flatten();
    let top = line.map_or(0, |line| line.unchecked_into::<HtmlElement>().offset_top());
    scroller.set_scroll_top(top - scroller.client_height() * 2 / 3);
}

/// Starts an edit, and from then on switches between it and the run's program.
#[component]
fn EditSwitch(state: State, wants_focus: RwSignal<bool>) -> impl IntoView {
    let has_edit = Memo::new(move |_| state.edit.read().is_some());
    let side = move |editing: bool, id: &'static str, label: &'static str| {
        view! {
            <button
                type="button"
                data-testid=id
                aria-pressed=move || (state.editing.get() == editing).to_string()
                on:click=move |_| state.editing.set(editing)
            >
                {label}
            </button>
        }
    };
    let is_running = move || state.runner.run.phase.get().is_running();
    let edit = move |_| {
        if !untrack(is_running) {
            let program = Some(untrack(|| state.program())).filter(|code| !code.is_empty());
            let card = untrack(|| state.card()).ok();
            state.begin_edit(program.unwrap_or_else(|| template(card.as_ref())));
            wants_focus.set(true);
        }
    };
    move || {
        match has_edit.get() {
        true => view! {
            <div class="segmented" role="group" aria-label="The program on show">
                {[side(false, "show-run", "Last run"), side(true, "show-edit", "My edit")]}
            </div>
        }
        .into_any(),
        false => view! {
            <button
                type="button"
                class="small"
                data-testid="edit"
                aria-disabled=move || is_running().to_string()
                on:click=edit
            >
                {move || if state.runner.run.card.read().is_some() { "Edit" } else { "Write my own" }}
            </button>
        }
        .into_any(),
    }
    }
}

#[component]
fn Discarded(state: State, wants_focus: RwSignal<bool>) -> impl IntoView {
    move || {
        let text = state.discarded.get()?;
        let undo = move |_| {
            state.begin_edit(text.clone());
            wants_focus.set(true);
        };
        Some(view! {
            <div class="notice" data-tone="halted">
                <p id="discarded">"Your edit is discarded."</p>
                <button
                    type="button"
                    class="small"
                    id="undo-discard"
                    data-testid="undo-discard"
                    aria-describedby="discarded"
                    on:click=undo
                >
                    "Undo"
                </button>
            </div>
        })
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
    view! {
        <button type="button" class="small quiet" data-testid="copy" on:click=copy>{label}</button>
    }
}
