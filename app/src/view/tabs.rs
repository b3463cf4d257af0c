//! The switch between the workbench and the other views, and the places where those are drawn.

use leptos::ev::{self, MouseEvent};
use leptos::html::Div;
use leptos::prelude::*;
use ui::views::{self, Context, ViewRequest};
use wasm_bindgen_futures::spawn_local;

use crate::state::{State, Work};
use crate::tab::Tab;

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
    let grant = move |request| {
        match request {
            ViewRequest::Close => {}
            ViewRequest::Open(card) => state.open(Work::from(&*card)),
            ViewRequest::Play(request) => return state.play_link.from_play.set(request),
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
            let for_play =
                if tab == Tab::Play { state.play_link.for_play.get() } else { String::new() };
            views::tell(&place, &Context { shown, backend, card, rounds, for_play });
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
