//! Starting and stopping the measuring, and how far it has come.

use leptos::prelude::*;
use ui::elements::{group, live, nothing, text};

use crate::fair::prices::{Prices, Progress};

/// Nothing, unless something is being measured.
pub fn progress_bar(prices: Prices) -> AnyView {
    let is_running = Memo::new(move |_| prices.progress.read().is_some());
    let words = move || match &*prices.progress.read() {
        Some(Progress { name, total: 1, .. }) => text("caption", format!("Playing {name}…")),
        Some(Progress { name, done, total, .. }) => {
            text("caption", format!("Card {} of {total}: {name}", done + 1))
        }
        None => nothing(),
    };
    let value =
        move || prices.progress.read().as_ref().map(|it| (100 * it.done + it.share) / it.total);
    live(move || match is_running.get() {
        true => {
            let bar =
                view! { <progress aria-label="Games played" max="100" value=value></progress> };
            group("fair-progress", vec![bar.into_any(), live(words)])
        }
        false => nothing(),
    })
}

/// One button in one place, so that it keeps the focus. A double click counts once.
pub fn switch(
    prices: Prices,
    label: Box<dyn Fn() -> Option<&'static str> + Send + Sync>,
    start: Box<dyn Fn()>,
) -> AnyView {
    let label =
        Memo::new(move |_| if prices.progress.read().is_some() { Some("Stop") } else { label() });
    let press = move |event: leptos::ev::MouseEvent| match label.get_untracked() {
        _ if ui::is_second_click(&event) => {}
        Some(_) if prices.progress.read_untracked().is_some() => prices.stop(),
        Some(_) => untrack(&start),
        None => {}
    };
    view! {
        <button
            type="button"
            class="small"
            data-testid="fair-switch"
            aria-disabled=move || label.get().is_none().then_some("true")
            on:click=press
        >
            {move || label.get().unwrap_or("Find the fair cost")}
        </button>
    }
    .into_any()
}
