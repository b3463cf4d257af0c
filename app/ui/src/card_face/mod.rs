//! A card's face, its art, and the pictures made of it. A face is SVG that needs no style sheet.

mod art;
mod canvas;
mod editor;
mod emblem;
mod face;
mod frame;
mod gestures;
mod intake;
mod lettering;
mod look;
mod nearness;
mod picture;
mod ruler;
mod tokens;
mod typeset;
mod words;

pub use self::art::Art;
pub use self::canvas::PictureError;
pub use self::editor::ArtEditor;
pub use self::face::CardFace;
pub use self::intake::{ArtError, is_image};
pub use self::look::{Palette, Shape};
pub use self::picture::{ContactSheet, picture};
