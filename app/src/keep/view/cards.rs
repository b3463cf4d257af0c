//! The My cards dialog.

use card::Kind;
use leptos::prelude::*;
use repair::Verdict;

use super::{button, pictured};
use crate::keep::Keep;
use crate::keep::list::PAGE;
use crate::keep::shelf::Entry;

const DUPLICATE: &str = "M9 9H20V20H9ZM15 5V4H4V15H5";
const DELETE: &str = "M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7M10 11V16M14 11V16";

pub fn body(keep: Keep) -> AnyView {
    view! {
        <div class="keep-line">
            <input
                type="search"
                aria-label="Search my cards"
                placeholder="Search"
                data-testid="card-search"
                on:input=move |event| keep.list.write().search = event_target_value(&event)
            />
            {keep.button("list-new", "New card", Keep::start_card)}
        </div>
        <div aria-live="polite">{move || deletion(keep)}</div>
        {move || progress(keep)}
        {move || list(keep)}
    }
    .into_any()
}

fn deletion(keep: Keep) -> Option<AnyView> {
    let text = match &keep.list.read().deleted.last()?[..] {
        [entry] => format!("Deleted “{}”.", entry.record.title()),
        entries => format!("Deleted {}.", ui::count(entries.len(), "card")),
    };
    let undo = keep.button("undo-delete", "Undo", Keep::undo_deletion);
    Some(view! { <div class="notice" data-tone="halted"><p>{text}</p>{undo}</div> }.into_any())
}

fn progress(keep: Keep) -> Option<AnyView> {
    let batch = keep.batch.read();
    let (done, total) = (batch.done, Some(batch.total).filter(|&total| total > 0)?);
    let end = if batch.is_running || done == total { "" } else { " Stopped." };
    let text = format!("Ran {done} of {total}: {} passed.{end}", batch.passed);
    let stop = batch.is_running.then(|| keep.button("stop-set", "Stop", Keep::stop_batch));
    let view = view! {
        <div class="notice" data-tone="busy">
            <p data-testid="set-progress">{text}</p>
            {stop}
            <progress aria-label="Cards run" max=total.to_string() value=done.to_string()></progress>
        </div>
    };
    Some(view.into_any())
}

fn list(keep: Keep) -> AnyView {
    let (listed, all) = (keep.listed(), keep.shelf.cards.read().len());
    if all == 0 {
        let text = "Nothing yet. Change any card, start a new one or import some, and they are kept \
            here, in this browser.";
        return view! { <p class="placeholder">{text}</p> }.into_any();
    }
    let shown = (keep.list.read().more_pages + 1) * PAGE;
    let rows: Vec<_> = listed.iter().take(shown).map(|entry| row(keep, entry)).collect();
    let more = (listed.len() > shown)
        .then(|| keep.button("more-cards", "Show more", |keep| keep.list.write().more_pages += 1));

    let (mut count, mut actions) = (ui::count(all, "card"), Vec::new());
    let which = if listed.len() == all { "all" } else { "these" };
    if listed.len() < all {
        count = format!("{} of {count}", listed.len());
    }
    if !listed.is_empty() {
        let mut add =
            |id, verb, act| actions.push(keep.button(id, &format!("{verb} {which}"), act));
        add("run-set", "Run", Keep::run_listed);
        add("export-listed", "Export", Keep::export_listed);
        add("delete-listed", "Delete", |keep| delete(keep, &keep.listed()));
    }
    if keep.list.read().only_imported && listed.len() < all {
        count += ", from the last import";
        actions.push(
            keep.button("list-all", "Show all", |keep| keep.list.write().only_imported = false),
        );
    }
    view! {
        <div class="toolbar"><p class="hint" data-testid="listed-count">{count}</p>{actions}</div>
        <ul class="keep-list">{rows}</ul>
        {more}
    }
    .into_any()
}

fn delete(keep: Keep, entries: &[Entry]) {
    keep.delete(entries);
    request_animation_frame(|| ui::focus("undo-delete"));
}

fn row(keep: Keep, entry: &Entry) -> AnyView {
    let (record, card) = (&entry.record, &entry.record.card);
    let is_open = keep.open.read().key.as_ref() == Some(&entry.key);
    let (tone, status) = match record.verdict() {
        _ if is_open && keep.batch.read().is_running => ("busy", "running"),
        _ if !entry.is_saved() => ("warn", "not saved"),
        Some(Verdict::Fails) => ("fail", "fails"),
        Some(Verdict::Unsupported) => ("warn", "unsupported"),
        Some(Verdict::PassesExamples) => ("pass", "passes examples"),
        Some(_) => ("pass", "passes checks"),
        None if card.validate().is_err() => ("halted", "unfinished"),
        None => ("halted", ""),
    };
    let mut facts = match Kind::from_label(&card.kind) {
        Some(Kind::Minion) => format!("{}/{} ", card.attack, card.health),
        Some(Kind::Weapon) => format!("{}/{} ", card.attack, card.durability),
        _ => String::new(),
    };
    facts += &format!("{} {}", card.class, card.kind);
    if record.program.is_some() {
        facts += " · edited program";
    }
    if !record.examples.is_empty() {
        facts += &format!(" · {}", ui::count(record.examples.len(), "example"));
    }
    let cost = card.cost.trim().parse::<u16>().map_or("?".into(), |cost| cost.to_string());
    let face = view! {
        <span class="keep-cost">{cost}</span>
        <span class="keep-name">
            <b data-testid="kept-name">{record.title().to_owned()}</b>" "
            <span class="hint">{facts}</span>
        </span>
        <span class="caption">{card::plain_text(&card.text)}</span>
        <span class="badge" data-tone=tone data-testid="kept-status">{status}</span>
    };
    let action = |class, label, act: fn(Keep, &Entry)| {
        let entry = entry.clone();
        button(class, "", label, Box::new(move || act(keep, &entry)))
    };
    let buttons = vec![
        action("keep-open", face.into_any(), |keep, entry| {
            keep.open(&entry.key);
            keep.pane.set(None);
        }),
        action("small quiet", pictured(DUPLICATE, "Duplicate", record.title()), |keep, entry| {
            keep.duplicate(&entry.record);
        }),
        action("small quiet", pictured(DELETE, "Delete", record.title()), |keep, entry| {
            delete(keep, std::slice::from_ref(entry));
        }),
    ];
    view! { <li data-testid="kept-card" aria-current=is_open.then_some("true")>{buttons}</li> }
        .into_any()
}
