//! Chooses the device that the network runs on.

use burn::tensor::Device;
use burn_wgpu::WgpuSetup;
use repair::messages::{BackendChoice, BackendInfo};

#[derive(Debug, thiserror::Error)]
#[error("no GPU adapter is available: {0}")]
pub struct BackendError(String);

#[derive(Clone, Debug)]
pub struct Backend {
    device: Device,
    info: BackendInfo,
}

impl Backend {
    /// Opens a device. The GPU can be opened once in a process; clone the result to share it.
    pub async fn open(choice: BackendChoice) -> Result<Self, BackendError> {
        match choice {
            BackendChoice::Cpu => Ok(Self::cpu()),
            BackendChoice::Gpu => Self::gpu().await,
            BackendChoice::Auto => Ok(match Self::gpu().await {
                Ok(gpu) if matches!(gpu.info, BackendInfo::Gpu { software: false, .. }) => gpu,
                Ok(_) => Self::cpu_because("the only graphics adapter is a software one"),
                Err(_) => Self::cpu_because("no graphics adapter is available"),
            }),
        }
    }

    pub fn cpu() -> Self {
        Self::cpu_because("as asked")
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn info(&self) -> &BackendInfo {
        &self.info
    }

    fn cpu_because(reason: &str) -> Self {
        Self { device: Device::flex(), info: BackendInfo::Cpu { reason: reason.to_owned() } }
    }

    async fn gpu() -> Result<Self, BackendError> {
        let opened = Device::wgpu_options().init_with_setup_async().await;
        let (device, setup) = opened.map_err(|error| BackendError(error.to_string()))?;
        Ok(Self { device, info: describe(&setup) })
    }
}

fn describe(setup: &WgpuSetup) -> BackendInfo {
    let info = setup.adapter.get_info();
    // Browsers may withhold both the name and the type, so either is enough.
    let name = info.name.to_lowercase();
    let software = info.device_type == wgpu::DeviceType::Cpu
        || ["swiftshader", "llvmpipe", "basic render"].iter().any(|known| name.contains(known));
    let adapter = if name.is_empty() { "unnamed adapter".to_owned() } else { info.name };
    BackendInfo::Gpu { adapter, software, reason: "as asked".to_owned() }
}
