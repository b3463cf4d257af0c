//! The worker that reads cards and writes sheets, so that the page links no library for them and a
//! big file never blocks it. A file is an `ArrayBuffer`, a `Uint8Array` or a string.
//!
//! | Message | Answer |
//! |---|---|
//! | A file, or `["read", file, JSON of a Mapping]`; then `null` for more | JSON of some [`Entry`]s, and of none at the end |
//! | `["tables", file]` | JSON of its tables |
//! | `["csv" or "xlsx", JSON of a Sheet]`, `["zip", name, file, ...]` | A `Uint8Array`, or a string that says why not |

mod workbook;

use std::error::Error;
use std::io::Cursor;

use card::{Entry, Found, Mapping, write};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A batch ends once it is this long, which the page takes in within a frame or two.
const BATCH_BYTES: usize = 32 << 10;

type Reading = Box<dyn Iterator<Item = Found>>;

fn main() {
    console_error_panic_hook::set_once();
    let mut reading: Reading = Box::new(std::iter::empty());
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let answer = answer(&event.data(), &mut reading);
        let answer = answer.unwrap_or_else(|error| error.to_string().into());
        scope().post_message(&answer).expect("plain data can be posted");
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

fn answer(message: &JsValue, reading: &mut Reading) -> Result<JsValue, Box<dyn Error>> {
    let Some(parts) = message.dyn_ref::<Array>() else {
        if !message.is_null() {
            *reading = Box::new(card::read_file(Cursor::new(bytes(message)), Mapping::new()));
        }
        return Ok(batch(reading).into());
    };
    let text = |index| parts.get(index).as_string().unwrap_or_default();
    let file = |index| bytes(&parts.get(index));
    let written = match text(0).as_str() {
        "read" => {
            *reading =
                Box::new(card::read_file(Cursor::new(file(1)), serde_json::from_str(&text(2))?));
            return Ok(batch(reading).into());
        }
        "tables" => return Ok(serde_json::to_string(&card::tables(Cursor::new(file(1))))?.into()),
        "csv" => write::csv(&serde_json::from_str(&text(1))?),
        "xlsx" => workbook::xlsx(&serde_json::from_str(&text(1))?)?,
        "zip" => write::zip((1..parts.length()).step_by(2).map(|at| (text(at), file(at + 1))))?,
        other => return Err(format!("there is no request {other:?}").into()),
    };
    Ok(Uint8Array::from(written.as_slice()).into())
}

fn bytes(file: &JsValue) -> Vec<u8> {
    file.as_string().map_or_else(|| Uint8Array::new(file).to_vec(), String::into_bytes)
}

fn batch(reading: &mut Reading) -> String {
    let (mut entries, mut length) = (Vec::new(), 0);
    for found in reading {
        let entry = serde_json::to_string(&Entry::from(found)).expect("entries are plain data");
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
