//! One of My cards, as a row of the list or a face on the wall.

use card::Kind;
use leptos::prelude::*;
use ui::CardFace;
use ui::elements::{element, group, live, plain, text};
use wasm_bindgen_futures::spawn_local;

use super::pace;
use super::parts::button;
use crate::keep::events::focus_soon;
use crate::keep::games::KeptCard;
use crate::keep::record::Record;
use crate::keep::shelf::Entry;
use crate::keep::state::Keep;

const DUPLICATE: &str = "M9 9H20V20H9ZM15 5V4H4V15H5";
const DELETE: &str = "M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7M10 11V16M14 11V16";

pub fn row(keep: Keep, entry: Entry) -> AnyView {
    let (record, card) = (&entry.record, &entry.record.card);
    let cost = card.cost.trim().parse::<u16>().map_or("?".into(), |cost| cost.to_string());
    let name = element("b", "").test_id("kept-name").saying(record.title());
    let facts = text("hint", facts(record));
    let face = vec![
        text("keep-cost", &cost),
        element("span", "keep-name").holding(vec![name, plain(" "), facts]),
        text("caption", card::plain_text(&card.text)),
        price_tag(keep, record),
    ];
    item(keep, entry, face)
}

pub fn tile(keep: Keep, entry: Entry) -> AnyView {
    let record = entry.record.clone();
    let (art, is_due, fields) = (RwSignal::new(None), RwSignal::new(false), record.card.clone());
    let picture = move || match is_due.get() {
        true => view! { <CardFace fields=fields.clone() art /> }.into_any(),
        false => text("face lazy", ""),
    };
    let words = format!(", {}. {}", facts(&record), card::plain_text(&record.card.text));
    let name = element("span", "").test_id("kept-name").saying(record.title());
    let face = vec![
        live(picture),
        element("span", "sr-only").holding(vec![name, plain(&words)]),
        price_tag(keep, &record),
    ];
    spawn_local(async move {
        // First, or the face would be drawn twice.
        if record.art.is_some() {
            art.try_set(keep.shelf.art_of(&record).await);
        }
        pace::enqueue(is_due);
    });
    item(keep, entry, face)
}

/// Its fair cost, if that is known.
fn price_tag(keep: Keep, record: &Record) -> AnyView {
    let program = KeptCard::from(record).work.map(|(_, program)| program);
    let tag = |words| element("span", "badge keep-price").test_id("kept-price").saying(words);
    live(move || program.as_ref().and_then(|it| keep.state.prices.badge(it)).map(tag))
}

fn facts(record: &Record) -> String {
    let card = &record.card;
    let mut facts = match Kind::from_label(&card.kind) {
        Some(Kind::Minion) => format!("{}/{} ", card.attack, card.health),
        Some(Kind::Weapon) => format!("{}/{} ", card.attack, card.durability),
        _ => String::new(),
    };
    facts += &format!("{} {}", card.class, card.kind);
    if !record.set_name().is_empty() {
        facts += &format!(" · {}", record.set_name());
    }
    if record.program.is_some() {
        facts += " · edited program";
    }
    if !record.examples.is_empty() {
        facts += &format!(" · {}", ui::count(record.examples.len(), "example"));
    }
    facts
}

fn item(keep: Keep, entry: Entry, face: Vec<AnyView>) -> AnyView {
    let key = entry.key.clone();
    let is_open = Memo::new(move |_| keep.open.read().key.as_ref() == Some(&key));
    let action = |class, label, act: fn(Keep, &Entry)| {
        let entry = entry.clone();
        button(class, "", label, Box::new(move || act(keep, &entry)))
    };
    let named = |verb| text("sr-only", format!("{verb} {}", entry.record.title()));
    let pictured = |outline, verb| {
        element("span", "").title(verb).holding(vec![ui::icon(outline), named(verb)])
    };
    let (face, tools) = if entry.is_in_bin() {
        let label = vec![plain("Restore"), named("")].into_any();
        let restore = action("small", label, |keep, entry| {
            keep.restore(std::slice::from_ref(entry));
            focus_soon("card-scope");
        });
        let status = element("span", "badge").test_id("kept-status").saying("in the bin");
        (group("keep-open", face), vec![status, restore])
    } else {
        let open = action("keep-open", face.into_any(), |keep, entry| {
            keep.open(&entry.key);
            keep.pane.set(None);
        });
        let tools = vec![
            status(keep, &entry, is_open),
            action("small quiet", pictured(DUPLICATE, "Duplicate"), |keep, entry| {
                keep.duplicate(&entry.record);
            }),
            action("small quiet", pictured(DELETE, "Delete"), |keep, entry| {
                keep.delete(std::slice::from_ref(entry));
                focus_soon("undo-delete");
            }),
        ];
        (open, tools)
    };
    view! {
        <li data-testid="kept-card" aria-current=move || is_open.get().then_some("true")>
            {face}
            {group("keep-item-tools", tools)}
        </li>
    }
    .into_any()
}

fn status(keep: Keep, entry: &Entry, is_open: Memo<bool>) -> AnyView {
    let (key, standing) = (entry.key.clone(), entry.record.standing());
    live(move || {
        let is_unsaved = keep.shelf.trouble.read().is_some()
            && keep.shelf.get(&key).is_some_and(|entry| !entry.is_stored());
        let (tone, words) = match standing.badge() {
            _ if is_open.get() && keep.batch.read().is_running => ("busy", "running"),
            _ if is_unsaved => ("warn", "not saved"),
            badge => badge,
        };
        vec![element("span", "badge").tone(tone).test_id("kept-status").saying(words)]
    })
}
