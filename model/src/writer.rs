//! A model that is loaded on a device and ready to write programs.

use repair::messages::BackendInfo;
use repair::{Candidate, GenerateRequest, Generator};

use crate::gpu::GpuNetwork;
use crate::reference::Reference;
use crate::{
    Backend, Config, CpuNetwork, Example, Gpu, GpuCounts, GpuError, Search, SearchError,
    Vocabulary, Weights, WeightsError,
};

#[derive(Clone, Debug)]
pub struct Writer {
    engine: Engine,
    backend: BackendInfo,
    on_move: fn(BackendInfo),
    config: Config,
    pub(crate) vocabulary: Vocabulary,
    /// Actions that name a card which the tester lacks, each with that name.
    pub(crate) withheld: Vec<(u32, String)>,
}

#[derive(Clone, Debug)]
enum Engine {
    Cpu(CpuNetwork),
    /// The CPU takes over if the GPU fails.
    Gpu(GpuNetwork, CpuNetwork),
    Reference(Box<Reference>),
}

impl Writer {
    /// With the quickest engine that the backend has.
    pub fn new(weights: &Weights, backend: &Backend) -> Self {
        let Some(gpu) = backend.gpu() else {
            return Self::with(weights, Engine::Cpu(CpuNetwork::new(weights)), backend.info());
        };
        // Burn's operations take any sizes.
        Self::fused(weights, gpu).unwrap_or_else(|_| Self::reference(weights, backend))
    }

    /// With the fused kernels, on any device.
    pub fn fused(weights: &Weights, gpu: &Gpu) -> Result<Self, GpuError> {
        let engine = Engine::Gpu(GpuNetwork::new(weights, gpu)?, CpuNetwork::new(weights));
        Ok(Self::with(weights, engine, gpu.info()))
    }

    /// With Burn's own operations, to check the other engines against.
    pub fn reference(weights: &Weights, backend: &Backend) -> Self {
        let reference = Box::new(Reference::new(weights, backend.device()));
        Self::with(weights, Engine::Reference(reference), backend.info())
    }

    fn with(weights: &Weights, engine: Engine, backend: &BackendInfo) -> Self {
        let vocabulary = weights.vocabulary().clone();
        let withheld = vocabulary.grammar.benchmark_cards();
        let (backend, config) = (backend.clone(), *weights.config());
        Self { engine, backend, on_move: drop, config, vocabulary, withheld }
    }

    pub(crate) fn described(self, backend: BackendInfo) -> Self {
        Self { backend, ..self }
    }

    /// `on_move` is told if the GPU fails during a search, which the CPU then does again.
    pub fn on_move(self, on_move: fn(BackendInfo)) -> Self {
        Self { on_move, ..self }
    }

    /// Where it runs now, and why.
    pub fn backend(&self) -> BackendInfo {
        match &self.engine {
            Engine::Gpu(gpu, _) if let Some(failure) = gpu.failure() => {
                BackendInfo::Cpu { reason: format!("{failure}, so the CPU took over") }
            }
            _ => self.backend.clone(),
        }
    }

    /// What the fused kernels have asked of their device, if they are the engine.
    pub async fn gpu_counts(&self) -> Option<GpuCounts> {
        let Engine::Gpu(gpu, _) = &self.engine else { return None };
        Some(gpu.counts().await)
    }

    /// Lets programs name the benchmark's cards, for a tester that has them as its library.
    pub fn with_benchmark_cards(self) -> Self {
        Self { withheld: Vec::new(), ..self }
    }

    /// Loads the bytes of a weights file.
    pub fn load(bytes: &[u8], backend: &Backend) -> Result<Self, WeightsError> {
        Ok(Self::new(&Weights::from_bytes(bytes)?, backend))
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Distinct programs that have not been tried, best first.
    pub async fn search(
        &self,
        request: &GenerateRequest,
        search: Search,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, SearchError> {
        let passage = self.vocabulary.grammar.passage(&request.card);
        let mut prompt = self.vocabulary.prompt(&passage, request.feedback.as_ref());
        prompt.limit_to(&self.config);
        let search = Search { beam: search.beam.clamp(1, Search::WIDEST_BEAM), ..search };
        if let Engine::Gpu(gpu, _) = &self.engine
            && let Ok(decoding) = gpu.start(&prompt).await
        {
            match self.drive(decoding, request, &passage, search, on_draft).await {
                Ok(found) => return Ok(found),
                Err(_) => (self.on_move)(self.backend()),
            }
        }
        match &self.engine {
            Engine::Cpu(network) | Engine::Gpu(_, network) => {
                self.drive(network.start(&prompt), request, &passage, search, on_draft).await
            }
            Engine::Reference(reference) => {
                self.drive(reference.start(&prompt), request, &passage, search, on_draft).await
            }
        }
    }

    /// The log-probability of an example's program, from one pass with no cache. The fused kernels
    /// have no such pass, and take it step by step.
    pub async fn log_probability(&self, example: &Example) -> Result<f32, SearchError> {
        let examples = [example.clone().limited_to(&self.config)];
        match &self.engine {
            Engine::Gpu(gpu, _) if gpu.failure().is_none() => {
                gpu.log_probability(&examples[0]).await
            }
            Engine::Cpu(network) | Engine::Gpu(_, network) => Ok(-network.loss(&examples)),
            Engine::Reference(reference) => Ok(-reference.loss(&examples).await?),
        }
    }
}

impl Generator for Writer {
    type Error = SearchError;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, SearchError> {
        self.search(request, Search::wanting(request.wanted, request.tried.len()), on_draft).await
    }
}
