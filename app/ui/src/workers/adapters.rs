//! The desktop app's process that lists the machine's adapters.

use messages::Adapter;

use super::link;
use crate::desktop::spawn;
use crate::fault::Fault;

pub async fn adapters() -> Result<Vec<Adapter>, Fault> {
    link::adopt(spawn("adapters", None)).await?.receive().await
}
