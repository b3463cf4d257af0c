//! The user's edit: the code editor, which is fetched when first needed, and its buttons.

use leptos::html::Div;
use leptos::prelude::*;
use report::{Failure, Span};
use ui::{Start, assets};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;

use crate::state::State;

const COMPLETIONS: &str = include_str!(concat!(env!("OUT_DIR"), "/completions.json"));

// From `app/editor/editor.js`.
#[wasm_bindgen]
extern "C" {
    type CodeMirror;
    #[wasm_bindgen(catch, js_name = createEditor)]
    fn create(
        parent: &Element,
        names: &str,
        on_change: JsValue,
        on_test: JsValue,
    ) -> Result<CodeMirror, JsValue>;
    #[wasm_bindgen(method)]
    fn open(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &CodeMirror, from: usize, to: usize, message: &str);
    #[wasm_bindgen(method)]
    fn light(this: &CodeMirror, from: usize, to: usize);
    #[wasm_bindgen(method)]
    fn focus(this: &CodeMirror);
}

#[derive(Clone, PartialEq)]
enum Status {
    Unasked,
    Loading,
    Failed(String),
    Ready,
}

/// `wants_focus` is set when the user asks for the editor, and not when a stored edit opens it.
/// `lit` is the code of the clause that the user points at.
#[component]
pub fn Editor(state: State, wants_focus: RwSignal<bool>, lit: Memo<Option<Span>>) -> impl IntoView {
    let State { edit, editing, .. } = state;
    let place = NodeRef::<Div>::new();
    let status = RwSignal::new(Status::Unasked);
    let editor = StoredValue::new_local(None::<CodeMirror>);
    // What the editor holds, to tell the user's typing from a change made elsewhere.
    let held = StoredValue::new(None::<String>);
    let opened = Trigger::new();
    let start = move |start: fn(String) -> Start| {
        state.begin_or_point(start(edit.get_untracked().unwrap_or_default()))
    };

    let load = move |place: Element| async move {
        assets::run_script("editor.js").await.map_err(|fault| fault.to_string())?;
        let on_change = Closure::<dyn Fn(String)>::new(move |text: String| {
            held.set_value(Some(text.clone()));
            edit.set(Some(text));
        });
        let on_test = Closure::<dyn Fn()>::new(move || _ = start(Start::Test));
        create(&place, COMPLETIONS, on_change.into_js_value(), on_test.into_js_value())
            .map_err(|error| ui::describe(&error))
    };
    Effect::new(move || {
        if let (true, Status::Unasked, Some(place)) = (editing.get(), status.get(), place.get()) {
            status.set(Status::Loading);
            spawn_local(async move {
                let loaded = load(place.into()).await.map(|it| editor.set_value(Some(it)));
                status.set(loaded.map_or_else(Status::Failed, |()| Status::Ready));
            });
        }
    });
    let when_ready = move |act: &dyn Fn(&CodeMirror)| {
        if let (Status::Ready, Some(editor)) = (status.get(), &*editor.read_value()) {
            act(editor);
        }
    };
    Effect::new(move || {
        when_ready(&|editor| {
            let text = edit.get();
            if text != *held.read_value() {
                editor.open(text.as_deref().unwrap_or_default());
                held.set_value(text);
                opened.notify();
            }
            if editing.get() && wants_focus.get() {
                wants_focus.set(false);
                // Once it is on show.
                request_animation_frame(move || untrack(|| when_ready(&CodeMirror::focus)));
            }
        })
    });
    // The mark stays, and moves with the text, until the next run.
    Effect::new(move || {
        opened.track();
        let rounds = state.runner.run.rounds.read();
        when_ready(&|editor| {
            let code = held.get_value().unwrap_or_default();
            let round = rounds.iter().find(|round| round.code == code);
            mark(editor, &code, round.and_then(|round| round.report.failure.as_ref()));
        })
    });
    Effect::new(move || {
        opened.track();
        let span = lit.get().filter(|_| editing.get()).unwrap_or(Span { start: 0, end: 0 });
        when_ready(&|editor| {
            let code = held.get_value().unwrap_or_default();
            editor.light(offset(&code, span.start), offset(&code, span.end));
        })
    });

    let stand_in = move || match status.get() {
        Status::Ready => ().into_any(),
        Status::Failed(cause) => plain_editor(edit, &cause, move || status.set(Status::Unasked)),
        Status::Unasked | Status::Loading => {
            view! { <p class="placeholder">"Loading the editor…"</p> }.into_any()
        }
    };
    let repair = move |_| {
        if start(Start::Repair) {
            ui::focus("listing");
        }
    };
    let discard = move |_| {
        state.discard_edit();
        request_animation_frame(|| ui::focus("undo-discard"));
    };
    view! {
        <div class="editor" hidden=move || !editing.get()>
            {stand_in}
            <div data-testid="editor" node_ref=place></div>
            <div class="toolbar">
                <button
                    type="button"
                    class="small primary"
                    data-testid="test-edit"
                    on:click=move |_| _ = start(Start::Test)
                >
                    "Test my edit"
                </button>
                <button type="button" class="small" data-testid="repair-edit" on:click=repair>
                    "Repair from it"
                </button>
                <button type="button" class="small quiet" data-testid="discard" on:click=discard>
                    "Discard"
                </button>
                <p class="hint" id="editor-keys">
                    <kbd>"Esc"</kbd>" then "<kbd>"Tab"</kbd>" leaves the editor"
                </p>
            </div>
        </div>
    }
    .into_any()
}

/// The editor counts in UTF-16, and a line's end as one.
fn offset(code: &str, byte: usize) -> usize {
    code.get(..byte).unwrap_or(code).replace("\r\n", "\n").encode_utf16().count()
}

fn mark(editor: &CodeMirror, code: &str, failure: Option<&Failure>) {
    match failure.and_then(|failure| Some((failure, failure.span?))) {
        Some((failure, span)) => {
            editor.mark(offset(code, span.start), offset(code, span.end), &failure.to_string())
        }
        None => editor.mark(0, 0, ""),
    }
}

fn plain_editor(
    edit: RwSignal<Option<String>>,
    cause: &str,
    retry: impl Fn() + 'static,
) -> AnyView {
    view! {
        <div class="notice" role="alert" data-testid="editor-trouble">
            <p>{format!("The editor could not load: {cause}. You can still edit the plain text.")}</p>
            <button type="button" class="small" on:click=move |_| retry()>"Try again"</button>
        </div>
        <textarea
            aria-label="Your edit"
            data-testid="plain-editor"
            spellcheck="false"
            autocapitalize="off"
            prop:value=move || edit.get().unwrap_or_default()
            on:input=move |event| edit.set(Some(event_target_value(&event)))
        ></textarea>
    }
    .into_any()
}
