//! The likeliest next actions as a bar chart, any of which the visitor may take instead.

use std::sync::Arc;

use leptos::prelude::*;
use messages::inspection::{Choice, Inspection, Phrase};

use crate::format::{percent, thousands};
use crate::player::SCRUBBER;
use crate::state::{State, Status, taken};

/// How many of a finished program's least certain steps are listed.
const LEAST_CERTAIN: usize = 4;
const OFFER: &str = "try it";

pub fn panel(state: State, inspection: &Arc<Inspection>) -> AnyView {
    let (count, inspection) = (inspection.steps.len(), inspection.clone());
    let body = move || match state.at.get() {
        at if at < count => next(state, &inspection, at),
        _ => summary(state, &inspection),
    };
    view! {
        <section class="panel choices" aria-labelledby="inside-choices">
            <header>
                <h3 id="inside-choices">
                    {move || if state.at.get() < count { "Next action" } else { "The program is complete" }}
                </h3>
                <button
                    type="button"
                    class="small"
                    data-testid="inside-undo"
                    hidden=move || state.forced.read().is_empty()
                    on:click=move |_| state.undo_choices()
                >
                    "Undo my choices"
                </button>
            </header>
            // The rows would otherwise change under the hand that reaches for one.
            <div
                class="panel-body"
                on:focusin=move |_| state.playing.set(false)
                on:pointerdown=move |_| state.playing.set(false)
            >
                {body}
            </div>
        </section>
    }
    .into_any()
}

fn next(state: State, inspection: &Arc<Inspection>, at: usize) -> AnyView {
    let step = &inspection.steps[at];
    let is_forced = state.forced.read_untracked().get(at..) == Some(&[taken(step).action]);
    let choice = |(place, choice): (usize, &Choice)| {
        let (is_taken, action, inspection) =
            (place == step.taken, choice.action, inspection.clone());
        let note = match (is_taken, is_forced) {
            (true, true) => "✓ yours",
            (true, false) => "✓ taken",
            (false, _) => OFFER,
        };
        row(choice, note.to_owned(), is_taken, move || match is_taken {
            true => state.go_to(at + 1),
            // What is on show is about to be replaced.
            false
                if matches!(state.status.get_untracked(), Status::Inspecting | Status::Testing) => {
            }
            false => state.overrule(&inspection, action),
        })
    };
    let actions = state.about.read_untracked().as_ref().map_or(0, |about| about.actions);
    let illegal = (actions + inspection.card.len()).saturating_sub(step.legal);
    let advice = match step.taken {
        0 => "Pick another action, and the model finishes the program from there.",
        _ if at < state.forced.read_untracked().len() => "The model goes on from your choice.",
        _ => {
            "The search passed over the likeliest: it led to a worse program, or to one already tested."
        }
    };
    view! {
        <p class="question">
            "Expanding "<code>{inspection.tree[step.node].label.clone()}</code>
            {format!(": which {} comes next?", step.wants)}
        </p>
        <ol>{step.choices.iter().enumerate().map(choice).collect_view()}</ol>
        <div class="choice masked" data-testid="inside-masked" style=format!("--share: {}", step.ruled_out)>
            <span class="deed">
                {format!("The mask rules out {} actions and leaves {}", thousands(illegal), thousands(step.legal))}
            </span>
            <span class="share">{percent(step.ruled_out)}</span>
        </div>
        <p class="hint">{advice}</p>
    }
    .into_any()
}

fn summary(state: State, inspection: &Inspection) -> AnyView {
    let mut steps: Vec<(usize, &Choice)> = inspection.steps.iter().map(taken).enumerate().collect();
    let total: f32 = steps.iter().map(|(_, choice)| choice.log_probability).sum();
    steps.sort_by(|a, b| a.1.log_probability.total_cmp(&b.1.log_probability));
    let doubt = |&(at, choice): &(usize, &Choice)| {
        row(choice, format!("step {}", at + 1), false, move || state.go_to(at))
    };
    let score = match inspection.score {
        Some(score) => format!("The search scored it {score:.3}, which is its log-probability."),
        None => {
            "A wider search wrote it. These are the usual actions for the same program.".to_owned()
        }
    };
    view! {
        <p class="question" data-testid="inside-summary">
            "Its steps multiply to a probability of "<strong>{percent(total.exp())}</strong>
            ". The model was least sure of these:"
        </p>
        <ol>{steps.iter().take(LEAST_CERTAIN).map(doubt).collect_view()}</ol>
        <p class="hint">{score}</p>
    }
    .into_any()
}

fn row(choice: &Choice, note: String, is_taken: bool, on_pick: impl Fn() + 'static) -> AnyView {
    let (probability, is_offer) = (choice.log_probability.exp(), note == OFFER);
    let phrase = |phrase: &Phrase| match phrase.clone() {
        Phrase::Plain(text) => view! { <span>{text}" "</span> }.into_any(),
        Phrase::Code(text) => view! { <code>{text}</code>" " }.into_any(),
    };
    // The row is about to go, and the focus with it.
    let pick = move |_| {
        ui::focus(SCRUBBER);
        on_pick();
    };
    view! {
        <li>
            <button
                type="button"
                class="choice"
                class:taken=is_taken
                data-testid="inside-choice"
                style=format!("--share: {probability}")
                on:click=pick
            >
                <span class="deed">{choice.words.iter().map(phrase).collect_view()}</span>
                <span class="note" class:offer=is_offer>{note}</span>
                <span class="share">{percent(probability)}</span>
            </button>
        </li>
    }
    .into_any()
}
