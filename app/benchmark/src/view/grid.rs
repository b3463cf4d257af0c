//! A cell for each card, and how far the run has got.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::run::{Mark, Plan, Run};
use crate::state::{Phase, State};

/// More cards than this get small cells with no names.
const MOST_NAMED: usize = 100;
/// Drawing the whole train split at once would hold the page up.
const CELLS_A_FRAME: usize = 100;
const UNJUDGED: &str = "! has a reference that does not run, and counts as failed. ";

#[component]
pub fn GridPanel(
    state: State,
    marks: Memo<Vec<Mark>>,
    opened: RwSignal<Option<usize>>,
) -> impl IntoView {
    let count = move |test: fn(&Mark) -> bool| marks.read().iter().copied().filter(test).count();
    let passed = move || count(|mark| matches!(mark, Mark::Passed(_)));
    let tally = move || {
        let (passed, failed) = (passed(), count(Mark::has_failed));
        format!("{passed} pass, {failed} fail, {} to go", marks.read().len() - passed - failed)
    };
    // Read out by screen readers, so it stays the same from card to card.
    let status = Memo::new(move |_| match (state.phase.get(), state.with_run(Run::is_finished)) {
        (Phase::Loading, _) => ("busy", "Loading the model…".to_owned()),
        (Phase::Running, _) => ("busy", "Running…".to_owned()),
        (Phase::Idle, None) => ("halted", "Not run yet".to_owned()),
        (Phase::Idle, Some(false)) => ("halted", "Stopped".to_owned()),
        (Phase::Idle, Some(true)) => {
            ("pass", format!("{} of {} cards pass", passed(), state.done()))
        }
    });
    let timing = move || {
        state.with_run(|run| {
            format!(
                "{} on {}",
                duration(run.conditions.seconds),
                run.conditions.backends.join(", then ")
            )
        })
    };
    view! {
        <section class="panel" aria-labelledby="bench-cards-heading">
            <header>
                <h2 id="bench-cards-heading">"Cards"</h2>
                <p class="badge" role="status" data-testid="bench-status" data-tone=move || status.get().0>
                    {move || status.get().1}
                </p>
            </header>
            <div class="panel-body">
                <div class="bench-progress">
                    <progress
                        aria-label="Cards run"
                        max=move || marks.read().len()
                        value=move || state.done()
                    ></progress>
                    <p data-testid="bench-tally">{tally}</p>
                    <p data-testid="bench-timing">{timing}</p>
                </div>
                {move || state.plan.get().map(|plan| grid(plan, marks, opened))}
                <p class="hint" id="bench-legend">
                    "✓ passes, with its round if not the first. ✕ fails. "
                    {move || marks.read().contains(&Mark::Unjudged).then_some(UNJUDGED)}
                    "Open a card for its programs and battles; the arrow keys move between them."
                </p>
            </div>
        </section>
    }
}

fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        0..60 => format!("{seconds:.1} s"),
        whole => format!("{} min {} s", whole / 60, whole % 60),
    }
}

pub fn cell_id(index: usize) -> String {
    format!("bench-cell-{index}")
}

/// The grid is one stop for the Tab key, at the cell that last had the focus.
fn grid(plan: Plan, marks: Memo<Vec<Mark>>, opened: RwSignal<Option<usize>>) -> AnyView {
    let cards = plan.cases().len();
    let current = RwSignal::new(0);
    let drawn = RwSignal::new(CELLS_A_FRAME);
    Effect::new(move || {
        if drawn.get() < cards {
            request_animation_frame(move || {
                drawn.try_update(|drawn| *drawn += CELLS_A_FRAME);
            });
        }
    });
    let cell = move |index: usize| {
        let name = plan.cases()[index].card.name.clone();
        let mark = Memo::new(move |_| marks.read().get(index).copied().unwrap_or(Mark::Waiting));
        let sign = move || match mark.get() {
            Mark::Waiting => String::new(),
            Mark::Running => "…".to_owned(),
            Mark::Passed(1) => "✓".to_owned(),
            Mark::Passed(round) => format!("✓{round}"),
            Mark::Failed => "✕".to_owned(),
            Mark::Unjudged => "!".to_owned(),
        };
        let shown_name = name.clone();
        view! {
            <button
                type="button"
                id=cell_id(index)
                data-testid="bench-cell"
                data-tone=move || mark.get().tone()
                data-sign=sign
                title=name.clone()
                aria-label=move || format!("{name}: {}", mark.get().words())
                tabindex=move || if current.get() == index { "0" } else { "-1" }
                on:focus=move |_| current.set(index)
                on:click=move |_| opened.set(Some(index))
            >
                <span>{shown_name}</span>
            </button>
        }
    };
    let step = move |event: KeyboardEvent| {
        if let Some(next) = neighbour(&event, current.get_untracked(), cards) {
            event.prevent_default();
            ui::focus(&cell_id(next));
        }
    };
    view! {
        <div
            class="bench-grid"
            class:dense={cards > MOST_NAMED}
            role="toolbar"
            aria-labelledby="bench-cards-heading"
            aria-describedby="bench-legend"
            on:keydown=step
        >
            <For each=move || 0..drawn.get().min(cards) key=|&index| index children=cell />
        </div>
    }
    .into_any()
}

/// The cell that a key leads to. At an edge, that is the same one.
fn neighbour(event: &KeyboardEvent, index: usize, cards: usize) -> Option<usize> {
    let top = |index| {
        let cell = document().get_element_by_id(&cell_id(index))?;
        Some(cell.unchecked_into::<HtmlElement>().offset_top())
    };
    let columns = || (0..cards).take_while(|&other| top(other) == top(0)).count();
    let next = match event.key().as_str() {
        _ if event.alt_key() || event.meta_key() => return None,
        "ArrowLeft" => index.checked_sub(1),
        "ArrowRight" => Some(index + 1),
        "ArrowUp" => index.checked_sub(columns()),
        "ArrowDown" => Some(index + columns()),
        "Home" => Some(0),
        "End" => Some(cards - 1),
        _ => return None,
    };
    Some(next.filter(|&next| next < cards).unwrap_or(index))
}
