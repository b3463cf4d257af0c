//! The worker that plays whole games. Its messages are those of the crate `arena-worker`.

use std::rc::Rc;

use futures::lock::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::link::launch;
use super::supervisor::Supervisor;
use crate::fault::Fault;

/// Its clones share one worker, and their requests take turns. Dropping the last ends the worker.
#[derive(Clone)]
pub struct Arena(Rc<Mutex<Supervisor>>);

impl Arena {
    pub fn start() -> Self {
        Self(Rc::new(Mutex::new(Supervisor::new(|| launch("arena-worker")))))
    }

    /// Dropping the future before its answer replaces the worker.
    pub async fn ask<T: DeserializeOwned>(&self, request: &impl Serialize) -> Result<T, Fault> {
        let supervisor = self.0.lock().await;
        let lease = supervisor.lease().await?;
        lease.link.send(request);
        let reply: Result<T, String> = lease.link.receive().await?;
        lease.release();
        reply.map_err(Fault::Reported)
    }
}
