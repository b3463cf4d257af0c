//! Type that is as large as its frame allows, whatever a visitor's card puts in it.

use js_sys::{Object, Reflect};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

const STEP: f64 = 0.95;
/// What does not fit even at this share of its size scrolls.
const SMALLEST: f64 = 0.45;

#[wasm_bindgen]
extern "C" {
    type MutationObserver;
    #[wasm_bindgen(constructor)]
    fn new(callback: &JsValue) -> MutationObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &MutationObserver, target: &web_sys::Node, options: &Object);
    #[wasm_bindgen(method)]
    fn disconnect(this: &MutationObserver);
}

/// Stops observing when it is dropped.
struct Watch(MutationObserver, #[expect(dead_code, reason = "kept alive")] Closure<dyn Fn()>);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

/// Lowers the frame's `--fit` whenever its content overflows. So that type does not pulse, it starts
/// from 1 again only when the window is resized, or a signal that `subject` reads changes.
pub fn keep_fitted(frame: NodeRef<Div>, subject: impl Fn() + 'static) {
    let resized = Trigger::new();
    let listener = window_event_listener(leptos::ev::resize, move |_| resized.notify());
    on_cleanup(move || listener.remove());
    Effect::new(move |_: Option<Option<Watch>>| {
        subject();
        resized.track();
        let frame = frame.get()?;
        let (element, scale) = (frame.clone(), std::cell::Cell::new(1.0));
        let shrink = move || loop {
            element.set_attribute("style", &format!("--fit: {}", scale.get())).ok();
            let fits = element.scroll_height() <= element.client_height()
                && element.scroll_width() <= element.client_width();
            if fits || scale.get() <= SMALLEST {
                break;
            }
            scale.set(scale.get() * STEP);
        };
        shrink();
        let callback = Closure::<dyn Fn()>::new(shrink);
        let (observer, options) = (MutationObserver::new(callback.as_ref()), Object::new());
        for change in ["childList", "characterData", "subtree"] {
            Reflect::set(&options, &change.into(), &JsValue::TRUE).ok();
        }
        // A neighbour that grows takes room from the frame.
        observer.observe(&frame.parent_node()?, &options);
        Some(Watch(observer, callback))
    });
}
