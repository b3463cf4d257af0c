//! What only WebKitGTK needs.

use gtk::prelude::*;
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt as _, WebViewExt};
use wry::{WebView, WebViewExtUnix};

use crate::dialogs;

/// Its painting on the GPU crashes now and then in Mesa's software driver, and the page is plain
/// enough to do without.
pub fn paint_on_the_cpu(page: &WebView) {
    if let Some(settings) = WebViewExt::settings(&page.webview()) {
        settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
    }
}

/// Otherwise the window would keep its last picture, and answer nothing. It asks first, as a page
/// that crashed at every start would never stop reloading.
pub fn offer_reload_after_a_crash(
    page: &WebView,
    window: &Window,
    reload: impl Fn() + Clone + 'static,
) {
    let window = window.gtk_window().clone();
    page.webview().connect_web_process_terminated(move |_, _| {
        let detail = "It will be loaded again, with the cards that were saved.";
        let dialog = dialogs::message(Some(&window), "The page has crashed", detail);
        let reload = reload.clone();
        dialog.connect_response(move |_, _| reload());
        dialog.show();
    });
}
