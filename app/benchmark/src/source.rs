//! Where the benchmark comes from: the site's bundle, or the visitor's files.

use std::collections::BTreeMap;

use evaluation::benchmark::{MAX_FILE_BYTES, Shelf};
use gloo::timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use leptos::prelude::*;
use serde::Deserialize;
use ui::{assets, files};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::data::Data;
use crate::memory::{self, Memory};

/// `xtask/src/benchmark_data.rs` writes it.
const BUNDLE: &str = "benchmark-data.json";
const BUNDLE_VERSION: u32 = 1;

#[derive(Clone)]
pub enum Bundle {
    Loading,
    /// The site was built without the benchmark.
    Absent,
    Failed(String),
    Present {
        data: Data,
        credit: String,
        licence: String,
    },
}

impl Bundle {
    async fn fetch() -> Result<Self, String> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Stored {
            version: u32,
            credit: String,
            licence: String,
            files: BTreeMap<String, String>,
        }
        if !assets::has(BUNDLE) {
            return Ok(Self::Absent);
        }
        let unreadable = |cause: String| format!("cannot read {BUNDLE}: {cause}");
        let bytes = assets::bytes(BUNDLE).await.map_err(|fault| fault.to_string())?;
        let Stored { version, credit, licence, files } =
            serde_json::from_slice(&Uint8Array::new(&bytes).to_vec())
                .map_err(|error| unreadable(error.to_string()))?;
        if version != BUNDLE_VERSION {
            return Err(unreadable(format!("it has version {version}, not {BUNDLE_VERSION}")));
        }
        let mut shelf = Shelf::default();
        for (name, text) in files {
            shelf.add(&name, text.as_bytes()).map_err(|error| unreadable(error.to_string()))?;
            // Lets the page draw between files.
            TimeoutFuture::new(0).await;
        }
        match Data::of(&shelf) {
            (_, problems) if !problems.is_empty() => Err(unreadable(problems.join("; "))),
            (Some(data), _) => Ok(Self::Present { data, credit, licence }),
            (None, _) => Err(unreadable("it holds no files".to_owned())),
        }
    }
}

/// The visitor's files.
#[derive(Clone, Default)]
pub struct Given {
    pub shelf: Shelf,
    /// Of the files on the shelf, and of any that they replaced, in order.
    names: Vec<String>,
    pub data: Option<Data>,
    /// Why a split that was begun cannot be run.
    pub problems: Vec<String>,
    /// Why files of the latest go were not taken.
    pub refusals: Vec<String>,
}

impl Given {
    fn take(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.shelf.add(name, bytes).map_err(|error| error.to_string())?;
        self.names.retain(|earlier| earlier != name);
        self.names.push(name.to_owned());
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Source {
    pub bundle: RwSignal<Bundle>,
    pub given: RwSignal<Given>,
    memory: Memory,
}

impl Source {
    pub fn new(memory: Memory) -> Self {
        Self { bundle: RwSignal::new(Bundle::Loading), given: RwSignal::default(), memory }
    }

    /// Takes up the files of an earlier visit, and then looks for the bundle.
    pub async fn open(self) {
        let files = memory::files().await;
        self.given.update(|given| {
            for (name, bytes) in files {
                let refusal = given.take(&name, &bytes).err();
                given.refusals.extend(refusal);
            }
            (given.data, given.problems) = Data::of(&given.shelf);
        });
        self.fetch_bundle();
    }

    pub fn fetch_bundle(self) {
        self.bundle.set(Bundle::Loading);
        spawn_local(async move {
            let bundle = Bundle::fetch().await.unwrap_or_else(Bundle::Failed);
            // Reading it and drawing it would together hold the page up.
            TimeoutFuture::new(0).await;
            self.bundle.set(bundle);
        });
    }

    /// The visitor's files once they make a whole split, and otherwise the bundle. Never a mixture.
    pub fn data(self) -> Option<Data> {
        self.given.read().data.clone().or_else(|| match &*self.bundle.read() {
            Bundle::Present { data, .. } => Some(data.clone()),
            _ => None,
        })
    }

    pub async fn add(self, new_files: Vec<File>) {
        let (mut refusals, mut has_changed) = (Vec::new(), false);
        for file in &new_files {
            let name = file.name();
            let added = match files::read(file, MAX_FILE_BYTES).await {
                Ok(bytes) => {
                    let mut given = self.given.write_untracked();
                    given.take(&name, &bytes).map(|()| self.memory.keep_file(&given.names, &bytes))
                }
                Err(error) => Err(format!("{name}: {error}")),
            };
            has_changed |= added.is_ok();
            refusals.extend(added.err());
        }
        self.given.update(|given| {
            given.refusals = refusals;
            if has_changed {
                (given.data, given.problems) = Data::of(&given.shelf);
            }
        });
    }

    pub fn forget_files(self) {
        self.memory.forget_files(&self.given.read_untracked().names);
        self.given.set(Given::default());
    }
}
