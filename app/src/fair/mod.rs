//! What cards should cost. docs/balance.md has the method.

mod measure;
pub mod prices;
