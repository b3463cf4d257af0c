//! One card, open to inspection: each test of its programs, with the reference beside them.

use card::Fields;
use evaluation::{Case, Trial};
use leptos::prelude::*;
use repair::{Protocol, Round};
use report::{Failure, TestRequest, Verdict};
use ui::listing::{diff, lines};
use ui::views::ViewRequest;
use ui::{CardFace, Dialog, count};

use super::battle::Battle;
use super::grid::cell_id;
use crate::run::{Mark, Plan};
use crate::state::State;

#[component]
pub fn Inspector(
    state: State,
    marks: Memo<Vec<Mark>>,
    opened: RwSignal<Option<usize>>,
) -> impl IntoView {
    let open = RwSignal::new(false);
    Effect::new(move || open.set(opened.read().is_some()));
    // The browser would give the focus to the card that was opened, and not to the last one seen.
    Effect::new(move || {
        if let Some(index) = opened.get_untracked().filter(|_| !open.get()) {
            opened.set(None);
            request_animation_frame(move || ui::focus(&cell_id(index)));
        }
        open.track();
    });
    // A modal dialog in a hidden view would lock the page.
    let is_shown = Memo::new(move |_| state.workbench.context.read().shown);
    Effect::watch(
        move || (is_shown.track(), state.plan.track()),
        move |_, _, _| opened.set(None),
        false,
    );

    let mark = Memo::new(move |_| marks.read().get(opened.get()?).copied());
    let card = move || {
        let (plan, index) = (state.plan.get()?, opened.get()?);
        let case = plan.cases().get(index)?.clone();
        let mark = mark.get()?;
        let trial = untrack(|| state.with_run(|run| run.trials.get(index).cloned())).flatten();
        Some(card_view(state, plan, case, mark, trial))
    };
    view! {
        <Dialog open title="Benchmark card" class="bench-inspector">
            <Toolbar state marks opened />
            {card}
        </Dialog>
    }
}

#[component]
fn Toolbar(state: State, marks: Memo<Vec<Mark>>, opened: RwSignal<Option<usize>>) -> impl IntoView {
    type Find = fn(&[Mark], usize) -> Option<usize>;
    let button = move |label: &'static str, testid: &'static str, find: Find| {
        let target = move || find(&marks.read(), opened.get()?);
        // Not `disabled`, which would drop the focus at the last card.
        view! {
            <button
                type="button"
                class="small"
                data-testid=testid
                aria-disabled=move || target().is_none().to_string()
                on:click=move |_| opened.set(target().or(opened.get()))
            >
                {label}
            </button>
        }
    };
    let to_workbench = move |_| {
        let card = || Some(state.plan.get()?.cases().get(opened.get()?)?.card.clone());
        if let Some(card) = card() {
            opened.set(None);
            state.workbench.ask(&ViewRequest::Open(Box::new(card)));
        }
    };
    view! {
        <div class="toolbar">
            {button("Previous", "bench-previous", |_, index| index.checked_sub(1))}
            {button("Next", "bench-next", |marks, index| marks.get(index + 1).map(|_| index + 1))}
            {button("Next that fails", "bench-next-failure", |marks, index| {
                (index + 1..marks.len()).chain(0..index).find(|&other| marks[other].has_failed())
            })}
            <button type="button" class="small" data-testid="bench-to-workbench" on:click=to_workbench>
                "Open in the workbench"
            </button>
        </div>
    }
}

/// One test of one program.
#[derive(Clone)]
struct TestedProgram {
    title: String,
    account: String,
    request: TestRequest,
    failure: Option<Failure>,
    is_unsure: bool,
    /// The round that it repairs, and that round's program.
    repairs: Option<(usize, String)>,
}

/// Each round, and then the final judgement if that is another test. Gives the deciding one too.
fn steps(case: &Case, protocol: Protocol, trial: &Trial) -> (Vec<TestedProgram>, usize) {
    let job = protocol.job(case.card.clone(), Some(&case.reference));
    let (rounds, last) = (&trial.outcome.rounds, trial.last());
    let step = |round: &Round| {
        let origin = match (round.round, round.repairs) {
            (1, _) => "The first program".to_owned(),
            (_, Some(failed)) => format!("A repair of round {failed}"),
            (_, None) => "The next likeliest program".to_owned(),
        };
        let is_unsure = round.report.verdict == Verdict::Unsure;
        let result = match (&round.report.failure, &job.reference) {
            (Some(_), _) => "failed".to_owned(),
            (None, _) if is_unsure => match &round.report.doubt {
                Some(doubt) => {
                    format!("failed no check, but is unsure: {}", doubt.trim_end_matches('.'))
                }
                None => "failed no check, but is unsure".to_owned(),
            },
            (None, None) => "passed the checks".to_owned(),
            (None, Some(_)) => {
                format!(
                    "matched the reference in {}",
                    count(round.report.battles as usize, "battle")
                )
            }
        };
        let is_best_failure = round.round == last.round && round.report.failure.is_some();
        let kept =
            if is_best_failure && rounds.len() > 1 { ", and is kept as the best" } else { "" };
        TestedProgram {
            title: format!("Round {}", round.round),
            account: format!("{origin}. It {result}{kept}."),
            request: job.test(&round.code),
            failure: round.report.failure.clone(),
            is_unsure,
            repairs: round.repairs.map(|failed| (failed, rounds[failed - 1].code.clone())),
        }
    };
    let mut steps: Vec<TestedProgram> = rounds.iter().map(step).collect();
    if steps.is_empty() || (job.reference.is_some() && !last.is_overturned) {
        return (steps, last.round.saturating_sub(1));
    }
    let result = match (last.passed(), last.is_overturned) {
        (true, _) => "matched the reference",
        (false, true) => "matched the reference in the usual battles, but not in fresh ones",
        (false, false) => "does not match the reference",
    };
    steps.push(TestedProgram {
        title: "Final score".to_owned(),
        account: format!("The program of round {} was kept. It {result}.", last.round),
        request: last.failed_test(case, protocol),
        failure: last.failure.clone(),
        is_unsure: false,
        repairs: None,
    });
    (steps, rounds.len())
}

fn tone(step: &TestedProgram) -> &'static str {
    match step.failure {
        Some(_) => "fail",
        None if step.is_unsure => "warn",
        None => "pass",
    }
}

fn card_view(state: State, plan: Plan, case: Case, mark: Mark, trial: Option<Trial>) -> AnyView {
    let steps = trial.map(|trial| steps(&case, plan.settings.protocol, &trial));
    let absence =
        if steps.is_some() { "The model finished no program." } else { "No program yet." };
    let (steps, deciding) = steps.unwrap_or_default();
    let chosen = RwSignal::new(deciding);
    let button = |(index, step): (usize, &TestedProgram)| {
        view! {
            <button
                type="button"
                class="small"
                data-testid="bench-step"
                data-tone=tone(step)
                aria-label=format!("{}: {}", step.title, if step.is_unsure { "unsure" } else { tone(step) })
                aria-pressed=move || (chosen.get() == index).to_string()
                on:click=move |_| chosen.set(index)
            >
                {step.title.clone()}
            </button>
        }
    };
    let buttons = steps.iter().enumerate().map(button).collect_view();
    let step = Signal::derive(move || steps.get(chosen.get()).cloned());
    let program = move || match step.get() {
        Some(step) => {
            let fault = step.failure.and_then(|failure| failure.span);
            view! { <pre data-testid="bench-program">{lines(&step.request.program, fault)}</pre> }
                .into_any()
        }
        None => view! { <p class="placeholder">{absence}</p> }.into_any(),
    };
    let battle = move || {
        let TestedProgram { request, failure, .. } = step.get()?;
        Some(view! { <Battle state data=plan.data.clone() request has_failed=failure.is_some() /> })
    };
    view! {
        <div class="bench-card">
            <CardFace fields=Fields::from(&case.card) />
            <div class="bench-card-title" aria-live="polite">
                <h3 data-testid="bench-name">{case.card.name.clone()}</h3>
                <p class="badge" data-testid="bench-result" data-tone=mark.tone()>{mark.words()}</p>
                <p class="hint">{card::plain_text(&case.card.text)}</p>
            </div>
            <div class="bench-tests">
                <div class="toolbar" role="group" aria-label="Tests">{buttons}</div>
                {move || step.get().map(account)}
            </div>
        </div>
        <div class="bench-programs">
            <section>
                <h4>"The model’s program"</h4>
                <div class="listing">{program}</div>
            </section>
            <section>
                <h4>"The reference "<span class="hint">"which the model never sees"</span></h4>
                <div class="listing">
                    <pre data-testid="bench-reference">{lines(&case.reference, None)}</pre>
                </div>
            </section>
        </div>
        {battle}
    }
    .into_any()
}

fn account(step: TestedProgram) -> impl IntoView {
    let failure = step.failure.map(|failure| {
        view! {
            <p class="notice" data-tone="fail" data-testid="bench-failure">
                <span><strong>{failure.error_type}</strong>" "{failure.message}</span>
            </p>
        }
    });
    let change = step.repairs.map(|(failed, before)| {
        view! {
            <p class="hint">{format!("What changed from round {failed}")}</p>
            {diff(&before, &step.request.program)}
        }
    });
    view! { <p data-testid="bench-account">{step.account}</p> {failure} {change} }
}
