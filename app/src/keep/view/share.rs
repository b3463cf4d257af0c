//! The Share dialog. It shows the link too, as a browser may refuse its clipboard.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{FocusEvent, HtmlInputElement};

use super::element::{button, element, live, text};
use crate::keep::Keep;
use crate::keep::export::Format;
use crate::keep::share_link::{self, Holding, Reach};

/// The longest message that the common chats take.
const CHAT_CHARS: usize = 2000;

pub fn body(keep: Keep, holding: Holding) -> Vec<AnyView> {
    let (link, status) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let records = match holding {
        Holding::Card => vec![keep.on_show()],
        Holding::Set => keep.listed().iter().map(|entry| (*entry.record).clone()).collect(),
    };
    let count = records.len();
    let copy = move || {
        spawn_local(async move {
            let Some(text) = link.try_get_untracked().filter(|text| !text.is_empty()) else {
                return;
            };
            // Only a secure page has a clipboard.
            let is_copied = window().is_secure_context()
                && JsFuture::from(window().navigator().clipboard().write_text(&text)).await.is_ok();
            if is_copied {
                status.try_set("The link is on your clipboard.".to_owned());
            } else {
                status.try_set(
                    "The browser would not copy it. Copy the selected link yourself.".to_owned(),
                );
                ui::focus("share-link");
            }
        });
    };
    spawn_local(async move {
        match share_link::write(holding, &records).await {
            Ok(text) => {
                link.try_set(text);
                copy();
            }
            Err(error) => {
                status.try_set(format!("No link can be made: {error}. Send the file instead."));
            }
        }
    });
    let reach = match share_link::reach() {
        Reach::Anyone => "",
        Reach::ThisComputer => " Its address is this computer’s: elsewhere, paste it into Import.",
        Reach::Nobody => {
            " This copy of CodeGen-Test has no web address, so paste the link into Import in any other."
        }
    };
    let select = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let field = view! {
        <input
            id="share-link"
            data-testid="share-link"
            aria-label="Link"
            readonly
            prop:value=link
            on:focus=select
        />
    };
    let about = match holding {
        Holding::Card => "the card, its program and your examples".to_owned(),
        Holding::Set => format!("{}, with programs and examples", ui::count(count, "card")),
    };
    let about = format!("The link itself holds {about}. Nothing is uploaded.");
    let save = Box::new(move || match holding {
        Holding::Card => keep.export_card(Format::Set),
        Holding::Set => keep.export_listed(Format::Set),
    });
    let left_out = live(Box::new(move || {
        let length = link.read().len();
        let mut words =
            "Art and your own columns are never in a link: the file has them.".to_owned();
        if length > CHAT_CHARS {
            words += &format!(" The link has {length} characters, which a chat may cut short.");
        }
        vec![text(&words)]
    }));
    let copy = button("primary", "share-copy", text("Copy"), Box::new(copy));
    let status = live(Box::new(move || vec![text(&status.get())]));
    vec![
        element("p", "").holding(vec![text(&about), text(reach)]),
        element("div", "keep-line").holding(vec![field.into_any(), copy]),
        element("p", "hint").role("status").test_id("share-status").holding(vec![status]),
        element("div", "toolbar").holding(vec![
            button("small", "share-file", text("Save as a file"), save),
            element("p", "hint").test_id("share-limits").holding(vec![left_out]),
        ]),
    ]
}
