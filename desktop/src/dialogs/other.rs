//! The dialogs of macOS and Windows.

use std::path::{Path, PathBuf};
use std::thread;

use futures::executor::block_on;
use rfd::{AsyncFileDialog, MessageDialog, MessageLevel};
use tao::window::Window;

/// Returns at once. `then` gets the answer, on another thread.
pub fn ask_where_to_save(
    window: &Window,
    folder: Option<&Path>,
    name: &str,
    then: impl FnOnce(Option<PathBuf>) + Send + 'static,
) {
    let mut dialog = AsyncFileDialog::new().set_parent(window).set_file_name(name);
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    let answer = dialog.save_file();
    thread::spawn(|| then(block_on(answer).map(|file| file.path().to_owned())));
}

/// Waits until it is dismissed.
pub fn alert(heading: &str, detail: &str) {
    let dialog = MessageDialog::new().set_level(MessageLevel::Error);
    dialog.set_title(heading).set_description(detail).show();
}
