//! The Share dialog. It shows the link too, as a browser may refuse its clipboard.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{FocusEvent, HtmlInputElement};

use super::element::{button, element, live, text};
use crate::keep::Keep;
use crate::keep::share_link::{self, Reach};

pub fn body(keep: Keep) -> Vec<AnyView> {
    let (link, status) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let record = keep.on_show();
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
        match share_link::write(&record).await {
            Ok(text) => {
                link.try_set(text);
                copy();
            }
            Err(error) => {
                status.try_set(format!("No link can be made: {error}. Export the card instead."));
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
    let about = "The link itself holds the card, your edit and your examples. Nothing is uploaded.";
    let copy = button("primary", "share-copy", text("Copy"), Box::new(copy));
    let status = live(Box::new(move || vec![text(&status.get())]));
    vec![
        element("p", "").holding(vec![text(about), text(reach)]),
        element("div", "keep-line").holding(vec![field.into_any(), copy]),
        element("p", "hint").role("status").test_id("share-status").holding(vec![status]),
    ]
}
