//! The switch between the workbench and the other views, and the places where those are drawn.

use leptos::ev::{self, MouseEvent};
use leptos::html::Div;
use leptos::prelude::*;
use ui::views::{self, Context, Wish};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Url, UrlSearchParams};

use crate::state::{State, Work};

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
    fn name(self) -> &'static str {
        match self {
            Self::Workbench => "workbench",
            Self::Play => "play",
            Self::Inside => "inside",
            Self::Benchmark => "benchmark",
            Self::Showcase => "showcase",
        }
    }

    fn label(self) -> &'static str {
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
    fn address(self) -> Option<String> {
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

#[component]
pub fn Tabs(open: RwSignal<Tab>) -> impl IntoView {
    window_event_listener(ev::popstate, move |_| open.set(Tab::requested()));
    let link = move |tab: Tab| {
        let address = move || {
            open.track();
            tab.address()
        };
        // With a modifier, the browser opens it in another tab.
        let follow = move |event: MouseEvent| {
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                tab.visit(open);
            }
        };
        view! {
            <a
                href=address
                data-testid=format!("tab-{}", tab.name())
                aria-current=move || (open.get() == tab).then_some("page")
                on:click=follow
            >
                {tab.label()}
            </a>
        }
    };
    let links = [Tab::Workbench, Tab::Play, Tab::Inside, Tab::Benchmark].map(link);
    view! { <nav class="tabs" aria-label="Views">{links}</nav> }
}

#[component]
pub fn ShowcaseButton(open: RwSignal<Tab>) -> impl IntoView {
    view! {
        <button
            type="button"
            class="small quiet showcase-button"
            data-testid="tab-showcase"
            title="A full-screen show for a booth"
            on:click=move |_| Tab::Showcase.visit(open)
        >
            {ui::icon("M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15M10 9V15L15 12Z")}
            <span>{Tab::Showcase.label()}</span>
        </button>
    }
}

#[component]
pub fn Views(state: State, open: RwSignal<Tab>) -> impl IntoView {
    [Tab::Play, Tab::Inside, Tab::Benchmark, Tab::Showcase]
        .map(|tab| view! { <OneView state open tab /> })
}

#[derive(Clone, PartialEq)]
enum Loading {
    Unasked,
    Busy,
    Failed(String),
    Done,
}

#[component]
fn OneView(state: State, open: RwSignal<Tab>, tab: Tab) -> impl IntoView {
    let place = NodeRef::<Div>::new();
    let loading = RwSignal::new(Loading::Unasked);
    let shown = Memo::new(move |_| open.get() == tab);
    let grant = move |wish| {
        match wish {
            Wish::Close => {}
            Wish::Open(card) => state.open(Work::from(&*card)),
            Wish::Plea(plea) => return state.desk.plea.set(plea),
        }
        Tab::Workbench.visit(open);
        ui::focus("main");
    };
    Effect::new(move || match (place.get(), loading.get()) {
        (Some(place), Loading::Unasked) if shown.get() => {
            loading.set(Loading::Busy);
            spawn_local(async move {
                let started = views::start(&format!("{}-view", tab.name()), &place, grant).await;
                loading.set(
                    started.map_or_else(|e| Loading::Failed(e.to_string()), |()| Loading::Done),
                );
            });
        }
        (Some(place), Loading::Done) => {
            let (shown, backend) = (shown.get(), state.runner.choice.get());
            let run = state.runner.run;
            let work = || {
                let card = state.card().ok();
                let rounds = if *run.card.read() == card { run.rounds.get() } else { Vec::new() };
                (card, rounds)
            };
            // Inside follows a run that is still going.
            let (card, rounds) = if shown && tab == Tab::Inside { work() } else { untrack(work) };
            let briefing = if tab == Tab::Play { state.desk.briefing.get() } else { String::new() };
            views::tell(&place, &Context { shown, backend, card, rounds, briefing });
        }
        _ => {}
    });
    let status = move || {
        match loading.get() {
        Loading::Busy => view! { <p class="placeholder" role="status">"Loading…"</p> }.into_any(),
        Loading::Failed(cause) => view! {
            <div class="notice" role="alert" data-testid="view-trouble">
                <p>{format!("This view could not open: {cause}.")}</p>
                <button type="button" on:click=move |_| loading.set(Loading::Unasked)>"Try again"</button>
                <ui::ReloadOffer />
            </div>
        }
        .into_any(),
        Loading::Unasked | Loading::Done => ().into_any(),
    }
    };
    view! {
        <div hidden=move || !shown.get()>
            {status}
            <div class=tab.name() data-testid=format!("view-{}", tab.name()) node_ref=place></div>
        </div>
    }
}
