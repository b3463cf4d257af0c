//! A model that is loaded on a device and ready to write programs.

use repair::messages::BackendInfo;
use repair::{Candidate, GenerateRequest, Generator};

use crate::reference::Reference;
use crate::{
    Backend, Config, CpuNetwork, Example, Search, SearchError, Vocabulary, Weights, WeightsError,
};

#[derive(Clone, Debug)]
pub struct Writer {
    engine: Engine,
    config: Config,
    pub(crate) vocabulary: Vocabulary,
    /// Actions that name a card which the tester lacks, each with that name.
    pub(crate) withheld: Vec<(u32, String)>,
}

#[derive(Clone, Debug)]
enum Engine {
    Cpu(CpuNetwork),
    Reference(Box<Reference>),
}

impl Writer {
    /// With the quickest engine that the backend has.
    pub fn new(weights: &Weights, backend: &Backend) -> Self {
        match backend.info() {
            BackendInfo::Cpu { .. } => Self::with(weights, Engine::Cpu(CpuNetwork::new(weights))),
            BackendInfo::Gpu { .. } => Self::reference(weights, backend),
        }
    }

    /// With Burn's own operations, to check the other engines against.
    pub fn reference(weights: &Weights, backend: &Backend) -> Self {
        Self::with(weights, Engine::Reference(Box::new(Reference::new(weights, backend.device()))))
    }

    fn with(weights: &Weights, engine: Engine) -> Self {
        let vocabulary = weights.vocabulary().clone();
        let withheld = vocabulary.grammar.benchmark_cards();
        Self { engine, config: *weights.config(), vocabulary, withheld }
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
        match &self.engine {
            Engine::Cpu(network) => {
                self.drive(network.start(&prompt), request, &passage, search, on_draft).await
            }
            Engine::Reference(reference) => {
                self.drive(reference.start(&prompt), request, &passage, search, on_draft).await
            }
        }
    }

    /// The log-probability of an example's program, from one pass with no cache.
    pub async fn log_probability(&self, example: &Example) -> Result<f32, SearchError> {
        let examples = [example.clone().limited_to(&self.config)];
        match &self.engine {
            Engine::Cpu(network) => Ok(-network.loss(&examples)),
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
        self.search(request, Search::wanting(1, request.tried.len()), on_draft).await
    }
}
