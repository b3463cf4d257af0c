//! Which view is open, and its place in the address.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{Url, UrlSearchParams};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Workbench,
    Play,
    Inside,
    Benchmark,
    Showcase,
}

impl Tab {
    const ALL: [Self; 5] =
        [Self::Workbench, Self::Play, Self::Inside, Self::Benchmark, Self::Showcase];

    /// As in `?view=inside`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Workbench => "workbench",
            Self::Play => "play",
            Self::Inside => "inside",
            Self::Benchmark => "benchmark",
            Self::Showcase => "showcase",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Workbench => "Workbench",
            Self::Play => "Play",
            Self::Inside => "Inside the model",
            Self::Benchmark => "Benchmark",
            Self::Showcase => "Showcase",
        }
    }

    pub fn requested() -> Self {
        let query = location().search().and_then(|query| UrlSearchParams::new_with_str(&query));
        let Ok(query) = query else { return Self::Workbench };
        if query.has("showcase") {
            return Self::Showcase;
        }
        let name = query.get("view");
        Self::ALL
            .into_iter()
            .find(|tab| name.as_deref() == Some(tab.name()))
            .unwrap_or(Self::Workbench)
    }

    /// The page's address, with this view in place of the open one.
    pub fn address(self) -> Option<String> {
        let url = Url::new(&location().href().ok()?).ok()?;
        let query = url.search_params();
        query.delete("view");
        query.delete("showcase");
        match self {
            Self::Workbench => {}
            Self::Showcase => query.set("showcase", ""),
            Self::Play | Self::Inside | Self::Benchmark => query.set("view", self.name()),
        }
        Some(url.href())
    }

    /// Opens it, as a step that Back undoes.
    pub fn visit(self, open: RwSignal<Self>) {
        if open.get_untracked() == self {
            return;
        }
        // Some hosts, such as a sandboxed frame, refuse. The view opens all the same.
        if let Ok(history) = window().history() {
            history.push_state_with_url(&JsValue::NULL, "", self.address().as_deref()).ok();
        }
        open.set(self);
    }
}
