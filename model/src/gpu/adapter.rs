//! What an adapter says of itself.

use messages::Adapter;

const SOFTWARE_NAMES: [&str; 3] = ["swiftshader", "llvmpipe", "basic render"];

/// Its name, with the API if that is a native one, and whether it is a software one.
pub(super) fn describe(adapter: &wgpu::Adapter, device: &wgpu::Device) -> (String, bool) {
    let mut info = adapter.get_info();
    if info.name.is_empty() {
        info.name = family(device).unwrap_or_default();
    }
    let adapter = identify(info);
    let name = if cfg!(target_arch = "wasm32") { adapter.name } else { adapter.to_string() };
    (name, adapter.software)
}

pub(crate) fn identify(info: wgpu::AdapterInfo) -> Adapter {
    let name = if info.name.is_empty() { "unnamed adapter".to_owned() } else { info.name };
    // Browsers may withhold either the name or the type, so one is enough.
    let software = info.device_type == wgpu::DeviceType::Cpu
        || SOFTWARE_NAMES.iter().any(|known| name.to_lowercase().contains(known));
    let api = match info.backend {
        wgpu::Backend::Vulkan => "Vulkan",
        wgpu::Backend::Metal => "Metal",
        wgpu::Backend::Dx12 => "DirectX 12",
        wgpu::Backend::Gl => "OpenGL",
        other => other.to_str(),
    };
    Adapter { name, api: api.to_owned(), software }
}

/// A software adapter runs a workgroup's threads a few at a time, and pays for each few at every
/// barrier. SwiftShader runs four at once. llvmpipe needs more, as it cuts a thread's loops short
/// after 65,535 turns in all.
pub(super) fn software_threads(name: &str) -> usize {
    if name.to_lowercase().contains("swiftshader") { 4 } else { 32 }
}

/// Browsers leave the name empty, but give a vendor and an architecture, which wgpu drops.
#[cfg(target_arch = "wasm32")]
fn family(device: &wgpu::Device) -> Option<String> {
    use js_sys::Reflect;

    let info = Reflect::get(device.as_webgpu()?, &"adapterInfo".into()).ok()?;
    let part = |key: &str| Reflect::get(&info, &key.into()).ok()?.as_string();
    Some(format!("{} {}", part("vendor")?, part("architecture")?).trim().to_owned())
}

#[cfg(not(target_arch = "wasm32"))]
fn family(_: &wgpu::Device) -> Option<String> {
    None
}
