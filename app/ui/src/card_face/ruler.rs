//! Fonts differ from device to device, so the browser measures each word.

use wasm_bindgen::prelude::*;

pub const SERIF: &str = "'Iowan Old Style', 'Palatino Linotype', serif";
/// The size at which text is measured.
pub const EM: u32 = 100;

#[wasm_bindgen]
extern "C" {
    type Canvas;
    #[wasm_bindgen(method, js_name = getContext)]
    fn context(this: &Canvas, kind: &str) -> Option<Ruler>;

    type Ruler;
    #[wasm_bindgen(method, setter)]
    fn set_font(this: &Ruler, font: &str);
    #[wasm_bindgen(method, js_name = measureText)]
    fn measure(this: &Ruler, text: &str) -> Metrics;

    type Metrics;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Metrics) -> f64;
}

thread_local! {
    /// For plain text, and for bold.
    static RULERS: [Option<Ruler>; 2] = ["normal", "bold"].map(|weight| {
        let canvas = leptos::prelude::document().create_element("canvas").ok()?;
        let ruler = canvas.unchecked_into::<Canvas>().context("2d")?;
        ruler.set_font(&format!("{weight} {EM}px {SERIF}"));
        Some(ruler)
    });
}

pub fn width(text: &str, is_bold: bool) -> u32 {
    RULERS.with(|rulers| match &rulers[usize::from(is_bold)] {
        Some(ruler) => ruler.measure(text).width().ceil() as u32,
        None => text.chars().count() as u32 * EM * 3 / 5,
    })
}
