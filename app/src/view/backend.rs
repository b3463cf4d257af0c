//! Where the model runs, and what to do when a worker fails.

use leptos::prelude::*;
use messages::{BackendChoice, BackendInfo};
use ui::{Downloads, ModelStatus, ReloadOffer, Runner, desktop};

use super::adapter::AdapterPicker;

const CHOICES: [(BackendChoice, &str); 3] =
    [(BackendChoice::Auto, "Auto"), (BackendChoice::Gpu, "GPU"), (BackendChoice::Cpu, "CPU")];

#[component]
pub fn BackendPicker(runner: Runner, timing: AnyView) -> impl IntoView {
    let status = move || match runner.model_status.get() {
        ModelStatus::Loading => "loading",
        ModelStatus::Ready(_) => "ready",
        ModelStatus::Failed => "failed",
    };
    // A forced backend starts or fails, so it can be named before it is ready.
    let name = move || {
        match (&*runner.model_status.read(), runner.choice.get()) {
            (ModelStatus::Ready(BackendInfo::Gpu { adapter, .. }), _) => {
                desktop::api_and_name(adapter).0
            }
            (ModelStatus::Loading, BackendChoice::Gpu) if !desktop::is_active() => "WebGPU",
            (ModelStatus::Ready(BackendInfo::Cpu { .. }), _)
            | (ModelStatus::Loading, BackendChoice::Cpu) => "CPU",
            (ModelStatus::Loading, _) => "Starting",
            (ModelStatus::Failed, _) => "Not running",
        }
        .to_owned()
    };
    let detail = move || match runner.model_status.get() {
        ModelStatus::Loading => "loading the model…".to_owned(),
        ModelStatus::Ready(BackendInfo::Gpu { adapter, software, reason }) => {
            let (_, adapter) = desktop::api_and_name(&adapter);
            format!("{adapter}{}, {reason}", if software { " (software, so slow)" } else { "" })
        }
        // To have no GPU is no fault, and needs no excuse.
        ModelStatus::Ready(BackendInfo::Cpu { gpu_tried: false, .. }) => String::new(),
        ModelStatus::Ready(BackendInfo::Cpu { reason, .. }) => reason,
        ModelStatus::Failed => String::new(),
    };
    let choices = CHOICES.map(|(choice, label)| {
        let chosen = move || runner.choice.get() == choice;
        view! {
            <button
                type="button"
                aria-pressed=move || chosen().to_string()
                on:click=move |_| {
                    // After a lost device, the same button asks for a new one.
                    let is_on_cpu = matches!(
                        runner.model_status.get_untracked(),
                        ModelStatus::Ready(BackendInfo::Cpu { .. })
                    );
                    if runner.choice.get_untracked() != choice
                        || (choice == BackendChoice::Gpu && is_on_cpu)
                    {
                        runner.use_backend(choice);
                    }
                }
            >
                {label}
            </button>
        }
    });
    let picker = if desktop::is_active() {
        view! { <AdapterPicker runner /> }.into_any()
    } else {
        view! { <div class="segmented" role="group" aria-label="Where the model runs">{choices}</div> }.into_any()
    };
    view! {
        <div class="backend">
            <Downloads />
            <p role="status">
                <strong data-testid="backend" data-status=status>{name}</strong>
                <span data-testid="backend-detail">{detail}</span>
            </p>
            {picker}
            {timing}
        </div>
    }
}

#[component]
pub fn Trouble(runner: Runner) -> impl IntoView {
    let on_gpu = move || {
        // A native driver may crash before `auto` has said where the model runs.
        runner.choice.get() == BackendChoice::Gpu
            || (desktop::is_active() && runner.model_status.get() == ModelStatus::Failed)
            || matches!(runner.model_status.get(), ModelStatus::Ready(BackendInfo::Gpu { .. }))
    };
    move || {
        let message = runner.trouble.get()?;
        Some(view! {
            <div class="notice" role="alert" data-testid="trouble">
                <p>{message}</p>
                <button type="button" data-testid="retry" on:click=move |_| runner.retry()>
                    "Try again"
                </button>
                <ReloadOffer />
                <Show when=on_gpu>
                    <button
                        type="button"
                        data-testid="use-cpu"
                        on:click=move |_| runner.use_backend(BackendChoice::Cpu)
                    >
                        "Use the CPU"
                    </button>
                </Show>
            </div>
        })
    }
}
