//! The view that runs the benchmark.

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    ui::views::serve(|_stage| view! { <h2>"Benchmark"</h2> });
}
