//! The toolbar, its dialogs and the notices. Their look is in `app/style/keep.css`.

mod cards;
mod import;
mod share;

use leptos::prelude::*;
use ui::{Dialog, Menu};

pub(super) use self::import::AFTER_IMPORT;
use super::notice::Notice;
use super::{Keep, Pane};

/// One function draws every button, which keeps the module small.
fn button(class: &'static str, id: &'static str, label: AnyView, act: Box<dyn Fn()>) -> AnyView {
    let id = Some(id).filter(|id| !id.is_empty());
    view! { <button type="button" class=class id=id data-testid=id on:click=move |_| act()>{label}</button> }
        .into_any()
}

impl Keep {
    fn button(self, id: &'static str, label: &str, act: fn(Self)) -> AnyView {
        button("small", id, label.to_owned().into_any(), Box::new(move || act(self)))
    }

    fn dialog(self, pane: Pane, title: &'static str, body: fn(Self) -> AnyView) -> AnyView {
        let open = RwSignal::new(false);
        Effect::new(move || open.set(self.pane.get() == Some(pane)));
        // The user has closed it.
        Effect::new(move |was_open: Option<bool>| {
            if was_open == Some(true) && !open.get() && self.pane.get_untracked() == Some(pane) {
                self.pane.set(None);
            }
            open.get()
        });
        view! { <Dialog open title class="keep">{untrack(|| body(self))}</Dialog> }.into_any()
    }
}

#[component]
pub fn Toolbar(keep: Keep) -> impl IntoView {
    let status = Memo::new(move |_| {
        keep.shelf.cards.track();
        let entry = keep.open.read().key.as_ref().and_then(|key| keep.shelf.get(key));
        entry.map_or("", |entry| if entry.is_saved() { "Saved" } else { "Not saved" })
    });
    let count =
        move || Some(keep.shelf.cards.read().len()).filter(|&n| n > 0).map(|n| n.to_string());
    let my_cards = view! { "My cards"<span class="badge" data-testid="card-count">{count}</span> };
    view! {
        <div class="toolbar keep-bar">
            <span class="hint" data-testid="saved" data-status=status>{status}</span>
            {button("small", "my-cards", my_cards.into_any(), Box::new(move || keep.show_cards()))}
            {keep.button("new-card", "New", Keep::start_card)}
            {keep.button("import", "Import", |keep| keep.show(Pane::Import))}
            {keep.button("share", "Share", |keep| keep.show(Pane::Share))}
            <Menu label="Export" testid="export">
                {vec![
                    keep.button("export-png", "This card as a picture (.png)", Keep::export_picture),
                    keep.button("export-py", "Its program, for Hearthbreaker (.py)", Keep::export_program),
                    keep.button("export-card", "This card, to import again (.json)", Keep::export_card),
                    keep.button("export-set", "All my cards, as a set (.json)", Keep::export_all),
                ]}
            </Menu>
        </div>
        {vec![
            keep.dialog(Pane::Cards, "My cards", cards::body),
            keep.dialog(Pane::Import, "Import cards", import::body),
            keep.dialog(Pane::Share, "Share this card", share::body),
        ]}
        <p class="keep-drop" hidden=move || !keep.dragging.get()>"Drop to import cards"</p>
    }
    .into_any()
}

#[component]
pub fn Notices(keep: Keep) -> impl IntoView {
    let draw = move |Notice { topic, is_warning, text, actions }| {
        let buttons: Vec<_> =
            actions.iter().map(|&(label, act)| keep.button("", label, act)).collect();
        let dismiss = Box::new(move || {
            keep.dismiss(topic);
            ui::focus("my-cards");
        });
        view! {
            <div class="notice" data-tone=(!is_warning).then_some("busy") data-testid=topic.test_id()>
                <p>{text}</p>
                {buttons}
                {button("small quiet", "", "Dismiss".into_any(), dismiss)}
            </div>
        }
        .into_any()
    };
    let notices = move || {
        keep.notices.get().into_iter().filter(|_| keep.is_shown()).map(draw).collect::<Vec<_>>()
    };
    view! { <div class="keep-notices" aria-live="polite">{notices}</div> }.into_any()
}

/// A line drawing for a button, with the words that stand for it.
fn pictured(outline: &'static str, label: &'static str, of: &str) -> AnyView {
    let words = format!("{label} {of}");
    view! { <span title=label>{ui::icon(outline)}<span class="sr-only">{words}</span></span> }
        .into_any()
}
