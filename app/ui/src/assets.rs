//! The site's own files. Everything that the page loads comes through here, from the loader in
//! `app/boot/loader`, which reads and checks each file once for all of the page's modules.

use gloo::events::EventListener;
use js_sys::{ArrayBuffer, Promise, WebAssembly};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::fault::{Fault, describe};

#[wasm_bindgen(js_namespace = siteAssets)]
extern "C" {
    /// Whether this build of the site has the file.
    pub fn has(file: &str) -> bool;

    /// Lets the loader store the rest of the site for use offline, and watch for updates.
    #[wasm_bindgen(js_name = keep)]
    pub fn keep_site();

    #[wasm_bindgen(js_name = blob)]
    fn load_blob(file: &str) -> Promise;
    #[wasm_bindgen(js_name = url)]
    fn load_url(file: &str) -> Promise;
    #[wasm_bindgen(js_name = module)]
    fn load_module(file: &str) -> Promise;
    #[wasm_bindgen(js_name = run)]
    fn load_script(file: &str) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type LoaderStatus;
    #[wasm_bindgen(thread_local_v2, js_namespace = siteAssets, js_name = status)]
    static STATUS: LoaderStatus;
    #[wasm_bindgen(method, getter)]
    fn loaded(this: &LoaderStatus) -> u32;
    #[wasm_bindgen(method, getter)]
    fn total(this: &LoaderStatus) -> u32;
    #[wasm_bindgen(method, getter)]
    fn mismatch(this: &LoaderStatus) -> bool;
    #[wasm_bindgen(method, getter)]
    fn update(this: &LoaderStatus) -> bool;
    #[wasm_bindgen(method, getter)]
    fn offline(this: &LoaderStatus) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// Gzipped bytes of the files that the page is waiting for. Both are 0 when there are none.
    pub loaded: u32,
    pub total: u32,
    /// The host answered with something other than this version's file, which a reload may mend.
    pub mismatch: bool,
    /// A reload would bring a newer version.
    pub update: bool,
    /// The page would open with no network.
    pub offline: bool,
}

/// Follows the loader for as long as the calling component lives.
pub fn status() -> ReadSignal<Status> {
    let now = || {
        STATUS.with(|status| Status {
            loaded: status.loaded(),
            total: status.total(),
            mismatch: status.mismatch(),
            update: status.update(),
            offline: status.offline(),
        })
    };
    let (status, set_status) = signal(now());
    let follow = move |_: &_| {
        if status.get_untracked() != now() {
            set_status.set(now());
        }
    };
    StoredValue::new_local(EventListener::new(&window(), "site-status", follow));
    status
}

pub async fn blob(file: &str) -> Result<Blob, Fault> {
    Ok(settle(file, load_blob(file)).await?.unchecked_into())
}

/// An `ArrayBuffer`: copying megabytes into this module would block the page, and grow it for good.
pub async fn bytes(file: &str) -> Result<ArrayBuffer, Fault> {
    Ok(settle(file, blob(file).await?.array_buffer()).await?.unchecked_into())
}

/// A `blob:` URL. On `file://` only the page can read it, so a worker must be handed a [`blob`].
pub async fn url(file: &str) -> Result<String, Fault> {
    Ok(settle(file, load_url(file)).await?.as_string().unwrap_or_default())
}

/// `NAME.wasm`, compiled.
pub async fn module(name: &str) -> Result<JsValue, Fault> {
    let file = format!("{name}.wasm");
    settle(&file, load_module(&file)).await
}

/// Runs a classic script in the page, unless it has run already.
pub async fn run_script(file: &str) -> Result<(), Fault> {
    settle(file, load_script(file)).await.map(drop)
}

async fn settle(file: &str, promise: Promise) -> Result<JsValue, Fault> {
    JsFuture::from(promise).await.map_err(|error| {
        let (file, cause) = (file.to_owned(), describe(&error));
        if error.is_instance_of::<WebAssembly::CompileError>() {
            Fault::Start { file, cause }
        } else {
            Fault::Download { file, cause }
        }
    })
}
