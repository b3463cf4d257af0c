//! The program so far, with what the last action wrote marked.

use std::sync::Arc;

use leptos::prelude::*;
use messages::inspection::Inspection;
use report::Span;

use crate::state::State;

/// The model writes only this list. What stands before it is filled in from the card.
const OPENING: &str = "\n    abilities = [";

pub fn panel(state: State, inspection: &Arc<Inspection>) -> AnyView {
    let inspection = inspection.clone();
    let header = inspection.steps.first().and_then(|step| step.code.split_once(OPENING));
    let empty = header.map_or("...\n".to_owned(), |(header, _)| format!("{header}{OPENING}...]\n"));
    let lines = move || {
        let after = |taken: usize| {
            let step = taken.checked_sub(1).and_then(|last| inspection.steps.get(last));
            step.map_or(empty.as_str(), |step| &step.code)
        };
        let at = state.at.get();
        ui::listing::lines(after(at), written(after(at.saturating_sub(1)), after(at)))
    };
    view! {
        <section class="panel so-far" aria-labelledby="inside-so-far">
            <header><h3 id="inside-so-far">"The code so far"</h3></header>
            <div class="listing"><pre data-testid="inside-code">{lines}</pre></div>
        </section>
    }
    .into_any()
}

/// What lies between the two programs' common start and end. Spaces do not count, as a call is
/// laid out afresh when it outgrows its line.
fn written(before: &str, after: &str) -> Option<Span> {
    let marks = |code: &str| -> Vec<(usize, char)> {
        code.char_indices().filter(|(_, c)| !c.is_whitespace()).collect()
    };
    let (before, after) = (marks(before), marks(after));
    let is_same = |(a, b): &(&(usize, char), &(usize, char))| a.1 == b.1;
    let start = before.iter().zip(&after).take_while(is_same).count();
    let (before, after) = (&before[start..], &after[start..]);
    let end = before.iter().rev().zip(after.iter().rev()).take_while(is_same).count();
    let new = &after[..after.len() - end];
    Some(Span { start: new.first()?.0, end: new.last().map(|(at, c)| at + c.len_utf8())? })
}
