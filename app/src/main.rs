//! The page. It runs the repair loop itself, and leaves the model and the tester to two workers.

mod battle;
mod fair;
mod keep;
mod play;
mod state;
mod tab;
mod template;
mod view;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(view::Page);
}
