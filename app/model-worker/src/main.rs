//! The worker that runs the model. It answers each [`ModelRequest`] in turn with [`ModelReply`]s.

use std::error::Error;

use futures::StreamExt;
use futures::channel::mpsc;
use gloo::net::http::Request;
use messages::{BackendChoice, ModelReply, ModelRequest};
use model::{Backend, Weights, Writer, answer_timing};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    console_error_panic_hook::set_once();
    let (sender, mut requests) = mpsc::unbounded();
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let text = event.data().as_string().unwrap_or_default();
        sender.unbounded_send(text).expect("the loop below never ends");
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));

    wasm_bindgen_futures::spawn_local(async move {
        let mut writer = None;
        while let Some(request) = requests.next().await {
            let reply = answer(&request, &mut writer).await;
            send(&reply.unwrap_or_else(|error| ModelReply::Error { message: error.to_string() }));
        }
    });
}

async fn answer(request: &str, writer: &mut Option<Writer>) -> Result<ModelReply, Box<dyn Error>> {
    match serde_json::from_str(request)? {
        ModelRequest::Load { weights_url, backend } => {
            let (backend, weights) = futures::join!(Backend::open(backend), read(&weights_url));
            let backend = backend.map_err(|cause| {
                // wgpu's account lists every native API that it did not try.
                web_sys::console::warn_1(&cause.to_string().into());
                "this browser offers no usable WebGPU adapter"
            })?;
            let loaded = Writer::ready(&weights?, &backend).await;
            let loaded = loaded.on_move(|backend| send(&ModelReply::Moved { backend }));
            Ok(ModelReply::Loaded { backend: writer.insert(loaded).backend() })
        }
        ModelRequest::Time { weights_url, cards } => {
            let weights = read(&weights_url).await?;
            let backend = Backend::open(BackendChoice::Gpu).await.ok();
            Ok(answer_timing(&weights, backend.as_ref().and_then(Backend::gpu), &cards, &mut send)
                .await)
        }
        request => {
            let writer = writer.as_mut().ok_or("no weights are loaded")?;
            Ok(writer.answer(request, &mut send).await)
        }
    }
}

#[wasm_bindgen]
extern "C" {
    /// From `app/boot/worker.js`: a file that the page sent along with the module.
    #[wasm_bindgen(js_name = handedFile)]
    fn handed_file(name: &str) -> Option<web_sys::Blob>;
}

async fn read(url: &str) -> Result<Weights, String> {
    let bytes = download(url).await.map_err(|cause| format!("cannot download {url}: {cause}"))?;
    Weights::from_bytes(&bytes).map_err(|cause| format!("cannot read {url}: {cause}"))
}

async fn download(url: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    if let Some(file) = handed_file(url) {
        let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| "the browser has lost its copy")?;
        return Ok(js_sys::Uint8Array::new(&buffer).to_vec());
    }
    let response = Request::get(url).send().await?;
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()).into());
    }
    Ok(response.binary().await?)
}

fn send(reply: &ModelReply) {
    let text = serde_json::to_string(reply).expect("replies are plain data");
    scope().post_message(&text.into()).expect("a string can be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
