//! The toolbar, its dialogs and the notices. Their look is in `app/style/keep.css`.

mod cards;
mod columns;
mod element;
mod form;
mod import;
mod item;
mod overview;
mod pace;
mod share;
mod window;

use leptos::prelude::*;
use ui::{Dialog, Menu};

use self::element::{button, element, live, text};
pub(super) use self::form::Extras;
pub(super) use self::import::AFTER_IMPORT;
use super::export::Format;
use super::notice::{Action, Notice};
use super::share_link::Holding;
use super::{Keep, Pane, watch};

impl Keep {
    /// It is drawn once, when the second half of the module has come.
    pub fn toolbar(self) -> AnyView {
        self.start();
        self.complete_form();
        let exports = vec![
            self.button("export-png", "This card as a picture (.png)", |keep| {
                keep.export_card(Format::Picture)
            }),
            self.button("export-py", "Its program (.py)", Self::export_program),
            self.button("export-card", "This card, to import again (.json)", |keep| {
                keep.export_card(Format::Set)
            }),
            self.button("export-set", "All my cards, to import again (.json)", Self::export_all),
            self.button("export-more", "A set, as a spreadsheet or pictures…", Self::show_cards),
        ];
        let tools = vec![
            element("div", "toolbar keep-bar").holding(vec![
                self.live(my_cards),
                self.button("new-card", "New", |keep| keep.start_card(keep.on_show().set_name())),
                self.button("import", "Import", |keep| keep.show(Pane::Import)),
                self.button("share", "Share", |keep| keep.show(Pane::Share)),
                view! { <Menu label="Export" testid="export">{exports}</Menu> }.into_any(),
            ]),
            self.dialog(Pane::Cards, "My cards", "keep keep-cards", cards::body),
            self.dialog(Pane::Import, "Import cards", "keep", import::body),
            self.dialog(Pane::Share, "Share this card", "keep", |keep| {
                share::body(keep, Holding::Card)
            }),
            self.dialog(Pane::ShareSet, "Share these cards", "keep", |keep| {
                share::body(keep, Holding::Set)
            }),
            self.dialog(Pane::Prices, "Fair costs", "keep keep-prices", Self::prices),
            set_names(self),
            self.live(|keep| match keep.import.dragging.get() {
                true => {
                    vec![element("p", "keep-drop").saying("Drop to import cards, or to add art")]
                }
                false => Vec::new(),
            }),
        ];
        let is_busy = move || (!self.is_loaded.get()).then_some("true");
        view! { <div class="keep-tools" aria-busy=is_busy>{tools}</div> }.into_any()
    }

    pub fn notices(self) -> AnyView {
        self.announced(|keep| {
            let notices = keep.notices.read();
            notices.iter().filter(|_| keep.is_shown()).map(|it| notice(keep, it)).collect()
        })
    }

    fn button(self, id: &'static str, label: &str, act: fn(Self)) -> AnyView {
        button("small", id, text(label), Box::new(move || act(self)))
    }

    fn buttons(self, actions: &[Action]) -> Vec<AnyView> {
        actions.iter().map(|&(label, act)| self.button("", label, act)).collect()
    }

    fn live(self, draw: fn(Self) -> Vec<AnyView>) -> AnyView {
        live(Box::new(move || draw(self)))
    }

    /// Notices, which a screen reader speaks as they come.
    fn announced(self, draw: fn(Self) -> Vec<AnyView>) -> AnyView {
        element("div", "keep-notices").role("log").holding(vec![self.live(draw)])
    }

    fn dialog(
        self,
        pane: Pane,
        title: &'static str,
        class: &'static str,
        body: fn(Self) -> Vec<AnyView>,
    ) -> AnyView {
        let (open, mut was_open) = (RwSignal::new(false), false);
        // A modal dialog in a hidden view would leave the whole page inert.
        watch(Box::new(move || open.set(self.is_shown() && self.pane.get() == Some(pane))));
        // The user may close it too.
        watch(Box::new(move || {
            let has_closed = std::mem::replace(&mut was_open, open.get()) && !open.get();
            if has_closed && self.pane.get_untracked() == Some(pane) {
                self.pane.set(None);
            }
        }));
        view! { <Dialog open title class>{untrack(|| body(self))}</Dialog> }.into_any()
    }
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
    let label = vec![text("My cards "), count].into_any();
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

fn notice(keep: Keep, notice: &Notice) -> AnyView {
    let topic = notice.topic;
    let dismiss = Box::new(move || {
        keep.dismiss(topic);
        ui::focus("my-cards");
    });
    let mut buttons = keep.buttons(notice.actions);
    buttons.push(button("small quiet", "", text("Dismiss"), dismiss));
    banner(if notice.is_warning { "warn" } else { "busy" }, topic.test_id(), &notice.text, buttons)
}

fn banner(tone: &'static str, id: &'static str, words: &str, mut rest: Vec<AnyView>) -> AnyView {
    rest.insert(0, element("p", "").saying(words));
    element("div", "notice").tone(tone).test_id(id).holding(rest)
}
