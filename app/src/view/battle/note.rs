//! What has just been done to the examples, and what came of it for the program.

use leptos::prelude::*;
use report::Verdict;
use ui::elements::{Button, group, nothing, text};
use ui::{Phase, Run, Start, count};

use crate::battle::session::{Note, Session};

pub fn view(session: Session) -> AnyView {
    let (words, undo) = match session.note.get() {
        None => return nothing(),
        Some(Note::Refused(words)) => return group("notice refused", vec![text("", words)]),
        Some(Note::Repair) => (String::new(), None),
        // Another tab may have changed them since.
        Some(Note::Changed(it)) if it.after != *session.state.examples.read() => return nothing(),
        Some(Note::Changed(it)) => {
            (it.words + " ", Some(Button::new("small").saying("Undo", move || session.undo())))
        }
    };
    let run = session.state.runner.run;
    let is_tested = *run.card.read() == session.state.card().ok();
    let (class, result) = if is_tested { result(run) } else { ("done", String::new()) };
    if words.is_empty() && result.is_empty() {
        return nothing();
    }
    let parts = [text("", words + &result)].into_iter().chain(undo);
    group(format!("notice {class}"), parts.collect())
}

/// A class, and a sentence on the run that tests the program again.
fn result(run: Run) -> (&'static str, String) {
    let repairs = run.rounds.read().len().saturating_sub(1);
    let (class, words) = match run.phase.get() {
        _ if *run.start.read() == Start::Card => ("done", ""),
        Phase::Idle | Phase::Interrupted => ("done", ""),
        Phase::Stopped => ("done", "The run was stopped."),
        Phase::Writing | Phase::Testing if run.rounds.read().is_empty() => ("done", "Testing…"),
        Phase::Writing | Phase::Testing => ("done", "The model is repairing the program…"),
        Phase::Ended { verdict, .. } => match verdict {
            Verdict::Fails if matches!(*run.start.read(), Start::Repair(_)) => {
                return ("refused", failed_repair(repairs));
            }
            Verdict::Fails => ("refused", "The program fails."),
            _ if repairs > 0 => ("done", "The model has changed the program to fit."),
            Verdict::Unsure => ("done", "The program is kept, and the verdict is unsure."),
            Verdict::Unsupported => ("done", "The program is kept, and leaves some words out."),
            _ => ("done", "The program passes, and is kept."),
        },
    };
    (class, words.to_owned())
}

pub fn failed_repair(tried: usize) -> String {
    let attempt = match tried {
        0 => "The model found no other program".to_owned(),
        _ => format!("The model tried {}, and none passed", count(tried, "repair")),
    };
    format!("{attempt}, so the program is as it was.")
}
