//! What an adapter says of itself.

const SOFTWARE_NAMES: [&str; 3] = ["swiftshader", "llvmpipe", "basic render"];

/// Its name, and whether it is a software one.
pub(super) fn describe(adapter: &wgpu::Adapter, device: &wgpu::Device) -> (String, bool) {
    let info = adapter.get_info();
    let names = [Some(info.name), family(device)];
    let name = names.into_iter().flatten().find(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "unnamed adapter".to_owned());
    // Browsers may withhold either the name or the type, so one is enough.
    let software = info.device_type == wgpu::DeviceType::Cpu
        || SOFTWARE_NAMES.iter().any(|known| name.to_lowercase().contains(known));
    (name, software)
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
