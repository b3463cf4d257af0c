//! What outlives a reload: the runs, the choice of settings, and the visitor's files.

use evaluation::Trial;
use js_sys::Uint8Array;
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ui::store::{self, Change, StoreError};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;

use crate::data::{Data, StoredData};
use crate::run::{Conditions, Plan, Run};
use crate::settings::Settings;

const SETTINGS: &str = "benchmark:settings";
/// The files' names, in the order in which they came.
const FILE_NAMES: &str = "benchmark:files";
const FILE: &str = "benchmark:file:";
/// Followed by the settings' name. A run's benchmark and each of its trials have keys of their
/// own, so that a card's result is one small write.
const RUN: &str = "benchmark:run:";

#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// Why something was not stored.
    pub trouble: RwSignal<Option<StoreError>>,
}

impl Memory {
    fn apply(self, changes: Vec<Change>) {
        let done = store::apply(changes);
        spawn_local(async move {
            if let Err(error) = done.await {
                self.trouble.set(Some(error));
            }
        });
    }

    pub fn keep_settings(self, settings: Settings) {
        // Losing these alone is not worth a warning.
        drop(store::apply(vec![put(SETTINGS.to_owned(), &settings.name())]));
    }

    /// Stores the run's latest trial. Its first replaces any earlier run of the same settings.
    pub fn keep_trial(self, run: &Run) {
        let (name, began) = (run.plan.settings.name(), run.conditions.began);
        let index = run.trials.len() - 1;
        let mut changes = vec![
            put(format!("{RUN}{name}"), &run.conditions),
            put(trial_key(&name, index), &(began, &run.trials[index], &run.control[index])),
        ];
        if index == 0 {
            changes.push(put(data_key(&name), &(began, run.plan.data.stored())));
        }
        self.apply(changes);
    }

    /// `names` are those of all the files, of which this is the last.
    pub fn keep_file(self, names: &[String], bytes: &[u8]) {
        let file = names.last().map(|name| (file_key(name), Some(Uint8Array::from(bytes).into())));
        self.apply(file.into_iter().chain([put(FILE_NAMES.to_owned(), &names)]).collect());
    }

    pub fn forget_files(self, names: &[String]) {
        let keys = names.iter().map(|name| file_key(name)).chain([FILE_NAMES.to_owned()]);
        self.apply(keys.map(|key| (key, None)).collect());
    }
}

pub async fn settings() -> Option<Settings> {
    Settings::named(&get::<String>(SETTINGS.to_owned()).await?)
}

pub async fn files() -> Vec<(String, Vec<u8>)> {
    let names: Vec<String> = get(FILE_NAMES.to_owned()).await.unwrap_or_default();
    let keys: Vec<String> = names.iter().map(|name| file_key(name)).collect();
    let values = store::get(&keys).await.unwrap_or_default();
    let file =
        |(name, value): (String, JsValue)| Some((name, value.dyn_ref::<Uint8Array>()?.to_vec()));
    names.into_iter().zip(values).filter_map(file).collect()
}

pub async fn runs() -> Vec<Run> {
    let mut runs = Vec::new();
    for key in store::keys(RUN).await.unwrap_or_default() {
        runs.extend(run(&key[RUN.len()..]).await);
    }
    runs
}

/// A part that another run left, or that another tab wrote, has another `began`, and is not used.
async fn run(name: &str) -> Option<Run> {
    let conditions: Conditions = get(format!("{RUN}{name}")).await?;
    let (began, data): (u64, StoredData) = get(data_key(name)).await?;
    let plan = Plan { settings: Settings::named(name)?, data: Data::from(data) };
    let keys: Vec<String> = (0..plan.cases().len()).map(|index| trial_key(name, index)).collect();
    let values = store::get(&keys).await.ok()?;
    let stored = values.iter().map_while(read::<(u64, Trial, Trial)>);
    let own = stored.take_while(|trial| trial.0 == began && began == conditions.began);
    let (trials, control): (Vec<_>, Vec<_>) =
        own.map(|(_, trial, control)| (trial, control)).unzip();
    (!trials.is_empty()).then_some(Run { plan, conditions, trials, control })
}

fn file_key(name: &str) -> String {
    format!("{FILE}{name}")
}

fn data_key(run: &str) -> String {
    format!("benchmark:data:{run}")
}

fn trial_key(run: &str, index: usize) -> String {
    format!("benchmark:trial:{run}:{index}")
}

fn put(key: String, value: &impl Serialize) -> Change {
    (key, Some(serde_json::to_string(value).expect("it is plain data").into()))
}

async fn get<T: DeserializeOwned>(key: String) -> Option<T> {
    read(store::get(&[key]).await.ok()?.first()?)
}

fn read<T: DeserializeOwned>(value: &JsValue) -> Option<T> {
    serde_json::from_str(&value.as_string()?).ok()
}
