//! Chooses the device that the network runs on.

use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
use burn::tensor::Device;
#[cfg(not(target_arch = "wasm32"))]
use burn_wgpu::WgpuSetup;
use card::Fields;
use messages::{BackendChoice, BackendInfo};
use repair::GenerateRequest;
use web_time::Instant;

use crate::{Gpu, Search, Weights, Writer};

pub(crate) const AS_ASKED: &str = "as asked";
/// `auto` keeps a GPU that takes up to this many times as long as the CPU, which it leaves free.
const TOLERATED_SLOWNESS: u32 = 2;
/// The trial is the first steps of a real search, repeated unless it is slow.
const TRIAL_STEPS: usize = 8;
const TRIALS: usize = 3;
const TRIAL_PATIENCE: Duration = Duration::from_millis(150);

#[derive(Debug, thiserror::Error)]
#[error("no GPU adapter is available: {0}")]
pub struct BackendError(String);

/// What `auto` learns of the machine.
#[derive(Clone, Copy, Debug)]
pub enum Finding {
    NoAdapter,
    SoftwareAdapter,
    /// The same short search on a hardware adapter and on the CPU.
    Timed {
        gpu: Duration,
        cpu: Duration,
    },
}

impl Finding {
    pub fn favours_gpu(self) -> bool {
        matches!(self, Self::Timed { gpu, cpu } if gpu <= TOLERATED_SLOWNESS * cpu)
    }

    /// The reason for the choice, in words for the user.
    pub fn reason(self) -> String {
        match self {
            Self::NoAdapter => "no graphics adapter is available".to_owned(),
            Self::SoftwareAdapter => "the only graphics adapter is a software one".to_owned(),
            Self::Timed { gpu, cpu } => {
                let [gpu, cpu] = [gpu, cpu].map(|time| time.as_secs_f64() * 1e3);
                format!("a short trial took {gpu:.0} ms on the GPU and {cpu:.0} ms on the CPU")
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Backend {
    #[cfg(not(target_arch = "wasm32"))]
    device: Device,
    /// The same device, for the fused kernels.
    gpu: Option<Gpu>,
    info: BackendInfo,
    choice: BackendChoice,
}

impl Backend {
    /// Opens a device. The GPU can be opened once in a process; clone the result to share it.
    pub async fn open(choice: BackendChoice) -> Result<Self, BackendError> {
        match choice {
            BackendChoice::Cpu => Ok(Self::cpu()),
            BackendChoice::Gpu => Self::open_gpu(choice).await,
            BackendChoice::Auto => {
                let Ok(mut gpu) = Self::open_gpu(choice).await else {
                    return Ok(Self::cpu_because(Finding::NoAdapter.reason()));
                };
                let BackendInfo::Gpu { software: false, reason, .. } = &mut gpu.info else {
                    return Ok(Self::cpu_because(Finding::SoftwareAdapter.reason()));
                };
                *reason = "a hardware adapter".to_owned();
                Ok(gpu)
            }
        }
    }

    /// Opens the adapter at an index of [`crate::adapters()`].
    #[cfg(not(target_arch = "wasm32"))]
    pub async fn open_adapter(index: usize) -> Result<Self, BackendError> {
        let (device, setup) = crate::adapters::open(index).await.map_err(BackendError)?;
        Ok(Self::on_gpu(device, setup, BackendChoice::Gpu))
    }

    pub fn cpu() -> Self {
        Self::cpu_because(AS_ASKED.to_owned())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }

    pub fn info(&self) -> &BackendInfo {
        &self.info
    }

    /// A writer that is warmed up. With `auto`, it is on the CPU if a trial finds the GPU too slow:
    /// [`Writer::backend`] says where it runs.
    pub async fn writer(&self, weights: &Weights) -> Writer {
        let (Some(gpu), BackendInfo::Gpu { adapter, software, .. }) = (&self.gpu, &self.info)
        else {
            return Writer::new(weights, self);
        };
        gpu.watch();
        let on_gpu = Writer::new(weights, self);
        // The driver compiles the kernels when they first run.
        trial(&on_gpu, 1).await;
        if self.choice != BackendChoice::Auto {
            return on_gpu;
        }
        let on_cpu = Writer::new(weights, &Self::cpu());
        let finding =
            Finding::Timed { gpu: best_time(&on_gpu).await, cpu: best_time(&on_cpu).await };
        let reason = finding.reason();
        if matches!(on_gpu.backend(), BackendInfo::Cpu { .. }) {
            // It has failed already, and says why.
            on_gpu
        } else if finding.favours_gpu() {
            on_gpu.described(BackendInfo::Gpu {
                adapter: adapter.clone(),
                software: *software,
                reason,
            })
        } else {
            on_cpu.described(BackendInfo::Cpu { reason })
        }
    }

    /// The CPU, with the reason for it in words for the user.
    pub fn cpu_because(reason: String) -> Self {
        let info = BackendInfo::Cpu { reason };
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            device: Device::flex(),
            gpu: None,
            info,
            choice: BackendChoice::Cpu,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    async fn open_gpu(choice: BackendChoice) -> Result<Self, BackendError> {
        let opened = Device::wgpu_options().init_with_setup_async().await;
        let (device, setup) = opened.map_err(|error| BackendError(error.to_string()))?;
        Ok(Self::on_gpu(device, setup, choice))
    }

    /// The browser has no Burn to share a device with.
    #[cfg(target_arch = "wasm32")]
    async fn open_gpu(choice: BackendChoice) -> Result<Self, BackendError> {
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = wgpu::Instance::default().request_adapter(&options).await;
        let adapter = adapter.map_err(|error| BackendError(error.to_string()))?;
        let opened = adapter.request_device(&Default::default()).await;
        let (device, queue) = opened.map_err(|error| BackendError(error.to_string()))?;
        let gpu = Gpu::new(&adapter, device, queue);
        Ok(Self { info: gpu.info().clone(), gpu: Some(gpu), choice })
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn on_gpu(device: Device, setup: WgpuSetup, choice: BackendChoice) -> Self {
        let WgpuSetup { adapter, device: shared, queue, .. } = setup;
        let gpu = Gpu::new(&adapter, shared, queue);
        Self { device, info: gpu.info().clone(), gpu: Some(gpu), choice }
    }
}

async fn best_time(writer: &Writer) -> Duration {
    let mut best = Duration::MAX;
    for _ in 0..TRIALS {
        best = best.min(trial(writer, TRIAL_STEPS).await);
        if best > TRIAL_PATIENCE {
            break;
        }
    }
    best
}

async fn trial(writer: &Writer, max_actions: usize) -> Duration {
    let [name, kind, cost, text] = ["Trial", "Spell", "1", "Draw a card."].map(String::from);
    let card = Fields { name, kind, cost, text, ..Fields::default() }.validate();
    let request = GenerateRequest::new(card.expect("the trial's card is valid"));
    let start = Instant::now();
    // If the GPU fails, the writer remembers it.
    writer.search(&request, Search { max_actions, ..Search::default() }, &mut |_| {}).await.ok();
    start.elapsed()
}
