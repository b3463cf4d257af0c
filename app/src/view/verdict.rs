//! The verdict, with what it does and does not establish.

use card::Card;
use leptos::prelude::*;
use report::Verdict;
use ui::verdict::{doubt, likelihood, tone};
use ui::{Phase, Start, count};

use super::battle::note::failed_repair;
use super::battle::question::next_step;
use super::remarks::unknown_words_remark;
use crate::battle::session::Session;
use crate::state::State;

#[component]
pub fn Conclusion(session: Session) -> impl IntoView {
    let (state, run) = (session.state, session.state.runner.run);
    let ending = Memo::new(move |_| match run.phase.get() {
        Phase::Ended { verdict, seconds } => Some((verdict, (seconds * 10.0).ceil() as u32)),
        _ => None,
    });
    let headline = move || {
        let (verdict, tenths) = ending.get()?;
        let rounds = count(run.rounds.read_untracked().len(), "round");
        Some(view! {
            <p class="verdict" data-testid="verdict">{verdict.label()}</p>
            <p class="hint">{format!("{rounds} in {}.{} s", tenths / 10, tenths % 10)}</p>
        })
    };
    let findings = move || {
        let findings = findings(state, ending.get()?.0, run.card.read().as_ref()?);
        let item = |(tone, text): Finding| view! { <li data-tone=tone>{text}</li> };
        Some(view! { <ul data-testid="known">{findings.into_iter().map(item).collect_view()}</ul> })
    };
    let confidence = move || {
        // The model's confidence takes no account of examples.
        ending
            .get()
            .filter(|(verdict, _)| matches!(verdict, Verdict::Unsure | Verdict::PassesChecks))?;
        let words =
            format!("Going by the text, it is about {}.", likelihood(run.kept()?.confidence?));
        Some(view! { <p class="confidence" data-testid="confidence">{words}</p> })
    };
    let next = move || (ending.get()?.0 == Verdict::Unsure).then(|| next_step(session));
    // The headline alone is announced, once a run.
    view! {
        <Outdated state />
        <div class="conclusion" data-tone=move || ending.get().map(|(verdict, _)| tone(verdict))>
            <div role="status">{headline}</div>
            {confidence}
            {findings}
            {next}
        </div>
    }
    .into_any()
}

/// A tone and a sentence.
type Finding = (&'static str, String);

fn findings(state: State, verdict: Verdict, card: &Card) -> Vec<Finding> {
    let run = state.runner.run;
    let report = run.kept().map(|kept| kept.report).unwrap_or_default();
    let mut findings = match verdict {
        Verdict::Unsupported => {
            let rest = "The card language cannot say that, or the text does not settle it. The \
                        battles below play the rest of the card.";
            vec![("warn", ui::verdict::shortfall(&report)), ("halted", rest.to_owned())]
        }
        Verdict::Unsure => {
            let next = "No test failed, but that is not a pass. If the program does what you \
                        meant, accept a battle as an example. If not, correct the battle or reword \
                        the text.";
            vec![("warn", doubt(&report)), ("halted", next.to_owned())]
        }
        Verdict::Fails => vec![("fail", advice(run.rounds.read().len(), &run.start.read(), card))],
        Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => {
            passed(report.battles as usize, card)
        }
    };
    let unknown = state.unknown.read();
    if unknown.text.trim() == card.text && !matches!(*run.start.read(), Start::Test(_)) {
        findings.extend(unknown_words_remark(&unknown).map(|remark| ("warn", remark)));
    }
    findings
}

fn passed(played: usize, card: &Card) -> Vec<Finding> {
    let examples = card.examples.len();
    let battles = count(played.saturating_sub(examples), "battle");
    // Examples outrank our reading of the text, which is then not checked.
    let agrees = if examples == 0 { ", accounts for every word of its text," } else { "," };
    let checked = format!("It has the card’s stats{agrees} and played {battles} without an error.");
    let mut findings = vec![("pass", checked)];
    if examples == 0 {
        let text = "Not confirmed: that it does what you meant. Accept or correct a battle below \
                    to add an example.";
        findings.push(("halted", text.to_owned()));
    } else {
        findings.push(("pass", format!("It gives the outcome of {}.", count(examples, "example"))));
        let text = "Not confirmed: whatever the examples leave out. Add one for each doubt.";
        findings.push(("halted", text.to_owned()));
    }
    findings
}

fn advice(rounds: usize, start: &Start, card: &Card) -> String {
    match (rounds, start) {
        (0, _) => "The model finished no program. Try a shorter text.".to_owned(),
        (_, Start::Test(_)) => "Mend what is marked, or let the model repair from it.".to_owned(),
        (_, Start::Repair(_)) => format!(
            "{} Put what it should do in the card’s text, or change the program yourself.",
            failed_repair(rounds - 1)
        ),
        _ => format!(
            "No round passed, and the best attempt was kept. {}Try the game’s usual wording, or \
             edit the program.",
            if card.examples.is_empty() { "" } else { "Check that the examples fit the text. " }
        ),
    }
}

/// Says when the run on show is no longer of what the user sees.
#[component]
fn Outdated(state: State) -> impl IntoView {
    let run = state.runner.run;
    let change = Memo::new(move |_| {
        let (then, now) = (run.card.get()?, state.card().ok());
        let is_untested = |edit: &String| run.rounds.read().iter().all(|round| round.code != *edit);
        let is_settled = state.editing.get() && !run.phase.get().is_running();
        match now {
            Some(now) if now == then => (is_settled
                && state.edit.read().as_ref().is_some_and(is_untested))
            .then_some("Your edit has not been tested as it now is."),
            Some(now) if Card { examples: then.examples.clone(), ..now.clone() } == then => {
                Some("The examples have changed since this run.")
            }
            _ => Some("The card has changed since this run."),
        }
    });
    // A program that has passed may pass still, and a run from nothing would lose it.
    let sequel = move || match (state.editing.get(), run.chosen.get()) {
        (true, _) => ("Test my edit", Start::Test(state.program())),
        (false, Some(_)) => ("Test it again", Start::Repair(state.program())),
        (false, None) => ("Generate again", Start::Card),
    };
    let again = move |_| {
        if state.begin_or_point(untrack(sequel).1) {
            ui::focus("test-heading");
        }
    };
    move || {
        let change = change.get()?;
        Some(view! {
            <div class="notice outdated" data-tone="busy" data-testid="outdated">
                <p>{change}</p>
                <button type="button" class="small" on:click=again>
                    {move || sequel().0}
                </button>
            </div>
        })
    }
}
