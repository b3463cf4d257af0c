//! The desktop app, when the page is in its window: native processes for workers, the choice of
//! adapter, and the save dialog. `desktop/src/bridge.js` is the other end.

use js_sys::{Promise, Reflect};
use leptos::prelude::window;
use messages::Adapter;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Worker};

/// As the chosen adapter: none of them.
pub const CPU: &str = "cpu";
const ADAPTER_KEY: &str = "codegen-test.adapter.1";

#[wasm_bindgen(js_namespace = desktop)]
extern "C" {
    /// Not a real `Worker`, but it has the same methods and events.
    pub(crate) fn spawn(part: &str, adapter: Option<String>) -> Worker;
    #[wasm_bindgen(js_name = save)]
    fn save_with_dialog(name: &str, contents: &Blob) -> Promise;
}

pub fn is_active() -> bool {
    Reflect::has(&window(), &"desktop".into()) == Ok(true)
}

/// The process that does a worker's job in the app, if there is one.
pub(crate) fn process_for(worker: &str) -> Option<Worker> {
    let part = worker.strip_suffix("-worker").filter(|part| matches!(*part, "model" | "tester"))?;
    is_active().then(|| spawn(part, chosen_adapter()))
}

/// An adapter's name or [`CPU`], for every model that starts from now on. With none, the choice is
/// automatic.
pub fn chosen_adapter() -> Option<String> {
    let storage = window().local_storage().ok()??;
    storage.get_item(ADAPTER_KEY).ok()?.filter(|name| !name.is_empty())
}

/// An empty name stands for none.
pub fn choose_adapter(name: &str) -> Result<(), JsValue> {
    window().local_storage()?.ok_or(JsValue::NULL)?.set_item(ADAPTER_KEY, name)
}

/// The API and the adapter's name, of a [`messages::BackendInfo`]'s `adapter`.
pub fn api_and_name(adapter: &str) -> (&str, &str) {
    Adapter::split(adapter).map_or(("WebGPU", adapter), |(name, api)| (api, name))
}

/// It is no error if the user cancels.
pub(crate) async fn save(name: &str, contents: &Blob) -> Result<(), JsValue> {
    JsFuture::from(save_with_dialog(name, contents)).await.map(drop)
}
