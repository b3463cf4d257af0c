//! The table that whole games are shown on. The Play view and the showcase both use it.

mod exhibition;
pub mod table;

pub use exhibition::Exhibition;
