//! The parts that the form need not wait for. xtask moves the code that only they reach into
//! `app-later.wasm`, which shares this module's memory and is fetched once the form is up.

use leptos::prelude::*;
use leptos::wasm_split::{SplitLoaderError, wasm_split};
use ui::CardFace;
use ui::Fault;
use ui::elements::{group, live, nothing};
use wasm_bindgen_futures::spawn_local;

use super::battle::panel::BattlePanel;
use super::fair::panel::FairPanel;
use super::keep::form::{art_editor, offers};
use super::keep::toolbar::toolbar;
use super::program::ProgramPanel;
use super::rounds::TestPanel;
use super::timing::timing_button;
use crate::battle::session::Session;
use crate::keep::state::Keep;
use crate::state::State;

const MODULE: &str = "app-later";

#[derive(Clone, Copy)]
struct Parts {
    results: fn(State, Keep) -> AnyView,
    toolbar: fn(Keep) -> AnyView,
    art_editor: fn(Keep) -> AnyView,
    offers: fn(Keep) -> AnyView,
    timing: fn(Keep) -> AnyView,
}

#[wasm_split(later, fallible, wasm_split_path = leptos::wasm_split)]
fn parts() -> Result<Parts, SplitLoaderError> {
    Ok(Parts {
        results: |state, keep| {
            state.runner.arm();
            let session = Session::new(state);
            crate::play::serve(keep, session);
            view! {
                <ProgramPanel session />
                <TestPanel session />
                <BattlePanel session />
                <FairPanel state keep />
            }
            .into_any()
        },
        toolbar,
        art_editor,
        offers,
        timing: |_| timing_button(),
    })
}

/// Holds nothing while they load.
#[derive(Clone, Copy)]
pub struct Later(RwSignal<Option<Result<Parts, Fault>>>);

impl Later {
    pub fn fetch() -> Self {
        let later = Self(RwSignal::new(None));
        later.load();
        later
    }

    fn load(self) {
        self.0.set(None);
        let load = async {
            // Asked for here first, as the splitter's error does not say why a download failed.
            ui::assets::module(MODULE).await?;
            let failed = |error: SplitLoaderError| Fault::Start {
                file: format!("{MODULE}.wasm"),
                cause: error.to_string(),
            };
            parts().await.map_err(failed)
        };
        spawn_local(async move { self.0.set(Some(load.await)) });
    }

    /// One of the parts once it has come, and until then its stand-in.
    fn part(
        self,
        keep: Keep,
        pick: fn(Parts) -> fn(Keep) -> AnyView,
        stand_in: fn(Keep) -> AnyView,
    ) -> AnyView {
        live(move || {
            let draw = self.0.get().and_then(Result::ok).map_or(stand_in, pick);
            untrack(|| draw(keep))
        })
    }

    pub fn toolbar(self, keep: Keep) -> AnyView {
        self.part(keep, |parts| parts.toolbar, |_| nothing())
    }

    pub fn face(self, keep: Keep) -> AnyView {
        let still = |keep: Keep| {
            group("art-editor", vec![view! { <CardFace fields=keep.state.fields /> }.into_any()])
        };
        self.part(keep, |parts| parts.art_editor, still)
    }

    pub fn offers(self, keep: Keep) -> AnyView {
        self.part(keep, |parts| parts.offers, |_| nothing())
    }

    /// Its stand-in keeps its room, so that the switch beside it does not move.
    pub fn timing(self, keep: Keep) -> AnyView {
        self.part(keep, |parts| parts.timing, |_| group("time-device", Vec::new()))
    }

    pub fn results(self, state: State, keep: Keep) -> impl IntoView {
        move || match self.0.get() {
            Some(Ok(parts)) => untrack(|| (parts.results)(state, keep)),
            Some(Err(fault)) => view! {
                <div class="notice" role="alert" data-testid="trouble">
                    <p>{format!("The results cannot be shown: {fault}.")}</p>
                    <button type="button" data-testid="retry" on:click=move |_| self.load()>
                        "Try again"
                    </button>
                    <ui::ReloadOffer />
                </div>
            }
            .into_any(),
            None => view! { <p class="panel placeholder pending">"Loading…"</p> }.into_any(),
        }
    }
}
