//! The tests: the verdict, and a timeline of the rounds that led to it.

use leptos::prelude::*;
use repair::Round;
use repair::test_info::{
    FRAGMENT_WORDS, MESSAGE_WORDS, MOVE_WORDS, OTHER_WORDS, other_differences, split_after,
};
use report::{Failure, Verdict};
use ui::listing::{diff, excerpt};
use ui::verdict::{likelihood, tone};
use ui::{Phase, Start, count};

use super::verdict::Conclusion;
use crate::battle::session::Session;
use crate::state::State;

/// With more rounds than this, only the chosen one shows its details.
const FEW_ROUNDS: usize = 3;

#[component]
pub fn TestPanel(session: Session) -> impl IntoView {
    let (state, run) = (session.state, session.state.runner.run);
    let current = move || {
        let number = run.rounds.read().len() + 1;
        let activity = match (run.phase.get(), run.repairs.get()) {
            (Phase::Writing, Some(failed)) => format!("repairing round {failed}…"),
            (Phase::Writing, None) => "writing…".to_owned(),
            (Phase::Testing, _) => "testing…".to_owned(),
            (Phase::Stopped, _) => "stopped".to_owned(),
            (Phase::Interrupted, _) => "interrupted".to_owned(),
            (Phase::Idle | Phase::Ended { .. }, _) => return None,
        };
        let tone = if run.phase.get().is_running() { "busy" } else { "halted" };
        Some(view! {
            <li class="round" data-tone=tone data-testid="activity">
                <div class="round-head">
                    <h3>{format!("Round {number}")}</h3>
                    <p>{activity}</p>
                </div>
            </li>
        })
    };
    let invitation = move || {
        let text = "Press Generate. The verdict appears here, with each round that led to it.";
        (run.phase.get() == Phase::Idle).then(|| view! { <p class="hint">{text}</p> })
    };
    // By place, not by content: a new run may begin with the very program that the last one did.
    let length = Memo::new(move |_| run.rounds.read().len());
    let round = move |index: usize| {
        let round = Memo::new(move |_| run.rounds.read().get(index).cloned());
        move || round.get().map(|round| tested_round(state, round))
    };
    view! {
        <section class="panel test-panel" aria-labelledby="test-heading">
            <header><h2 id="test-heading" tabindex="-1">"Tests"</h2></header>
            <div class="panel-body">
                {invitation}
                <Conclusion session />
                <ol class="rounds">
                    <For each=move || 0..length.get() key=|index| *index children=round />
                    {current}
                </ol>
            </div>
        </section>
    }
    .into_any()
}

fn tested_round(state: State, round: Round) -> AnyView {
    let run = state.runner.run;
    let (number, index) = (round.round, round.round - 1);
    let result = match round.report.verdict {
        Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => {
            format!("passed in {}", count(round.report.battles as usize, "battle"))
        }
        Verdict::Unsure => match round.confidence {
            Some(confidence) => format!("unsure, {}", likelihood(confidence)),
            None => "unsure".to_owned(),
        },
        Verdict::Fails => "failed".to_owned(),
        Verdict::Unsupported => "unsupported".to_owned(),
    };
    let origin = move || {
        let text = match round.repairs {
            Some(failed) => format!("a repair of round {failed}"),
            None if index > 0 => "the next likeliest program".to_owned(),
            None if *run.start.read() == Start::Card => return None,
            None if state.run_is_of_edit.get() => "your edit".to_owned(),
            None if matches!(*run.start.read(), Start::Test(_)) => {
                "the saved program, tested again".to_owned()
            }
            None => "the program, tested again".to_owned(),
        };
        Some(view! { <span class="origin" data-testid="origin">" · "{text}</span> })
    };
    let is_shown = move || run.chosen.get() == Some(index) && !state.editing.get();
    // During a run, a second press returns to the program being written.
    let choose = move |_| {
        let back_to_draft = untrack(|| is_shown() && run.phase.get().is_running());
        run.chosen.set((!back_to_draft).then_some(index));
        state.editing.set(false);
    };
    let is_open = Memo::new(move |_| is_shown() || run.rounds.read().len() <= FEW_ROUNDS);

    let tone = tone(round.report.verdict);
    let message = round.report.failure.clone().map(|Failure { error_type, message, .. }| {
        view! { <p class="failure"><strong>{error_type}</strong>" "{message}</p> }
    });
    let round = StoredValue::new(round);
    let making = move || {
        let is_later = index > 0 && is_open.get();
        is_later.then(|| making(&round.read_value(), &run.rounds.read_untracked()))
    };
    let fault = move || is_open.get().then(|| fault(&round.read_value()));
    view! {
        <li class="round" class:open=is_open data-tone=tone data-testid="round">
            <div class="round-head">
                <h3>{format!("Round {number}")}</h3>
                <p>{result}{origin}</p>
                <button
                    type="button"
                    class="small quiet"
                    aria-label=format!("Show round {number}")
                    aria-pressed=move || is_shown().to_string()
                    on:click=choose
                >
                    "Show"
                </button>
            </div>
            {making}
            {message}
            {fault}
        </li>
    }
    .into_any()
}

/// The failure at its place in the program.
fn fault(round: &Round) -> Option<AnyView> {
    let failure = round.report.failure.as_ref()?;
    let bare = || view! { <code>{failure.fragment.clone()}</code> }.into_any();
    let place = failure.span.and_then(|span| excerpt(&round.code, span));
    let place = place.or_else(|| (!failure.fragment.is_empty()).then(bare))?;
    Some(view! { <div data-testid="fragment">{place}</div> }.into_any())
}

/// What the model was told for a later round, and what it changed.
fn making(round: &Round, rounds: &[Round]) -> Option<AnyView> {
    let source = rounds.get(round.repairs.unwrap_or(1).checked_sub(1)?)?;
    let failure = source.report.failure.as_ref().filter(|_| round.repairs.is_some());
    let from = source.round;
    let (received, change) = match failure {
        Some(failure) => (test_info(failure, &source.code), "What the repair changed".to_owned()),
        None => {
            let text = "None. This is the model’s next likeliest program for the card alone.";
            (view! { <p>{text}</p> }.into_any(), format!("How it differs from round {from}"))
        }
    };
    let making = view! {
        <div class="making">
            <h4>"Test info that the model received"</h4>
            <div class="received" data-testid="received">{received}</div>
            <h4>{change}</h4>
            {diff(&source.code, &round.code)}
        </div>
    };
    Some(making.into_any())
}

fn test_info(failure: &Failure, program: &str) -> AnyView {
    let row = |name: &'static str, (read, unread): (&str, &str)| {
        let read = if read.is_empty() { "(none)" } else { read }.to_owned();
        let unread = (!unread.is_empty()).then(|| unread.to_owned());
        let unread =
            unread.map(|text| view! { <s>{text}</s><small>" (too far in to be read)"</small> });
        view! { <dt>{name}</dt><dd><code>{read}</code>{unread}</dd> }
    };
    let rows = [
        row("Error", (&failure.error_type, "")),
        row("Message", split_after(&failure.message, MESSAGE_WORDS)),
        row("Fragment", split_after(&failure.fragment, FRAGMENT_WORDS)),
    ];
    let others = other_differences(failure);
    let confirmed = failure.confirmed.iter().filter_map(|span| program.get(span.start..span.end));
    let confirmed = confirmed.collect::<Vec<_>>().join(", ");
    let details = [
        ("Move", split_after(failure.action.as_deref().unwrap_or_default(), MOVE_WORDS)),
        ("Differences", split_after(&others, OTHER_WORDS)),
        ("Confirmed", (&confirmed, "")),
    ];
    let details = details.into_iter().filter(|(_, (read, _))| !read.is_empty());
    let details: Vec<_> = details.map(|(name, text)| row(name, text)).collect();
    view! { <dl>{rows}{details}</dl> }.into_any()
}
