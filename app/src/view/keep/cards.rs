//! The My cards dialog. Only the cards scroll, and no message moves a control.

use leptos::prelude::*;
use ui::Menu;
use ui::elements::{element, group, live, plain};

use super::parts::{action, banner, button};
use super::window::window;
use super::{item, overview};
use crate::keep::events::focus_soon;
use crate::keep::export::Format;
use crate::keep::scope::Scope;
use crate::keep::shelf::Entry;
use crate::keep::state::{Batch, Keep, Pane};

pub fn body(keep: Keep) -> Vec<AnyView> {
    let places = Memo::new(move |_| keep.places());
    let is_bin = Memo::new(move |_| keep.list.read().scope == Scope::Bin);
    let listed = Memo::new(move |_| {
        let mut cards = places.get();
        cards.retain(|entry| entry.is_in_bin() == is_bin.get());
        cards
    });
    let search = view! {
        <input
            type="search"
            aria-label="Search my cards"
            placeholder="Search"
            data-testid="card-search"
            prop:value=move || keep.list.read().search.clone()
            on:input=move |event| keep.list.write().search = event_target_value(&event)
        />
    };
    // Another of these starts at the top again.
    let look = Memo::new(move |_| (keep.list.read().scope.clone(), keep.list.read().is_wall));
    let cards = move || {
        let ((scope, is_wall), head) = (look.get(), live(move || emptiness(keep)));
        let head = match scope {
            Scope::Bin => head,
            _ => vec![overview::view(keep, listed), head].into_any(),
        };
        match is_wall {
            true => window("keep-wall", head, places, move |entry| item::tile(keep, entry)),
            false => window("keep-list", head, places, move |entry| item::row(keep, entry)),
        }
    };
    let actions = move || if is_bin.get() { bin_actions(keep) } else { actions(keep) };
    let foot = live(move || vec![foot(keep, &listed.read())]);
    vec![
        group("keep-line keep-filters", vec![scopes(keep), search.into_any(), looks(keep)]),
        view! {
            <fieldset class="toolbar keep-actions" aria-label="The listed cards" disabled=move || listed.read().is_empty()>
                {actions}
            </fieldset>
        }
        .into_any(),
        cards.into_any(),
        group("keep-foot", vec![
            element("div", "").role("log").holding(vec![foot]),
            action(keep, "list-new", "New card", |keep| match keep.list.get().scope {
                Scope::Set(name) => keep.start_card(&name),
                _ => keep.start_card(""),
            }),
        ]),
    ]
}

fn scopes(keep: Keep) -> AnyView {
    let choices = Memo::new(move |_| {
        let (count, all) = (keep.shelf.count(), keep.shelf.entries.read().len());
        let mut choices = vec![(Scope::All, format!("All cards ({count})"))];
        let set =
            |(name, size): (String, usize)| (Scope::Set(name.clone()), format!("{name} ({size})"));
        choices.extend(keep.sets().into_iter().map(set));
        match keep.list.read().scope.clone() {
            Scope::Imported => choices.push((Scope::Imported, "The last import".to_owned())),
            Scope::Set(name) if choices.iter().all(|it| it.0 != Scope::Set(name.clone())) => {
                choices.push(set((name, 0)));
            }
            _ => {}
        }
        choices.push((Scope::Bin, format!("Bin ({})", all - count)));
        choices
    });
    let value = |scope: &Scope| match scope {
        Scope::All => "all".to_owned(),
        Scope::Set(name) => format!("set:{name}"),
        Scope::Imported => "imported".to_owned(),
        Scope::Bin => "bin".to_owned(),
    };
    let option = move |(scope, label): (Scope, String)| {
        let is_chosen = keep.list.read().scope == scope;
        view! { <option value=value(&scope) prop:selected=move || is_chosen>{label}</option> }
    };
    let choose = move |event| {
        let chosen = event_target_value(&event);
        if let Some((scope, _)) = choices.get().into_iter().find(|it| value(&it.0) == chosen) {
            keep.show_list(scope);
        }
    };
    view! {
        <select id="card-scope" data-testid="card-scope" aria-label="Cards to list" on:change=choose>
            {move || choices.get().into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

fn looks(keep: Keep) -> AnyView {
    let side = move |(is_wall, id, label): (bool, &'static str, &'static str)| {
        view! {
            <button
                type="button"
                data-testid=id
                aria-pressed=move || (keep.list.read().is_wall == is_wall).to_string()
                on:click=move |_| keep.list.write().is_wall = is_wall
            >
                {label}
            </button>
        }
    };
    let sides = [(true, "show-wall", "Wall"), (false, "show-rows", "List")].map(side);
    view! { <div class="segmented" role="group" aria-label="Show as">{sides}</div> }.into_any()
}

fn actions(keep: Keep) -> AnyView {
    let export = |(id, label, format): (_, &str, Format)| {
        button("small", id, plain(label), Box::new(move || keep.export_listed(format)))
    };
    let exports = [
        ("export-xlsx", "A workbook, with verdicts (.xlsx)", Format::Xlsx),
        ("export-csv", "The same as CSV (.csv)", Format::Csv),
        ("export-zip", "Every picture and program (.zip)", Format::Zip),
        ("export-contact", "A contact sheet (.png)", Format::ContactSheet),
        ("export-listed", "One file with art, to import (.json)", Format::Set),
    ];
    let exports = Vec::from(exports.map(export));
    let delete = move || {
        keep.delete(&keep.listed());
        focus_soon("undo-delete");
    };
    vec![
        button(
            "small primary",
            "run-set",
            labelled(keep, "Run"),
            Box::new(move || keep.run_listed()),
        ),
        action(keep, "share-set", "Share", |keep| keep.show(Pane::ShareSet)),
        view! { <Menu label="Export" testid="export-cards">{exports}</Menu> }.into_any(),
        button("small keep-last", "delete-listed", labelled(keep, "Delete"), Box::new(delete)),
    ]
    .into_any()
}

fn bin_actions(keep: Keep) -> AnyView {
    let restore = move || {
        keep.restore(&keep.listed());
        focus_soon("card-scope");
    };
    let ask = move || {
        keep.list.write().is_emptying = true;
        focus_soon("keep-bin");
    };
    vec![
        button("small", "restore-listed", labelled(keep, "Restore"), Box::new(restore)),
        button("small keep-last", "empty-bin", labelled(keep, "Erase"), Box::new(ask)),
    ]
    .into_any()
}

fn labelled(keep: Keep, verb: &'static str) -> AnyView {
    live(move || {
        let which = if keep.list.read().search.trim().is_empty() { "all" } else { "these" };
        vec![plain(format!("{verb} {which}"))]
    })
}

fn emptiness(keep: Keep) -> Vec<AnyView> {
    let list = keep.list.read();
    let words = match list.scope {
        _ if !keep.is_loaded.get() => "Loading…",
        _ if !list.search.trim().is_empty() => "No card has those words.",
        Scope::Bin => "The bin is empty. Deleted cards stay here until you erase them.",
        _ => {
            "Nothing yet. Change any card, start a new one or import a spreadsheet, and they are \
            kept here, in this browser."
        }
    };
    vec![element("p", "placeholder keep-nothing").saying(words)]
}

/// The one message that matters most.
fn foot(keep: Keep, listed: &[Entry]) -> AnyView {
    let cards = ui::count(listed.len(), "card");
    if keep.list.read().is_emptying {
        let decline = |keep: Keep| {
            keep.list.write().is_emptying = false;
            focus_soon("card-scope");
        };
        let erase = |keep: Keep| {
            keep.empty_bin();
            focus_soon("card-scope");
        };
        let answers = vec![
            action(keep, "erase-bin", "Erase", erase),
            action(keep, "keep-bin", "Keep", decline),
        ];
        return banner("fail", "", &format!("Erase {cards} for good?"), answers);
    }
    if let Some((_, words)) = keep.exporting.read().running.last() {
        let stop =
            action(keep, "stop-export", "Stop", |keep| keep.exporting.write().running.clear());
        return banner("busy", "export-progress", words, vec![stop]);
    }
    if let Some(progress) = progress(keep) {
        return progress;
    }
    let words = match keep.last_deleted().as_slice() {
        [] => None,
        [entry] => Some(format!("“{}” is in the bin.", entry.record.title())),
        entries => Some(format!("{} cards are in the bin.", entries.len())),
    };
    if let Some(words) = words {
        let undo = action(keep, "undo-delete", "Undo", |keep| keep.restore(&keep.last_deleted()));
        return banner("halted", "", &words, vec![undo]);
    }
    let list = keep.list.read();
    let words = match keep.shelf.trouble.get() {
        Some(trouble) => format!("{trouble}."),
        None if !list.search.trim().is_empty() => format!("{cards} found"),
        None if !list.news.is_empty() => list.news.clone(),
        None => cards,
    };
    element("p", "hint").test_id("listed-count").saying(&words)
}

fn progress(keep: Keep) -> Option<AnyView> {
    let Batch { is_running, total, done, passed, unsure, .. } = *keep.batch.read();
    let unsure = if unsure > 0 { format!(", {unsure} unsure") } else { String::new() };
    let end = if is_running || done == total { "" } else { " Stopped." };
    let words = format!("Ran {done} of {total}: {passed} passed{unsure}.{end}");
    let mut parts = Vec::new();
    if is_running {
        let (done, total) = (done.to_string(), total.to_string());
        parts.push(
            view! { <progress aria-label="Cards run" max=total value=done></progress> }.into_any(),
        );
        parts.push(action(keep, "stop-set", "Stop", Keep::stop_batch));
    }
    (total > 0).then(|| banner("busy", "set-progress", &words, parts))
}
