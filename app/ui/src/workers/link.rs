//! One running worker, and the JSON messages to and from it.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use js_sys::{Map, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};

use crate::fault::{Fault, describe};
use crate::{assets, desktop};

/// A worker that is killed says nothing. No live one is silent for this long, even on a slow device.
const SILENCE_SECONDS: u32 = 120;

/// Starts the worker in `NAME.js` and `NAME.wasm`, and waits for its `main` to return.
pub async fn launch(name: &str) -> Result<Link, Fault> {
    launch_with(name, &[]).await
}

/// As [`launch`], and hands it some of the site's files, which it can then ask for by name.
pub async fn launch_with(name: &str, files: &[&str]) -> Result<Link, Fault> {
    if let Some(process) = desktop::process_for(name) {
        return adopt(process).await;
    }
    let script = format!("{name}.js");
    let (url, greeting) = futures::try_join!(assets::url(&script), greeting(name, files))?;
    let failed = |cause| Fault::Start { file: script.clone(), cause };
    let link = Link::new(Worker::new(&url).map_err(|error| failed(describe(&error)))?);
    link.worker.post_message(&greeting).map_err(|error| failed(describe(&error)))?;
    link.next_message().await.map_err(failed)?;
    Ok(link)
}

/// Waits for one of the desktop app's processes, which has its files built in.
pub async fn adopt(process: Worker) -> Result<Link, Fault> {
    let link = Link::new(process);
    let failed = |cause| Fault::Start { file: "codegen-test".to_owned(), cause };
    link.next_message().await.map_err(failed)?;
    Ok(link)
}

/// The future's output, unless the time runs out first.
pub async fn within<F: Future>(milliseconds: u32, future: F) -> Option<F::Output> {
    match select(pin!(future), TimeoutFuture::new(milliseconds)).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}

/// The first message, which `app/boot/worker.js` reads.
async fn greeting(name: &str, files: &[&str]) -> Result<JsValue, Fault> {
    let handed = Map::new();
    let gather = async {
        for &file in files {
            handed.set(&file.into(), &assets::blob(file).await?.into());
        }
        Ok(())
    };
    let (module, ()) = futures::try_join!(assets::module(name), gather)?;
    if files.is_empty() {
        return Ok(module);
    }
    let greeting = Object::new();
    for (key, value) in [("module", &module), ("files", handed.as_ref())] {
        Reflect::set(&greeting, &key.into(), value).expect("a new object takes any key");
    }
    Ok(greeting.into())
}

/// Dropping it ends the worker, whatever that is doing.
pub struct Link {
    worker: Worker,
    /// Its messages, and any exception that it left uncaught.
    inbox: RefCell<mpsc::UnboundedReceiver<Result<JsValue, String>>>,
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
            messages.unbounded_send(Ok(event.unchecked_ref::<MessageEvent>().data())).ok();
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
        self.post(&text.into());
    }

    /// Sends a string, a buffer or `null` as it is.
    pub fn post(&self, message: &JsValue) {
        self.worker.post_message(message).expect("plain data can be posted");
    }

    pub async fn receive<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let text = self.receive_value().await?.as_string().unwrap_or_default();
        serde_json::from_str(&text).map_err(|_| Fault::Garbled)
    }

    /// The next message, as it is.
    pub async fn receive_value(&self) -> Result<JsValue, Fault> {
        self.next_message().await.map_err(Fault::Crashed)
    }

    async fn next_message(&self) -> Result<JsValue, String> {
        let next = poll_fn(|context| self.inbox.borrow_mut().poll_next_unpin(context));
        let Some(message) = within(SILENCE_SECONDS * 1000, next).await else {
            self.crashed.set(true);
            return Err(format!("it has been silent for {SILENCE_SECONDS} s"));
        };
        message.expect("the listeners hold the senders")
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
