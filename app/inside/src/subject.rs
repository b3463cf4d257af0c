//! The controls that choose the card, its text and the round.

use card::{Card, Fields};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use repair::Round;
use ui::gallery::Entry;
use ui::views::{ViewRequest, Workbench};

use crate::state::{State, Status, Task, is_written};

/// The pause in typing after which the model writes again.
const PAUSE_MS: u32 = 300;

pub fn picker(state: State, workbench: Workbench) -> AnyView {
    let open = move |_| workbench.ask(&ViewRequest::Open(Box::new(state.card.get_untracked())));
    let is_changed = move || workbench.context.read().card.as_ref() != Some(&*state.card.read());
    view! {
        <div class="subject">
            {gallery(state, workbench)}
            {text(state)}
            {rounds(state)}
            <button type="button" class="quiet" data-testid="inside-open" hidden=move || !is_changed() on:click=open>
                "Open in the workbench"
            </button>
        </div>
    }
    .into_any()
}

fn gallery(state: State, workbench: Workbench) -> AnyView {
    const OWN: &str = "workbench";
    let entries = StoredValue::new(ui::gallery::entries());
    // An edit of the text leaves the choice as it is.
    let is_open = move |card: &Card| {
        let open = state.card.read();
        Card { text: open.text.clone(), ..card.clone() } == *open
    };
    let is_own = move || workbench.context.read().card.as_ref().is_some_and(is_open);
    let group = |label: &'static str, repairs: bool| {
        let option = |(place, Entry { card, .. }): (usize, Entry)| {
            let name = card.name.clone();
            view! { <option value=place prop:selected=move || is_open(&card) && !is_own()>{name}</option> }
        };
        let entries = entries.get_value().into_iter().enumerate();
        let options = entries.filter(|(_, it)| it.needs_repair == repairs).map(option);
        view! { <optgroup label=label>{options.collect_view()}</optgroup> }
    };
    let own = move || {
        let name = workbench.context.read().card.as_ref()?.name.clone();
        Some(view! {
            <optgroup label="From the workbench">
                <option value=OWN prop:selected=is_own>{name}</option>
            </optgroup>
        })
    };
    // After New, the workbench no longer has the card on show.
    let is_stray =
        Memo::new(move |_| !is_own() && !entries.read_value().iter().any(|it| is_open(&it.card)));
    let stray = move || {
        let name = is_stray.get().then(|| state.card.read().name.clone())?;
        Some(view! { <option disabled prop:selected=true>{name}</option> })
    };
    let pick = move |event| {
        let place = event_target_value(&event).parse::<usize>().ok();
        let context = workbench.context.get_untracked();
        match (place.and_then(|place| entries.read_value().get(place).cloned()), context.card) {
            (Some(Entry { card, needs_repair: true }), _) => {
                state.open(card, Vec::new(), Task::Test)
            }
            (Some(Entry { card, .. }), _) => state.open(card, Vec::new(), Task::Play(0)),
            (None, Some(card)) => state.open_run(card, context.rounds),
            (None, None) => {}
        }
    };
    view! {
        <div>
            <label for="inside-card">"Card"</label>
            <select id="inside-card" data-testid="inside-card" on:change=pick>
                {stray}
                {own}
                {group("Needs a repair", true)}
                {group("Gallery", false)}
            </select>
        </div>
    }
    .into_any()
}

fn text(state: State) -> AnyView {
    let typed = RwSignal::new(String::new());
    let pause = StoredValue::new_local(None::<Timeout>);
    let edited = move || {
        let card = state.card.get_untracked();
        let fields = Fields { text: typed.get(), ..Fields::from(&card) };
        fields.validate().map(|valid| Card { text: valid.text, ..card })
    };
    // Validation trims, so the card's text must not come back over what is being typed.
    Effect::new(move || {
        let card = state.card.get();
        if untrack(edited).ok().as_ref() != Some(&card) {
            pause.set_value(None);
            typed.set(card.text);
        }
    });
    let apply = move || match untrack(edited) {
        Ok(card) if card != *state.card.read_untracked() => {
            state.open(card, Vec::new(), Task::Refresh)
        }
        _ => {}
    };
    let on_input = move |event| {
        typed.set(event_target_value(&event));
        pause.set_value(Some(Timeout::new(PAUSE_MS, apply)));
    };
    let problem = move || edited().err().map(|error| format!("The {error}."));
    view! {
        <div class="wording">
            <label for="inside-text">"Text"</label>
            <textarea
                id="inside-text"
                data-testid="inside-text"
                rows="1"
                spellcheck="false"
                aria-describedby="inside-problem"
                aria-invalid=move || problem().map(|_| "true")
                prop:value=typed
                on:input=on_input
            ></textarea>
            <p id="inside-problem" data-testid="inside-problem" role="alert">{problem}</p>
        </div>
    }
    .into_any()
}

fn rounds(state: State) -> AnyView {
    let is_overruled = move || !state.forced.read().is_empty();
    let yours = move || {
        is_overruled().then(
            || view! { <option disabled prop:selected=true>"Your choices, not tested"</option> },
        )
    };
    let option = move |(place, round): (usize, &Round)| {
        let origin = match round.repairs {
            Some(failed) => format!("repair of {failed}"),
            None if place == 0 => "first try".to_owned(),
            None => "next likeliest".to_owned(),
        };
        let verdict = round.report.final_verdict().label();
        let is_shown = move || state.round.get() == Some(place) && !is_overruled();
        view! {
            <option value=place prop:selected=is_shown>
                {format!("{}: {origin}, {verdict}", round.round)}
            </option>
        }
    };
    let pick = move |event| {
        if let Ok(place) = event_target_value(&event).parse() {
            state.pick_round(place);
        }
    };
    let is_testing = move || state.status.get() == Status::Testing;
    let control = move || {
        let rounds = state.rounds.read();
        let options: Vec<_> =
            rounds.iter().enumerate().filter(|(_, round)| is_written(round)).map(option).collect();
        if options.is_empty() {
            return view! {
                <div class="untested">
                    <p data-testid="inside-untested">
                        {move || if is_overruled() { "Your choices, not tested" } else { "First try, not tested" }}
                    </p>
                    <button
                        type="button"
                        data-testid="inside-test"
                        aria-disabled=move || is_testing().then_some("true")
                        on:click=move |_| if !untrack(is_testing) { state.start(Task::Test) }
                    >
                        {move || if is_testing() { "Testing…" } else { "Test and repair" }}
                    </button>
                </div>
            }
            .into_any();
        }
        view! {
            <div class="round-picker">
                <label for="inside-round">"Round"</label>
                <select id="inside-round" data-testid="inside-round" on:change=pick>{options}{yours}</select>
            </div>
        }
        .into_any()
    };
    control.into_any()
}
