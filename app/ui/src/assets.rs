//! The site's own files. Everything that the page loads comes through here.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::net::http::Request;
use js_sys::{ArrayBuffer, Promise, WebAssembly};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlScriptElement;

use crate::describe;
use crate::workers::Fault;

thread_local! {
    static MODULES: RefCell<BTreeMap<String, JsValue>> = RefCell::default();
}

/// An `ArrayBuffer`: copying megabytes into this module would block the page, and grow it for good.
pub async fn bytes(file: &str) -> Result<ArrayBuffer, Fault> {
    let failed = |cause| Fault::Download { file: file.to_owned(), cause };
    let response = Request::get(file).send().await.map_err(|error| failed(error.to_string()))?;
    if !response.ok() {
        return Err(failed(format!("the server answered {}", response.status())));
    }
    let body = async { JsFuture::from(web_sys::Response::from(response).array_buffer()?).await };
    Ok(body.await.map_err(|error| failed(describe(&error)))?.unchecked_into())
}

/// `NAME.wasm`, compiled only once.
pub async fn module(name: &str) -> Result<JsValue, Fault> {
    if let Some(module) = MODULES.with_borrow(|modules| modules.get(name).cloned()) {
        return Ok(module);
    }
    let file = format!("{name}.wasm");
    // Streaming compilation would need the host to send the right media type.
    let compiled = JsFuture::from(WebAssembly::compile(&bytes(&file).await?.into())).await;
    let module = compiled.map_err(|error| Fault::Start { file, cause: describe(&error) })?;
    MODULES.with_borrow_mut(|modules| modules.insert(name.to_owned(), module.clone()));
    Ok(module)
}

/// Runs a classic script in the page.
pub async fn run_script(file: &str) -> Result<(), Fault> {
    let run = async {
        let script: HtmlScriptElement = document().create_element("script")?.unchecked_into();
        let done = Promise::new(&mut |loaded, failed| {
            script.set_onload(Some(&loaded));
            script.set_onerror(Some(&failed));
        });
        script.set_src(file);
        document().head().ok_or(JsValue::NULL)?.append_child(&script)?;
        JsFuture::from(done).await
    };
    let failed = |_| Fault::Download { file: file.to_owned(), cause: "it did not load".to_owned() };
    run.await.map(drop).map_err(failed)
}
