//! What cards should cost: measuring that in workers, and showing it. docs/balance.md has the method.

mod measure;
mod panel;
mod plot;
mod set;

use std::collections::BTreeMap;
use std::sync::Arc;

use arena::fair::{Beyond, Estimate};
use futures::future::RemoteHandle;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use ui::elements::{group, live, nothing, text};
use ui::store;
use wasm_bindgen_futures::spawn_local;

pub use self::panel::FairPanel;
pub use self::set::of_set;

const PREFIX: &str = "fair:";
/// As `codegen-test balance` has by default, so that both give one figure.
const SEED: u64 = 0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Price {
    estimate: Estimate,
    caveats: Vec<String>,
    /// False while it narrows, or if it was stopped. Only whole ones are stored.
    is_whole: bool,
}

/// A price, or a sentence on why there is none.
type Finding = Result<Arc<Price>, String>;

#[derive(Clone, PartialEq)]
struct Progress {
    name: String,
    /// Cards that are done, and all that are to be.
    done: usize,
    total: usize,
    /// Of the card in hand, in hundredths.
    share: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Prices {
    /// By [`key`].
    found: RwSignal<BTreeMap<String, Finding>>,
    progress: RwSignal<Option<Progress>>,
    /// Dropping it ends the work, and its workers.
    task: StoredValue<Option<RemoteHandle<()>>, LocalStorage>,
}

/// A figure is of a program, whichever card has that. This is its FNV-1a hash.
fn key(program: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{PREFIX}{:016x}", program.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl Prices {
    /// Reads the stored figures. One that cannot be read can be measured again.
    fn load(self) {
        spawn_local(async move {
            let keys = store::keys(PREFIX).await.unwrap_or_default();
            let values = store::get(&keys).await.unwrap_or_default();
            let mut found = self.found.write();
            for (key, value) in keys.into_iter().zip(values) {
                if let Ok(price) = serde_json::from_str(&value.as_string().unwrap_or_default()) {
                    found.entry(key).or_insert(Ok(Arc::new(price)));
                }
            }
        });
    }

    fn of(self, program: &str) -> Option<Finding> {
        self.found.read().get(&key(program)).cloned()
    }

    fn is_known(self, program: &str) -> bool {
        self.of(program).is_some_and(|it| it.is_ok_and(|price| price.is_whole))
    }

    /// For a card among others, as in "plays like 4.2".
    pub fn badge(self, program: &str) -> Option<String> {
        let price = self.of(program)?.ok().filter(|price| price.is_whole)?;
        Some(format!("plays like {}", figure(&price.estimate)))
    }

    fn stop(self) {
        self.task.set_value(None);
        self.progress.set(None);
    }

    /// Nothing, unless something is being measured.
    fn progress_bar(self) -> AnyView {
        let is_running = Memo::new(move |_| self.progress.read().is_some());
        let words = move || match &*self.progress.read() {
            Some(Progress { name, total: 1, .. }) => text("caption", format!("Playing {name}…")),
            Some(Progress { name, done, total, .. }) => {
                text("caption", format!("Card {} of {total}: {name}", done + 1))
            }
            None => nothing(),
        };
        let value =
            move || self.progress.read().as_ref().map(|it| (100 * it.done + it.share) / it.total);
        live(move || match is_running.get() {
            true => {
                let bar =
                    view! { <progress aria-label="Games played" max="100" value=value></progress> };
                group("fair-progress", vec![bar.into_any(), live(words)])
            }
            false => nothing(),
        })
    }

    /// One button in one place, so that it keeps the focus. A double click counts once.
    fn switch(
        self,
        label: Box<dyn Fn() -> Option<&'static str> + Send + Sync>,
        start: Box<dyn Fn()>,
    ) -> AnyView {
        let label =
            Memo::new(move |_| if self.progress.read().is_some() { Some("Stop") } else { label() });
        let press = move |event: leptos::ev::MouseEvent| match label.get_untracked() {
            _ if event.detail() > 1 => {}
            Some(_) if self.progress.read_untracked().is_some() => self.stop(),
            Some(_) => untrack(&start),
            None => {}
        };
        view! {
            <button
                type="button"
                class="small"
                data-testid="fair-switch"
                aria-disabled=move || label.get().is_none().then_some("true")
                on:click=press
            >
                {move || label.get().unwrap_or("Find the fair cost")}
            </button>
        }
        .into_any()
    }
}

fn figure(estimate: &Estimate) -> String {
    match estimate.beyond {
        Some(Beyond::Below) => "under 0".to_owned(),
        Some(Beyond::Above) => format!("over {}", estimate.fair_cost),
        None => format!("{:.1}", estimate.fair_cost),
    }
}

/// The style sheet's name for a colour, and a word on the printed cost. Half a mana beyond the
/// interval is no fault, as costs are whole.
fn judgement(estimate: &Estimate, printed: u32) -> (&'static str, &'static str) {
    let ([low, high], printed) = (estimate.interval, f64::from(printed));
    match estimate.beyond {
        Some(Beyond::Above) if printed > high => ("halted", "off the scale"),
        Some(Beyond::Above) => ("fail", "too cheap"),
        Some(Beyond::Below) if high == 0.0 => ("warn", "too dear"),
        _ if printed < low - 0.5 => ("fail", "too cheap"),
        _ if printed > high + 0.5 => ("warn", "too dear"),
        _ => ("pass", "fair"),
    }
}
