//! A model that is loaded on a device and ready to write programs.

use card::Card;
use grammar::{Language, Passage};
use messages::inspection::About;
use messages::{BackendChoice, BackendInfo};
use repair::{Calibration, Candidate, GenerateRequest, Generator, Odds};

use crate::backend::AS_ASKED;
use crate::features::Prompt;
use crate::feedback::readable;
use crate::gpu::GpuNetwork;
use crate::ranking::{SPARE_REPAIRS, rank};
#[cfg(feature = "burn")]
use crate::reference::Reference;
use crate::search::{BeamSearch, CardGrammar, Found};
use crate::trial::Trial;
use crate::{
    Backend, Config, CpuNetwork, Example, Gpu, GpuCounts, GpuError, Search, SearchError,
    Vocabulary, Weights, WeightsError,
};

#[derive(Clone, Debug)]
pub struct Writer {
    engine: Engine,
    /// It also takes over if the GPU fails, and does all inspecting.
    pub(crate) cpu: CpuNetwork,
    pub(crate) about: About,
    backend: BackendInfo,
    on_move: fn(BackendInfo),
    config: Config,
    calibration: Calibration,
    pub(crate) vocabulary: Vocabulary,
    /// Actions that name a card which the tester lacks, each with that name.
    pub(crate) withheld: Vec<(u32, String)>,
}

#[derive(Clone, Debug)]
enum Engine {
    Cpu,
    Gpu(GpuNetwork),
    #[cfg(feature = "burn")]
    Reference(Box<Reference>),
}

impl Writer {
    /// On the backend's GPU, untried, if it has one that can run these weights.
    pub fn new(weights: &Weights, backend: &Backend) -> Self {
        match backend.gpu().map(|gpu| Self::fused(weights, gpu)) {
            None => Self::with(weights, Engine::Cpu, backend.info()),
            Some(Ok(writer)) => writer,
            Some(Err(error)) => Self::with(weights, Engine::Cpu, &took_over(&error)),
        }
    }

    /// As [`Self::new`], after a trial of any GPU. [`Self::backend`] says where it runs.
    pub async fn ready(weights: &Weights, backend: &Backend) -> Self {
        match backend.gpu() {
            Some(gpu) => Self::tried(weights, gpu, backend.choice()).await,
            None => Self::new(weights, backend),
        }
    }

    /// On a GPU if it answers a short search as the CPU does. With `auto`, it gets only the work at
    /// which it is faster.
    pub async fn tried(weights: &Weights, gpu: &Gpu, choice: BackendChoice) -> Self {
        gpu.watch();
        let on_cpu = Self::with(weights, Engine::Cpu, Backend::cpu().info());
        let trial = Trial::new(&on_cpu.vocabulary, &on_cpu.cpu);
        let placed = async {
            let mut network = GpuNetwork::new(weights, gpu)?;
            trial.check(&network).await?;
            if choice != BackendChoice::Auto {
                return Ok((Engine::Gpu(network), gpu.chosen(AS_ASKED)));
            }
            let times = trial.time(&network).await?;
            let declined = BackendInfo::Cpu { reason: times.to_string(), gpu_tried: true };
            let Some(least) = times.least_cards() else { return Ok((Engine::Cpu, declined)) };
            network.least_cards = least;
            let backend = if least == 1 { gpu.chosen(&times.to_string()) } else { declined };
            Ok((Engine::Gpu(network), backend))
        };
        let (engine, backend) = placed.await.unwrap_or_else(|why| (Engine::Cpu, took_over(&why)));
        Self { engine, backend, ..on_cpu }
    }

    /// With the kernels, on any device.
    pub fn fused(weights: &Weights, gpu: &Gpu) -> Result<Self, GpuError> {
        let engine = Engine::Gpu(GpuNetwork::new(weights, gpu)?);
        Ok(Self::with(weights, engine, &gpu.chosen(AS_ASKED)))
    }

    /// With Burn's own operations, to check the other engines against.
    #[cfg(feature = "burn")]
    pub fn reference(weights: &Weights, backend: &Backend) -> Self {
        let reference = Box::new(Reference::new(weights, backend.device()));
        Self::with(weights, Engine::Reference(reference), backend.info())
    }

    fn with(weights: &Weights, engine: Engine, backend: &BackendInfo) -> Self {
        let vocabulary = weights.vocabulary().clone();
        let withheld = vocabulary.grammar.benchmark_cards();
        let (backend, config) = (backend.clone(), *weights.config());
        let (cpu, about) = (CpuNetwork::new(weights), crate::about::about(weights));
        let calibration = weights.calibration().unwrap_or_default();
        Self {
            engine,
            cpu,
            about,
            backend,
            on_move: drop,
            config,
            calibration,
            vocabulary,
            withheld,
        }
    }

    /// `on_move` is told if the GPU fails during a search, which the CPU then does again.
    pub fn on_move(self, on_move: fn(BackendInfo)) -> Self {
        Self { on_move, ..self }
    }

    /// Where it runs now, and why.
    pub fn backend(&self) -> BackendInfo {
        match &self.engine {
            Engine::Gpu(gpu) if let Some(failure) = gpu.failure() => took_over(failure),
            _ => self.backend.clone(),
        }
    }

    /// What the fused kernels have asked of their device, if they are the engine.
    pub async fn gpu_counts(&self) -> Option<GpuCounts> {
        let Engine::Gpu(gpu) = &self.engine else { return None };
        Some(gpu.counts().await)
    }

    /// Lets programs name the benchmark's cards, for a tester that has them as its library.
    pub fn with_benchmark_cards(self) -> Self {
        Self { withheld: Vec::new(), ..self }
    }

    /// For an ablation on the CPU: a repair is not shown what `config` has no encoder for.
    pub fn reading_as(self, config: Config) -> Self {
        Self { config, ..self }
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
        let passage = self.passage(request);
        let prompt = self.prompt(&passage, request);
        let search = BeamSearch::new(self.grammar(&passage), &request.tried, search);
        let candidate = |Found { code, score, log_probability, .. }| {
            let odds = match request.feedback {
                None => self.odds_at(log_probability),
                Some(_) => self.odds(&request.card, &code),
            };
            Candidate { code, score, odds }
        };
        let found = self.complete(search, request, &prompt, on_draft).await?;
        Ok(found.into_iter().map(candidate).collect())
    }

    async fn complete(
        &self,
        mut search: BeamSearch<'_>,
        request: &GenerateRequest,
        prompt: &Prompt,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Found>, SearchError> {
        if let Engine::Gpu(gpu) = &self.engine {
            match gpu.complete(&search, request, prompt, on_draft).await {
                Ok(Some(found)) => return Ok(found),
                Ok(None) => {}
                Err(failure) => (self.on_move)(took_over(&failure)),
            }
        }
        match &self.engine {
            Engine::Cpu | Engine::Gpu(_) => search.run(self.cpu.start(prompt), on_draft).await?,
            #[cfg(feature = "burn")]
            Engine::Reference(reference) => search.run(reference.start(prompt), on_draft).await?,
        }
        Ok(search.finished)
    }

    pub(crate) fn grammar<'a>(&'a self, passage: &'a Passage) -> CardGrammar<'a> {
        CardGrammar { vocabulary: &self.vocabulary, withheld: &self.withheld, passage }
    }

    /// A program's odds, given the card alone. `None` if the model could not have written it.
    pub fn odds(&self, card: &Card, program: &str) -> Option<Odds> {
        // Before the work, which is of no use in Hearthbreaker's API.
        self.odds_at(0.0)?;
        let example = self.vocabulary.example_from_source(card, None, program).ok()?;
        self.odds_at(self.cpu.log_probability(&example.limited_to(&self.config)))
    }

    pub(crate) fn odds_at(&self, log_probability: f32) -> Option<Odds> {
        let has_odds = self.vocabulary.grammar.language() == Language::Cards;
        has_odds.then_some(Odds { log_probability, calibration: self.calibration })
    }

    pub(crate) fn passage(&self, request: &GenerateRequest) -> Passage {
        let feedback = request.feedback.as_ref().map(|it| readable(it, &self.config));
        self.vocabulary.passage(&request.card, feedback.as_deref())
    }

    pub(crate) fn prompt(&self, passage: &Passage, request: &GenerateRequest) -> Prompt {
        let feedback = request.feedback.as_ref().map(|it| readable(it, &self.config));
        let mut prompt = self.vocabulary.prompt(passage, feedback.as_deref());
        prompt.limit_to(&self.config);
        prompt
    }

    /// The log-probability of an example's program, from one pass with no cache. The fused kernels
    /// have no such pass, and take it step by step.
    pub async fn log_probability(&self, example: &Example) -> Result<f32, SearchError> {
        let examples = [example.clone().limited_to(&self.config)];
        match &self.engine {
            Engine::Gpu(gpu) if gpu.failure().is_none() => gpu
                .log_probability(&examples[0])
                .await
                .map_err(|error| SearchError(error.to_string())),
            Engine::Cpu | Engine::Gpu(_) => Ok(-self.cpu.loss(&examples)),
            #[cfg(feature = "burn")]
            Engine::Reference(reference) => Ok(-reference.loss(&examples).await?),
        }
    }
}

fn took_over(failure: &GpuError) -> BackendInfo {
    BackendInfo::Cpu { reason: format!("{failure}, so the CPU took over"), gpu_tried: true }
}

impl Generator for Writer {
    type Error = SearchError;

    async fn expect(&self, cards: &[Card]) {
        if let Engine::Gpu(gpu) = &self.engine {
            gpu.expect(cards).await;
        }
    }

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, SearchError> {
        if let Some(code) = &request.given {
            let odds = self.odds(&request.card, code);
            let score = odds.map_or(0.0, |odds| odds.log_probability);
            return Ok(vec![Candidate { code: code.clone(), score, odds }]);
        }
        let is_ranked = self.vocabulary().grammar.language() == Language::Cards;
        let repaired = request.feedback.as_ref().filter(|_| is_ranked);
        let wanted = request.wanted.saturating_add(repaired.map_or(0, |_| SPARE_REPAIRS));
        let search = Search::wanting(wanted, request.tried.len());
        let mut candidates = self.search(request, search, on_draft).await?;
        if let Some(feedback) = repaired {
            rank(&mut candidates, &readable(feedback, &self.config), &self.passage(request));
        }
        Ok(candidates)
    }
}
