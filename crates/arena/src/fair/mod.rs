//! What a card should cost: the Cost at which it wins as often as a plain minion of that Cost.
//! docs/balance.md has the method.
//!
//! A [`Study`] hands out [`Batch`]es, which [`play`] turns into [`Tally`]s anywhere and in any order.
//! The [`Estimate`] of a finished study depends only on the card, the seed and the games.

mod batch;
mod estimate;
mod story;
mod study;
pub(crate) mod trial;

pub use self::batch::{Batch, Tally, play};
pub use self::estimate::{Beyond, Estimate, Rate};
pub use self::story::{Story, story};
pub use self::study::Study;
pub use self::trial::Trial;

/// The ladder has a plain minion for each Cost from 0 to this.
pub const MOST_COST: i64 = 10;
