//! The Import dialog, and its report.

use card::{MAX_FILE_BYTES, MAX_NAME_CHARS, MAX_TEXT_CHARS};
use leptos::prelude::*;

use crate::keep::Keep;
use crate::keep::import::{MAX_CARDS, Source};
use crate::keep::notice::Action;

pub const AFTER_IMPORT: &[Action] = &[
    ("List them", |keep| keep.show_list(true)),
    ("Run them all", |keep| {
        keep.show_list(true);
        keep.run_listed();
    }),
];

pub fn body(keep: Keep) -> AnyView {
    let limits = format!(
        "A file may have {} MB, a name {MAX_NAME_CHARS} characters and a text {MAX_TEXT_CHARS}. \
        My cards holds {MAX_CARDS}.",
        MAX_FILE_BYTES >> 20
    );
    let import_pasted = |keep: Keep| match keep.pasted.get() {
        text if text.trim().is_empty() => ui::focus("import-text"),
        text => keep.import(vec![Source::Text(text)]),
    };
    view! {
        <div aria-live="polite">{move || report(keep)}</div>
        <div class="keep-files">
            {keep.button("import-files", "Choose files…", Keep::import_picked)}
            <p>"or drop them anywhere on the page"</p>
            <p class="hint">
                "A spreadsheet saved as CSV or TSV, JSON, JSON Lines, HearthstoneJSON or benchmark lines."
            </p>
        </div>
        <div>
            <label for="import-text">"Or paste rows, JSON or a share link"</label>
            <textarea
                id="import-text"
                data-testid="import-text"
                rows="4"
                spellcheck="false"
                placeholder="Name, Type, Mana, Attack, Health, Text\nMoss Toad, Minion, 2, 1, 4, Taunt"
                prop:value=move || keep.pasted.get()
                on:input=move |event| keep.pasted.set(event_target_value(&event))
            ></textarea>
        </div>
        <div class="toolbar">
            {keep.button("import-pasted", "Import the text", import_pasted)}
            <p class="hint" data-testid="import-limits">{limits}</p>
        </div>
    }
    .into_any()
}

fn report(keep: Keep) -> Option<AnyView> {
    let report = keep.report.read();
    let cards = report.added + report.known;
    let (text, buttons, messages) = match report.is_busy {
        true => {
            let stop = keep.button("import-stop", "Stop", Keep::stop_import);
            (format!("Reading… {} so far.", ui::count(cards, "card")), vec![stop], &[][..])
        }
        false if report.faults == 0 => return None,
        false => {
            let actions = AFTER_IMPORT.iter().filter(|_| cards > 0);
            let buttons = actions.map(|&(label, act)| keep.button("", label, act)).collect();
            (report.summary(), buttons, &report.messages[..])
        }
    };
    let item = |message: &String| view! { <li data-testid="import-problem">{message.clone()}</li> };
    let items: Vec<_> = messages.iter().map(|message| item(message).into_any()).collect();
    let (tone, id) =
        if report.is_busy { ("busy", "import-progress") } else { ("warn", "import-report") };
    let view = view! {
        <div class="notice" data-tone=tone data-testid=id>
            <p>{text}</p>
            <ul tabindex="0" aria-label="Problems" hidden=report.is_busy>{items}</ul>
            {buttons}
        </div>
    };
    Some(view.into_any())
}
