//! The fair costs that are known, and what is said of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use arena::fair::{Beyond, Estimate};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use ui::TaskSlot;
use ui::store;
use wasm_bindgen_futures::spawn_local;

const PREFIX: &str = "fair:";
/// As `codegen-test balance` has by default, so that both give one figure.
pub const SEED: u64 = 0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub estimate: Estimate,
    pub caveats: Vec<String>,
    /// False while it narrows, or if it was stopped. Only whole ones are stored.
    pub is_whole: bool,
}

/// A price, or a sentence on why there is none.
pub type Measurement = Result<Arc<Price>, String>;

#[derive(Clone, PartialEq)]
pub struct Progress {
    pub name: String,
    /// Cards that are done, and all that are to be.
    pub done: usize,
    pub total: usize,
    /// Of the card in hand, in hundredths.
    pub share: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Prices {
    /// By [`key`].
    pub found: RwSignal<BTreeMap<String, Measurement>>,
    pub progress: RwSignal<Option<Progress>>,
    pub task: TaskSlot,
}

/// A figure is of a program, whichever card has that. This is its FNV-1a hash.
pub fn key(program: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{PREFIX}{:016x}", program.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl Prices {
    /// Reads the stored figures. One that cannot be read can be measured again.
    pub fn load(self) {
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

    pub fn of(self, program: &str) -> Option<Measurement> {
        self.found.read().get(&key(program)).cloned()
    }

    pub fn is_known(self, program: &str) -> bool {
        self.of(program).is_some_and(|it| it.is_ok_and(|price| price.is_whole))
    }

    /// For a card among others, as in "plays like 4.2".
    pub fn badge(self, program: &str) -> Option<String> {
        let price = self.of(program)?.ok().filter(|price| price.is_whole)?;
        Some(format!("plays like {}", figure(&price.estimate)))
    }

    pub fn stop(self) {
        self.task.cancel();
        self.progress.set(None);
    }
}

pub fn figure(estimate: &Estimate) -> String {
    match estimate.beyond {
        Some(Beyond::Below) => "under 0".to_owned(),
        Some(Beyond::Above) => format!("over {}", estimate.fair_cost),
        None => format!("{:.1}", estimate.fair_cost),
    }
}

/// The style sheet's name for a colour, and a word on the printed cost. Half a mana beyond the
/// interval is no fault, as costs are whole.
pub fn judgement(estimate: &Estimate, printed: u32) -> (&'static str, &'static str) {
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
