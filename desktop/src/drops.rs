//! Files dropped on the window. WebKitGTK hides them from the page, so they are read here, and
//! `bridge.js` makes the drop again with their contents.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gtk::prelude::*;
use serde::Serialize;
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;
use wry::DragDropEvent;

use crate::bridge::Notice;
use crate::dialogs;

/// A file passes through a script, in several copies.
const MAX_MB: u64 = 64;

#[derive(Serialize)]
pub struct DroppedFile {
    name: String,
    base64: String,
}

pub fn handler<T: Fn(Notice)>(window: &Window, tell: T) -> impl Fn(DragDropEvent) -> bool + use<T> {
    let window = window.gtk_window().clone();
    move |event| {
        let DragDropEvent::Drop { paths, position: (x, y) } = event else { return false };
        let mut files = Vec::new();
        for path in paths {
            let name = path.file_name().unwrap_or_default().display().to_string();
            match read(&path) {
                Ok(bytes) => {
                    files.push(DroppedFile { name, base64: BASE64_STANDARD.encode(bytes) })
                }
                Err(error) => {
                    let heading = format!("{name} cannot be dropped here");
                    dialogs::message(Some(&window), &heading, &error.to_string()).show();
                }
            }
        }
        tell(Notice::Dropped { x, y, files });
        true
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("It is not a file."));
    }
    let (mut bytes, limit) = (Vec::new(), MAX_MB << 20);
    if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("It has more than {MAX_MB} MB.")));
    }
    Ok(bytes)
}
