//! The form's face, with the ways to give it art, place that, and take it away.

use card::Fields;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::timers::callback::Timeout;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, File, Node};

use super::art::{Art, MAX_ZOOM};
use super::face::CardFace;
use super::gestures::{self, Gesture, Pointers};
use super::intake::is_image;
use crate::files::{self, Transfer};

/// A wheel does not say when it has stopped.
const WHEEL_REST_MS: u32 = 150;
const ACTIVE: EventListenerOptions =
    EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };

#[derive(Clone, Copy)]
struct Editor {
    art: Signal<Option<Art>>,
    on_change: Callback<Option<Art>>,
    /// The art as a gesture that has not ended has it.
    moving: RwSignal<Option<Art>>,
    /// What was last removed or replaced.
    earlier: RwSignal<Option<Art>>,
    problem: RwSignal<String>,
    /// Counts files and cards, so that a slow file does not overtake the next, or land on another card.
    turn: StoredValue<u32>,
}

#[component]
pub fn ArtEditor(
    #[prop(into)] fields: Signal<Fields>,
    #[prop(into)] art: Signal<Option<Art>>,
    /// Called when a gesture ends, and not at each move.
    #[prop(into)]
    on_change: Callback<Option<Art>>,
    /// Changes when another card is opened.
    #[prop(into)]
    card: Signal<String>,
) -> impl IntoView {
    let editor = Editor {
        art,
        on_change,
        moving: RwSignal::new(None),
        earlier: RwSignal::new(None),
        problem: RwSignal::default(),
        turn: StoredValue::new(0),
    };
    Effect::new(move |before: Option<String>| {
        let card = card.get();
        if before.is_some_and(|before| before != card) {
            editor.forget();
        }
        card
    });
    let (whole, stage) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    Effect::new(move |_: Option<Option<Vec<EventListener>>>| {
        let mut listeners = editor.catch_files(whole.get()?.into());
        listeners.extend(editor.follow_hands(stage.get()?.into()));
        Some(listeners)
    });

    let shown = Signal::derive(move || editor.shown());
    let is_bare = move || art.read().is_none();
    let choose = move |_| {
        spawn_local(async move {
            files::pick().await.into_iter().take(1).for_each(|file| editor.take(file))
        });
    };
    let zoom = move |event: Event| {
        if let (Ok(percent), Some(art)) =
            (event_target_value(&event).parse::<u32>(), untrack(|| editor.shown()))
        {
            editor.follow(Gesture::Move(0.0, 0.0, f64::from(percent) / 100.0 / art.zoom()));
        }
    };
    let percent = move || (shown.read().as_ref().map_or(1.0, Art::zoom) * 100.0).round() as u32;
    // Each control keeps its place, so that a second click lands on nothing else.
    view! {
        <div class="art-editor" node_ref=whole>
            <div class="easel">
                <CardFace fields art=shown />
                <div
                    class="art-stage"
                    data-testid="art-stage"
                    role="application"
                    tabindex="0"
                    aria-label="The art. Arrow keys move it, and plus and minus zoom."
                    title="Drag to move the art"
                    hidden=is_bare
                    node_ref=stage
                ></div>
            </div>
            <div class="art-buttons">
                <button type="button" id="art-choose" class="small" data-testid="art-choose" title="Or drop or paste an image" on:click=choose>
                    {move || if is_bare() { "Add art" } else { "Change" }}
                </button>
                <button type="button" class="small quiet" data-testid="art-remove" aria-label="Remove the art" disabled=is_bare on:click=move |_| editor.replace(None)>
                    "Remove"
                </button>
                <button
                    type="button"
                    id="art-undo"
                    class="small quiet"
                    data-testid="art-undo"
                    aria-label="Undo the change of art"
                    disabled=move || editor.earlier.read().is_none()
                    on:click=move |_| editor.undo()
                >
                    "Undo"
                </button>
            </div>
            <div class="art-more" hidden=is_bare>
                <label>
                    "Zoom"
                    <input
                        type="range"
                        data-testid="art-zoom"
                        min="100"
                        max={MAX_ZOOM as u32 * 100}
                        prop:value=move || percent().to_string()
                        on:input=zoom
                        on:change=move |_| editor.follow(Gesture::End)
                    />
                </label>
                <p class="hint">"Art stays on this device and in a set’s file. A link never carries it."</p>
            </div>
            <p class="art-problem" role="alert" data-testid="art-problem">{move || editor.problem.get()}</p>
        </div>
    }
    .into_any()
}

impl Editor {
    fn shown(self) -> Option<Art> {
        self.moving.get().or_else(|| self.art.get())
    }

    fn next_turn(self) -> u32 {
        self.problem.set(String::new());
        self.moving.set(None);
        *self.turn.write_value() += 1;
        self.turn.get_value()
    }

    fn forget(self) {
        self.next_turn();
        self.earlier.set(None);
    }

    fn take(self, file: File) {
        let turn = self.next_turn();
        spawn_local(async move {
            match Art::read(&file).await {
                _ if self.turn.try_get_value() != Some(turn) => {}
                Ok(art) => self.replace(Some(art)),
                Err(error) => self.problem.set(format!("{} was not taken: {error}.", file.name())),
            }
        });
    }

    fn replace(self, art: Option<Art>) {
        self.next_turn();
        if let Some(earlier) = self.art.get_untracked() {
            self.earlier.set(Some(earlier));
        }
        if art.is_none() {
            request_animation_frame(|| crate::controls::focus("art-undo"));
        }
        self.on_change.run(art);
    }

    /// What it replaces can be had back in the same way.
    fn undo(self) {
        let Some(earlier) = self.earlier.get_untracked() else { return };
        if self.art.read_untracked().is_none() {
            self.earlier.set(None);
            crate::controls::focus("art-choose");
        }
        self.replace(Some(earlier));
    }

    fn follow(self, gesture: Gesture) {
        match (gesture, self.moving.get_untracked()) {
            (Gesture::Move(right, down, factor), _) => {
                self.moving.set(untrack(|| self.shown()).map(|art| art.moved(right, down, factor)));
            }
            (Gesture::End, Some(art)) => {
                self.on_change.run(Some(art));
                self.moving.set(None);
            }
            (Gesture::End, None) => {}
        }
    }

    fn follow_hands(self, stage: Element) -> Vec<EventListener> {
        let pointers = StoredValue::new(Pointers::default());
        let listen = |kind: &'static str| {
            let (element, mut rest) = (stage.clone(), None);
            EventListener::new_with_options(&stage, kind, ACTIVE, move |event| {
                let Some(gesture) = pointers.write_value().read(event, &element) else { return };
                if matches!(gesture, Gesture::Move(..)) {
                    event.prevent_default();
                }
                self.follow(gesture);
                if kind == "wheel" {
                    rest.replace(Timeout::new(WHEEL_REST_MS, move || self.follow(Gesture::End)));
                }
            })
        };
        gestures::EVENTS.split(' ').map(listen).collect()
    }

    /// While it is in view it takes an image that is dropped or pasted anywhere, before the page
    /// can read that as a file of cards.
    fn catch_files(self, whole: Element) -> Vec<EventListener> {
        let listen = |kind: &'static str| {
            let whole = whole.clone();
            EventListener::new_with_options(&window(), kind, ACTIVE, move |event| {
                let is_covered = matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
                let is_shown = whole.client_width() > 0 && !is_covered;
                let Some(transfer) = Transfer::of(event).filter(|_| is_shown) else { return };
                let target = event.target().and_then(|target| target.dyn_into::<Node>().ok());
                let is_aimed = kind == "drop" && whole.contains(target.as_ref());
                // A spreadsheet copies its cells both as text and as a picture of them.
                let is_cells = kind == "paste" && transfer.text().trim().contains(['\t', '\n']);
                let files = transfer.files();
                let is_art = is_aimed || (!is_cells && files.iter().all(is_image));
                if let Some(file) = files.into_iter().next().filter(|_| is_art) {
                    event.prevent_default();
                    event.stop_propagation();
                    // The page, which will not hear of the drop, still shows that a drag is under way.
                    Event::new("dragleave").and_then(|end| window().dispatch_event(&end)).ok();
                    self.take(file);
                }
            })
        };
        ["drop", "paste"].map(listen).into()
    }
}
