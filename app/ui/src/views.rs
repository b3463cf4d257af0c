//! A view is a wasm module of its own, fetched when first opened, so that the form need not wait
//! for it. It and the workbench talk through the element that it is drawn in.

use card::Card;
use gloo::events::EventListener;
use js_sys::{Function, Promise, Reflect};
use leptos::prelude::*;
use messages::BackendChoice;
use repair::Round;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlElement, MessageEvent};

use crate::assets;
use crate::fault::{Fault, describe};

const CONTEXT_EVENT: &str = "context";
const REQUEST_EVENT: &str = "request";

/// What the workbench tells a view, whenever it is shown or hidden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub shown: bool,
    pub backend: BackendChoice,
    /// The card in the form, if it is valid.
    pub card: Option<Card>,
    /// That card's last run.
    pub rounds: Vec<Round>,
    /// For Play alone: a [`crate::play::WorkbenchStatus`].
    pub for_play: String,
}

/// What a view asks of the workbench.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ViewRequest {
    Close,
    Open(Box<Card>),
    /// A [`crate::play::PlayRequest`].
    Play(String),
}

/// A view's end of the connection.
#[derive(Clone, Copy)]
pub struct Workbench {
    pub context: ReadSignal<Context>,
    element: StoredValue<HtmlElement, LocalStorage>,
}

impl Workbench {
    pub fn ask(self, request: &ViewRequest) {
        send(&self.element.read_value(), REQUEST_EVENT, request);
    }
}

#[wasm_bindgen]
extern "C" {
    /// Set by `app/boot/page.js`, for the `main` that it is about to run.
    #[wasm_bindgen(thread_local_v2, js_name = viewElement)]
    static VIEW_ELEMENT: HtmlElement;
}

/// A view's `main`.
pub fn serve<V: IntoView + 'static>(view: impl FnOnce(Workbench) -> V + 'static) {
    let element = VIEW_ELEMENT.with(HtmlElement::clone);
    leptos::mount::mount_to(element.clone(), move || {
        let (context, set_context) = signal(Context::default());
        listen(&element, CONTEXT_EVENT, move |context| set_context.set(context)).forget();
        view(Workbench { context, element: StoredValue::new_local(element) })
    })
    .forget();
}

/// The workbench's end: fetches the view `name`, and starts it in `element`.
pub async fn start(
    name: &str,
    element: &Element,
    on_request: impl Fn(ViewRequest) + 'static,
) -> Result<(), Fault> {
    let script = format!("{name}.js");
    let (module, ()) = futures::try_join!(assets::module(name), assets::run_script(&script))?;
    let run = async {
        let start: Function =
            Reflect::get(&window(), &format!("start:{name}").into())?.dyn_into()?;
        JsFuture::from(Promise::from(start.call2(&JsValue::NULL, &module, element)?)).await
    };
    run.await.map_err(|error| Fault::Start { file: script.clone(), cause: describe(&error) })?;
    listen(element, REQUEST_EVENT, on_request).forget();
    Ok(())
}

pub fn tell(element: &Element, context: &Context) {
    send(element, CONTEXT_EVENT, context);
}

fn send(element: &Element, kind: &str, message: &impl Serialize) {
    let text = serde_json::to_string(message).expect("messages are plain data");
    let event = MessageEvent::new(kind).expect("any name makes an event");
    event.init_message_event_with_bubbles_and_cancelable_and_data(kind, false, false, &text.into());
    element.dispatch_event(&event).ok();
}

fn listen<T: DeserializeOwned>(
    element: &Element,
    kind: &'static str,
    on_message: impl Fn(T) + 'static,
) -> EventListener {
    EventListener::new(element, kind, move |event| {
        let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        if let Ok(message) = serde_json::from_str(&text) {
            on_message(message);
        }
    })
}
