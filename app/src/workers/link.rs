//! One running worker, and the JSON messages to and from it.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc;
use gloo::events::EventListener;
use gloo::net::http::Request;
use js_sys::WebAssembly;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::Fault;

/// A worker's two files, `NAME.js` and `NAME.wasm`. The module is compiled only once.
#[derive(Clone)]
pub struct Launcher {
    name: &'static str,
    module: Rc<RefCell<Option<JsValue>>>,
}

impl Launcher {
    pub fn new(name: &'static str) -> Self {
        Self { name, module: Rc::default() }
    }

    /// Starts a worker, and waits for its `main` to return.
    pub async fn launch(&self) -> Result<Link, Fault> {
        let module = self.module().await?;
        let script = format!("{}.js", self.name);
        let failed = |cause| Fault::Start { file: script.clone(), cause };
        let link = Link::new(Worker::new(&script).map_err(|error| failed(describe(&error)))?);
        link.worker.post_message(&module).map_err(|error| failed(describe(&error)))?;
        link.next_message().await.map_err(failed)?;
        Ok(link)
    }

    async fn module(&self) -> Result<JsValue, Fault> {
        if let Some(module) = self.module.borrow().clone() {
            return Ok(module);
        }
        let file = format!("{}.wasm", self.name);
        let bytes = download(&file)
            .await
            .map_err(|cause| Fault::Download { file: file.clone(), cause: cause.to_string() })?;
        // Streaming compilation would need the host to send the right media type.
        let module = JsFuture::from(WebAssembly::compile(&bytes))
            .await
            .map_err(|error| Fault::Start { file, cause: describe(&error) })?;
        self.module.replace(Some(module.clone()));
        Ok(module)
    }
}

/// Dropping it ends the worker, whatever that is doing.
pub struct Link {
    worker: Worker,
    /// Its messages, and any exception that it left uncaught.
    inbox: RefCell<mpsc::UnboundedReceiver<Result<String, String>>>,
    crashed: Rc<Cell<bool>>,
    _listeners: [EventListener; 2],
}

impl Link {
    fn new(worker: Worker) -> Self {
        let (messages, inbox) = mpsc::unbounded();
        let errors = messages.clone();
        let crashed = Rc::new(Cell::new(false));
        let flag = crashed.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string();
            messages.unbounded_send(Ok(text.unwrap_or_default())).ok();
        });
        let on_error = EventListener::new(&worker, "error", move |event| {
            flag.set(true);
            let cause = event.dyn_ref().map_or("it did not load".to_owned(), ErrorEvent::message);
            errors.unbounded_send(Err(cause)).ok();
        });
        Self { worker, inbox: RefCell::new(inbox), crashed, _listeners: [on_message, on_error] }
    }

    pub fn has_crashed(&self) -> bool {
        self.crashed.get()
    }

    pub fn send(&self, message: &impl Serialize) {
        let text = serde_json::to_string(message).expect("requests are plain data");
        self.worker.post_message(&text.into()).expect("a string can be posted");
    }

    pub async fn receive<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let text = self.next_message().await.map_err(Fault::Crashed)?;
        serde_json::from_str(&text).map_err(|_| Fault::Garbled)
    }

    async fn next_message(&self) -> Result<String, String> {
        poll_fn(|context| self.inbox.borrow_mut().poll_next_unpin(context))
            .await
            .expect("the listeners hold the senders")
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// An `ArrayBuffer`: copying megabytes into this module would block the page, and grow it for good.
async fn download(url: &str) -> Result<JsValue, Box<dyn std::error::Error>> {
    let response = Request::get(url).send().await?;
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()).into());
    }
    let body = web_sys::Response::from(response).array_buffer().map_err(|e| describe(&e))?;
    Ok(JsFuture::from(body).await.map_err(|error| describe(&error))?)
}

fn describe(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |e| e.message().into())
}
