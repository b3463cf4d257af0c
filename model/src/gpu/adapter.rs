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
