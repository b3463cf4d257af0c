//! The My cards dialog.

use card::Kind;
use leptos::prelude::*;
use repair::Verdict;

use super::banner;
use super::element::{button, element, text};
use crate::keep::batch::Batch;
use crate::keep::list::PAGE;
use crate::keep::shelf::Entry;
use crate::keep::{Keep, focus_soon};

const DUPLICATE: &str = "M9 9H20V20H9ZM15 5V4H4V15H5";
const DELETE: &str = "M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7M10 11V16M14 11V16";

pub fn body(keep: Keep) -> Vec<AnyView> {
    let search = view! {
        <input
            type="search"
            aria-label="Search my cards"
            placeholder="Search"
            data-testid="card-search"
            on:input=move |event| keep.list.write().search = event_target_value(&event)
        />
    };
    let new = keep.button("list-new", "New card", Keep::start_card);
    vec![
        element("div", "keep-line").holding(vec![search.into_any(), new]),
        keep.announced(deletion),
        keep.live(progress),
        keep.live(list),
    ]
}

fn deletion(keep: Keep) -> Vec<AnyView> {
    let words = match keep.list.read().deleted.last().map(Vec::as_slice) {
        None => return Vec::new(),
        Some([entry]) => format!("Deleted “{}”.", entry.record.title()),
        Some(entries) => format!("Deleted {}.", ui::count(entries.len(), "card")),
    };
    vec![banner(
        "halted",
        "",
        &words,
        vec![keep.button("undo-delete", "Undo", Keep::undo_deletion)],
    )]
}

fn progress(keep: Keep) -> Vec<AnyView> {
    let Batch { is_running, total, done, passed, .. } = *keep.batch.read();
    if total == 0 {
        return Vec::new();
    }
    let end = if is_running || done == total { "" } else { " Stopped." };
    let words = format!("Ran {done} of {total}: {passed} passed.{end}");
    let (done, total) = (done.to_string(), total.to_string());
    let bar = view! { <progress aria-label="Cards run" max=total value=done></progress> };
    let mut parts = vec![bar.into_any()];
    if is_running {
        parts.insert(0, keep.button("stop-set", "Stop", Keep::stop_batch));
    }
    vec![banner("busy", "set-progress", &words, parts)]
}

fn list(keep: Keep) -> Vec<AnyView> {
    let (listed, all) = (keep.listed(), keep.shelf.cards.read().len());
    if all == 0 {
        let words = "Nothing yet. Change any card, start a new one or import some, and they are \
            kept here, in this browser.";
        return vec![element("p", "placeholder").saying(words)];
    }
    let shown = (keep.list.read().more_pages + 1) * PAGE;
    let rows = listed.iter().take(shown).map(|entry| row(keep, entry)).collect();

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
    actions.insert(0, element("p", "hint").test_id("listed-count").saying(&count));
    let mut parts =
        vec![element("div", "toolbar").holding(actions), element("ul", "keep-list").holding(rows)];
    if listed.len() > shown {
        parts
            .push(keep.button("more-cards", "Show more", |keep| keep.list.write().more_pages += 1));
    }
    parts
}

fn delete(keep: Keep, entries: &[Entry]) {
    keep.delete(entries);
    focus_soon("undo-delete");
}

fn row(keep: Keep, entry: &Entry) -> AnyView {
    let (record, card) = (&entry.record, &entry.record.card);
    let is_open = keep.open.read().key.as_ref() == Some(&entry.key);
    let (tone, status) = match record.verdict() {
        _ if is_open && keep.batch.read().is_running => ("busy", "running"),
        _ if !entry.is_saved() => ("warn", "not saved"),
        Some(Verdict::Fails) => ("fail", "fails"),
        Some(Verdict::Unsupported) => ("warn", "unsupported"),
        Some(Verdict::Unsure) => ("warn", "unsure"),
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
    let name = element("b", "").test_id("kept-name").saying(record.title());
    let facts = element("span", "hint").saying(&facts);
    let face = vec![
        element("span", "keep-cost").saying(&cost),
        element("span", "keep-name").holding(vec![name, text(" "), facts]),
        element("span", "caption").saying(&card::plain_text(&card.text)),
        element("span", "badge").tone(tone).test_id("kept-status").saying(status),
    ];
    let pictured = |outline, verb| {
        let words = element("span", "sr-only").saying(&format!("{verb} {}", record.title()));
        element("span", "").title(verb).holding(vec![ui::icon(outline), words])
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
        action("small quiet", pictured(DUPLICATE, "Duplicate"), |keep, entry| {
            keep.duplicate(&entry.record);
        }),
        action("small quiet", pictured(DELETE, "Delete"), |keep, entry| {
            delete(keep, std::slice::from_ref(entry));
        }),
    ];
    element("li", "").test_id("kept-card").current(is_open).holding(buttons)
}
