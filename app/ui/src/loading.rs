//! What the visitor sees of [`assets`]: progress, the offline copy and updates.

use leptos::prelude::*;

use crate::assets;

/// The bytes of whatever the page is waiting for. It draws nothing when there is none.
#[component]
pub fn Downloads() -> impl IntoView {
    let status = assets::status();
    let words = move || {
        let status = status.get();
        format!("{} of {}", amount(status.loaded), amount(status.total))
    };
    when(
        move || status.get().total > 0,
        move || {
            view! {
                <div class="downloads" data-testid="downloads">
                    <progress
                        aria-label="Loaded so far"
                        aria-valuetext=words
                        max=move || status.get().total
                        value=move || status.get().loaded
                    ></progress>
                    <span aria-hidden="true">{words}</span>
                </div>
            }
            .into_any()
        },
    )
}

/// A button for a notice about a failed download, if the host may hold another version.
#[component]
pub fn ReloadOffer() -> impl IntoView {
    let status = assets::status();
    when(move || status.get().mismatch, reload_button)
}

#[component]
pub fn UpdateNotice() -> impl IntoView {
    let status = assets::status();
    let dismissed = RwSignal::new(false);
    when(
        move || status.get().update && !dismissed.get(),
        move || {
            view! {
                <div class="notice" role="status" data-testid="update">
                    <p>"A new version is ready. This tab keeps the one it has until you reload."</p>
                    {reload_button()}
                    <button type="button" on:click=move |_| dismissed.set(true)>"Later"</button>
                </div>
            }
            .into_any()
        },
    )
}

#[component]
pub fn OfflineNote() -> impl IntoView {
    let status = assets::status();
    let note = "This page is now stored on your device, and works offline.";
    when(
        move || status.get().offline,
        move || view! { <p data-testid="offline">{note}</p> }.into_any(),
    )
}

fn reload_button() -> AnyView {
    let reload = |_| drop(location().reload());
    view! { <button type="button" data-testid="reload" on:click=reload>"Reload"</button> }
        .into_any()
}

/// Like `Show`, in less code.
fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + 'static,
) -> impl IntoView {
    let holds = Memo::new(move |_| condition());
    move || holds.get().then(&view)
}

/// In whole numbers, as formatting a float would add to the page's size.
fn amount(bytes: u32) -> String {
    let tenths = bytes.saturating_add(50_000) / 100_000;
    match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{}.{} MB", tenths / 10, tenths % 10),
    }
}
