//! "Time this device": the CPU and the adapter, measured as `codegen-test bench` measures them.

use leptos::prelude::*;
use ui::elements::{Button, element, group, live, nothing, plain};
use ui::workers::time_device;
use ui::{Dialog, TaskSlot, explain, gallery};
use wasm_bindgen_futures::{JsFuture, spawn_local};

const TITLE: &str = "Time this device";

pub fn timing_button() -> AnyView {
    let open = RwSignal::new(false);
    let button = Button::new("small quiet time-device")
        .id("time-device")
        .saying(TITLE, move || open.set(true));
    view! { {button} <Dialog open title=TITLE class="timing">{measurement()}</Dialog> }.into_any()
}

/// It starts as the dialog opens, and stops if that closes.
fn measurement() -> AnyView {
    let (status, report) = (RwSignal::new("Starting…".to_owned()), RwSignal::new(None));
    TaskSlot::default().start(async move {
        match time_device(gallery::cards(), |stage| status.set(format!("{stage}…"))).await {
            Ok(figures) => {
                let browser = window().navigator().user_agent().unwrap_or_default();
                report.set(Some(format!("{figures}{browser}\n")));
                status.set("Done.".to_owned());
            }
            Err(fault) => status.set(explain("timing", &fault)),
        }
    });
    let about = "The model writes the first program of each of the gallery’s cards on the CPU, and \
        on the GPU if there is one. It may take a minute. Nothing is uploaded.";
    let figures = move || {
        let Some(report) = report.get() else { return nothing() };
        let figures = element("pre", "").test_id("timing-report").saying(&report);
        let copy = move || spawn_local(copy(report.clone(), status));
        group(
            "timing-figures",
            vec![figures, Button::new("primary").id("timing-copy").saying("Copy", copy)],
        )
    };
    let status = live(move || plain(status.get()));
    let status = element("p", "hint").role("status").test_id("timing-status").holding(vec![status]);
    vec![element("p", "").saying(about), live(figures), status].into_any()
}

async fn copy(report: String, status: RwSignal<String>) {
    // Only a secure page has a clipboard.
    let is_copied = window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(&report)).await.is_ok();
    let words = match is_copied {
        true => "The figures are on your clipboard.",
        false => "The browser would not copy them. Select and copy them yourself.",
    };
    status.try_set(words.to_owned());
}
