//! The view's layout, and its keys.

use arena::Phase;
use leptos::ev::{self, KeyboardEvent};
use leptos::html::Div;
use leptos::prelude::*;
use play_view::table::Controls;
use ui::elements::{Button, group, live, nothing, text};
use ui::views::Workbench;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::drag::Drag;
use crate::session::{Screen, Session};
use crate::{asks, lobby, story};

/// What the arrow keys move among.
const STOPS: &str = "[data-light], .arena-middle button:not([aria-disabled])";
/// What takes the focus for the next step of a move: the first of these that there is.
const NEXT: [&str; 5] = [
    ".arena-sheet button",
    ".arena-ask .primary",
    "[data-light='target']",
    ".arena-hand [data-light], [data-light='chosen']",
    "[data-light], .arena-end",
];

pub fn page(workbench: Workbench) -> AnyView {
    let session = Session::new(workbench);
    let screen = Memo::new(move |_| session.screen.get());
    let body = move || match screen.get() {
        Screen::Opening => text("placeholder", "Loading…"),
        Screen::Lobby => untrack(|| vec![notices(session), lobby::view(session)].into_any()),
        screen => untrack(|| game(session, screen == Screen::Story)),
    };
    // Each screen is built anew, as one's elements must not be taken over by the next.
    view! { <For each=move || [screen.get()] key=|screen| *screen as u8 children=move |_| untrack(body) /> }.into_any()
}

fn notices(session: Session) -> AnyView {
    let notice = |tone: &'static str, words: String, button: AnyView| {
        view! { <div class="notice" data-tone=tone data-testid="play-notice"><p>{words}</p>{button}</div> }.into_any()
    };
    let draw = move || {
        let retry = move || {
            if session.story.read_untracked().is_some() {
                session.step_by(0)
            } else {
                session.resume()
            }
        };
        let trouble = session
            .trouble
            .get()
            .map(|words| notice("fail", words, Button::new("small").saying("Try again", retry)));
        let dismiss =
            Button::new("small quiet").saying("Dismiss", move || session.remark.set(None));
        let remark = session.remark.get().map(|words| notice("warn", words, dismiss));
        trouble.into_iter().chain(remark).collect::<Vec<_>>().into_any()
    };
    view! { <div class="game-notices" role="status">{live(draw)}</div> }.into_any()
}

/// Offers the workbench's card, if the game is of another, or of an older program.
fn newer_card(session: Session) -> AnyView {
    let is_newer = |playable: &_| {
        session.game.read().as_ref().is_some_and(|it| it.set.is_none() && !it.is_of(playable))
    };
    let Some(playable) = session.open_card().filter(is_newer) else { return nothing() };
    let words = format!("The workbench’s {} is not the card in this game.", playable.card.name);
    let deal = Button::new("small")
        .saying("Play that", move || session.deal(None, vec![playable.clone()]));
    view! { <div class="notice" data-tone="busy" data-testid="play-newer"><p>{words}</p>{deal}</div> }.into_any()
}

fn toolbar(session: Session) -> Vec<AnyView> {
    let title =
        live(move || text("title", session.game.read().as_ref().map_or("", |it| it.title())));
    let undo = live(move || {
        let can_undo = session.table.view.read().as_ref().is_some_and(|view| view.can_undo);
        Button::new("small").off(!can_undo).saying("Undo", move || session.undo())
    });
    let wrong = Button::new("small").saying("That was wrong", move || session.report_wrong());
    let new = Button::new("small").saying("New game", move || session.screen.set(Screen::Lobby));
    vec![title, undo, wrong, new]
}

fn game(session: Session, is_story: bool) -> AnyView {
    let (table, drag, whole) = (session.table, Drag::new(session), NodeRef::<Div>::new());
    let felt = match is_story {
        true => table.draw(Controls::watching(table), story::stepper(session)),
        false => {
            let lights = Memo::new(move |_| session.lights()).into();
            let press = Callback::new(move |spot| {
                if !drag.has_dragged.get_value() {
                    session.press(spot);
                }
            });
            let felt = table.draw(Controls { lights, press }, asks::middle(session));
            (felt, drag.arrow(), asks::sheet(session)).into_any()
        }
    };
    let listeners = [
        window_event_listener(ev::pointermove, move |event| drag.go_on(&event)),
        window_event_listener(ev::pointerup, move |event| drag.end(&event)),
        window_event_listener(ev::pointercancel, move |_| drag.cancel()),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));

    let is_by_keys = StoredValue::new(false);
    follow_with_focus(session, whole, is_by_keys);
    let on_key = move |event: KeyboardEvent| {
        is_by_keys.set_value(true);
        if let Some(whole) = whole.get_untracked() {
            obey(session, &whole, &event, is_story);
        }
    };
    let phase = move || match session.phase() {
        _ if session.is_busy.get() => "busy",
        Some(Phase::Mulligan) => "mulligan",
        Some(Phase::YourMove) => "your-move",
        Some(Phase::Question(_)) => "question",
        Some(Phase::Over(_)) => "over",
        Some(Phase::BotMove) | None => "waiting",
    };
    let tools = if is_story { story::toolbar(session) } else { toolbar(session) };
    view! {
        <div
            class="game"
            tabindex="-1"
            data-testid="game"
            data-phase=phase
            node_ref=whole
            on:keydown=on_key
            on:pointerdown=move |event| {
                is_by_keys.set_value(false);
                if !is_story {
                    drag.begin(&event);
                }
            }
        >
            <div class="game-head">
                {group("toolbar", tools)}
                {live(move || if is_story { story::caption(session) } else { newer_card(session) })}
                {notices(session)}
            </div>
            <div class="game-table">{felt}</div>
            {table.margin()}
        </div>
    }
    .into_any()
}

/// Keeps the focus in the game as pieces come and go, and on the next step for one who uses keys.
fn follow_with_focus(session: Session, whole: NodeRef<Div>, is_by_keys: StoredValue<bool>) {
    let is_shown = Memo::new(move |_| session.workbench.context.read().shown);
    Effect::new(move || {
        if let Some(whole) = whole.get().filter(|_| is_shown.get()) {
            whole.focus().ok();
            // On a small screen it needs all the room.
            whole.scroll_into_view_with_bool(false);
        }
    });
    Effect::new(move || {
        let (is_aiming, is_busy) = (session.aim.read().is_some(), session.is_busy.get());
        request_animation_frame(move || {
            let Some(whole) = whole.try_get_untracked().flatten() else { return };
            let focused = document().active_element().filter(|it| it.tag_name() != "BODY");
            let is_on_table = focused.as_ref().is_none_or(|it| {
                *it == *whole.unchecked_ref::<Element>()
                    || it.closest(".game-table").is_ok_and(|it| it.is_some())
            });
            let is_story = session.story.read_untracked().is_some();
            if is_by_keys.get_value() && is_on_table && !is_story && (is_aiming || !is_busy) {
                ui::focus_on(NEXT.iter().find_map(|it| whole.query_selector(it).ok()?));
            } else if focused.is_none() && is_shown.get_untracked() {
                // So that the keys still work. Scrolling would move the table under the pointer.
                let (x, y) =
                    (window().scroll_x().unwrap_or(0.0), window().scroll_y().unwrap_or(0.0));
                whole.focus().ok();
                window().scroll_to_with_x_and_y(x, y);
            }
        });
    });
}

fn obey(session: Session, whole: &Element, event: &KeyboardEvent, is_story: bool) {
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return;
    }
    match (event.key().as_str(), is_story) {
        ("ArrowRight", true) => session.step_by(1),
        ("ArrowLeft", true) => session.step_by(-1),
        ("ArrowRight", false) => move_focus(whole, 1),
        ("ArrowLeft", false) => move_focus(whole, -1),
        ("Escape", false) if session.is_busy.get_untracked() => {
            session.table.is_hurried.set_value(true)
        }
        ("Escape", false) => session.aim.set(None),
        ("e" | "E", false) if !event.repeat() => asks::end_turn(session),
        ("u" | "U", false) => session.undo(),
        _ => return,
    }
    event.prevent_default();
}

fn move_focus(whole: &Element, change: isize) {
    let has_sheet = whole.query_selector(".arena-sheet").is_ok_and(|it| it.is_some());
    let Ok(found) = whole.query_selector_all(if has_sheet { ".arena-sheet button" } else { STOPS })
    else {
        return;
    };
    let stops: Vec<Element> =
        (0..found.length()).filter_map(|at| found.get(at)?.dyn_into().ok()).collect();
    let now = stops.iter().position(|stop| Some(stop) == document().active_element().as_ref());
    let next = now.map_or(0, |now| (now + stops.len()).wrapping_add_signed(change) % stops.len());
    ui::focus_on(stops.into_iter().nth(next));
}
