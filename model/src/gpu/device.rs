//! A device for the kernels, how they share their work out on it, and how it can fail.

use std::convert::identity;
use std::sync::{Arc, OnceLock};

use messages::BackendInfo;

use super::adapter;
use super::records::MAX_SEARCHES;

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error("the GPU was lost")]
    Lost,
    #[error("the GPU failed ({0})")]
    Failed(String),
    #[error("the GPU gave a wrong answer")]
    Wrong,
    #[error("the GPU's kernels need {0}")]
    Unsupported(&'static str),
}

/// How the kernels share their work out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// Of a workgroup that has one row.
    pub threads: usize,
    /// A workgroup of a product makes so many quads of each row, and cuts each sum into so many slices.
    pub columns: usize,
    pub slices: usize,
    /// The most cards to search at once. The first of them waits for all.
    pub cards: usize,
}

impl Tuning {
    /// Hardware hides the wait for memory behind many threads. WebGPU promises no more than these.
    const HARDWARE: Self = Self { threads: 256, columns: 16, slices: 8, cards: MAX_SEARCHES };

    fn software(name: &str) -> Self {
        let threads = adapter::software_threads(name);
        Self { threads, columns: threads, slices: 1, cards: 8 }
    }
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) tuning: Tuning,
    /// The first error that the device reported, if it is watched.
    pub(super) error: Arc<OnceLock<String>>,
    pub(super) patch: fn(String) -> String,
    adapter: String,
    software: bool,
}

impl Gpu {
    pub fn new(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let (adapter, software) = adapter::describe(adapter, &device);
        let tuning = if software { Tuning::software(&adapter) } else { Tuning::HARDWARE };
        Self { device, queue, tuning, error: Arc::default(), patch: identity, adapter, software }
    }

    /// Runs the kernels as hardware would, to test that on a software adapter.
    pub fn with_hardware_threads(self) -> Self {
        Self { tuning: Tuning::HARDWARE, ..self }
    }

    /// Changes each kernel's source, to test a driver that compiles it wrongly.
    pub fn with_patch(self, patch: fn(String) -> String) -> Self {
        Self { patch, ..self }
    }

    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    pub fn is_software(&self) -> bool {
        self.software
    }

    /// Says that the model runs here, and why.
    pub(crate) fn chosen(&self, reason: &str) -> BackendInfo {
        let (adapter, reason) = (self.adapter.clone(), reason.to_owned());
        BackendInfo::Gpu { adapter, software: self.software, reason }
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// From now on an error on the device, such as a lack of memory, fails the search in place of
    /// panicking. Only for a device that Burn's own operations will not use.
    pub(crate) fn watch(&self) {
        let first = self.error.clone();
        self.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first
                .get_or_init(|| error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
        }));
    }
}

/// What a network has asked of its device so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GpuCounts {
    /// Of all its searches.
    pub steps: usize,
    pub dispatches: usize,
    pub readbacks: usize,
}

impl std::ops::Sub for GpuCounts {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            steps: self.steps - earlier.steps,
            dispatches: self.dispatches - earlier.dispatches,
            readbacks: self.readbacks - earlier.readbacks,
        }
    }
}
