//! The network and its beam search as four WGSL kernels on wgpu, natively and in the browser.
//! Weights, caches and the card language's grammar stay on the device.

pub(crate) mod adapter;
mod batch;
mod device;
mod device_search;
mod expected;
mod host_search;
mod kernels;
mod network;
mod ops;
mod plan;
mod records;
mod shaders;
mod tables;

pub use device::{Gpu, GpuCounts, GpuError};
pub(crate) use network::GpuNetwork;
