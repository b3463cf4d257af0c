//! A network on a device: which searches it takes, and what becomes of a failure.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use card::Card;
use futures::FutureExt;
use futures::lock::Mutex;
use grammar::Automaton;
use repair::GenerateRequest;

use super::batch::Batch;
use super::device::{Gpu, GpuCounts, GpuError};
use super::device_search;
use super::expected::Expected;
use super::host_search::{self, MaskedBatch};
use super::kernels::Kernels;
use super::plan::{Plan, Room};
use super::records::MAX_BEAMS;
use super::shaders::Shape;
use super::tables::GrammarTables;
use crate::engine::Beam;
use crate::features::{Example, Prompt, column};
use crate::search::{BeamSearch, CardGrammar, Found, Search};
use crate::weights::Weights;

/// Its clones share one set of buffers, so their searches take turns.
#[derive(Clone, Debug)]
pub(crate) struct GpuNetwork {
    kernels: Arc<Mutex<Kernels>>,
    /// `None` where the masks must come from the host.
    automaton: Option<Arc<Automaton>>,
    expected: Arc<Mutex<Expected>>,
    /// Why it can no longer be used.
    failure: Arc<OnceLock<GpuError>>,
    actions: usize,
    room: Room,
    /// It leaves fewer cards than these to the CPU.
    pub least_cards: usize,
    pub most_cards: usize,
}

impl GpuNetwork {
    /// Keeps within WebGPU's default limits, whatever the device allows.
    pub fn new(weights: &Weights, gpu: &Gpu) -> Result<Self, GpuError> {
        let (config, vocabulary) = (*weights.config(), weights.vocabulary());
        let sizes = [config.width / config.heads, config.hidden, config.label_width];
        if !sizes.iter().all(|size| size.is_multiple_of(4)) {
            return Err(GpuError::Unsupported("widths that are multiples of four"));
        }
        let actions = vocabulary.action_count();
        let shape = Shape { config, actions, tuning: gpu.tuning };
        let mut plans = Room::CHOICES.into_iter().map(|room| Plan::new(weights, room));
        let plan = plans.find(|plan| shape.fits(plan, &wgpu::Limits::default()));
        let plan = plan.ok_or(GpuError::Unsupported("a smaller network"))?;
        let automaton = Automaton::new(&vocabulary.grammar);
        let tables = automaton.as_ref().map(|automaton| GrammarTables::new(vocabulary, automaton));
        let build = || Kernels::new(gpu, &plan, &shape, &tables.unwrap_or_default());
        Ok(Self {
            kernels: Arc::new(Mutex::new(catch_unwind(AssertUnwindSafe(build)).map_err(panicked)?)),
            expected: Arc::default(),
            failure: Arc::default(),
            actions,
            room: plan.room,
            least_cards: 1,
            // Hearthbreaker's programs are longer, so fewer fit in the caches.
            most_cards: gpu.tuning.cards / if automaton.is_some() { 1 } else { 2 },
            automaton: automaton.map(Arc::new),
        })
    }

    pub fn failure(&self) -> Option<&GpuError> {
        self.failure.get()
    }

    /// Waits for any search in progress.
    pub async fn counts(&self) -> GpuCounts {
        self.kernels.lock().await.counts
    }

    /// Replaces the cards that are expected.
    pub async fn expect(&self, cards: &[Card]) {
        *self.expected.lock().await = Expected::new(cards);
    }

    /// The programs that a search would end with, or `None` if it is left to the CPU. Only the
    /// device's first failure is an error.
    pub async fn complete(
        &self,
        search: &BeamSearch<'_>,
        request: &GenerateRequest,
        prompt: &Prompt,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Option<Vec<Found>>, GpuError> {
        if self.failure().is_some() {
            return Ok(None);
        }
        let (CardGrammar { vocabulary, passage, .. }, size) = (search.grammar, search.size);
        let is_first = request.feedback.is_none() && request.tried.is_empty();
        // Held to the end, as another thread may want a card that is in this batch.
        let mut expected = if is_first { Some(self.expected.lock().await) } else { None };
        let mut followers = Vec::new();
        if let Some(expected) = &mut expected {
            if let Some(found) = expected.take_result(passage, size) {
                return Ok(Some(found));
            }
            let most = self.most_cards.min(MAX_BEAMS / size.beam) - 1;
            let tokens = self.room.tokens.saturating_sub(prompt.card.len());
            followers = expected.take_followers(&request.card, &vocabulary.grammar, most, tokens);
        }
        if 1 + followers.len() < self.least_cards {
            return Ok(None);
        }

        let more: Vec<_> = followers.iter().map(|next| vocabulary.prompt(next, None)).collect();
        let prompts: Vec<_> = [prompt].into_iter().chain(&more).collect();
        let fresh = |passage| BeamSearch::new(CardGrammar { passage, ..search.grammar }, &[], size);
        let mut searches = vec![search.clone()];
        searches.extend(followers.iter().map(fresh));
        if let Err(error) = self.run(&mut searches, &prompts, on_draft).await {
            return self.failure.set(error.clone()).map_or(Ok(None), |()| Err(error));
        }
        let mut results = searches.into_iter().map(|it| it.is_over().then_some(it.finished));
        let own = results.next().flatten();
        for (passage, found) in followers.iter().zip(results) {
            if let Some((expected, found)) = expected.as_mut().zip(found) {
                expected.keep(passage.clone(), size, found);
            }
        }
        Ok(own)
    }

    /// Takes searches of one size to their ends together. Those that outgrow the buffers are left
    /// unfinished.
    pub async fn run(
        &self,
        searches: &mut [BeamSearch<'_>],
        prompts: &[&Prompt],
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<(), GpuError> {
        let mut kernels = self.kernels.lock().await;
        let tokens = |it: &BeamSearch| Some(self.automaton.as_ref()?.tokens(it.grammar.passage));
        let tokens: Vec<_> = searches.iter().filter_map(tokens).collect();
        let work = async {
            match Batch::begin(&mut kernels, prompts, &tokens, searches[0].size) {
                None => Ok(()),
                Some(batch) if tokens.is_empty() => {
                    host_search::run(batch, searches, on_draft).await
                }
                Some(batch) => device_search::run(batch, searches, on_draft).await,
            }
        };
        // wgpu panics at some of a driver's errors.
        AssertUnwindSafe(work).catch_unwind().await.map_err(panicked)?
    }

    /// Of an example's actions, taken one step at a time.
    pub async fn log_probability(&self, example: &Example) -> Result<f32, GpuError> {
        const TOO_LONG: GpuError = GpuError::Unsupported("a shorter example");
        let mut kernels = self.kernels.lock().await;
        let size = Search { beam: 1, ..Search::default() };
        let mut batch =
            Batch::begin(&mut kernels, &[&example.prompt], &[], size).ok_or(TOO_LONG)?;
        batch.reserve(0, example.steps.len()).then_some(()).ok_or(TOO_LONG)?;
        let mut batch = MaskedBatch::new(batch, 1);
        let words = (self.actions + example.prompt.card.len()).div_ceil(32);
        let mut sum = 0.0;
        for (&step, &action) in example.steps.iter().zip(&example.actions) {
            let column = column(action, self.actions) as usize;
            let mut allowed = vec![0; words];
            allowed[column / 32] = 1 << (column % 32);
            let choices = batch.step(&[vec![Beam { parent: 0, step, allowed }]]).await?;
            sum += choices[0][0][0].log_probability;
        }
        Ok(sum)
    }
}

fn panicked(_: Box<dyn Any + Send>) -> GpuError {
    GpuError::Failed("its driver panicked".to_owned())
}
