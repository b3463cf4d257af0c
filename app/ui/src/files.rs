//! Files that enter and leave the page.

use futures::channel::oneshot;
use futures::future::select_all;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, Event, File, FileList, HtmlAnchorElement, HtmlInputElement, Url,
};

use crate::desktop;
use crate::fault::describe;

/// Time for the browser to start the download.
const URL_LIFE_MS: u32 = 60_000;

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot save {name}: {cause}")]
pub struct SaveError {
    pub name: String,
    pub cause: String,
}

/// Offers the bytes to the user as a file.
pub async fn save(name: &str, media_type: &str, bytes: &[u8]) -> Result<(), SaveError> {
    save_parts(name, media_type, &Array::of1(&Uint8Array::from(bytes))).await
}

/// As [`save`], from strings and byte arrays that are outside this module's memory.
pub async fn save_parts(name: &str, media_type: &str, parts: &Array) -> Result<(), SaveError> {
    offer(name, media_type, parts)
        .await
        .map_err(|error| SaveError { name: name.to_owned(), cause: describe(&error) })
}

async fn offer(name: &str, media_type: &str, parts: &Array) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_u8_array_sequence_and_options(parts, &options)?;
    if desktop::is_active() {
        return desktop::save(name, &blob).await;
    }
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(URL_LIFE_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

/// Asks the user for files of any kind, and gives none if they decline. Call it from a click.
pub async fn pick() -> Vec<File> {
    let Ok(input) = document().create_element("input") else { return Vec::new() };
    let input: HtmlInputElement = input.unchecked_into();
    input.set_type("file");
    input.set_multiple(true);
    let (answers, _listeners): (Vec<_>, Vec<_>) = ["change", "cancel"]
        .into_iter()
        .map(|kind| {
            let (tell, answer) = oneshot::channel();
            (answer, EventListener::once(&input, kind, move |_| tell.send(()).unwrap_or(())))
        })
        .unzip();
    input.click();
    drop(select_all(answers).await);
    listed(input.files())
}

#[wasm_bindgen]
extern "C" {
    type Carrier;
    #[wasm_bindgen(method, getter = dataTransfer)]
    fn dragged(this: &Carrier) -> Option<Transfer>;
    #[wasm_bindgen(method, getter = clipboardData)]
    fn pasted(this: &Carrier) -> Option<Transfer>;

    /// What is being dragged or pasted.
    pub type Transfer;
    #[wasm_bindgen(method, getter = files)]
    fn file_list(this: &Transfer) -> Option<FileList>;
    #[wasm_bindgen(method, getter)]
    fn types(this: &Transfer) -> Array;
    #[wasm_bindgen(method, js_name = getData)]
    fn data(this: &Transfer, media_type: &str) -> String;
}

impl Transfer {
    /// That of a drag, drop or paste event.
    pub fn of(event: &Event) -> Option<Self> {
        let carrier: &Carrier = event.unchecked_ref();
        carrier.dragged().or_else(|| carrier.pasted())
    }

    /// Known during a drag, while the files themselves are not.
    pub fn has_files(&self) -> bool {
        self.types().includes(&"Files".into(), 0)
    }

    pub fn files(&self) -> Vec<File> {
        listed(self.file_list())
    }

    pub fn text(&self) -> String {
        self.data("text/plain")
    }
}

fn listed(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it has {} MB, and the limit is {} MB", .size.div_ceil(1 << 20), .limit >> 20)]
    TooLarge { size: u64, limit: u64 },
    #[error("it cannot be read, and may be a folder ({0})")]
    Unreadable(String),
}

/// A file's bytes. One of more than `limit` is refused unread.
pub async fn read(file: &Blob, limit: u64) -> Result<Vec<u8>, ReadError> {
    Ok(Uint8Array::new(&buffer(file, limit).await?).to_vec())
}

/// As [`read`], but the bytes stay out of this module's memory, which never shrinks.
pub async fn buffer(file: &Blob, limit: u64) -> Result<JsValue, ReadError> {
    let size = file.size() as u64;
    if size > limit {
        return Err(ReadError::TooLarge { size, limit });
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    buffer.map_err(|error| ReadError::Unreadable(describe(&error)))
}
