//! The view of the model at work.

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(|_stage| view! { <h2>"Inside"</h2> });
}
