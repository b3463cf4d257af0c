//! The full screen, and keeping it lit. A browser may refuse either, and the show then goes on.

use js_sys::Promise;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    /// web-sys drops this method's promise, whose refusal would then be an uncaught error.
    type Root;
    #[wasm_bindgen(method, catch, js_name = requestFullscreen)]
    fn request_fullscreen(this: &Root) -> Result<Promise, JsValue>;

    type Navigator;
    #[wasm_bindgen(method, getter, js_name = wakeLock)]
    fn wake_lock(this: &Navigator) -> Option<WakeLock>;

    type WakeLock;
    #[wasm_bindgen(method)]
    fn request(this: &WakeLock, kind: &str) -> Promise;

    type Sentinel;
    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

/// Granted only just after a click, a touch or a key.
pub fn fill_screen() {
    let root = document().document_element().filter(|_| document().fullscreen_element().is_none());
    if let Some(Ok(asked)) = root.map(|root| root.unchecked_into::<Root>().request_fullscreen()) {
        spawn_local(async { drop(JsFuture::from(asked).await) });
    }
}

pub fn leave_screen() {
    if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}

/// The screen stays lit until this is dropped, or the tab is hidden.
pub struct Awake(Sentinel);

impl Awake {
    pub async fn request() -> Option<Self> {
        let lock = window().navigator().unchecked_into::<Navigator>().wake_lock()?;
        Some(Self(JsFuture::from(lock.request("screen")).await.ok()?.unchecked_into()))
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        self.0.release();
    }
}
