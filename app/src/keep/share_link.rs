//! Share links: a record in the fragment, which no server sees. docs/sharing.md has the format.

use js_sys::{Promise, Reflect, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::notice::Topic;
use super::record::{Record, Unreadable};
use super::{Keep, Pane};

const MARK: &str = "#card=";
const VERSION: u32 = 1;
const MAX_RECORD_BYTES: usize = 128 << 10;
/// Deflate can grow data a thousandfold, so it is fed little at a time.
const FEED_BYTES: usize = 1024;
/// The browsers' name for zlib, which ends in a checksum.
const ZLIB: &str = "deflate";

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it holds over {} KB, which is the limit", MAX_RECORD_BYTES >> 10)]
    TooLarge,
    #[error("this browser is too old for it")]
    OldBrowser,
}

/// Who can open a link to this copy of the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Anyone,
    ThisComputer,
    /// A file, or the desktop app. Its links have no address, and are for pasting into Import.
    Nobody,
}

pub fn reach() -> Reach {
    let host = location().hostname().unwrap_or_default();
    let is_web = location().protocol().is_ok_and(|scheme| scheme.starts_with("http"));
    match host.as_str() {
        // On Windows, a desktop app's own scheme takes this form.
        _ if !is_web || host.ends_with(".localhost") => Reach::Nobody,
        "localhost" | "127.0.0.1" | "[::1]" => Reach::ThisComputer,
        _ => Reach::Anyone,
    }
}

pub async fn write(record: &Record) -> Result<String, LinkError> {
    let text = record.write();
    if text.len() > MAX_RECORD_BYTES {
        return Err(LinkError::TooLarge);
    }
    let packed = pipe(text.as_bytes(), Codec::packer(ZLIB)).await?;
    let base64 = window().btoa(&packed.into_iter().map(char::from).collect::<String>());
    let code = base64.unwrap_or_default().replace('+', "-").replace('/', "_").replace('=', "");
    let address = match reach() {
        Reach::Nobody => "codegen-test".to_owned(),
        _ => location().origin().unwrap_or_default() + &location().pathname().unwrap_or_default(),
    };
    Ok(format!("{address}{MARK}{VERSION}.{code}"))
}

/// What follows the mark, if the text is a link and nothing more. Mail may have wrapped it.
pub fn payload(text: &str) -> Option<&str> {
    let (address, payload) = text.trim().split_once(MARK)?;
    (!address.contains(['{', '\n', '\t'])).then_some(payload)
}

async fn read(payload: &str) -> Result<Record, LinkError> {
    let (version, code) = payload.split_once('.').ok_or(Unreadable::Damaged)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => return Err(Unreadable::Newer.into()),
        _ => return Err(Unreadable::Damaged.into()),
    }
    // The sentence around a link may have left its punctuation.
    let code = code.trim_end_matches(['.', ',', '!', '?', ')', ']', '>', '"', '\'']);
    let bytes = window().atob(&code.replace('-', "+").replace('_', "/"));
    let packed: Vec<u8> = bytes.or(Err(Unreadable::Damaged))?.chars().map(|c| c as u8).collect();
    let text = String::from_utf8(pipe(&packed, Codec::unpacker(ZLIB)).await?);
    let mut record = Record::read(&text.or(Err(Unreadable::Damaged))?)?;
    // A verdict is earned here, and not taken on trust.
    record.last = None;
    Ok(record)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = CompressionStream)]
    type Codec;
    #[wasm_bindgen(constructor, catch, js_class = CompressionStream)]
    fn packer(format: &str) -> Result<Codec, JsValue>;
    #[wasm_bindgen(constructor, catch, js_class = DecompressionStream)]
    fn unpacker(format: &str) -> Result<Codec, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn writable(this: &Codec) -> End;
    #[wasm_bindgen(method, getter)]
    fn readable(this: &Codec) -> End;

    /// A stream, or its reader or writer.
    type End;
    #[wasm_bindgen(method, js_name = getWriter)]
    fn writer(this: &End) -> End;
    #[wasm_bindgen(method, js_name = getReader)]
    fn reader(this: &End) -> End;
    #[wasm_bindgen(method)]
    fn write(this: &End, chunk: &Uint8Array) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &End) -> Promise;
    #[wasm_bindgen(method)]
    fn read(this: &End) -> Promise;
}

async fn pipe(input: &[u8], codec: Result<Codec, JsValue>) -> Result<Vec<u8>, LinkError> {
    let codec = codec.or(Err(LinkError::OldBrowser))?;
    let (writer, reader) = (codec.writable().writer(), codec.readable().reader());
    // The writes are handled but not awaited: each waits for a read, which fails if they do.
    let writes = input.chunks(FEED_BYTES).map(|chunk| writer.write(&chunk.into()));
    writes.for_each(|write| drop(JsFuture::from(write)));
    drop(JsFuture::from(writer.close()));
    let mut output = Vec::new();
    while output.len() <= MAX_RECORD_BYTES {
        let next = JsFuture::from(reader.read()).await.or(Err(Unreadable::Damaged))?;
        match Reflect::get(&next, &"value".into()).and_then(JsValue::dyn_into::<Uint8Array>) {
            Ok(chunk) => output.extend(chunk.to_vec()),
            Err(_) => return Ok(output),
        }
    }
    Err(LinkError::TooLarge)
}

impl Keep {
    /// Opens the link in the address, if there is one.
    pub(super) async fn open_address(self) {
        let fragment = location().hash().unwrap_or_default();
        let Some(payload) = payload(&fragment) else { return };
        self.show_workbench();
        match self.open_link(payload).await {
            // Else a reload would turn from the user's later changes back to the link.
            Ok(()) if self.shelf.trouble.read_untracked().is_none() => {
                let address = location().href().unwrap_or_default();
                let bare = address.split('#').next();
                window()
                    .history()
                    .and_then(|h| h.replace_state_with_url(&JsValue::NULL, "", bare))
                    .ok();
            }
            Ok(()) => {}
            Err(error) => {
                let advice = match error {
                    LinkError::Unreadable(Unreadable::Newer) => "Reload to update the page, or ask",
                    LinkError::Unreadable(Unreadable::Damaged) => "Ask for the whole link, or",
                    LinkError::TooLarge | LinkError::OldBrowser => "Ask",
                };
                let text = format!(
                    "This link cannot be opened: {error}. Your own cards are untouched. {advice} \
                    for the card as a file."
                );
                self.warn(Topic::Link, text, &[("Import a card", |keep| keep.show(Pane::Import))]);
            }
        }
    }

    /// Adds a link's card to My cards, unless it is there already, and opens it.
    pub(super) async fn open_link(self, payload: &str) -> Result<(), LinkError> {
        let record = read(payload).await?;
        let known = self.shelf.find(&|entry| entry.record.is_like(&record));
        let news = if known.is_some() { "was already in" } else { "has been added to" };
        let text = format!("The shared card “{}” {news} My cards.", record.title());
        self.open(&known.map_or_else(|| self.shelf.put(None, record), |entry| entry.key));
        self.tell(Topic::Link, text, &[]);
        Ok(())
    }
}
