//! The window's events and frames.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use web_sys::Event;

/// Waits for the page to be redrawn, and for a closing dialog to give the focus back.
pub fn focus_soon(id: &'static str) {
    request_animation_frame(move || ui::focus(id));
}

/// Listens on the window for as long as the page lives.
pub fn listen(kind: &'static str, on_event: impl FnMut(&Event) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), kind, options, on_event).forget();
}
