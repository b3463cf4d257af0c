//! What goes wrong with a download or a worker.

use wasm_bindgen::{JsCast, JsValue};

/// Why a file did not come, or a worker gave no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot download {file}: {cause}")]
    Download { file: String, cause: String },
    #[error("cannot start {file}: {cause}")]
    Start { file: String, cause: String },
    #[error("its worker crashed ({0})")]
    Crashed(String),
    #[error("its worker sent a message that the page does not understand")]
    Garbled,
    /// The worker's own account.
    #[error("{0}")]
    Reported(String),
}

/// A JavaScript exception's message.
pub fn describe(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |e| e.message().into())
}
