//! The embedded page, served through a protocol of its own and never a port.

use std::borrow::Cow;

use wry::http::header::CONTENT_TYPE;
use wry::http::{Response, StatusCode};

pub const PROTOCOL: &str = "codegen-test";
pub const HOME: &str = "codegen-test://localhost/";
/// WebView2 has no custom protocols, so wry intercepts this address there.
const HOME_AS_SEEN: &str = if cfg!(windows) { "http://codegen-test.localhost/" } else { HOME };

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub fn file(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, bytes)| *bytes)
}

/// The answer to a request for a URL's path.
pub fn respond(path: &str) -> Response<Cow<'static, [u8]>> {
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        // The page takes a plain file for a gzipped one, which spares it the inflating.
        name => name.strip_suffix(".gz").unwrap_or(name),
    };
    let bytes = file(name);
    Response::builder()
        .status(if bytes.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND })
        .header(CONTENT_TYPE, media_type(name))
        .body(bytes.unwrap_or_default().into())
        .expect("the header is a constant")
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json" | "webmanifest") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

/// Where a link leads.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    Window,
    Browser,
    /// Such as a `file:` URL, which the system might run.
    Nowhere,
}

impl Destination {
    pub fn of(url: &str) -> Self {
        if url.starts_with(HOME_AS_SEEN) {
            Self::Window
        } else if url.starts_with("https://") || url.starts_with("http://") {
            Self::Browser
        } else {
            Self::Nowhere
        }
    }
}
