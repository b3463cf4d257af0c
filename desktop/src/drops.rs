//! Files dropped on the window. WebKitGTK hides them from the page, so they are read here, and
//! `bridge.js` makes the drop again with their contents.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gtk::prelude::*;
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;
use wry::DragDropEvent;

use crate::bridge::{DroppedFile, Notice};
use crate::dialogs;

/// The page's own limit for a file of cards.
const MAX_MB: u64 = 64;

pub fn handler<T: Fn(Notice)>(window: &Window, tell: T) -> impl Fn(DragDropEvent) -> bool + use<T> {
    let window = window.gtk_window().clone();
    // A dragged link comes as a path too.
    let are_files = |paths: &[PathBuf]| paths.first().is_some_and(|path| path.is_absolute());
    move |event| {
        match event {
            DragDropEvent::Enter { paths, .. } => {
                tell(Notice::Dragging { files: are_files(&paths) })
            }
            DragDropEvent::Leave => tell(Notice::Dragging { files: false }),
            DragDropEvent::Drop { paths, position: (x, y) } if are_files(&paths) => {
                let files = paths.iter().filter_map(|path| take(path, &window)).collect();
                tell(Notice::Dropped { x, y, files });
                return true;
            }
            _ => {}
        }
        false
    }
}

fn take(path: &Path, window: &gtk::ApplicationWindow) -> Option<DroppedFile> {
    let name = path.file_name().unwrap_or_default().display().to_string();
    let refuse = |error: &io::Error| {
        let heading = format!("{name} cannot be dropped here");
        dialogs::message(Some(window), &heading, &error.to_string()).show();
    };
    let bytes = read(path).inspect_err(refuse).ok()?;
    Some(DroppedFile { name, base64: BASE64_STANDARD.encode(bytes) })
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
