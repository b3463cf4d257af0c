//! My cards on show. Their look is in `app/style/keep.css` and `my-cards.css`.

mod cards;
mod columns;
pub mod form;
mod import;
mod item;
pub mod notices;
mod overview;
mod pace;
mod parts;
mod share;
pub mod toolbar;
mod window;
