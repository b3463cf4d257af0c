//! The Share dialog. It shows the link too, as a browser may refuse its clipboard.

use leptos::prelude::*;
use ui::elements::{element, group, live, plain};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{FocusEvent, HtmlInputElement};

use super::parts::button;
use crate::keep::export::Format;
use crate::keep::share_link::{self, LinkKind, Reach};
use crate::keep::state::Keep;

/// The longest message that the common chats take.
const CHAT_CHARS: usize = 2000;

pub fn body(keep: Keep, kind: LinkKind) -> Vec<AnyView> {
    let (link, status) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let records = match kind {
        LinkKind::Card => vec![keep.on_show()],
        LinkKind::Set => keep.listed().iter().map(|entry| (*entry.record).clone()).collect(),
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
        match share_link::write(kind, &records).await {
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
    let about = match kind {
        LinkKind::Card => "the card, its program and your examples".to_owned(),
        LinkKind::Set => format!("{}, with programs and examples", ui::count(count, "card")),
    };
    let about = format!("The link itself holds {about}. Nothing is uploaded.");
    let save = Box::new(move || match kind {
        LinkKind::Card => keep.export_card(Format::Set),
        LinkKind::Set => keep.export_listed(Format::Set),
    });
    let left_out = live(move || {
        let length = link.read().len();
        let mut words =
            "Art and your own columns are never in a link: the file has them.".to_owned();
        if length > CHAT_CHARS {
            words += &format!(" The link has {length} characters, which a chat may cut short.");
        }
        vec![plain(&words)]
    });
    let copy = button("primary", "share-copy", plain("Copy"), Box::new(copy));
    let status = live(move || vec![plain(status.get())]);
    vec![
        element("p", "").holding(vec![plain(&about), plain(reach)]),
        group("keep-line", vec![field.into_any(), copy]),
        element("p", "hint").role("status").test_id("share-status").holding(vec![status]),
        group(
            "toolbar",
            vec![
                button("small", "share-file", plain("Save as a file"), save),
                element("p", "hint").test_id("share-limits").holding(vec![left_out]),
            ],
        ),
    ]
}
