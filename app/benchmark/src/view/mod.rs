//! The view's parts. Their look is in `app/style/benchmark.css`.

mod battle;
mod figures;
mod files;
mod grid;
mod inspector;
mod rates;
mod setup;

use leptos::prelude::*;
use ui::views::Workbench;

use self::figures::FiguresPanel;
use self::grid::GridPanel;
use self::inspector::Inspector;
use self::rates::RatesPanel;
use self::setup::SetupPanel;
use crate::run::Run;
use crate::state::State;

pub fn page(workbench: Workbench) -> impl IntoView {
    let state = State::new(workbench);
    let (marks, summary) = (Memo::new(move |_| state.marks()), Memo::new(move |_| state.summary()));
    let control = Memo::new(move |_| state.with_run(Run::control));
    // The card that is open to inspection.
    let opened = RwSignal::new(None);
    view! {
        <SetupPanel state />
        <Show when=move || state.plan.read().is_some()>
            <div class="bench-results">
                <div class="bench-column">
                    <GridPanel state marks opened />
                    <FiguresPanel state summary control />
                </div>
                <RatesPanel state summary control />
            </div>
        </Show>
        <Inspector state marks opened />
    }
}
