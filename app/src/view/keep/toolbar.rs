//! The toolbar, and the dialogs that it opens.

use leptos::prelude::*;
use ui::elements::{Button, element, group, live, plain};
use ui::{Dialog, Menu, effect};

use super::parts::{action, button};
use super::{cards, import, share};
use crate::keep::export::Format;
use crate::keep::share_link::LinkKind;
use crate::keep::state::{Keep, Pane};
use crate::view::fair::set::of_set;

/// It is drawn once, when the second half of the module has come.
pub fn toolbar(keep: Keep) -> AnyView {
    keep.start();
    let exports = vec![
        action(keep, "export-png", "This card as a picture (.png)", |keep| {
            keep.export_card(Format::Picture)
        }),
        action(keep, "export-py", "Its program (.py)", Keep::export_program),
        action(keep, "export-card", "This card, to import again (.json)", |keep| {
            keep.export_card(Format::Set)
        }),
        action(keep, "export-set", "All my cards, to import again (.json)", Keep::export_all),
        action(keep, "export-more", "A set, as a spreadsheet or pictures…", Keep::show_cards),
    ];
    let tools = vec![
        group(
            "toolbar keep-bar",
            vec![
                live(move || my_cards(keep)),
                action(keep, "new-card", "New", |keep| keep.start_card(keep.on_show().set_name())),
                action(keep, "import", "Import", |keep| keep.show(Pane::Import)),
                action(keep, "share", "Share", |keep| keep.show(Pane::Share)),
                view! { <Menu label="Export" testid="export">{exports}</Menu> }.into_any(),
            ],
        ),
        dialog(keep, Pane::Cards, "My cards", "keep keep-cards", cards::body),
        dialog(keep, Pane::Import, "Import cards", "keep", import::body),
        dialog(keep, Pane::Share, "Share this card", "keep", |keep| {
            share::body(keep, LinkKind::Card)
        }),
        dialog(keep, Pane::ShareSet, "Share these cards", "keep", |keep| {
            share::body(keep, LinkKind::Set)
        }),
        dialog(keep, Pane::Prices, "Fair costs", "keep keep-prices", prices),
        set_names(keep),
        live(move || match keep.import.dragging.get() {
            true => {
                vec![element("p", "keep-drop").saying("Drop to import cards, or to add art")]
            }
            false => Vec::new(),
        }),
    ];
    let is_busy = move || (!keep.is_loaded.get()).then_some("true");
    view! { <div class="keep-tools" aria-busy=is_busy>{tools}</div> }.into_any()
}

fn dialog(
    keep: Keep,
    pane: Pane,
    title: &'static str,
    class: &'static str,
    body: fn(Keep) -> Vec<AnyView>,
) -> AnyView {
    let (open, mut was_open) = (RwSignal::new(false), false);
    // A modal dialog in a hidden view would leave the whole page inert.
    effect(move || open.set(keep.is_shown() && keep.pane.get() == Some(pane)));
    // The user may close it too.
    effect(move || {
        let has_closed = std::mem::replace(&mut was_open, open.get()) && !open.get();
        if has_closed && keep.pane.get_untracked() == Some(pane) {
            keep.pane.set(None);
        }
    });
    view! { <Dialog open title class>{untrack(|| body(keep))}</Dialog> }.into_any()
}

/// Whether the open card is saved, and the button that lists them all.
fn my_cards(keep: Keep) -> Vec<AnyView> {
    let count = keep.shelf.count();
    let (tone, status) = match keep.open.read().key.as_ref().and_then(|key| keep.shelf.get(key)) {
        Some(entry) if keep.shelf.is_safe(&entry) => ("pass", "Saved"),
        Some(_) => ("warn", "Not saved"),
        None => ("", ""),
    };
    let count = if count == 0 || !keep.is_loaded.get() { String::new() } else { count.to_string() };
    let count = element("span", "badge").test_id("card-count").saying(&count);
    let label = vec![plain("My cards "), count].into_any();
    vec![
        element("span", "hint").test_id("saved").tone(tone).saying(status),
        button("small", "my-cards", label, Box::new(move || keep.show_cards())),
    ]
}

/// What a field for a set's name suggests.
fn set_names(keep: Keep) -> AnyView {
    let names = Memo::new(move |_| keep.sets());
    let option = |(name, _): (String, usize)| view! { <option value=name></option> };
    view! { <datalist id="set-names">{move || names.get().into_iter().map(option).collect_view()}</datalist> }
        .into_any()
}

fn prices(keep: Keep) -> Vec<AnyView> {
    let cards = Memo::new(move |_| keep.listed_for_games());
    let back = Button::new("small").saying("Back to the cards", move || keep.show(Pane::Cards));
    vec![of_set(keep.state, cards, back)]
}
