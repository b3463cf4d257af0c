//! Which benchmark is in use, and the ways to give another.

use evaluation::benchmark::Split;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use ui::files::{self, Transfer};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, MouseEvent};

use crate::data::Data;
use crate::source::{Bundle, Source};
use crate::state::State;

/// A dropped folder's worth of wrong files should not bury the view.
const MOST_MESSAGES: usize = 8;

#[component]
pub fn Files(state: State) -> impl IntoView {
    let source = state.source;
    let is_dragging = catch_drops(state);
    let pick = move |_| {
        spawn_local(async move {
            let picked = files::pick().await;
            if !picked.is_empty() {
                source.add(picked).await;
            }
        });
    };
    let forget = move |event: MouseEvent| {
        if !ui::is_second_click(&event) {
            source.forget_files();
            ui::focus("bench-pick");
        }
    };
    let is_wanted =
        move || state.data.read().is_none() && !matches!(*source.bundle.read(), Bundle::Loading);
    view! {
        {move || failed_download(source)}
        <div class="bench-files" class:wanted=is_wanted class:dragging=is_dragging>
            <div role="status" data-testid="bench-source">{move || account(source)}</div>
            <div class="toolbar">
                <button type="button" id="bench-pick" data-testid="bench-pick" on:click=pick>
                    "Choose files…"
                </button>
                <Show when=move || !source.given.read().shelf.is_empty()>
                    <button type="button" data-testid="bench-forget" on:click=forget>
                        "Forget my files"
                    </button>
                </Show>
            </div>
        </div>
        {move || messages(source)}
    }
}

/// While the view is shown, files dropped anywhere on the page are for it alone. Gives whether
/// some are being dragged.
fn catch_drops(state: State) -> RwSignal<bool> {
    let is_dragging = RwSignal::new(false);
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    for kind in ["dragenter", "dragover", "dragleave", "drop"] {
        let listener = EventListener::new_with_options(&window(), kind, first, move |event| {
            let is_shown = state.workbench.context.read_untracked().shown;
            let Some(transfer) = Transfer::of(event).filter(|t| is_shown && t.has_files()) else {
                return;
            };
            event.prevent_default();
            event.stop_propagation();
            is_dragging.set(match kind {
                "dragleave" => event.unchecked_ref::<DragEvent>().related_target().is_some(),
                _ => kind != "drop",
            });
            if kind == "drop" {
                spawn_local(state.source.add(transfer.files()));
            }
        });
        listener.forget();
    }
    is_dragging
}

fn account(source: Source) -> AnyView {
    match (source.given.read().data.clone(), source.bundle.get()) {
        (Some(data), _) => view! {
            <p><strong>"Your files: "</strong>{sizes(&data)}</p>
            {missing_splits(&data)}
        }
        .into_any(),
        (None, Bundle::Loading) => view! { <p>"Looking for the benchmark…"</p> }.into_any(),
        (None, Bundle::Present { data, credit, licence }) => view! {
            <p>
                <strong>"Bundled with this page: "</strong>{sizes(&data)}
                " To use another copy, drop its files here."
            </p>
            <details>
                <summary>"Credit and licence"</summary>
                <p>{credit}</p>
                <pre>{licence}</pre>
            </details>
        }
        .into_any(),
        (None, bundle) => view! {
            <h3>"Drop the benchmark’s files here"</h3>
            <p>
                {matches!(bundle, Bundle::Absent).then_some("This site was built without them. ")}
                "There are six: "<code>"train_hs"</code>", "<code>"dev_hs"</code>" and "
                <code>"test_hs"</code>", each as "<code>".in"</code>" and "<code>".out"</code>
                ". Get them from "
                <a href="https://github.com/google-deepmind/card2code/tree/2a38b61/third_party/hearthstone">
                    "card2code"
                </a>
                ", or with "<code>"codegen-test data"</code>". They never leave this device."
            </p>
        }
        .into_any(),
    }
}

fn sizes(data: &Data) -> String {
    let splits = Split::ALL.into_iter().filter(|&split| data.has(split));
    let sizes = splits.map(|split| format!("{} {}", data.cases(split).len(), split.name()));
    format!("{} cards.", sizes.collect::<Vec<_>>().join(", "))
}

fn missing_splits(data: &Data) -> Option<impl IntoView + use<>> {
    let missing = Split::ALL.into_iter().filter(|&split| !data.has(split)).map(Split::name);
    let missing = missing.collect::<Vec<_>>().join(" and ");
    (!missing.is_empty()).then(|| {
        view! {
            <p data-testid="bench-missing">
                {format!("Add the {missing} files for exact results. ")}
                "Battles draw on the cards of every split, so a card that names another, or makes "
                "a random one, may be judged differently without them."
            </p>
        }
    })
}

fn failed_download(source: Source) -> Option<impl IntoView> {
    let Bundle::Failed(cause) = source.bundle.get() else { return None };
    source.given.read().data.is_none().then(|| {
        view! {
            <div class="notice" role="alert" data-testid="bench-bundle-trouble">
                <p>{format!("The bundled benchmark did not load: {cause}.")}</p>
                <button type="button" on:click=move |_| source.fetch_bundle()>"Try again"</button>
            </div>
        }
    })
}

fn messages(source: Source) -> Option<impl IntoView> {
    let given = source.given.read();
    let all: Vec<_> = given.problems.iter().chain(&given.refusals).collect();
    let item =
        |message: &&String| view! { <li data-testid="bench-problem">{format!("{message}.")}</li> };
    let items = all.iter().take(MOST_MESSAGES).map(item).collect_view();
    let more = all.len().saturating_sub(MOST_MESSAGES);
    let more = (more > 0)
        .then(|| view! { <li>{format!("And {} not taken.", ui::count(more, "more file"))}</li> });
    (!all.is_empty())
        .then(|| view! { <div class="notice" role="alert"><ul>{items}{more}</ul></div> })
}
