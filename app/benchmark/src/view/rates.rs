//! The pass rate after each round, beside the control's and the paper's, and how far they compare.

use evaluation::benchmark::Split;
use evaluation::metrics::wilson;
use evaluation::published::PAPER;
use evaluation::{Control, Paired, Summary, shown_rounds};
use leptos::prelude::*;
use repair::Protocol;

use super::figures::figure;
use crate::run::Plan;
use crate::settings::{Settings, Weights};
use crate::state::State;

/// The rates after one round, in percent.
#[derive(Clone, Copy, PartialEq)]
struct Rate {
    round: usize,
    ours: Option<PassRate>,
    control: Option<PassRate>,
    paper: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
struct PassRate {
    passed: usize,
    cards: usize,
    percent: f64,
    interval: [f64; 2],
}

fn rates(protocol: Protocol, summary: Option<&Summary>, control: Option<&Control>) -> Vec<Rate> {
    let rate = |round: usize| {
        let of = |summary: &Summary| {
            let (passed, cards) =
                (*summary.passed_after_round.get(round - 1)?, summary.score.cards);
            let percent = 100.0 * passed as f64 / cards as f64;
            Some(PassRate { passed, cards, percent, interval: wilson(passed, cards) })
        };
        let (ours, control) = (summary.and_then(of), control.and_then(|it| of(&it.summary)));
        Rate { round, ours, control, paper: PAPER.ablations[0].test_acc.get(round - 1).copied() }
    };
    shown_rounds(protocol.policy().budget()).map(rate).collect()
}

#[component]
pub fn RatesPanel(
    state: State,
    summary: Memo<Option<Summary>>,
    control: Memo<Option<Control>>,
) -> impl IntoView {
    let rates = Memo::new(move |_| {
        rates(state.settings.read().protocol, summary.read().as_ref(), control.read().as_ref())
    });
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
                        <span class="control">"Control: no feedback"</span>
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
                            <th scope="col">"Control, %"</th>
                            <th scope="col">"Paper, %"</th>
                        </tr>
                    </thead>
                    <tbody>{move || rates.get().into_iter().map(row).collect_view()}</tbody>
                </table>
                <div class="bench-comparability">
                    <h3>"Does the feedback help?"</h3>
                    <p>
                        "The control may test as many programs, but takes the next likeliest and never "
                        "sees a failure. "
                        <strong data-testid="bench-paired">
                            {move || control.read().as_ref().map(|control| finding(control.paired))}
                        </strong>
                    </p>
                </div>
                <Comparability state />
            </div>
        </section>
    }
}

/// The p-value below which a difference is not put down to chance.
const SIGNIFICANCE: f64 = 0.05;

fn finding(paired: Paired) -> String {
    let Paired { both, only_with_feedback: wins, only_without_feedback: losses, p_value, .. } =
        paired;
    let verdict = match p_value < SIGNIFICANCE {
        false => "That is within chance",
        true if wins > losses => "Feedback helps here",
        true => "Feedback does harm here",
    };
    let p = if p_value < 0.001 { "< 0.001".to_owned() } else { format!("= {p_value:.3}") };
    format!(
        "Passed: {} with feedback and {} without; {wins} only with it, and {losses} only without. \
         {verdict} (sign test, p {p}).",
        both + wins,
        both + losses,
    )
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

fn bars(Rate { round, ours, control, paper }: Rate) -> impl IntoView {
    let ours = match ours {
        Some(PassRate { percent, interval: [low, high], .. }) => view! {
            <div class="bench-bar ours" style=format!("--value: {percent}%; --low: {low}%; --high: {high}%")>
                <i></i>
                {caption(percent)}
            </div>
        }
        .into_any(),
        None => view! { <div class="bench-bar awaited"><b>"?"</b></div> }.into_any(),
    };
    let bar = |whose: &str, percent: f64| {
        view! {
            <div class=format!("bench-bar {whose}") style=format!("--value: {percent}%")>{caption(percent)}</div>
        }
    };
    let control = control.map(|control| bar("control", control.percent));
    let paper = paper.map(|percent| bar("paper", percent));
    view! { <div class="bench-bars" data-round=round>{ours}{control}{paper}</div> }
}

fn caption(percent: f64) -> impl IntoView {
    view! { <b>{format!("{percent:.0}")}<span>"%"</span></b> }
}

fn row(Rate { round, ours, control, paper }: Rate) -> impl IntoView {
    let cell = |text: fn(PassRate) -> String| ours.map_or(figure(None), text);
    view! {
        <tr>
            <th scope="row">{round}</th>
            <td>{cell(|ours| format!("{} of {}", ours.passed, ours.cards))}</td>
            <td>{cell(|ours| figure(ours.percent))}</td>
            <td>{cell(|ours| ours.interval.map(figure).join(" to "))}</td>
            <td>{figure(control.map(|control| control.percent))}</td>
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
