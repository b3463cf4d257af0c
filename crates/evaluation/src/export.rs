//! Each card's result, as JSON and as a spreadsheet's row.

use serde_json::{Value, json};

use crate::{Case, Label, Trial, VERSION};

const COLUMNS: &str = "index,name,passed,kept_round,programs_tested,failed_fresh_battles,\
    error_type,message,same_tree,sentence_bleu,rouge_l,card_set,weights,protocol,program,reference,\
    control_passed";

/// All of a trial. `id`, `reference` and `candidate` are what a comparison of pairs reads.
pub fn details(system: &str, index: usize, case: &Case, trial: &Trial) -> Value {
    let last = trial.last();
    json!({
        "version": VERSION,
        "id": format!("{system}:{index}"),
        "system": system,
        "index": index,
        "card": case.card,
        "kind": case.kind,
        "casual": case.casual,
        "reference": case.reference,
        "candidate": last.code,
        "passed": last.passed(),
        "failure": last.failure,
        "rounds": trial.outcome.rounds,
    })
}

/// The [`details`] of each trial, and then of each of the control's. A line names its card set, so
/// that part of a split is not taken for the whole.
pub fn json_lines(label: &Label, cases: &[Case], trials: &[Trial], control: &[Trial]) -> String {
    let mut lines = String::new();
    for (system, trials) in [("model", trials), ("control", control)] {
        for (index, (case, trial)) in cases.iter().zip(trials).enumerate() {
            let mut line = details(system, index, case, trial);
            line["card_set"] = label.card_set.as_str().into();
            lines += &format!("{line}\n");
        }
    }
    lines
}

/// A row for each trial. The byte-order mark tells a spreadsheet that it is UTF-8.
pub fn csv(label: &Label, cases: &[Case], trials: &[Trial], control: &[Trial]) -> String {
    let mut table = format!("\u{feff}{COLUMNS}\r\n");
    for (index, (case, trial)) in cases.iter().zip(trials).enumerate() {
        let (last, likeness) = trial.measured_after(usize::MAX);
        let failure = last.failure.clone().unwrap_or_default();
        let row = [
            index.to_string(),
            text_cell(&case.card.name),
            last.passed().to_string(),
            last.round.to_string(),
            trial.outcome.rounds.len().to_string(),
            last.is_overturned.to_string(),
            text_cell(&failure.error_type),
            text_cell(&failure.message),
            likeness.trees.exact.to_string(),
            format!("{:.1}", likeness.overlap.smoothed_bleu()),
            format!("{:.1}", likeness.rouge_l),
            text_cell(&label.card_set),
            text_cell(&label.weights),
            label.protocol.to_string(),
            text_cell(&last.code),
            text_cell(&case.reference),
            control.get(index).map(|trial| trial.last().passed().to_string()).unwrap_or_default(),
        ];
        table += &(row.join(",") + "\r\n");
    }
    table
}

/// Quoted, and behind an apostrophe if a spreadsheet would take it for a formula.
fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
