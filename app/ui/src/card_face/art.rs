//! The maker's own image, and which part of it the card shows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::ART;

pub const MAX_ZOOM: f64 = 4.0;
/// The longest side of a kept image, in pixels.
pub const MAX_SIDE: u32 = 2400;
/// Above any image of that size.
const MAX_URL_BYTES: usize = 16 << 20;
/// None of these can hold a script or name another file, as SVG can.
const HEADS: [&str; 3] =
    ["data:image/webp;base64,", "data:image/jpeg;base64,", "data:image/png;base64,"];
/// The parts into which a pixel is cut, so that a small image still moves smoothly.
const FINENESS: f64 = 100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Art {
    /// A `data:` URL with one of the [`HEADS`], and only base64 after it.
    image: Arc<str>,
    width: u32,
    height: u32,
    /// The point of the image that is in the middle of the window, from 0 to 1.
    x: f64,
    y: f64,
    /// At 1, the image just fills the window.
    zoom: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    image: String,
    width: u32,
    height: u32,
    x: f64,
    y: f64,
    zoom: f64,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum BadArt {
    #[error("the art is not a WebP, JPEG or PNG image in a base64 data URL")]
    Format,
    #[error("the art must be from 1 to {MAX_SIDE} pixels each way, and at most 16 MB")]
    Size,
}

impl TryFrom<Unchecked> for Art {
    type Error = BadArt;

    fn try_from(Unchecked { image, width, height, x, y, zoom }: Unchecked) -> Result<Self, BadArt> {
        Ok(Self::new(&image, width, height)?.placed(x, y, zoom))
    }
}

impl Art {
    pub(super) fn new(image: &str, width: u32, height: u32) -> Result<Self, BadArt> {
        let is_base64 =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
        let data = HEADS.iter().find_map(|head| image.strip_prefix(head));
        if !data.is_some_and(|data| !data.is_empty() && data.bytes().all(is_base64)) {
            return Err(BadArt::Format);
        }
        if image.len() > MAX_URL_BYTES || width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(BadArt::Size);
        }
        Ok(Self { image: image.into(), width, height, x: 0.5, y: 0.5, zoom: 1.0 })
    }

    pub(super) fn url(&self) -> &str {
        &self.image
    }

    pub(super) fn zoom(&self) -> f64 {
        self.zoom
    }

    pub(super) fn centred(self) -> Self {
        self.placed(0.5, 0.5, 1.0)
    }

    /// Moves the image by these shares of the window's width and height, and zooms by `factor`.
    pub(super) fn moved(self, right: f64, down: f64, factor: f64) -> Self {
        let [.., across, high] = self.crop();
        let (x, y, zoom) = (self.x - right * across, self.y - down * high, self.zoom * factor);
        self.placed(x, y, zoom)
    }

    /// As near to that as leaves no part of the window bare.
    fn placed(mut self, x: f64, y: f64, zoom: f64) -> Self {
        // Unlike `clamp`, this takes a NaN to a bound.
        let within = |value: f64, least: f64, most: f64| value.max(least).min(most);
        self.zoom = within(zoom, 1.0, MAX_ZOOM);
        let [.., across, high] = self.crop();
        self.x = within(x, across / 2.0, 1.0 - across / 2.0);
        self.y = within(y, high / 2.0, 1.0 - high / 2.0);
        self
    }

    /// The left, top, width and height of what is shown, as shares of the image.
    pub(super) fn crop(&self) -> [f64; 4] {
        let wideness = f64::from(self.width * ART[3]) / f64::from(self.height * ART[2]);
        let (across, high) = (wideness.recip().min(1.0) / self.zoom, wideness.min(1.0) / self.zoom);
        [self.x - across / 2.0, self.y - high / 2.0, across, high]
    }

    /// The image on a ground of this colour, for an `<svg>` that has its [`Art::view_box`].
    pub(super) fn markup(&self, ground: &str) -> String {
        let [width, height] = self.fine([1.0; 2]);
        format!(
            "<rect width='{width}' height='{height}' fill='{ground}'/><image width='{width}' \
             height='{height}' preserveAspectRatio='none' href='{}'/>",
            self.image
        )
    }

    pub(super) fn view_box(&self) -> String {
        let [left, top, across, high] = self.crop();
        let ([x, y], [width, height]) = (self.fine([left, top]), self.fine([across, high]));
        format!("{x} {y} {width} {height}")
    }

    fn fine(&self, [across, down]: [f64; 2]) -> [u32; 2] {
        [across * f64::from(self.width), down * f64::from(self.height)]
            .map(|it| (it * FINENESS) as u32)
    }
}
