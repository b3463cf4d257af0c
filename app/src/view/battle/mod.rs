//! The battles on show, and the controls that make examples of them. Their look is in
//! `app/style/battle.css`.

pub mod controls;
mod correct;
mod deck;
mod examples;
mod inspector;
mod labels;
mod moves;
pub mod note;
pub mod panel;
pub mod question;
mod scenes;
mod set_up;
