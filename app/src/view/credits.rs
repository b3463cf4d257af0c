//! The footer: whose work this builds on, and under which licences.

use leptos::prelude::*;
use ui::assets;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// xtask writes it.
const NOTICES: &str = "third-party-notices.txt";

#[component]
pub fn Credits() -> impl IntoView {
    view! {
        <footer>
            <p>
                "The method is that of "
                <a href="https://arxiv.org/abs/2202.07612">
                    "CodeGen-Test: An Automatic Code Generation Model Integrating Program Test "
                    "Information"
                </a>
                " (Zhong, Liu, Li, Kuang, Zeng and Wang, 2022). The model learned from "
                "model-written programs for real and invented cards, and from the "
                <a href="https://github.com/google-deepmind/card2code">"HearthStone benchmark"</a>
                " of Ling et al. (2016), whose programs and card API are "
                <a href="https://github.com/danielyule/hearthbreaker">"Hearthbreaker"</a>
                "’s."
            </p>
            <p>
                "Your cards never leave this device. Hearthstone is a trademark of Blizzard "
                "Entertainment. We are not affiliated with or endorsed by Blizzard."
            </p>
            <Licences />
            <ui::OfflineNote />
        </footer>
    }
}

/// In the page, not behind a link: neither showcase.html nor the desktop app has an address for it.
#[component]
fn Licences() -> impl IntoView {
    let text = RwSignal::new(String::from("Loading…"));
    let load = move |_| {
        spawn_local(async move {
            text.set(match assets::blob(NOTICES).await {
                Ok(blob) => JsFuture::from(blob.text())
                    .await
                    .ok()
                    .and_then(|it| it.as_string())
                    .unwrap_or_default(),
                Err(fault) => format!("They cannot be shown: {fault}."),
            });
        });
    };
    view! {
        <details class="licences" data-testid="licences">
            <summary on:click=load>"Licences and third-party notices"</summary>
            <pre tabindex="0">{move || text.get()}</pre>
        </details>
    }
}
