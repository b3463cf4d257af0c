//! The machine's graphics adapters, for a user to choose from. A browser does not list them.

use burn::tensor::Device;
use burn_wgpu::WgpuSetup;
use messages::Adapter;

use crate::gpu::adapter::identify;

/// Those of Vulkan, Metal and DirectX 12, in the system's order.
pub async fn adapters() -> Vec<Adapter> {
    list(&instance()).await.iter().map(|adapter| identify(adapter.get_info())).collect()
}

/// The one that is likely to be fastest, and its index.
pub(crate) async fn best() -> Option<(usize, Adapter)> {
    use wgpu::DeviceType::{DiscreteGpu, IntegratedGpu};

    let described = |adapter: wgpu::Adapter| {
        let kind = adapter.get_info().device_type;
        let adapter = identify(adapter.get_info());
        ((adapter.software, kind != DiscreteGpu, kind != IntegratedGpu), adapter)
    };
    let all = list(&instance()).await.into_iter().map(described).enumerate();
    all.min_by_key(|(_, (rank, _))| *rank).map(|(index, (_, adapter))| (index, adapter))
}

/// Opens the adapter at an index of [`adapters`], as Burn would, and hands Burn its device.
pub(crate) async fn open(index: usize) -> Result<(Device, WgpuSetup), String> {
    let instance = instance();
    let adapter = list(&instance).await.into_iter().nth(index).ok_or("it has gone")?;
    let needs = wgpu::DeviceDescriptor {
        required_features: adapter.features()
            - wgpu::Features::all_experimental_mask()
            - wgpu::Features::MAPPABLE_PRIMARY_BUFFERS,
        required_limits: adapter.limits(),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&needs).await.map_err(|e| e.to_string())?;
    let backend = adapter.get_info().backend;
    let setup = WgpuSetup { instance, adapter, device, queue, backend };
    let device = Device::wgpu_options().setup(setup.clone()).init().map_err(|e| e.to_string())?;
    Ok((device, setup))
}

fn instance() -> wgpu::Instance {
    let usual = wgpu::InstanceDescriptor::new_without_display_handle();
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends: wgpu::Backends::PRIMARY, ..usual })
}

async fn list(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    instance.enumerate_adapters(wgpu::Backends::PRIMARY).await
}
