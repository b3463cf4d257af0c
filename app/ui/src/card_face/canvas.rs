//! The browser's drawing and encoding of images.

use js_sys::Promise;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, HtmlImageElement};

#[derive(Clone, Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the browser has no room for an image of {0} by {1} pixels")]
    NoRoom(u32, u32),
    #[error("the art of “{0}” is damaged")]
    DamagedArt(String),
    #[error("the browser would not draw it ({0})")]
    Refused(String),
}

impl From<JsValue> for PictureError {
    fn from(error: JsValue) -> Self {
        Self::Refused(crate::fault::describe(&error))
    }
}

#[wasm_bindgen]
extern "C" {
    pub type Brush;
    #[wasm_bindgen(method, setter = imageSmoothingQuality)]
    fn set_smoothing(this: &Brush, quality: &str);
    #[wasm_bindgen(method, setter = fillStyle)]
    pub fn set_fill(this: &Brush, colour: &str);
    #[wasm_bindgen(method, js_name = fillRect)]
    pub fn fill(this: &Brush, x: f64, y: f64, width: f64, height: f64);
    #[wasm_bindgen(method, setter)]
    pub fn set_font(this: &Brush, font: &str);
    #[wasm_bindgen(method, js_name = fillText)]
    pub fn write(this: &Brush, text: &str, x: f64, y: f64, widest: f64);
    #[wasm_bindgen(method, catch, variadic, js_name = drawImage)]
    pub fn draw(this: &Brush, image: &HtmlImageElement, places: &[f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = getImageData)]
    fn pixels(this: &Brush, x: u32, y: u32, width: u32, height: u32) -> Result<Pixels, JsValue>;

    type Pixels;
    #[wasm_bindgen(method, getter)]
    fn data(this: &Pixels) -> Vec<u8>;
}

pub struct Canvas {
    pub element: HtmlCanvasElement,
    pub brush: Brush,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Result<Self, PictureError> {
        let element: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        element.set_width(width);
        element.set_height(height);
        let brush = element.get_context("2d")?.ok_or(PictureError::NoRoom(width, height))?;
        let brush: Brush = brush.unchecked_into();
        brush.set_smoothing("high");
        Ok(Self { element, brush })
    }

    /// A canvas that is too large for the browser stays blank, with no error, so this looks.
    pub fn painted(width: u32, height: u32, colour: &str) -> Result<Self, PictureError> {
        let canvas = Self::new(width, height)?;
        canvas.brush.set_fill(colour);
        canvas.brush.fill(0.0, 0.0, width.into(), height.into());
        let corner = canvas.brush.pixels(width - 1, height - 1, 1, 1);
        let is_painted = corner.is_ok_and(|corner| corner.data().last() > Some(&0));
        is_painted.then_some(canvas).ok_or(PictureError::NoRoom(width, height))
    }

    pub async fn png(self) -> Result<Vec<u8>, PictureError> {
        let no_room = || PictureError::NoRoom(self.element.width(), self.element.height());
        let encoded = Promise::new(&mut |done, fail| {
            if let Err(error) = self.element.to_blob(&done) {
                fail.call1(&JsValue::NULL, &error).ok();
            }
        });
        let blob = JsFuture::from(encoded).await?.dyn_into().map_err(|_| no_room())?;
        crate::files::read(&blob, u64::MAX).await.map_err(|_| no_room())
    }
}

impl Drop for Canvas {
    /// Safari counts a canvas against its limit until it is collected.
    fn drop(&mut self) {
        self.element.set_width(0);
    }
}

/// The image at a `data:` or `blob:` URL, if it is one. Its pixels are not unpacked yet.
pub async fn load(url: &str) -> Option<HtmlImageElement> {
    let image = HtmlImageElement::new().ok()?;
    let loaded = Promise::new(&mut |done, fail| {
        image.set_onload(Some(&done));
        image.set_onerror(Some(&fail));
    });
    image.set_src(url);
    JsFuture::from(loaded).await.ok().map(|_| image)
}
