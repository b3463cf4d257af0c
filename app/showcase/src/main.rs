//! The full-screen mode for a booth. It keeps nothing that a visitor types, and reads nothing of
//! the workbench's.

mod booth;
mod display;
mod fit;
mod live;
mod screen;
mod settings;
mod slide;
mod visitor;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(|workbench| {
        // Closing the booth drops it, and its workers with it.
        view! { <Show when=move || workbench.context.read().shown><screen::Screen workbench /></Show> }
    });
}
