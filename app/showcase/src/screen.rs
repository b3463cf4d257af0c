//! The booth's screen. Its look is in `app/style/showcase.css`.

use gloo::events::EventListener;
use gloo::timers::callback::Interval;
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Div;
use leptos::prelude::*;
use messages::BackendInfo;
use report::replay::Replay;
use ui::board::Replayer;
use ui::listing::{Pointer, lit_lines, read_back};
use ui::views::{ViewRequest, Workbench};
use ui::{CardFace, ModelStatus, count};
use wasm_bindgen::JsCast;

use crate::booth::{Booth, Mode};
use crate::display;
use crate::fit::keep_fitted;
use crate::settings::Settings;
use crate::slide::{Activity, Slide};
use crate::visitor::VisitorForm;

/// A visitor is warned this long before their card is cleared.
const WARNING_SECONDS: u32 = 10;

#[component]
pub fn Screen(workbench: Workbench) -> impl IntoView {
    let (settings, bad_settings) = Settings::requested();
    let booth = Booth::open(workbench.context.read_untracked().backend, settings);
    let close = move || workbench.ask(&ViewRequest::Close);
    display::fill_screen();
    on_cleanup(display::leave_screen);

    let keys = EventListener::new(&window(), "keydown", move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        match (event.key().as_str(), booth.mode.get_untracked()) {
            ("Escape", Mode::Cycling) if !settings.locked => close(),
            ("Escape" | "Tab" | "Shift" | "F11", Mode::Cycling) => {}
            ("Escape", _) => booth.resume(),
            (_, Mode::Cycling) if is_shortcut || is_on_button(event) => {}
            _ => booth.notice_visitor(),
        }
    });
    StoredValue::new_local((keys, Interval::new(1_000, move || booth.tick())));

    // On the click, not the press: the form would otherwise appear under a finger that is down.
    let on_touch = move |_| {
        display::fill_screen();
        booth.notice_visitor();
    };
    let exit = (!settings.locked).then(|| {
        view! { <button type="button" data-testid="booth-exit" on:click=only(close)>"Exit"</button> }
    });
    let bad_settings = bad_settings.into_iter().map(|error| {
        view! { <p class="notice" role="alert">{format!("In the address, {error}.")}</p> }
    });
    let is_asking = Memo::new(move |_| booth.mode.get() == Mode::Asking);
    view! {
        <section
            class="booth"
            aria-label="Showcase"
            data-testid="booth"
            data-mode=move || format!("{:?}", booth.mode.get()).to_lowercase()
            data-shown=move || booth.shown.get()
            on:click=on_touch
            on:input=move |_| booth.notice_visitor()
        >
            <header>
                <h1>"CodeGen-Test"<span>"A neural network turns a card into tested code"</span></h1>
                {bad_settings.collect_view()}
                {exit}
            </header>
            <div class="booth-card"><CardFace fields=booth.fields /></div>
            {move || match is_asking.get() {
                true => view! { <VisitorForm booth /> }.into_any(),
                false => view! { <Work booth /> }.into_any(),
            }}
            {move || booth.slide.battle.get().map(|replay| view! { <Battle replay /> })}
            {booth.slide.game.view()}
            <Invitation booth />
        </section>
    }
}

/// It covers the card and the program, so that it can be read from across a room.
#[component]
fn Battle(replay: Replay) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    keep_fitted(frame, || {});
    view! {
        <div class="booth-battle" node_ref=frame>
            <p>"Testing the program in a simulated battle"</p>
            <Replayer replay autoplay=true />
        </div>
    }
    .into_any()
}

/// The program, and what is happening to it.
#[component]
fn Work(booth: Booth) -> impl IntoView {
    let Slide { code, typed, fault, report, caption, .. } = booth.slide;
    let pointer = Pointer::default();
    Effect::new(move || {
        report.track();
        pointer.clear();
    });
    let listing = move || {
        let lit = report.read().as_ref().and_then(|report| pointer.code(report));
        lit_lines(code.read().get(..typed.get()).unwrap_or_default(), fault.get(), lit)
    };
    let frame = NodeRef::<Div>::new();
    keep_fitted(frame, move || code.track());
    let step = move |(activity, label): (Activity, &'static str)| {
        let current = move || (caption.read().activity == activity).then_some("step");
        view! { <li aria-current=current>{label}</li> }
    };
    let steps =
        [(Activity::Write, "Write"), (Activity::Test, "Test"), (Activity::Repair, "Repair")];
    let detail = move || match (booth.runner.trouble.get(), booth.runner.model_status.get()) {
        (Some(trouble), _) => format!("{trouble} Trying again…"),
        (None, ModelStatus::Loading) => "Loading the model…".to_owned(),
        (None, _) => caption.read().detail.clone(),
    };
    let test_id = move || if caption.read().is_verdict { "booth-verdict" } else { "booth-step" };
    // The show would never stop talking, so only a visitor's own run is read out.
    let speech = move || if booth.mode.get() == Mode::Cycling { "off" } else { "polite" };
    view! {
        <div class="booth-work">
            <div class="booth-code" node_ref=frame>
                {move || report.read().as_ref().and_then(|report| read_back(report, pointer))}
                <pre data-testid="booth-code">{listing}</pre>
            </div>
            <div class="booth-caption" data-tone=move || caption.read().tone aria-live=speech>
                <div>
                    <h2 data-testid=test_id>{move || caption.read().headline.clone()}</h2>
                    <p data-testid="booth-detail">{detail}</p>
                </div>
                <ol>{steps.map(step)}</ol>
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn Invitation(booth: Booth) -> impl IntoView {
    let note = move || {
        let left = booth.seconds_left.get();
        if booth.mode.get() != Mode::Cycling && left <= WARNING_SECONDS {
            return format!("Still there? Clearing in {}.", count(left as usize, "second"));
        }
        let device = match booth.runner.model_status.get() {
            ModelStatus::Ready(BackendInfo::Gpu { software: false, .. }) => "this computer’s GPU",
            _ => "this computer’s CPU",
        };
        match booth.slide.seconds.get() {
            Some(seconds) => {
                let ms = (seconds * 1000.0) as u32;
                format!("Run just now on {device}, in {ms} ms. Shown slowed down.")
            }
            None => "No server takes part, and no card is kept.".to_owned(),
        }
    };
    // Each button keeps its place when it is not offered, so that a double tap meets no other.
    let mode = booth.mode;
    let lead = move || match mode.get() {
        // This click also reaches the screen, which notices the visitor.
        Mode::Cycling => view! {
            <button type="button" class="primary" data-testid="booth-try">
                "Touch to try your own card"
            </button>
        }
        .into_any(),
        Mode::Asking => view! { <div class="primary"></div> }.into_any(),
        Mode::Answering => view! {
            <button
                type="button"
                class="primary"
                data-testid="booth-change"
                on:click=move |_| booth.turn_to(Mode::Asking)
            >
                "Change the card"
            </button>
        }
        .into_any(),
    };
    view! {
        <div class="booth-foot">
            {lead}
            <button
                type="button"
                class:unoffered=move || mode.get() == Mode::Cycling
                data-testid="booth-done"
                on:click=only(move || booth.resume())
            >
                "Done"
            </button>
            <p data-testid="booth-note">{note}</p>
        </div>
    }
    .into_any()
}

/// A button's handler, for a click that must not also count as a visitor's touch.
fn only(action: impl Fn() + 'static) -> impl Fn(MouseEvent) {
    move |event| {
        event.stop_propagation();
        action();
    }
}

/// Whether the key will press a button, whose click then decides.
fn is_on_button(event: &KeyboardEvent) -> bool {
    let target = event.target();
    matches!(event.key().as_str(), "Enter" | " ")
        && target.is_some_and(|target| target.has_type::<web_sys::HtmlButtonElement>())
}
