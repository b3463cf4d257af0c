//! The model worker, as a [`Generator`].

use std::rc::Rc;

use repair::messages::{BackendChoice, BackendInfo, ModelReply, ModelRequest};
use repair::{Candidate, GenerateRequest, Generator};

use super::Fault;
use super::link::{Link, launch};
use super::supervisor::Supervisor;

const WEIGHTS: &str = "default.weights";

#[derive(Clone)]
pub struct Model {
    supervisor: Rc<Supervisor>,
    on_move: Rc<dyn Fn(BackendInfo)>,
}

impl Model {
    /// Starts loading. `on_load` hears the result for this worker and for each that replaces it,
    /// and hears again if the model moves to the CPU.
    pub fn start(
        backend: BackendChoice,
        on_load: impl Fn(Result<BackendInfo, Fault>) + Copy + 'static,
    ) -> Self {
        let supervisor = Supervisor::new(move || async move {
            let (link, info) =
                load(backend).await.inspect_err(|fault| on_load(Err(fault.clone())))?;
            on_load(Ok(info));
            Ok(link)
        });
        Self { supervisor: Rc::new(supervisor), on_move: Rc::new(move |info| on_load(Ok(info))) }
    }

    pub fn revive(&self) {
        self.supervisor.revive();
    }
}

async fn load(backend: BackendChoice) -> Result<(Link, BackendInfo), Fault> {
    let link = launch("model-worker").await?;
    link.send(&ModelRequest::Load { weights_url: WEIGHTS.to_owned(), backend });
    match link.receive().await? {
        ModelReply::Loaded { backend } => Ok((link, backend)),
        ModelReply::Error { message } => Err(Fault::Reported(message)),
        _ => Err(Fault::Garbled),
    }
}

impl Generator for Model {
    type Error = Fault;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Fault> {
        let lease = self.supervisor.lease().await?;
        lease.link.send(&ModelRequest::Generate { request: Box::new(request.clone()) });
        loop {
            match lease.link.receive().await? {
                ModelReply::Draft { code } => on_draft(&code),
                ModelReply::Moved { backend } => (self.on_move)(backend),
                ModelReply::Done { candidates } => {
                    lease.release();
                    return Ok(candidates);
                }
                ModelReply::Error { message } => return Err(Fault::Reported(message)),
                ModelReply::Loaded { .. } => return Err(Fault::Garbled),
            }
        }
    }
}
