//! The card on the page, drawn from the form as it stands, valid or not.

use std::sync::atomic::{AtomicU32, Ordering};

use card::Fields;
use leptos::prelude::*;

use super::art::Art;
use super::frame::{ART, Frame, styled};
use super::look::Shape;
use super::{lettering, nearness};
use crate::elements::live;

#[component]
pub fn CardFace(
    #[prop(into)] fields: Signal<Fields>,
    #[prop(into, optional)] art: Option<Signal<Option<Art>>>,
    /// It holds its place, but is drawn, and reads its signals, only while it is near the screen.
    #[prop(optional)]
    lazy: bool,
) -> impl IntoView {
    let element = NodeRef::<leptos::svg::Svg>::new();
    let is_drawn = RwSignal::new(!lazy);
    if lazy {
        nearness::watch(element, is_drawn);
    }
    // It only repeats what stands beside it, so screen readers skip it.
    view! {
        <svg
            class=if lazy { "face lazy" } else { "face" }
            viewBox="0 0 300 420"
            aria-hidden="true"
            data-testid="card-face"
            data-shape=move || is_drawn.get().then(|| Shape::of(&fields.read()).label())
            node_ref=element
        >
            {move || is_drawn.get().then(|| layers(fields, art))}
        </svg>
    }
    .into_any()
}

/// Each is drawn again only if it changes, so typing and dragging stay quick.
fn layers(fields: Signal<Fields>, art: Option<Signal<Option<Art>>>) -> Vec<AnyView> {
    let id = StoredValue::new(new_id());
    let frame = Memo::new(move |_| Frame::of(&fields.read()));
    let name = Memo::new(move |_| fields.read().name.clone());
    let art = move || art?.get();
    let image = Memo::new(move |_| art().map(Art::centred));
    let backdrop = move || {
        let Some(image) = image.get() else {
            return layer(frame.read().engraving(&id.read_value(), &name.read()));
        };
        let [x, y, width, height] = ART;
        let view_box = move || art().map(|art| art.view_box());
        let markup = move || image.markup(frame.read().palette().night);
        view! { <svg x=x y=y width=width height=height viewBox=view_box inner_html=markup></svg> }
            .into_any()
    };
    vec![
        live(backdrop),
        live(move || layer(frame.read().draw(&id.read_value()))),
        live(move || layer(lettering::draw(&id.read_value(), &fields.read()))),
    ]
}

fn layer(markup: String) -> AnyView {
    view! { <g inner_html=styled(&markup)></g> }.into_any()
}

/// A paint that is defined in a hidden face paints nothing, so no two faces share one. Each of the
/// page's modules counts for itself, from a place of its own.
fn new_id() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    thread_local!(static MODULE: u32 = (js_sys::Math::random() * 1e9) as u32);
    format!("face{}-{}", MODULE.with(u32::clone), COUNT.fetch_add(1, Ordering::Relaxed))
}
