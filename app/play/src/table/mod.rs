//! A game as it is seen: both seats, the log, and the telling of each move. Its look is in
//! `app/style/play.css`.

mod layout;
mod motion;
mod pieces;
mod seats;
mod spot;
mod state;
mod words;

pub use self::spot::{Controls, Light, Spot};
pub use self::state::Table;
