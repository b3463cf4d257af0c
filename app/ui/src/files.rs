//! Files that leave the page.

use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use crate::describe;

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
    download(name, media_type, bytes)
        .map_err(|error| SaveError { name: name.to_owned(), cause: describe(&error) })
}

fn download(name: &str, media_type: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts = Array::of1(&Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(URL_LIFE_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}
