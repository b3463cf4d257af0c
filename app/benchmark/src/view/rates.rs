//! The pass rate after each round, beside the paper's, and how far the two compare.

use evaluation::benchmark::Split;
use evaluation::metrics::wilson;
use evaluation::published::PAPER;
use evaluation::{Summary, shown_rounds};
use leptos::prelude::*;
use repair::Protocol;

use super::figure;
use crate::run::Plan;
use crate::settings::{Settings, Weights};
use crate::state::State;

/// The rates after one round, in percent.
#[derive(Clone, Copy, PartialEq)]
struct Rate {
    round: usize,
    ours: Option<Ours>,
    paper: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Ours {
    passed: usize,
    cards: usize,
    percent: f64,
    interval: [f64; 2],
}

fn rates(protocol: Protocol, summary: Option<&Summary>) -> Vec<Rate> {
    let rate = |round: usize| {
        let ours = summary.and_then(|summary| {
            let (passed, cards) =
                (*summary.passed_after_round.get(round - 1)?, summary.score.cards);
            let percent = 100.0 * passed as f64 / cards as f64;
            Some(Ours { passed, cards, percent, interval: wilson(passed, cards) })
        });
        Rate { round, ours, paper: PAPER.ablations[0].test_acc.get(round - 1).copied() }
    };
    shown_rounds(protocol.policy().budget()).map(rate).collect()
}

#[component]
pub fn RatesPanel(state: State, summary: Memo<Option<Summary>>) -> impl IntoView {
    let rates = Memo::new(move |_| rates(state.settings.read().protocol, summary.read().as_ref()));
    view! {
        <section class="panel" aria-labelledby="bench-rates-heading">
            <header>
                <h2 id="bench-rates-heading">"Pass rate by round"</h2>
                <Unfinished state />
            </header>
            <div class="panel-body">
                // The table says the same, so screen readers skip the chart.
                <div aria-hidden="true">
                    <p class="bench-key">
                        <span class="ours">
                            "This run: "{move || state.settings.read().split.card_set()}", 95% interval"
                        </span>
                        <span class="paper">"The paper: "{PAPER.card_set}</span>
                    </p>
                    <div class="bench-chart" data-testid="bench-chart" class:many=move || 3 < rates.read().len()>
                        {move || rates.get().into_iter().map(bars).collect_view()}
                    </div>
                </div>
                <table data-testid="bench-rates">
                    <thead>
                        <tr>
                            <th scope="col">"Round"</th>
                            <th scope="col">"Cards"</th>
                            <th scope="col">"This run, %"</th>
                            <th scope="col">"95% interval"</th>
                            <th scope="col">"Paper, %"</th>
                        </tr>
                    </thead>
                    <tbody>{move || rates.get().into_iter().map(row).collect_view()}</tbody>
                </table>
                <Comparability state />
            </div>
        </section>
    }
}

/// Early figures flatter, as the published splits begin with the game's basic cards.
#[component]
fn Unfinished(state: State) -> impl IntoView {
    let text = move || {
        let (plan, done) = (state.plan.get()?, state.done());
        let all = plan.cases().len();
        (0 < done && done < all).then(|| format!("only {done} of {all} cards so far"))
    };
    move || {
        let text = text()?;
        Some(view! { <p class="badge" data-tone="warn" data-testid="bench-unfinished">{text}</p> })
    }
}

fn bars(Rate { round, ours, paper }: Rate) -> impl IntoView {
    let ours = match ours {
        Some(Ours { percent, interval: [low, high], .. }) => view! {
            <div class="bench-bar ours" style=format!("--value: {percent}%; --low: {low}%; --high: {high}%")>
                <i></i>
                <b>{format!("{percent:.0}%")}</b>
            </div>
        }
        .into_any(),
        None => view! { <div class="bench-bar awaited"><b>"?"</b></div> }.into_any(),
    };
    let paper = paper.map(|percent| {
        view! {
            <div class="bench-bar paper" style=format!("--value: {percent}%")>
                <b>{format!("{percent:.0}%")}</b>
            </div>
        }
    });
    view! { <div class="bench-bars" data-round=round>{ours}{paper}</div> }
}

fn row(Rate { round, ours, paper }: Rate) -> impl IntoView {
    let cell = |text: fn(Ours) -> String| ours.map_or(figure(None), text);
    view! {
        <tr>
            <th scope="row">{round}</th>
            <td>{cell(|ours| format!("{} of {}", ours.passed, ours.cards))}</td>
            <td>{cell(|ours| figure(ours.percent))}</td>
            <td>{cell(|ours| ours.interval.map(figure).join(" to "))}</td>
            <td>{figure(paper)}</td>
        </tr>
    }
}

#[component]
fn Comparability(state: State) -> impl IntoView {
    let item = |(topic, (is_same, text)): (&'static str, (bool, &'static str))| {
        let (tone, verdict) = if is_same { ("pass", "Same ") } else { ("warn", "Different ") };
        view! { <li data-tone=tone><strong>{verdict}{topic}". "</strong>{text}</li> }
    };
    let items = move || state.plan.get().map(|plan| likenesses(&plan).map(item));
    let can_match = move || {
        state.settings.get() != Settings::PAPER && state.can_choose(Split::Test) && !state.is_busy()
    };
    let use_papers = move |_| {
        state.choose(Settings::PAPER);
        ui::focus("bench-run");
    };
    view! {
        <div class="bench-comparability">
            <h3>"How far does this compare with the paper?"</h3>
            <ul data-testid="bench-comparability">{items}</ul>
            <Show when=can_match>
                <button type="button" class="small" data-testid="bench-as-paper" on:click=use_papers>
                    "Use the paper’s settings"
                </button>
            </Show>
        </div>
    }
}

/// For each topic, whether the plan is like the paper's experiment, and how.
fn likenesses(Plan { settings, data }: &Plan) -> [(&'static str, (bool, &'static str)); 4] {
    let cards = match settings.split {
        _ if !data.is_published => (false, "These files are not the published six."),
        Split::Test => (true, "Both are the test split."),
        Split::Dev => (false, "The paper’s are the test split. Scores on dev are optimistic."),
        Split::Train => (false, "The paper’s are the test split. The model has seen these."),
    };
    let training = match settings.weights {
        Weights::Benchmark => {
            (true, "Both had only the train split, though we also recombine its cards.")
        }
        Weights::Default => {
            (false, "These weights also saw real and invented cards, and write the card language.")
        }
    };
    let budget = match settings.protocol {
        Protocol::Paper => (true, "Both test at most three programs a card."),
        Protocol::Search => (false, "The paper tests only three programs a card."),
        Protocol::Blind => (false, "The paper tests three programs a card, and never blind."),
    };
    let judge = "The paper’s is Hearthbreaker’s unit tests. Our battles are stricter, and a pass \
        must hold in fresh ones too.";
    [("cards", cards), ("training data", training), ("protocol", budget), ("judge", (false, judge))]
}
