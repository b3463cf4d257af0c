//! The options that choose a model and a device, for the commands that run one.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use futures::executor::block_on;
use messages::{BackendChoice, BackendInfo};
use model::{Backend, Weights, Writer};

const DEFAULT_WEIGHTS: &[u8] = include_bytes!("../../public/default.weights");
const BENCHMARK_WEIGHTS: &[u8] = include_bytes!("../../public/benchmark.weights");

#[derive(clap::Args)]
pub struct ModelOptions {
    /// `auto` takes a hardware GPU where a trial finds it faster; `gpu` takes any adapter, or fails
    #[arg(long, value_name = "auto|gpu|cpu", default_value = "auto")]
    backend: BackendChoice,
    /// Run on this GPU: its number in `codegen-test adapters`, or part of its name
    #[arg(long, value_name = "NUMBER|NAME", conflicts_with = "backend")]
    adapter: Option<String>,
    /// Built-in weights (`default`, `benchmark`), or a file that `train` wrote
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    pub weights: PathBuf,
}

impl ModelOptions {
    pub fn load(&self) -> Result<Writer> {
        self.writer(&read_weights(&self.weights)?)
    }

    pub fn writer(&self, weights: &Weights) -> Result<Writer> {
        let backend = match &self.adapter {
            Some(wanted) => crate::adapters::open(wanted)?,
            None => block_on(Backend::open(self.backend))?,
        };
        let writer = block_on(Writer::ready(weights, &backend));
        announce(writer.backend());
        Ok(writer.on_move(announce))
    }
}

pub fn read_weights(source: &Path) -> Result<Weights> {
    Weights::from_bytes(&weights_bytes(source)?).with_context(|| source.display().to_string())
}

/// Built-in weights by their name, or else a file.
pub fn weights_bytes(source: &Path) -> Result<Cow<'static, [u8]>> {
    let name = source.display();
    Ok(match source.to_str() {
        Some("default") => Cow::Borrowed(DEFAULT_WEIGHTS),
        Some("benchmark") => Cow::Borrowed(BENCHMARK_WEIGHTS),
        _ => Cow::Owned(std::fs::read(source).with_context(|| {
            format!("{name} is neither `default`, `benchmark` nor a file that can be read")
        })?),
    })
}

/// Opens a device, and says which on standard error.
pub fn open_backend(choice: BackendChoice) -> Result<Backend> {
    let backend = block_on(Backend::open(choice))?;
    announce(backend.info().clone());
    Ok(backend)
}

fn announce(backend: BackendInfo) {
    match backend {
        BackendInfo::Cpu { reason, .. } => eprintln!("backend: CPU ({reason})"),
        BackendInfo::Gpu { adapter, software: false, reason } => {
            eprintln!("backend: wgpu on {adapter} ({reason})");
        }
        BackendInfo::Gpu { adapter, software: true, .. } => {
            eprintln!("backend: wgpu on {adapter}, a software adapter");
        }
    }
}
