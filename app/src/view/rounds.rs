//! The tests: each round's result, and the verdict.

use leptos::prelude::*;
use repair::{Failure, Protocol, Round, Verdict};
use ui::{Phase, Run, count};

#[component]
pub fn TestPanel(run: Run) -> impl IntoView {
    let is_idle = move || run.phase.get() == Phase::Idle;
    let current = move || {
        let number = run.rounds.read().len() + 1;
        let activity = match run.phase.get() {
            Phase::Writing if run.repairs.get().is_some() => "repairing from the failure…",
            Phase::Writing => "writing…",
            Phase::Testing => "testing…",
            Phase::Stopped => "stopped",
            Phase::Interrupted => "interrupted",
            Phase::Idle | Phase::Ended { .. } => return None,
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
    view! {
        <section class="panel test-panel" aria-labelledby="test-heading">
            <header><h2 id="test-heading">"Tests"</h2></header>
            <Show when=is_idle><Method /></Show>
            <div role="status">{move || conclusion(run)}</div>
            <ol class="rounds">
                <For
                    each=move || run.rounds.get()
                    key=|round| (round.round, round.code.clone())
                    let(round)
                >
                    <RoundResult run round />
                </For>
                {current}
            </ol>
        </section>
    }
}

#[component]
fn Method() -> impl IntoView {
    let rounds = Protocol::Blind.policy().budget();
    view! {
        <ol class="method">
            <li>
                <h3>"Write"</h3>
                "The model grows the program’s syntax tree, one grammar rule at a time."
            </li>
            <li>
                <h3>"Test"</h3>
                "A Python interpreter loads the card into a simulator, and plays it in battles."
            </li>
            <li>
                <h3>"Repair"</h3>
                {format!("A failure goes back to the model, for up to {rounds} rounds.")}
            </li>
        </ol>
    }
}

#[component]
fn RoundResult(run: Run, round: Round) -> impl IntoView {
    let index = round.round - 1;
    let report = round.report;
    let result = match report.verdict {
        Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => {
            format!("passed in {}", count(report.battles as usize, "battle"))
        }
        Verdict::Fails => "failed".to_owned(),
        Verdict::Unsupported => "unsupported".to_owned(),
    };
    let origin = match round.repairs {
        Some(failed) => Some(format!("a repair of round {failed}")),
        None => (index > 0).then(|| "the next likeliest program".to_owned()),
    };
    let origin =
        origin.map(|text| view! { <span class="origin" data-testid="origin">" · "{text}</span> });
    let is_shown = move || run.chosen.get() == Some(index);
    // During a run, a second press returns to the program being written.
    let choose = move |_| {
        let back_to_draft = is_shown() && run.phase.get().is_running();
        run.chosen.set((!back_to_draft).then_some(index));
    };
    view! {
        <li class="round" data-tone=tone(report.verdict) data-testid="round">
            <div class="round-head">
                <h3>{format!("Round {}", round.round)}</h3>
                <p>{result}{origin}</p>
                <button
                    type="button"
                    class="small"
                    aria-label=format!("Show program of round {}", round.round)
                    aria-pressed=move || is_shown().to_string()
                    on:click=choose
                >
                    "Show program"
                </button>
            </div>
            {report.failure.map(test_info)}
        </li>
    }
}

fn test_info(failure: Failure) -> impl IntoView {
    let fragment = Some(failure.fragment).filter(|fragment| !fragment.is_empty());
    view! {
        <div class="test-info">
            <p><strong>{failure.error_type}</strong>" "{failure.message}</p>
            {fragment.map(|fragment| view! { <pre data-testid="fragment">{fragment}</pre> })}
        </div>
    }
}

fn conclusion(run: Run) -> Option<impl IntoView> {
    let Phase::Ended { verdict, seconds } = run.phase.get() else { return None };
    let rounds = run.rounds.read().len();
    let meaning = match verdict {
        Verdict::MatchesReference => "It played every battle as the reference program did.",
        Verdict::PassesExamples => "It does what your examples say. They may not cover it all.",
        Verdict::PassesChecks => {
            "With no known-good program to compare against, do read it yourself."
        }
        Verdict::Fails if rounds == 0 => "The model finished no program. Try a shorter text.",
        Verdict::Fails => "The best attempt is shown. The game’s usual wording works best.",
        Verdict::Unsupported => "The card needs something that the simulator lacks.",
    };
    Some(view! {
        <div class="conclusion" data-tone=tone(verdict)>
            <p class="verdict" data-testid="verdict">{verdict.label()}</p>
            <p>{format!("{} in {seconds:.1} s. {meaning}", count(rounds, "round"))}</p>
        </div>
    })
}

/// The style sheet's name for a verdict's colour.
pub fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => "pass",
        Verdict::Fails => "fail",
        Verdict::Unsupported => "warn",
    }
}
