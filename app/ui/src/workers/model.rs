//! The model worker, as a [`Generator`].

use std::rc::Rc;

use futures::lock::Mutex;
use messages::inspection::{Question, UnknownWord};
use messages::{BackendChoice, BackendInfo, ModelReply, ModelRequest};
use repair::{Candidate, GenerateRequest, Generator};
use serde::de::DeserializeOwned;

use super::link::{Link, launch_with, within};
use super::supervisor::Supervisor;
use crate::fault::Fault;

const WEIGHTS: &str = "default.weights";
/// Generate waits its turn behind this question, and must not wait long on a dead worker.
const WORDS_PATIENCE_MS: u32 = 10_000;

#[derive(Clone)]
pub struct Model {
    supervisor: Rc<Supervisor>,
    on_move: Rc<dyn Fn(BackendInfo)>,
    /// Held while a reply is awaited, as replies share one inbox. It counts the questions.
    turn: Rc<Mutex<u32>>,
}

impl Model {
    /// Starts loading. `on_load` hears the result for this worker and for each that replaces it,
    /// and hears again if the model moves to the CPU.
    pub fn start(
        backend: BackendChoice,
        on_load: impl Fn(Result<BackendInfo, Fault>) + Copy + 'static,
    ) -> Self {
        Self::with(WEIGHTS, false, backend, on_load)
    }

    /// As [`Self::start`], with other weights, and perhaps leave to name the benchmark's cards.
    pub fn with(
        weights: &'static str,
        benchmark_cards: bool,
        backend: BackendChoice,
        on_load: impl Fn(Result<BackendInfo, Fault>) + Copy + 'static,
    ) -> Self {
        let supervisor = Supervisor::new(move || async move {
            let (link, info) = load(weights, benchmark_cards, backend)
                .await
                .inspect_err(|fault| on_load(Err(fault.clone())))?;
            on_load(Ok(info));
            Ok(link)
        });
        Self {
            supervisor: Rc::new(supervisor),
            on_move: Rc::new(move |info| on_load(Ok(info))),
            turn: Rc::default(),
        }
    }

    pub fn revive(&self) {
        self.supervisor.revive();
    }

    /// Waits for the worker and for any program that it is writing, and asks. It may be dropped at
    /// any time, and the worker goes on.
    pub async fn ask<T: DeserializeOwned>(&self, question: Question) -> Result<T, Fault> {
        let mut turn = self.turn.lock().await;
        let lease = self.supervisor.lease().await?;
        let link = lease.link.clone();
        lease.release();
        ask(&link, &mut turn, question).await
    }

    /// The words of a card's text that the model does not know, or `None` while no worker is ready.
    /// It waits for a program that is being written, and never starts or ends a worker.
    pub async fn unknown_words(&self, text: &str) -> Option<Vec<UnknownWord>> {
        let mut turn = self.turn.lock().await;
        let link = self.supervisor.ready()?;
        let answer = ask(&link, &mut turn, Question::UnknownWords(text.to_owned()));
        within(WORDS_PATIENCE_MS, answer).await?.ok()
    }
}

async fn ask<T: DeserializeOwned>(
    link: &Link,
    asked: &mut u32,
    question: Question,
) -> Result<T, Fault> {
    *asked = asked.wrapping_add(1);
    link.send(&ModelRequest::Ask { id: *asked, question });
    loop {
        match link.receive().await? {
            ModelReply::Answer { id, json } if id == *asked => {
                let answer: Result<T, String> =
                    serde_json::from_str(&json).map_err(|_| Fault::Garbled)?;
                return answer.map_err(Fault::Reported);
            }
            // Its question was dropped.
            ModelReply::Answer { .. } => {}
            ModelReply::Error { message } => return Err(Fault::Reported(message)),
            _ => return Err(Fault::Garbled),
        }
    }
}

async fn load(
    weights: &str,
    benchmark_cards: bool,
    backend: BackendChoice,
) -> Result<(Link, BackendInfo), Fault> {
    let link = launch_with("model-worker", &[weights]).await?;
    link.send(&ModelRequest::Load { weights_url: weights.to_owned(), backend });
    let info = loaded(&link).await?;
    if benchmark_cards {
        link.send(&ModelRequest::AllowBenchmarkCards);
        loaded(&link).await?;
    }
    Ok((link, info))
}

async fn loaded(link: &Link) -> Result<BackendInfo, Fault> {
    match link.receive().await? {
        ModelReply::Loaded { backend } => Ok(backend),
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
        let _turn = self.turn.lock().await;
        let lease = self.supervisor.lease().await?;
        lease.link.send(&ModelRequest::Generate { request: Box::new(request.clone()) });
        loop {
            match lease.link.receive().await? {
                ModelReply::Draft { code } => on_draft(&code),
                ModelReply::Answer { .. } => {}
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
