//! A native build without Burn, which is what opens a GPU there.

use messages::{Adapter, BackendInfo};

use super::{Backend, BackendError, untried};

pub async fn adapters() -> Vec<Adapter> {
    Vec::new()
}

impl Backend {
    pub async fn open_adapter(_: usize) -> Result<Self, BackendError> {
        Err(refusal())
    }

    pub(super) async fn open_any() -> Result<Self, BackendError> {
        Err(refusal())
    }

    pub(super) async fn open_hardware() -> Result<Self, BackendInfo> {
        Err(untried("this build runs on the CPU alone"))
    }
}

fn refusal() -> BackendError {
    let cause = "this build runs on the CPU alone. For the GPU, use the full build: \
        `cargo run --release --` in place of `cargo quick`";
    BackendError(cause.to_owned())
}
