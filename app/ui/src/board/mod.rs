//! A battle on a board: one state of it, and a replay to step through.

mod caption;
mod difference;
mod names;
mod pairing;
mod replayer;
mod spot;
mod table;
mod tile;

pub use self::caption::{caption, character, one};
pub use self::difference::{Difference, differences};
pub use self::names::whose;
pub use self::replayer::{Replayer, STEP_MILLISECONDS};
pub use self::spot::Spot;
pub use self::table::{Picker, Table};
