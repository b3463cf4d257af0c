//! Keeping and sharing the user's work: My cards, sets, links, import and export. See
//! docs/sharing.md. [`state::Keep`] holds it all, and most other files add one group of its actions.

mod art;
mod batch;
mod bin;
mod codec;
pub mod events;
pub mod export;
mod exporting;
pub mod games;
pub mod import;
pub mod importing;
pub mod intake;
mod journal;
mod key;
pub mod list;
mod open;
mod other_tabs;
pub mod programs;
pub mod record;
pub mod scope;
mod set_file;
pub mod share_link;
mod sheet;
pub mod shelf;
mod start;
pub mod state;
mod storage_notices;
mod sync;
pub mod tested;
mod transfers;
