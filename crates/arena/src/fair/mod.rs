//! What a card should cost: the Cost at which it wins as often as a plain minion of that Cost.
//! docs/balance.md has the method.
//!
//! A [`Study`] hands out [`Batch`]es, which [`play`] turns into [`Tally`]s anywhere and in any order.
//! The [`Estimate`] of a finished study depends only on the card, the seed and the games.

mod estimate;
mod study;
pub(crate) mod trial;

pub use self::estimate::{Beyond, Estimate, Rate};
pub use self::study::{Batch, Study, Tally};
pub use self::trial::{Story, Trial, play, story};

/// The ladder has a plain minion for each Cost from 0 to this.
pub const MOST_COST: i64 = 10;
