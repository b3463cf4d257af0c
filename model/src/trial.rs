//! A short search on a GPU and on the CPU. Some drivers compute wrong values with no error, and some
//! browsers are slow to read back, so neither a GPU's answers nor its speed can be assumed.

use std::fmt;
use std::time::Duration;

use card::Fields;
use grammar::Passage;
use web_time::Instant;

use crate::cpu::CpuNetwork;
use crate::features::{Prompt, Vocabulary};
use crate::gpu::{GpuError, GpuNetwork};
use crate::search::{BeamSearch, CardGrammar, Found, Search};

const STEPS: usize = 8;
/// Each time is the best of these runs, or of fewer if they are slow.
const RUNS: usize = 3;
const PATIENCE: Duration = Duration::from_millis(150);
/// In log-probability. Rounding and the CPU's integer arithmetic stay far below it.
const TOLERANCE: f32 = 0.05;

/// What the same search took.
#[derive(Clone, Copy, Debug)]
pub struct TrialTimes {
    pub cpu: Duration,
    pub gpu: Duration,
    /// For [`Self::BATCH`] cards at once.
    pub gpu_batch: Duration,
}

impl TrialTimes {
    pub const BATCH: u32 = 16;

    /// The fewest cards that the GPU writes sooner than the CPU, if a batch is enough.
    pub fn least_cards(self) -> Option<usize> {
        let each_further = self.gpu_batch.saturating_sub(self.gpu) / (Self::BATCH - 1);
        let is_faster = |&cards: &u32| self.gpu + (cards - 1) * each_further < cards * self.cpu;
        (1..=2 * Self::BATCH).find(is_faster).map(|cards| cards as usize)
    }
}

/// The reason for the choice, in words for the user.
impl fmt::Display for TrialTimes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [gpu, cpu] = [self.gpu, self.cpu].map(|time| time.as_secs_f64() * 1e3);
        write!(out, "a short trial took {gpu:.0} ms on the GPU and {cpu:.0} ms on the CPU")?;
        match self.least_cards() {
            Some(least @ 2..) => write!(out, ", so the GPU takes only sets of {least} or more"),
            _ => Ok(()),
        }
    }
}

pub(crate) struct Trial<'a> {
    vocabulary: &'a Vocabulary,
    cpu: &'a CpuNetwork,
    passage: Passage,
    prompt: Prompt,
}

impl<'a> Trial<'a> {
    pub fn new(vocabulary: &'a Vocabulary, cpu: &'a CpuNetwork) -> Self {
        let [name, kind, cost, text] =
            ["Trial", "Spell", "1", "Deal 2 damage to a random Beast."].map(String::from);
        let card = Fields { name, kind, cost, text, ..Fields::default() }.validate();
        let passage = vocabulary.grammar.passage(&card.expect("the trial's card is valid"));
        Self { vocabulary, cpu, prompt: vocabulary.prompt(&passage, None), passage }
    }

    /// Holds the GPU's answer against the CPU's. The driver compiles the kernels meanwhile.
    pub async fn check(&self, gpu: &GpuNetwork) -> Result<(), GpuError> {
        let (theirs, ours) = (self.on_gpu(gpu, 1).await?.remove(0), self.on_cpu().await);
        // Programs that nearly tie may change places, so the CPU scores any that it did not find.
        let is_right = |found: &Found| {
            let same = ours.iter().find(|own| own.actions == found.actions);
            let expected = same.map(|own| own.log_probability).or_else(|| {
                let example =
                    self.vocabulary.example_of(&self.passage, None, found.actions.clone());
                Some(-self.cpu.loss(&[example.ok()?]))
            });
            expected.is_some_and(|expected| (found.log_probability - expected).abs() < TOLERANCE)
        };
        let is_good = are_close(theirs.first(), ours.first()) && theirs.iter().all(is_right);
        is_good.then_some(()).ok_or(GpuError::Wrong)
    }

    pub async fn time(&self, gpu: &GpuNetwork) -> Result<TrialTimes, GpuError> {
        let (_, cpu) = best_time(async || Ok(self.on_cpu().await)).await?;
        let (alone, one) = best_time(async || self.on_gpu(gpu, 1).await).await?;
        // If even a free batch would not make up for the first card, nobody need wait for one.
        let at_best = TrialTimes { cpu, gpu: one, gpu_batch: one };
        if at_best.least_cards().is_none() {
            return Ok(at_best);
        }
        let batch = async || self.on_gpu(gpu, TrialTimes::BATCH as usize).await;
        let (together, gpu_batch) = best_time(batch).await?;
        let agrees = |programs: &Vec<Found>| {
            (0..alone[0].len()).all(|at| are_close(programs.get(at), alone[0].get(at)))
        };
        let times = TrialTimes { cpu, gpu: one, gpu_batch };
        together.iter().all(agrees).then_some(times).ok_or(GpuError::Wrong)
    }

    fn search(&self) -> BeamSearch<'_> {
        let Self { vocabulary, passage, .. } = self;
        let size = Search { max_actions: STEPS, ..Search::default() };
        BeamSearch::new(CardGrammar { vocabulary, withheld: &[], passage }, &[], size)
    }

    async fn on_cpu(&self) -> Vec<Found> {
        let mut search = self.search();
        let ran = search.run(self.cpu.start(&self.prompt), &mut |_| {}).await;
        ran.expect("the CPU has no device to lose");
        search.programs()
    }

    async fn on_gpu(&self, gpu: &GpuNetwork, cards: usize) -> Result<Vec<Vec<Found>>, GpuError> {
        let mut searches = vec![self.search(); cards];
        gpu.run(&mut searches, &vec![&self.prompt; cards], &mut |_| {}).await?;
        Ok(searches.iter().map(BeamSearch::programs).collect())
    }
}

fn are_close(one: Option<&Found>, other: Option<&Found>) -> bool {
    one.zip(other).is_some_and(|(one, other)| (one.score - other.score).abs() < TOLERANCE)
}

async fn best_time<T>(
    work: impl AsyncFn() -> Result<T, GpuError>,
) -> Result<(T, Duration), GpuError> {
    let (mut best, mut runs) = (Duration::MAX, 0);
    loop {
        let start = Instant::now();
        let result = work().await?;
        (best, runs) = (best.min(start.elapsed()), runs + 1);
        if runs == RUNS || best > PATIENCE {
            return Ok((result, best));
        }
    }
}
