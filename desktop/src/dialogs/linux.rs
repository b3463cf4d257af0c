//! GTK's dialogs. rfd would run them from a second thread, beside the web view's main loop.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::thread;

use gtk::prelude::*;
use gtk::{ButtonsType, FileChooserAction, FileChooserNative, MessageDialog, MessageType};
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;

/// Returns at once. `then` gets the answer, on another thread.
pub fn ask_where_to_save(
    window: &Window,
    folder: Option<&Path>,
    name: &str,
    then: impl FnOnce(Option<PathBuf>) + Send + 'static,
) {
    let (parent, action) = (Some(window.gtk_window()), FileChooserAction::Save);
    let dialog = FileChooserNative::new(Some("Save"), parent, action, None, None);
    dialog.set_modal(true);
    dialog.set_do_overwrite_confirmation(true);
    if let Some(folder) = folder {
        dialog.set_current_folder(folder);
    }
    dialog.set_current_name(name);
    // GTK does not keep a native dialog alive, so its handler does until it is answered.
    let pending = Cell::new(Some((dialog.clone(), then)));
    dialog.connect_response(move |_, response| {
        let Some((dialog, then)) = pending.take() else { return };
        let path = dialog.filename().filter(|_| response == gtk::ResponseType::Accept);
        thread::spawn(|| then(path));
    });
    dialog.show();
}

/// Waits until it is dismissed. Does nothing if there is no display.
pub fn alert(heading: &str, detail: &str) {
    if gtk::init().is_ok() {
        message(None, heading, detail).run();
    }
}

pub fn message(
    over: Option<&gtk::ApplicationWindow>,
    heading: &str,
    detail: &str,
) -> MessageDialog {
    let modal = gtk::DialogFlags::MODAL;
    let dialog = MessageDialog::new(over, modal, MessageType::Error, ButtonsType::Close, heading);
    dialog.set_title(crate::TITLE);
    dialog.set_secondary_text(Some(detail));
    dialog.connect_response(|dialog, _| dialog.close());
    dialog
}
