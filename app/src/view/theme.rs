//! The switch between light and dark.

use leptos::prelude::*;

const KEY: &str = "codegen-test.theme.1";
const HALF_DISC: &str =
    "M12 3a9 9 0 0 0 0 18a9 9 0 0 0 0-18V21M12 7h7M12 10.3h8.5M12 13.7h8.5M12 17h7";

#[component]
pub fn ThemeButton() -> impl IntoView {
    let storage = || window().local_storage().ok().flatten();
    let system = || window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let system_theme =
        move || if system().is_some_and(|dark| dark.matches()) { "dark" } else { "light" };

    let stored = storage().and_then(|storage| storage.get_item(KEY).ok().flatten());
    let mut choice = ["light", "dark"].into_iter().find(|&theme| stored.as_deref() == Some(theme));
    apply(choice);

    // A switch to the system's own theme forgets the choice, so that the page follows it again.
    let switch = move |_| {
        let next = if choice.unwrap_or_else(system_theme) == "dark" { "light" } else { "dark" };
        choice = (next != system_theme()).then_some(next);
        apply(choice);
        // Without storage, it holds until the page closes.
        if let Some(storage) = storage() {
            choice.map_or_else(|| storage.remove_item(KEY), |it| storage.set_item(KEY, it)).ok();
        }
    };
    let label = "Switch between light and dark";
    view! {
        <button
            type="button"
            class="small quiet"
            data-testid="theme"
            aria-label=label
            title=label
            on:click=switch
        >
            {ui::icon(HALF_DISC)}
        </button>
    }
}

fn apply(theme: Option<&str>) {
    if let Some(root) = document().document_element() {
        root.set_attribute("data-theme", theme.unwrap_or("system")).ok();
    }
}
