//! The view that runs the benchmark: what `codegen-test eval` does, on the visitor's machine.

mod data;
mod memory;
mod run;
mod settings;
mod source;
mod state;
mod view;
mod workers;

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(view::page);
}
