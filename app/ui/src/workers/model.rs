//! The model worker, as a [`Generator`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use card::Card;
use futures::lock::Mutex;
use messages::inspection::{Question, UnknownWord};
use messages::{BackendChoice, BackendInfo, ModelReply, ModelRequest};
use repair::{Candidate, GenerateRequest, Generator};
use serde::de::DeserializeOwned;

use super::link::{Link, launch_with, within};
use super::supervisor::Supervisor;
use crate::fault::Fault;

pub(super) const WEIGHTS: &str = "default.weights";
/// Generate waits its turn behind this question, and must not wait long on a dead worker.
const WORDS_PATIENCE_MS: u32 = 10_000;

/// A GPU's driver can take the whole worker down, and then the CPU must finish the card.
#[derive(Clone, Copy, PartialEq)]
enum GpuUse {
    None,
    Possible,
    Crashed,
}

#[derive(Clone)]
pub struct Model {
    supervisor: Rc<Supervisor>,
    on_move: Rc<dyn Fn(BackendInfo)>,
    gpu: Rc<Cell<GpuUse>>,
    /// The cards that the worker is yet to be told to expect.
    expected: Rc<RefCell<Vec<Card>>>,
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
        let gpu = Rc::new(Cell::new(GpuUse::None));
        let shared = gpu.clone();
        let supervisor = Supervisor::new(move || {
            let gpu = shared.clone();
            async move {
                let (link, info) = load_safely(weights, benchmark_cards, backend, &gpu)
                    .await
                    .inspect_err(|fault| on_load(Err(fault.clone())))?;
                on_load(Ok(info));
                Ok(link)
            }
        });
        Self {
            supervisor: Rc::new(supervisor),
            on_move: Rc::new(move |info| on_load(Ok(info))),
            gpu,
            expected: Rc::default(),
            turn: Rc::default(),
        }
    }

    pub fn revive(&self) {
        self.supervisor.revive();
    }

    /// As [`Generator::expect`]. The worker hears of them with the next request.
    pub fn expect_later(&self, cards: Vec<Card>) {
        self.expected.replace(cards);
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

    /// One worker's attempt. If it fails, that worker is replaced.
    async fn write(
        &self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Fault> {
        let lease = self.supervisor.lease().await?;
        let cards = self.expected.take();
        if !cards.is_empty() && self.gpu.get() == GpuUse::Possible {
            lease.link.send(&ModelRequest::Expect { cards });
        }
        lease.link.send(&ModelRequest::Generate { request: Box::new(request.clone()) });
        loop {
            let reply = lease.link.receive().await;
            // Before the lease is dropped, which starts the next worker.
            if matches!(reply, Err(Fault::Crashed(_))) && self.gpu.get() == GpuUse::Possible {
                self.gpu.set(GpuUse::Crashed);
            }
            match reply? {
                ModelReply::Draft { code } => on_draft(&code),
                ModelReply::Answer { .. } | ModelReply::Loaded { .. } => {}
                ModelReply::Moved { backend } => (self.on_move)(backend),
                ModelReply::Done { candidates } => {
                    lease.release();
                    return Ok(candidates);
                }
                ModelReply::Error { message } => return Err(Fault::Reported(message)),
            }
        }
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

/// On the CPU, once a worker has crashed that may have been using the GPU.
async fn load_safely(
    weights: &str,
    benchmark_cards: bool,
    mut backend: BackendChoice,
    gpu: &Cell<GpuUse>,
) -> Result<(Link, BackendInfo), Fault> {
    loop {
        if gpu.get() == GpuUse::Crashed {
            backend = BackendChoice::Cpu;
        }
        match load(weights, benchmark_cards, backend).await {
            Err(Fault::Crashed(_)) if backend != BackendChoice::Cpu => gpu.set(GpuUse::Crashed),
            Err(fault) => return Err(fault),
            Ok((link, _)) if gpu.get() == GpuUse::Crashed => {
                let reason = "the model’s worker crashed, so the CPU took over".to_owned();
                return Ok((link, BackendInfo::Cpu { reason, gpu_tried: true }));
            }
            Ok((link, info)) => {
                let has_none = matches!(info, BackendInfo::Cpu { gpu_tried: false, .. });
                gpu.set(if has_none { GpuUse::None } else { GpuUse::Possible });
                return Ok((link, info));
            }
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

    async fn expect(&self, cards: &[Card]) {
        self.expect_later(cards.to_vec());
    }

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Fault> {
        let _turn = self.turn.lock().await;
        loop {
            let had_crashed = self.gpu.get() == GpuUse::Crashed;
            let written = self.write(request, on_draft).await;
            if written.is_ok() || had_crashed || self.gpu.get() != GpuUse::Crashed {
                return written;
            }
        }
    }
}
