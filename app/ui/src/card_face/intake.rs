//! Makes art of a file. Only its pixels are kept, so nothing else in the file reaches a set.

use wasm_bindgen::JsValue;
use web_sys::{Blob, File, HtmlImageElement, Url};

use super::art::{Art, MAX_SIDE};
use super::canvas::{self, Canvas, PictureError};
use super::frame::ART;

const MAX_MEGABYTES: u32 = 20;
/// A small file can unpack to gigabytes.
const MAX_MEGAPIXELS: u32 = 120;
/// Pixels to a unit of the face: the 3 of an exported picture, and half as many again to zoom into.
const DENSITY: f64 = 4.5;
const QUALITY: f64 = 0.86;
const EXTENSIONS: &str = "png jpg jpeg webp gif avif bmp svg heic tif tiff";

/// It reads as the rest of a sentence about the file.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ArtError {
    #[error("it has {0} MB, and the limit is {MAX_MEGABYTES} MB")]
    TooLarge(u32),
    #[error("it has {0} by {1} pixels, and the limit is {MAX_MEGAPIXELS} million")]
    TooManyPixels(u32, u32),
    #[error("it is not an image that this browser reads, such as a PNG, JPEG or WebP")]
    NotAnImage,
    #[error(transparent)]
    Canvas(#[from] PictureError),
}

/// Whether it claims to be one.
pub fn is_image(file: &File) -> bool {
    let name = file.name();
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    file.type_().starts_with("image/")
        || EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
}

impl Art {
    pub async fn read(file: &Blob) -> Result<Self, ArtError> {
        let megabytes = (file.size() / f64::from(1 << 20)).ceil() as u32;
        if megabytes > MAX_MEGABYTES {
            return Err(ArtError::TooLarge(megabytes));
        }
        // In an image element, even an SVG runs no script and fetches nothing.
        let url = Url::create_object_url_with_blob(file).map_err(PictureError::from)?;
        let image = canvas::load(&url).await;
        let art = image.ok_or(ArtError::NotAnImage).and_then(|image| shrunk(&image, &file.type_()));
        Url::revoke_object_url(&url).ok();
        art
    }
}

fn shrunk(image: &HtmlImageElement, media_type: &str) -> Result<Art, ArtError> {
    let (width, height) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
    if width * height == 0.0 {
        return Err(ArtError::NotAnImage);
    }
    if width * height > f64::from(MAX_MEGAPIXELS) * 1e6 {
        return Err(ArtError::TooManyPixels(width as u32, height as u32));
    }
    let needed = DENSITY * (f64::from(ART[2]) / width).max(f64::from(ART[3]) / height);
    let most = if media_type == "image/svg+xml" { needed } else { needed.min(1.0) };
    let scale = most.min(f64::from(MAX_SIDE) / width.max(height));
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0));

    let canvas = Canvas::new(width as u32, height as u32)?;
    canvas.brush.draw(image, &[0.0, 0.0, width, height]).map_err(|_| ArtError::NotAnImage)?;
    let encode = |format| {
        let url = canvas
            .element
            .to_data_url_with_type_and_encoder_options(format, &JsValue::from(QUALITY));
        url.map_err(PictureError::from)
    };
    let mut url = encode("image/webp")?;
    // Safari writes a PNG in its place, which is large, and worth it only for what may be see-through.
    if !url.starts_with("data:image/webp") && media_type == "image/jpeg" {
        url = encode("image/jpeg")?;
    }
    Art::new(&url, width as u32, height as u32).map_err(|_| ArtError::NotAnImage)
}
