//! The worker that reads cards, so that the page links no decoder and a big file never blocks it.
//! An `ArrayBuffer` or a string opens a file, and `null` asks for more of it. Each is answered
//! with an array of [`Entry`], which is empty at the end.

use std::io::Cursor;

use card::{Entry, Row};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A batch ends once it is this long, which the page takes in within a frame or two.
const BATCH_BYTES: usize = 32 << 10;

fn main() {
    console_error_panic_hook::set_once();
    let mut rows: Box<dyn Iterator<Item = Row>> = Box::new(std::iter::empty());
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        if let Some(bytes) = file(&event.data()) {
            rows = Box::new(card::read_stream(Cursor::new(bytes)));
        }
        scope().post_message(&batch(&mut rows).into()).expect("a string can be posted");
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

fn file(message: &JsValue) -> Option<Vec<u8>> {
    match message.dyn_ref::<ArrayBuffer>() {
        Some(buffer) => Some(Uint8Array::new(buffer).to_vec()),
        None => message.as_string().map(String::into_bytes),
    }
}

fn batch(rows: impl Iterator<Item = Row>) -> String {
    let (mut entries, mut length) = (Vec::new(), 0);
    for row in rows {
        let entry = serde_json::to_string(&Entry::from(row)).expect("entries are plain data");
        length += entry.len();
        entries.push(entry);
        if length >= BATCH_BYTES {
            break;
        }
    }
    format!("[{}]", entries.join(","))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
