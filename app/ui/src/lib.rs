//! What the workbench and the views that it loads on demand have in common.

pub mod assets;
pub mod board;
pub mod card_face;
mod controls;
pub mod desktop;
pub mod elements;
pub mod files;
pub mod gallery;
pub mod highlight;
pub mod listing;
mod loading;
pub mod play;
mod runner;
pub mod store;
pub mod verdict;
pub mod views;
pub mod workers;

pub use card_face::{CardFace, Palette, Shape};
pub use controls::{Dialog, Menu, focus, focus_on, icon, prefers_stillness};
pub use loading::{Downloads, OfflineNote, ReloadOffer, UpdateNotice};
pub use runner::{ModelStatus, Phase, Run, Runner, Start, explain};

use wasm_bindgen::{JsCast, JsValue};

/// A JavaScript exception's message.
pub fn describe(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |e| e.message().into())
}

/// The window's height, in CSS pixels.
pub fn screen_height() -> f64 {
    leptos::prelude::window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default()
}

/// As in "1 round" and "2 rounds".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What an `unsupported` verdict says of the words that its program marks `Unknown`.
pub fn left_out(words: &[String]) -> String {
    let quoted: Vec<String> = words.iter().map(|words| format!("“{words}”")).collect();
    match quoted.is_empty() {
        true => "The program leaves out part of the card.".to_owned(),
        false => format!("The program leaves out {}.", quoted.join(", ")),
    }
}
