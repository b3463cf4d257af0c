//! A link's data: text in zlib's format, and that in base64url.

use js_sys::{Promise, Reflect, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::record::Unreadable;

/// Deflate can grow data a thousandfold, so it is fed little at a time.
const FEED_BYTES: usize = 1024;
/// The browsers' name for zlib, which ends in a checksum.
const ZLIB: &str = "deflate";
/// Mail wraps a link into lines that are longer than this.
const LONGEST_WORD: usize = 30;
const MOST_ENDINGS: usize = 12;

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it holds over {} KB, which is the limit", .0 >> 10)]
    TooLarge(usize),
    #[error("this browser is too old for it")]
    OldBrowser,
}

pub async fn pack(text: &str, limit: usize) -> Result<String, LinkError> {
    if text.len() > limit {
        return Err(LinkError::TooLarge(limit));
    }
    let packed = pipe(text.as_bytes(), Codec::packer(ZLIB), limit).await?;
    let base64 = window().btoa(&packed.into_iter().map(char::from).collect::<String>());
    Ok(base64.unwrap_or_default().replace('+', "-").replace('/', "_").replace('=', ""))
}

/// The data may be wrapped, and words may follow it. Only its checksum tells where it ends.
pub async fn unpack(data: &str, limit: usize) -> Result<String, LinkError> {
    let is_foreign =
        |c: char| !(c.is_ascii_alphanumeric() || c.is_whitespace() || "-_".contains(c));
    let pieces: Vec<&str> =
        data.split(is_foreign).next().unwrap_or("").split_whitespace().collect();
    let may_end = |&end: &usize| pieces.get(end).is_none_or(|next| next.len() <= LONGEST_WORD);
    for end in (1..=pieces.len()).filter(may_end).take(MOST_ENDINGS) {
        match unpack_whole(&pieces[..end].concat(), limit).await {
            Err(LinkError::Unreadable(_)) => {}
            text => return text,
        }
    }
    Err(Unreadable::Damaged.into())
}

async fn unpack_whole(code: &str, limit: usize) -> Result<String, LinkError> {
    let bytes = window().atob(&code.replace('-', "+").replace('_', "/"));
    let packed: Vec<u8> = bytes.or(Err(Unreadable::Damaged))?.chars().map(|c| c as u8).collect();
    let text = String::from_utf8(pipe(&packed, Codec::unpacker(ZLIB), limit).await?);
    Ok(text.or(Err(Unreadable::Damaged))?)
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

async fn pipe(
    input: &[u8],
    codec: Result<Codec, JsValue>,
    limit: usize,
) -> Result<Vec<u8>, LinkError> {
    let codec = codec.or(Err(LinkError::OldBrowser))?;
    let (writer, reader) = (codec.writable().writer(), codec.readable().reader());
    // The writes are handled but not awaited: each waits for a read, which fails if they do.
    let writes = input.chunks(FEED_BYTES).map(|chunk| writer.write(&chunk.into()));
    writes.for_each(|write| drop(JsFuture::from(write)));
    drop(JsFuture::from(writer.close()));
    let mut output = Vec::new();
    while output.len() <= limit {
        let next = JsFuture::from(reader.read()).await.or(Err(Unreadable::Damaged))?;
        match Reflect::get(&next, &"value".into()).and_then(JsValue::dyn_into::<Uint8Array>) {
            Ok(chunk) => output.extend(chunk.to_vec()),
            Err(_) => return Ok(output),
        }
    }
    Err(LinkError::TooLarge(limit))
}
