//! Opens the device that the network runs on.

#[cfg(not(any(feature = "burn", target_arch = "wasm32")))]
pub mod cpu_only;

#[cfg(feature = "burn")]
use burn::tensor::Device;
#[cfg(feature = "burn")]
use burn_wgpu::WgpuSetup;
use messages::{BackendChoice, BackendInfo};

use crate::gpu::Gpu;

pub(crate) const AS_ASKED: &str = "as asked";
#[cfg(any(feature = "burn", target_arch = "wasm32"))]
const NO_ADAPTER: &str = "no graphics adapter is available";
#[cfg(any(feature = "burn", target_arch = "wasm32"))]
const ONLY_SOFTWARE: &str = "the only graphics adapter is a software one";

#[derive(Debug, thiserror::Error)]
#[error("no GPU adapter is available: {0}")]
pub struct BackendError(String);

#[derive(Clone, Debug)]
pub struct Backend {
    #[cfg(feature = "burn")]
    device: Device,
    /// The same device, for the kernels.
    gpu: Option<Gpu>,
    info: BackendInfo,
    choice: BackendChoice,
}

impl Backend {
    /// Opens a device. The GPU can be opened once in a process; clone the result to share it.
    pub async fn open(choice: BackendChoice) -> Result<Self, BackendError> {
        match choice {
            BackendChoice::Cpu => Ok(Self::cpu()),
            BackendChoice::Gpu => Self::open_any().await,
            BackendChoice::Auto => Ok(match Self::open_hardware().await {
                Ok(opened) => {
                    let info = opened.gpu.as_ref().map(|gpu| gpu.chosen("a hardware adapter"));
                    Self { choice, info: info.unwrap_or(opened.info), ..opened }
                }
                Err(info) => Self::on_cpu(info),
            }),
        }
    }

    pub fn cpu() -> Self {
        Self::on_cpu(untried(AS_ASKED))
    }

    /// The CPU in place of a GPU that would not open, with the cause in words for the user.
    pub fn cpu_after(failure: &str) -> Self {
        let reason = format!("{failure}, so the CPU took over");
        Self::on_cpu(BackendInfo::Cpu { reason, gpu_tried: true })
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }

    pub fn info(&self) -> &BackendInfo {
        &self.info
    }

    pub(crate) fn choice(&self) -> BackendChoice {
        self.choice
    }

    fn on_cpu(info: BackendInfo) -> Self {
        Self {
            #[cfg(feature = "burn")]
            device: Device::flex(),
            gpu: None,
            info,
            choice: BackendChoice::Cpu,
        }
    }
}

#[cfg(feature = "burn")]
impl Backend {
    /// Opens the adapter at an index of [`crate::adapters()`].
    pub async fn open_adapter(index: usize) -> Result<Self, BackendError> {
        let (device, setup) = crate::adapters::open(index).await.map_err(BackendError)?;
        Ok(Self::on_gpu(device, setup))
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    async fn open_any() -> Result<Self, BackendError> {
        let opened = Device::wgpu_options().init_with_setup_async().await;
        let (device, setup) = opened.map_err(|error| BackendError(error.to_string()))?;
        Ok(Self::on_gpu(device, setup))
    }

    /// Only through Vulkan, Metal or DirectX 12: the kernels have never been run on OpenGL.
    async fn open_hardware() -> Result<Self, BackendInfo> {
        use futures::FutureExt;

        let failed = |cause: &str| Self::cpu_after(&format!("the GPU failed ({cause})")).info;
        let open = async {
            let (index, adapter) = crate::adapters::best().await.ok_or(untried(NO_ADAPTER))?;
            if adapter.software {
                return Err(untried(ONLY_SOFTWARE));
            }
            Self::open_adapter(index).await.map_err(|BackendError(cause)| failed(&cause))
        };
        let opened = std::panic::AssertUnwindSafe(open).catch_unwind().await;
        opened.map_err(|_| failed("its driver panicked"))?
    }

    fn on_gpu(device: Device, setup: WgpuSetup) -> Self {
        let WgpuSetup { adapter, device: shared, queue, .. } = setup;
        let gpu = Gpu::new(&adapter, shared, queue);
        Self { device, info: gpu.chosen(AS_ASKED), gpu: Some(gpu), choice: BackendChoice::Gpu }
    }
}

/// The browser has no Burn to share a device with.
#[cfg(target_arch = "wasm32")]
impl Backend {
    async fn open_any() -> Result<Self, BackendError> {
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = wgpu::Instance::default().request_adapter(&options).await;
        let adapter = adapter.map_err(|error| BackendError(error.to_string()))?;
        let opened = adapter.request_device(&Default::default()).await;
        let (device, queue) = opened.map_err(|error| BackendError(error.to_string()))?;
        let gpu = Gpu::new(&adapter, device, queue);
        Ok(Self { info: gpu.chosen(AS_ASKED), gpu: Some(gpu), choice: BackendChoice::Gpu })
    }

    async fn open_hardware() -> Result<Self, BackendInfo> {
        let opened = Self::open_any().await.map_err(|_| untried(NO_ADAPTER))?;
        if opened.gpu().is_some_and(Gpu::is_software) {
            return Err(untried(ONLY_SOFTWARE));
        }
        Ok(opened)
    }
}

fn untried(reason: &str) -> BackendInfo {
    BackendInfo::Cpu { reason: reason.to_owned(), gpu_tried: false }
}
