//! The worker that runs the test unit. RustPython cannot be interrupted, so the page ends this
//! worker if it hangs.

use wasm_bindgen::prelude::*;
use wasm_tester::Service;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Battles allocate much, and this is faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    console_error_panic_hook::set_once();
    // Started before the worker reports ready, so that it counts against no program's time.
    let mut service = Service::new();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let reply = service.answer(&event.data().as_string().unwrap_or_default());
        scope().post_message(&reply.into()).expect("a string can be posted");
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
