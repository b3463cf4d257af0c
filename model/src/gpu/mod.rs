//! The network as two fused WGSL kernels on wgpu, natively and in the browser. Weights and caches
//! stay on the device, and a step of all beams is two dispatches and one readback.

pub(crate) mod adapter;
mod decoding;
mod inputs;
mod kernels;
mod ops;
mod plan;
mod shaders;

use std::sync::{Arc, OnceLock};

use futures::lock::Mutex;
use messages::BackendInfo;

use self::decoding::{GpuDecoding, Session};
use self::inputs::MAX_BEAMS;
use self::kernels::Kernels;
use self::plan::Plan;
use self::shaders::Shape;
use crate::backend::AS_ASKED;
use crate::engine::{Beam, Decoding, SearchError};
use crate::features::{Prompt, column};
use crate::{Example, Search, Weights};

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error("the GPU was lost")]
    Lost,
    #[error("the GPU failed ({0})")]
    Failed(String),
    #[error("the search outgrew the GPU's buffers")]
    Outgrown,
    #[error("the fused kernels need {0}")]
    Unsupported(&'static str),
}

/// A device for the fused kernels.
#[derive(Clone, Debug)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    threads: usize,
    info: BackendInfo,
    /// The first error that the device reported, if it is watched.
    error: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The threads of a workgroup. Hardware hides the wait for memory behind many, and WebGPU
    /// promises no more than these.
    const HARDWARE_THREADS: usize = 256;

    pub fn new(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let (adapter, software) = adapter::describe(adapter, &device);
        let threads =
            if software { adapter::software_threads(&adapter) } else { Self::HARDWARE_THREADS };
        let info = BackendInfo::Gpu { adapter, software, reason: AS_ASKED.to_owned() };
        Self { device, queue, threads, info, error: Arc::default() }
    }

    /// Runs the kernels as hardware would, to test that on a software adapter.
    pub fn with_hardware_threads(self) -> Self {
        Self { threads: Self::HARDWARE_THREADS, ..self }
    }

    pub fn info(&self) -> &BackendInfo {
        &self.info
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

/// A network on a device. Its clones share one set of buffers, so their searches take turns.
#[derive(Clone, Debug)]
pub(crate) struct GpuNetwork {
    session: Arc<Mutex<Session>>,
    actions: usize,
    /// Why it can no longer be used.
    failure: Arc<OnceLock<GpuError>>,
}

impl GpuNetwork {
    /// Keeps within WebGPU's default limits, whatever the device allows.
    pub fn new(weights: &Weights, gpu: &Gpu) -> Result<Self, GpuError> {
        let config = *weights.config();
        let sizes = [config.width / config.heads, config.hidden, config.label_width];
        if !sizes.iter().all(|size| size.is_multiple_of(4)) {
            return Err(GpuError::Unsupported("widths that are multiples of four"));
        }
        let limits = wgpu::Limits::default();
        let binding = limits.max_storage_buffer_binding_size as usize;

        // The caches hold the widest and longest search, unless the network is too large for that.
        let mut slots = MAX_BEAMS * Search::default().max_actions;
        let mut plan = Plan::new(weights, slots);
        if 16 * plan.arena > binding {
            slots /= 2;
            plan = Plan::new(weights, slots);
        }
        let actions = weights.vocabulary().action_count();
        let shape = Shape { config, actions, threads: gpu.threads };
        let floats = [4 * plan.arena, plan.weights.len(), shape.scratch()];
        if floats.iter().any(|floats| 4 * floats > binding)
            || plan.stage_bytes() > limits.max_uniform_buffer_binding_size as usize
            || shape.workgroup_bytes(&plan) > limits.max_compute_workgroup_storage_size as usize
        {
            return Err(GpuError::Unsupported("a smaller network"));
        }
        let session = Session::new(Kernels::new(gpu, &plan, &shape), actions, slots);
        Ok(Self { session: Arc::new(Mutex::new(session)), actions, failure: Arc::default() })
    }

    pub fn failure(&self) -> Option<&GpuError> {
        self.failure.get()
    }

    /// Waits for any search in progress.
    pub async fn counts(&self) -> GpuCounts {
        self.session.lock().await.kernels.counts
    }

    pub async fn start(&self, prompt: &Prompt) -> Result<GpuDecoding<'_>, SearchError> {
        GpuDecoding::start(self.session.lock().await, &self.failure, prompt)
    }

    /// Of an example's actions, taken one step at a time.
    pub async fn log_probability(&self, example: &Example) -> Result<f32, SearchError> {
        let mut decoding = self.start(&example.prompt).await?;
        let words = (self.actions + example.prompt.card.len()).div_ceil(32);
        let mut sum = 0.0;
        for (&step, &action) in example.steps.iter().zip(&example.actions) {
            let column = column(action, self.actions) as usize;
            let mut allowed = vec![0; words];
            allowed[column / 32] = 1 << (column % 32);
            let choices = decoding.step(&[Beam { parent: 0, step, allowed }], 1).await?;
            sum += choices[0].first().map_or(f32::NAN, |choice| choice.log_probability);
        }
        Ok(sum)
    }
}
