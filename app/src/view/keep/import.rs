//! The Import dialog, and its report.

use card::{MAX_FILE_BYTES, MAX_NAME_CHARS, MAX_TEXT_CHARS};
use leptos::prelude::*;
use ui::elements::{element, group, live};

use super::columns;
use super::parts::{action, actions, announced, banner};
use crate::keep::import::AFTER_IMPORT;
use crate::keep::importing::Source;
use crate::keep::intake::MAX_CARDS;
use crate::keep::state::Keep;

pub fn body(keep: Keep) -> Vec<AnyView> {
    // The question is drawn once, so that its controls keep the focus.
    let asked = Memo::new(move |_| keep.import.preview.read().as_ref().map(|it| it.name.clone()));
    vec![live(move || match asked.get() {
        Some(_) => vec![untrack(|| columns::question(keep))],
        None => vec![group("keep-stack", sources(keep))],
    })]
}

fn sources(keep: Keep) -> Vec<AnyView> {
    let limits = format!(
        "A file may have {} MB, a name {MAX_NAME_CHARS} characters and a text {MAX_TEXT_CHARS}. \
        My cards holds {MAX_CARDS}.",
        MAX_FILE_BYTES >> 20
    );
    let import_pasted = |keep: Keep| match keep.import.pasted.get() {
        text if text.trim().is_empty() => ui::focus("import-text"),
        text => keep.import(vec![Source::Text(text)]),
    };
    let field = view! {
        <div>
            <label for="import-text">"Or paste rows, JSON or a share link"</label>
            <textarea
                id="import-text"
                data-testid="import-text"
                rows="4"
                spellcheck="false"
                placeholder="Name, Type, Mana, Attack, Health, Text\nMoss Toad, Minion, 2, 1, 4, Taunt"
                prop:value=keep.import.pasted
                on:input=move |event| keep.import.pasted.set(event_target_value(&event))
            ></textarea>
        </div>
    };
    let formats = "A workbook (.xlsx, .ods), CSV or TSV, a set’s file, or cards in JSON.";
    vec![
        announced(keep, report),
        group(
            "keep-files",
            vec![
                action(keep, "import-files", "Choose files…", Keep::import_picked),
                element("p", "").saying("or drop them anywhere on the page"),
                element("p", "hint").saying(formats),
            ],
        ),
        field.into_any(),
        group(
            "toolbar",
            vec![
                action(keep, "import-pasted", "Import the text", import_pasted),
                element("p", "hint").test_id("import-limits").saying(&limits),
            ],
        ),
    ]
}

fn report(keep: Keep) -> Vec<AnyView> {
    let report = keep.import.report.read();
    let cards = report.tally.cards();
    if report.is_busy {
        let words = format!("Reading… {} so far.", ui::count(cards, "card"));
        let stop = action(keep, "import-stop", "Stop", Keep::stop_import);
        return vec![banner("busy", "import-progress", &words, vec![stop])];
    }
    if report.faults == 0 {
        return Vec::new();
    }
    let item = |message: &String| element("li", "").test_id("import-problem").saying(message);
    let items: Vec<_> = report.messages.iter().map(item).collect();
    let mut parts = actions(keep, if cards > 0 { AFTER_IMPORT } else { &[] });
    parts.insert(0, view! { <ul tabindex="0" aria-label="Problems">{items}</ul> }.into_any());
    vec![banner("warn", "import-report", &report.summary(), parts)]
}
