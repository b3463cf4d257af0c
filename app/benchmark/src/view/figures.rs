//! The other figures that `eval` gives, and the exports.

use evaluation::published::PAPER;
use evaluation::{Control, Figures, Summary};
use leptos::prelude::*;
use ui::files;
use wasm_bindgen_futures::spawn_local;

use crate::run::Run;
use crate::state::State;

struct Export {
    label: &'static str,
    extension: &'static str,
    media_type: &'static str,
    write: fn(&Run) -> String,
}

static EXPORTS: [Export; 3] = [
    Export {
        label: "Figures as JSON",
        extension: "json",
        media_type: "application/json",
        write: Run::json,
    },
    Export { label: "Cards as CSV", extension: "csv", media_type: "text/csv", write: Run::csv },
    Export {
        label: "Every round as JSON Lines",
        extension: "jsonl",
        media_type: "application/jsonl",
        write: Run::details,
    },
];

#[component]
pub fn FiguresPanel(
    state: State,
    summary: Memo<Option<Summary>>,
    control: Memo<Option<Control>>,
) -> impl IntoView {
    let rows = move || {
        let (summary, control) = (summary.read(), control.read());
        rows(summary.as_ref().map(|it| &it.figures), control.as_ref().map(|it| &it.summary.figures))
    };
    let tables = move || state.with_run(|run| run.results().to_string());
    view! {
        <section class="panel" aria-labelledby="bench-figures-heading">
            <header><h2 id="bench-figures-heading">"Figures"</h2></header>
            <div class="panel-body">
                <table data-testid="bench-figures">
                    <thead>
                        <tr>
                            <th scope="col">"Final programs"</th>
                            <th scope="col">"This run"</th>
                            <th scope="col">"Control"</th>
                            <th scope="col">"Paper"</th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
                <Exports state />
                <Show when=move || summary.read().is_some() && !state.is_busy()>
                    <details>
                        <summary>"All the tables, as "<code>"codegen-test eval --control"</code>" prints them"</summary>
                        <pre class="bench-tables" tabindex="0" data-testid="bench-tables">{tables}</pre>
                    </details>
                </Show>
            </div>
        </section>
    }
}

fn rows(ours: Option<&Figures>, control: Option<&Figures>) -> impl IntoView + use<> {
    let [.., paper] = &PAPER.systems;
    let row = |name: &'static str, meaning: &'static str, read: fn(&Figures) -> f64, paper| {
        view! {
            <tr>
                <th scope="row">{name}" "<small>{meaning}</small></th>
                <td>{figure(ours.map(read))}</td>
                <td>{figure(control.map(read))}</td>
                <td>{figure(paper)}</td>
            </tr>
        }
    };
    [
        row("Test-Acc", "% that pass", |f| f.test_acc, paper.test_acc),
        row("StrAcc", "% with the reference’s syntax tree", |f| f.str_acc, Some(paper.str_acc)),
        row("Acc+", "the same, apart from variables’ names", |f| f.acc_plus, paper.acc_plus),
        row("BLEU", "shared runs of tokens, over all cards", |f| f.bleu, Some(paper.bleu)),
        row("Sentence BLEU", "the same, card by card", |f| f.sentence_bleu, None),
        row("ROUGE-L", "longest common subsequence", |f| f.rouge_l, paper.rouge_l),
    ]
}

#[component]
fn Exports(state: State) -> impl IntoView {
    let refusal = RwSignal::new(None);
    let button = move |export: &'static Export| {
        let save = move |_| {
            let file = state.with_run(|run| (run.file_stem(), (export.write)(run)));
            let Some((stem, text)) = file else { return };
            spawn_local(async move {
                let name = format!("{stem}.{}", export.extension);
                let saved = files::save(&name, export.media_type, text.as_bytes()).await;
                refusal.try_set(saved.err().map(|error| format!("The page {error}.")));
            });
        };
        view! {
            <button
                type="button"
                class="small"
                data-testid=format!("bench-export-{}", export.extension)
                disabled=move || state.done() == 0
                on:click=save
            >
                {export.label}
            </button>
        }
    };
    view! {
        <div class="toolbar" role="group" aria-labelledby="bench-export">
            <h3 id="bench-export">"Export"</h3>
            {EXPORTS.each_ref().map(button)}
        </div>
        {move || refusal.get().map(|text| view! { <p class="notice" role="alert">{text}</p> })}
    }
}

/// A percentage to one decimal place, or a dash.
pub fn figure(value: impl Into<Option<f64>>) -> String {
    value.into().map_or("–".to_owned(), |value| format!("{value:.1}"))
}
