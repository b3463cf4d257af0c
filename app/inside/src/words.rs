//! What the encoders read, with the decoder's attention and the pointer upon it.

use std::sync::Arc;

use leptos::prelude::*;
use messages::inspection::{Inspection, Token, WrittenAction};

use crate::format::percent;
use crate::state::State;

/// Smaller shares are drawn, but their figures are not printed.
const LEAST_PRINTED: f32 = 0.03;
/// The decoder attends over the card twice.
const LOOKS: usize = 2;

pub fn card(state: State, inspection: &Arc<Inspection>) -> AnyView {
    let count = inspection.steps.len();
    let attention = weights(state, inspection, |step, head| {
        let one = head.and_then(|head| step.card_attention.get(head));
        one.cloned().unwrap_or_else(|| mean(&step.card_attention))
    });
    let shared = inspection.clone();
    let pointer = Memo::new(move |_| {
        let copies =
            |step: &WrittenAction| step.pointer.iter().map(|share| share * step.gate).collect();
        shared.steps.get(state.at.get()).map_or_else(Vec::new, copies)
    });
    let gate = move || pointer.read().iter().sum::<f32>();

    let heads = inspection.steps.first().map_or(0, |step| step.card_attention.len());
    let head = |head: usize| {
        let each = heads / LOOKS;
        view! {
            <option value=head prop:selected=move || state.head.get() == Some(head)>
                {format!("Look {}, head {}", head / each + 1, head % each + 1)}
            </option>
        }
    };
    view! {
        <section class="panel reading" aria-labelledby="inside-reading">
            <header>
                <h3 id="inside-reading">{move || if state.at.get() < count { "The card" } else { "The card, over all steps" }}</h3>
                <div class="toolbar">
                    <span class="key pointing" data-testid="inside-gate" hidden=move || state.at.get() == count>
                        "Chance of a copy "<strong>{move || percent(gate())}</strong>
                    </span>
                    <label class="key attending" for="inside-head">"Attention"</label>
                    <select
                        id="inside-head"
                        data-testid="inside-head"
                        on:change=move |event| state.head.set(event_target_value(&event).parse().ok())
                    >
                        <option value="">{format!("Mean of {heads} heads")}</option>
                        {(0..heads).map(head).collect_view()}
                    </select>
                </div>
            </header>
            <div class="panel-body">
                {row("inside-words", &inspection.card, attention, Some(pointer))}
            </div>
        </section>
    }
    .into_any()
}

/// What a repair reads besides the card.
pub fn feedback(state: State, inspection: &Arc<Inspection>) -> Option<AnyView> {
    let Inspection { test_info, last_program, .. } = &**inspection;
    if test_info.is_empty() && last_program.is_empty() {
        return None;
    }
    let over_test = weights(state, inspection, |step, _| step.test_attention.clone());
    let over_code = weights(state, inspection, |step, _| step.code_attention.clone());
    let panel = view! {
        <section class="panel reading feedback" aria-labelledby="inside-feedback">
            <header><h3 id="inside-feedback">"Attention over the feedback"</h3></header>
            <div class="panel-body">
                <h4>"The test info"</h4>
                {row("inside-test-info", test_info, over_test, None)}
                <h4>"The failed program, action by action"</h4>
                {row("inside-last-program", last_program, over_code, None)}
            </div>
        </section>
    };
    Some(panel.into_any())
}

/// The current step's weights or, once the program is complete, the mean of all the steps'.
fn weights(
    state: State,
    inspection: &Arc<Inspection>,
    of: fn(&WrittenAction, Option<usize>) -> Vec<f32>,
) -> Memo<Vec<f32>> {
    let inspection = inspection.clone();
    Memo::new(move |_| {
        let (at, head) = (state.at.get(), state.head.get());
        let steps = inspection.steps.get(at..=at).unwrap_or(&inspection.steps);
        mean(&steps.iter().map(|step| of(step, head)).collect::<Vec<_>>())
    })
}

fn row(
    testid: &'static str,
    tokens: &[Token],
    attention: Memo<Vec<f32>>,
    pointer: Option<Memo<Vec<f32>>>,
) -> AnyView {
    let most = Memo::new(move |_| attention.read().iter().copied().fold(f32::EPSILON, f32::max));
    let word = |(index, token): (usize, &Token)| {
        let share = move |of: Memo<Vec<f32>>| of.read().get(index).copied().unwrap_or(0.0);
        let figure = move |name: &'static str, of| {
            let share = share(of);
            (share >= LEAST_PRINTED).then(|| {
                view! { <span class="sr-only">{name}</span> {format!("{:.0}%", share * 100.0)} }
            })
        };
        let is_first = index == 0 || tokens[index - 1].part != token.part;
        let caption = match &token.read_as {
            Some(known) => format!("as “{known}”"),
            None if token.unknown => "unknown".to_owned(),
            None if is_first && token.part != "action" => token.part.clone(),
            None => String::new(),
        };
        let pointed = move || pointer.map_or(0.0, share);
        let style = move || {
            let attention = share(attention);
            let shade = attention / most.get();
            format!("--attention: {attention}; --shade: {shade}; --pointer: {}", pointed())
        };
        view! {
            <li class:first=is_first class:said=token.part == "text" class:unknown=token.unknown class:pointed=move || { pointed() >= LEAST_PRINTED } style=style>
                <span class="part">{caption}</span>
                <span class="word">{if token.text.is_empty() { "–" } else { &token.text }.to_owned()}</span>
                <span class="attended">{move || figure("attention ", attention)}</span>
                {pointer.map(|pointer| view! { <span class="copied">{move || figure("pointer ", pointer)}</span> })}
            </li>
        }
        .into_any()
    };
    view! {
        <ol class="words" class:fine=pointer.is_none() data-testid=testid>
            {tokens.iter().enumerate().map(word).collect_view()}
        </ol>
    }
    .into_any()
}

fn mean(rows: &[Vec<f32>]) -> Vec<f32> {
    let of = |key| rows.iter().filter_map(|row| row.get(key)).sum::<f32>() / rows.len() as f32;
    (0..rows.first().map_or(0, Vec::len)).map(of).collect()
}
