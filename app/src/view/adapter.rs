//! The desktop app's choice of where the model runs: the machine's adapters, and the CPU.

use leptos::prelude::*;
use messages::{Adapter, BackendChoice};
use ui::{Runner, desktop};

#[component]
pub fn AdapterPicker(runner: Runner) -> impl IntoView {
    // Each choice's name, and its label.
    let choices = RwSignal::new(Vec::new());
    let chosen = RwSignal::new(desktop::chosen_adapter().unwrap_or_default());
    let list = move |adapters: &[Adapter], absence: &str| {
        let mut all = vec![(String::new(), "Automatic".to_owned())];
        all.extend(adapters.iter().map(|adapter| {
            let note = if adapter.software { " (software)" } else { "" };
            (adapter.to_string(), format!("{}: {}{note}", adapter.api, adapter.name))
        }));
        all.push((desktop::CPU.to_owned(), "CPU".to_owned()));
        let name = chosen.get_untracked();
        if all.iter().all(|(known, _)| *known != name) {
            all.push((name.clone(), name + absence));
        }
        choices.set(all);
    };
    list(&[], "");
    leptos::task::spawn_local(async move {
        list(&ui::workers::adapters().await.unwrap_or_default(), " (not found)");
    });

    let choose = move |name: String| {
        if desktop::choose_adapter(&name).is_err() {
            runner.trouble.set(Some("The choice of adapter cannot be stored.".to_owned()));
            return;
        }
        runner.use_backend(match name.as_str() {
            "" => BackendChoice::Auto,
            desktop::CPU => BackendChoice::Cpu,
            _ => BackendChoice::Gpu,
        });
        chosen.set(name);
    };
    let options = move || {
        // "Use the CPU" overrules the stored choice, for now.
        let is_overruled = runner.choice.get() == BackendChoice::Cpu;
        let shown = if is_overruled { desktop::CPU.to_owned() } else { chosen.get() };
        let option = |(name, label): (String, String)| {
            let is_shown = name == shown;
            view! { <option value=name prop:selected=is_shown>{label}</option> }
        };
        choices.get().into_iter().map(option).collect_view()
    };
    view! {
        <select
            aria-label="Where the model runs"
            data-testid="adapter"
            on:change=move |event| choose(event_target_value(&event))
        >
            {options}
        </select>
    }
    .into_any()
}
