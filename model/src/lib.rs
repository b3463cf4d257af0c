//! The network of CodeGen-Test, its beam search and its weights format. The same code runs on
//! WebGPU, on native wgpu and on the CPU.

mod about;
#[cfg(feature = "burn")]
mod adapters;
mod answer;
mod backend;
mod config;
mod cpu;
mod description;
mod engine;
mod features;
mod feedback;
mod gpu;
mod inspect;
mod precision;
mod ranking;
#[cfg(feature = "burn")]
mod reference;
mod search;
mod timing;
mod trace;
mod trial;
mod weights;
mod words;
mod writer;

#[cfg(feature = "burn")]
pub use adapters::adapters;
pub use answer::answer_timing;
#[cfg(not(any(feature = "burn", target_arch = "wasm32")))]
pub use backend::cpu_only::adapters;
pub use backend::{Backend, BackendError};
pub use config::Config;
pub use cpu::{CpuNetwork, Noise, QUANTISED_TOLERANCE, Workspace};
pub use description::Slot;
pub use engine::SearchError;
pub use features::{Example, Vocabulary};
pub use feedback::readable;
pub use gpu::{Gpu, GpuCounts, GpuError};
pub use inspect::InspectError;
pub use messages::inspection::Provenance;
pub use precision::Precision;
#[cfg(feature = "burn")]
pub use reference::{Dropout, Network};
pub use search::Search;
pub use timing::{DeviceTiming, TimingError};
pub use trace::{ExampleTrace, SearchTrace};
pub use trial::TrialTimes;
pub use weights::{Weights, WeightsError};
pub use writer::Writer;
