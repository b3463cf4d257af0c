//! Tells whether a face is on the screen, or soon will be.

use js_sys::{Array, JSON};
use leptos::prelude::*;
use leptos::svg::Svg;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// The second margin is for a list that scrolls inside the page.
const OPTIONS: &str = r#"{"rootMargin": "400px", "scrollMargin": "400px"}"#;

#[wasm_bindgen]
extern "C" {
    type IntersectionObserver;
    #[wasm_bindgen(constructor)]
    fn new(on_change: &Closure<dyn Fn(Array)>, options: &JsValue) -> IntersectionObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &IntersectionObserver, element: &Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &IntersectionObserver);

    type Sighting;
    #[wasm_bindgen(method, getter = isIntersecting)]
    fn is_near(this: &Sighting) -> bool;
}

struct Watch {
    observer: IntersectionObserver,
    _on_change: Closure<dyn Fn(Array)>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Keeps `is_near` true to the element, for as long as the caller's view lasts.
pub fn watch(element: NodeRef<Svg>, is_near: RwSignal<bool>) {
    Effect::new(move |_: Option<Option<Watch>>| {
        let on_change = Closure::<dyn Fn(Array)>::new(move |sightings: Array| {
            let now = sightings.pop().unchecked_into::<Sighting>().is_near();
            if is_near.try_get_untracked() == Some(!now) {
                is_near.set(now);
            }
        });
        let element = element.get()?;
        let observer = IntersectionObserver::new(&on_change, &JSON::parse(OPTIONS).ok()?);
        observer.observe(&element);
        Some(Watch { observer, _on_change: on_change })
    });
}
