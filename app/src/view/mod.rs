//! The page's parts. Their look is in `app/style`.

mod backend;
mod form;
mod program;
mod rounds;
mod tabs;

use leptos::prelude::*;
use repair::messages::{BackendChoice, UnknownBackend};
use web_sys::UrlSearchParams;

use self::backend::{BackendPicker, Trouble};
use self::form::CardPanel;
use self::program::ProgramPanel;
use self::rounds::TestPanel;
use self::tabs::{Tab, Tabs, Views};
use crate::state::State;

#[component]
pub fn Page() -> impl IntoView {
    let requested = requested_backend();
    let state = State::new(requested.as_ref().copied().unwrap_or_default());
    let open = RwSignal::new(Tab::requested());
    let bad_address = requested.err().map(|error| {
        view! {
            <p class="notice" role="alert" data-testid="notice">
                {format!("The address asks for an {error}. The page has chosen for itself.")}
            </p>
        }
    });
    view! {
            <header class="masthead">
                <div>
                    <h1><img src="icon.svg" alt="" width="34" height="34" />"CodeGen-Test"</h1>
                    <p>
                        "Describe a card. A small neural network writes its Python, tests it in battle "
                        "and repairs what fails, all inside this tab."
                    </p>
                </div>
                <Tabs open />
                <BackendPicker runner=state.runner />
            </header>
            <main>
    <div class="workbench" hidden=move || open.get() != Tab::Workbench>
                {bad_address}
                <CardPanel state />
                <div class="results">
                    <Trouble runner=state.runner />
                    <ProgramPanel state />
                    <TestPanel run=state.runner.run />
                </div>
            </div>
    <Views state open />
    </main>
            <Credits />
        }
}

fn requested_backend() -> Result<BackendChoice, UnknownBackend> {
    let query = location().search().and_then(|query| UrlSearchParams::new_with_str(&query));
    let name = query.ok().and_then(|query| query.get("backend"));
    name.map_or(Ok(BackendChoice::Auto), |name| name.parse())
}

#[component]
fn Credits() -> impl IntoView {
    view! {
        <footer>
            <p>
                "The method is that of "
                <a href="https://arxiv.org/abs/2202.07612">
                    "CodeGen-Test: An Automatic Code Generation Model Integrating Program Test "
                    "Information"
                </a>
                " (Zhong, Liu, Li, Kuang, Zeng and Wang, 2022). The model learned from "
                "synthetic cards and the "
                <a href="https://github.com/google-deepmind/card2code">"HearthStone benchmark"</a>
                " of Ling et al. (2016), whose programs and card API are "
                <a href="https://github.com/danielyule/hearthbreaker">"Hearthbreaker"</a>
                "’s."
            </p>
            <p>
                "Your cards never leave this device. Hearthstone is a trademark of Blizzard "
                "Entertainment. We are not affiliated with or endorsed by Blizzard."
            </p>
        </footer>
    }
}
