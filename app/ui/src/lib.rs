//! What the workbench and the views that it loads on demand have in common.

pub mod assets;
pub mod board;
pub mod card_face;
mod controls;
pub mod desktop;
pub mod elements;
mod fault;
pub mod files;
pub mod gallery;
pub mod highlight;
pub mod listing;
mod loading;
pub mod play;
mod runner;
pub mod store;
mod task;
pub mod verdict;
pub mod views;
mod words;
pub mod workers;

pub use card_face::{CardFace, Palette, Shape};
pub use controls::{
    Dialog, Menu, focus, focus_on, icon, is_second_click, prefers_stillness, screen_height,
};
pub use fault::{Fault, describe};
pub use loading::{Downloads, OfflineNote, ReloadOffer, UpdateNotice};
pub use runner::{ModelStatus, Phase, Run, Runner, Start, explain};
pub use task::{TaskSlot, effect};
pub use words::{capitalised, count, left_out};
