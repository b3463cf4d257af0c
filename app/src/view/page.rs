//! The page as a whole.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use messages::{BackendChoice, UnknownBackend};
use ui::{ModelStatus, Runner};
use wasm_bindgen_futures::spawn_local;
use web_sys::UrlSearchParams;

use super::backend::{BackendPicker, Trouble};
use super::credits::Credits;
use super::form::CardPanel;
use super::keep::notices::notices;
use super::later::Later;
use super::tabs::{ShowcaseButton, Tabs, Views};
use super::theme::ThemeButton;
use crate::keep::state::Keep;
use crate::state::State;
use crate::tab::Tab;

const LOGO: &str = include_str!("../../../public/icon.svg");

#[component]
pub fn Page() -> impl IntoView {
    let requested = requested_backend();
    // Before the workers, whose downloads are far longer.
    let later = Later::fetch();
    let state = State::new(requested.as_ref().copied().unwrap_or_default());
    store_site_once_ready(state.runner);
    let open = RwSignal::new(Tab::requested());
    let keep = Keep::new(state, open);
    let bad_address = requested.err().map(|error| {
        view! {
            <p class="notice" role="alert" data-testid="notice">
                {format!("The address asks for an {error}. The page has chosen for itself.")}
            </p>
        }
    });
    view! {
        <Masthead state open timing=later.timing(keep) />
        <main id="main" tabindex="-1">
            <div class="notices">
                {bad_address}
                <ui::UpdateNotice />
                {notices(keep)}
            </div>
            <div class="workbench" hidden=move || open.get() != Tab::Workbench>
                <div class="intro">
                    <Pitch />
                    {later.toolbar(keep)}
                </div>
                <CardPanel state keep later />
                <div class="results">
                    <Trouble runner=state.runner />
                    {later.results(state, keep)}
                </div>
            </div>
            <Views state open />
        </main>
        <Credits />
    }
}

/// Nothing competes with a first verdict: the offline copy waits until both workers have started,
/// or have failed to.
fn store_site_once_ready(runner: Runner) {
    ui::effect(move || {
        if runner.model_status.get() != ModelStatus::Loading {
            spawn_local(async move {
                runner.tester().started().await;
                ui::assets::keep_site();
            });
        }
    });
}

#[component]
fn Masthead(state: State, open: RwSignal<Tab>, timing: AnyView) -> impl IntoView {
    // Following the link would replace the address's fragment, which may hold a shared card.
    let skip = |event: MouseEvent| {
        event.prevent_default();
        ui::focus("main");
    };
    view! {
        <a class="skip" href="#main" on:click=skip>"Skip to the content"</a>
        <header class="masthead">
            <h1><span aria-hidden="true" inner_html=LOGO></span>"CodeGen-Test"</h1>
            <Tabs open />
            <BackendPicker runner=state.runner timing />
            <div class="toolbar"><ShowcaseButton open /><ThemeButton /></div>
        </header>
    }
    .into_any()
}

#[component]
fn Pitch() -> impl IntoView {
    view! {
        <hgroup>
            <h2>"Describe a card. "<em>"Get a tested program."</em></h2>
            <p>
                "A small neural network writes its Python, tests it in battle and repairs what "
                "fails, all on this device."
            </p>
        </hgroup>
    }
}

fn requested_backend() -> Result<BackendChoice, UnknownBackend> {
    let query = location().search().and_then(|query| UrlSearchParams::new_with_str(&query));
    let name = query.ok().and_then(|query| query.get("backend"));
    name.map_or(Ok(BackendChoice::Auto), |name| name.parse())
}
