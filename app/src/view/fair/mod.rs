//! Fair costs on show. Their look is in `app/style/fair.css`.

mod controls;
pub mod panel;
mod plot;
pub mod set;
