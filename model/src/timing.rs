//! The model's speed on the CPU and on an adapter, and whether the two agree. `codegen-test bench`
//! and the page's "Time this device" both report this.

use std::fmt;

use card::Card;
use messages::{BackendChoice, BackendInfo};
use repair::{Candidate, Feedback, GenerateRequest, Generator};
use report::Failure;
use serde::Serialize;
use web_time::Instant;

use crate::{Backend, Gpu, GpuCounts, Search, SearchError, Weights, Writer};

const VERSION: u32 = 1;
/// The most by which the backends may differ in a program's score.
const TOLERANCE: f32 = 1e-3;
/// The cards are repeated to make a set of this many. A software adapter gets them only once.
const SET: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum TimingError {
    #[error("there are no figures for the GPU: {0}")]
    Gpu(String),
    #[error(transparent)]
    Search(#[from] SearchError),
}

#[derive(Debug, Serialize)]
pub struct DeviceTiming {
    version: u32,
    cards: usize,
    beam: usize,
    cpu: Times,
    gpu: Option<GpuTiming>,
    parity: Option<Parity>,
}

/// Of a card's first program.
#[derive(Debug, Serialize)]
struct Times {
    median_ms: f64,
    /// In the cards' order.
    ms: Vec<f64>,
}

/// The counts are medians for a card's first program.
#[derive(Debug, Serialize)]
struct GpuTiming {
    adapter: String,
    software: bool,
    #[serde(flatten)]
    times: Times,
    steps: f64,
    dispatches: f64,
    readbacks: f64,
    set: SetTiming,
}

/// The first programs of many cards, which the GPU takes together.
#[derive(Debug, Serialize)]
struct SetTiming {
    cards: usize,
    cpu_ms: f64,
    gpu_ms: f64,
    /// How many are those that the GPU wrote one by one.
    same_programs: usize,
}

/// Over each card's first program and a repair of it.
#[derive(Debug, Serialize)]
struct Parity {
    programs: usize,
    same_programs: usize,
    largest_score_difference: f32,
    passed: bool,
}

/// Each card's first program, and what it took.
#[derive(Default)]
struct Pass {
    programs: Vec<Option<Candidate>>,
    ms: Vec<f64>,
    counts: Vec<GpuCounts>,
}

type OnStage<'a> = &'a mut dyn FnMut(&str);

impl DeviceTiming {
    /// `on_stage` hears what is being measured, at every card.
    pub async fn measure(
        weights: &Weights,
        gpu: Option<&Gpu>,
        cards: &[Card],
        on_stage: OnStage<'_>,
    ) -> Result<Self, TimingError> {
        let cpu = Writer::new(weights, &Backend::cpu());
        // Once unmeasured, to fill the caches.
        Pass::run(&cpu, &cards[..cards.len().min(1)], &mut || {}).await?;
        let mut timing = Self {
            version: VERSION,
            cards: cards.len(),
            beam: Search::default().beam,
            cpu: Pass::run(&cpu, cards, &mut || on_stage("Timing the CPU")).await?.times(),
            gpu: None,
            parity: None,
        };
        let Some(gpu) = gpu else { return Ok(timing) };
        let on_gpu = Writer::tried(weights, gpu, BackendChoice::Gpu).await;
        is_still_on_gpu(&on_gpu)?;
        let alone = Pass::run(&on_gpu, cards, &mut || on_stage("Timing the GPU")).await?;
        let count = if gpu.is_software() { cards.len() } else { SET };
        let set: Vec<Card> = cards.iter().cycle().take(count).cloned().collect();
        let set = SetTiming::measure([&cpu, &on_gpu], &set, &alone, on_stage).await?;
        let exact = Writer::new(&weights.clone().in_f32(), &Backend::cpu());
        let mut parity = Parity::measure([&exact, &on_gpu], cards, &alone, on_stage).await?;
        parity.passed &= set.same_programs == set.cards;
        is_still_on_gpu(&on_gpu)?;

        let typical = |count: fn(&GpuCounts) -> usize| {
            median(alone.counts.iter().map(|counts| count(counts) as f64).collect())
        };
        timing.gpu = Some(GpuTiming {
            adapter: gpu.adapter().to_owned(),
            software: gpu.is_software(),
            times: alone.times(),
            steps: typical(|counts| counts.steps),
            dispatches: typical(|counts| counts.dispatches),
            readbacks: typical(|counts| counts.readbacks),
            set,
        });
        Ok(Self { parity: Some(parity), ..timing })
    }

    /// False if the GPU's programs are not the CPU's.
    pub fn is_sound(&self) -> bool {
        self.parity.as_ref().is_none_or(|parity| parity.passed)
    }
}

impl Pass {
    async fn run(
        writer: &Writer,
        cards: &[Card],
        on_card: &mut dyn FnMut(),
    ) -> Result<Self, SearchError> {
        let mut pass = Self::default();
        for card in cards {
            on_card();
            let request = GenerateRequest::new(card.clone());
            let (before, start) = (writer.gpu_counts().await.unwrap_or_default(), Instant::now());
            pass.programs.push(best(writer, &request).await?);
            pass.ms.push(start.elapsed().as_micros() as f64 / 1e3);
            pass.counts.push(writer.gpu_counts().await.unwrap_or_default() - before);
        }
        Ok(pass)
    }

    fn times(&self) -> Times {
        Times { median_ms: median(self.ms.clone()), ms: self.ms.clone() }
    }
}

impl SetTiming {
    async fn measure(
        [cpu, gpu]: [&Writer; 2],
        cards: &[Card],
        alone: &Pass,
        on_stage: OnStage<'_>,
    ) -> Result<Self, SearchError> {
        let on_card = &mut || on_stage("Timing a whole set");
        let on_cpu = Pass::run(cpu, cards, on_card).await?;
        gpu.expect(cards).await;
        let on_gpu = Pass::run(gpu, cards, on_card).await?;
        let pairs = on_gpu.programs.iter().zip(alone.programs.iter().cycle());
        Ok(Self {
            cards: cards.len(),
            cpu_ms: on_cpu.ms.iter().sum(),
            gpu_ms: on_gpu.ms.iter().sum(),
            same_programs: pairs.filter(|(one, other)| code(one) == code(other)).count(),
        })
    }
}

impl Parity {
    async fn measure(
        [cpu, gpu]: [&Writer; 2],
        cards: &[Card],
        on_gpu: &Pass,
        on_stage: OnStage<'_>,
    ) -> Result<Self, SearchError> {
        let mut pairs = Vec::new();
        for (card, theirs) in cards.iter().zip(&on_gpu.programs) {
            on_stage("Comparing their programs");
            let request = GenerateRequest::new(card.clone());
            let first = best(cpu, &request).await?;
            // A repair uses all five modules, and its program is unlikely enough to have a telling score.
            if let Some(Candidate { code, .. }) = &first {
                let failure =
                    Failure::new("AssertionError", "the card does not do what its text says");
                let feedback = Some(Feedback::new(code.clone(), failure));
                let repair = GenerateRequest { feedback, tried: vec![code.clone()], ..request };
                pairs.push((best(cpu, &repair).await?, best(gpu, &repair).await?));
            }
            pairs.push((first, theirs.clone()));
        }
        let same_programs = pairs.iter().filter(|(one, other)| code(one) == code(other)).count();
        let differences = pairs
            .iter()
            .filter_map(|(one, other)| Some(one.as_ref()?.score - other.as_ref()?.score));
        let largest_score_difference = differences.map(f32::abs).fold(0.0, f32::max);
        let passed = same_programs == pairs.len() && largest_score_difference <= TOLERANCE;
        Ok(Self { programs: pairs.len(), same_programs, largest_score_difference, passed })
    }
}

impl fmt::Display for DeviceTiming {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cards, beam, cpu, .. } = self;
        writeln!(out, "A card's first program, with a beam of {beam}: medians of {cards}")?;
        writeln!(out, "CPU {:9.1} ms  on one thread", cpu.median_ms)?;
        if let Some(gpu) = &self.gpu {
            let GpuTiming { adapter, times, steps, dispatches, readbacks, .. } = gpu;
            let kind = if gpu.software { ", a software adapter" } else { "" };
            writeln!(out, "GPU {:9.1} ms  on {adapter}{kind}", times.median_ms)?;
            writeln!(
                out,
                "{:18}steps: {steps}, dispatches: {dispatches}, readbacks: {readbacks}",
                ""
            )?;
            let SetTiming { cards, cpu_ms, gpu_ms, same_programs } = gpu.set;
            writeln!(out, "The first programs of a set of {cards}, in all")?;
            writeln!(out, "CPU {cpu_ms:9.1} ms")?;
            writeln!(out, "GPU {gpu_ms:9.1} ms  with {same_programs} the same as one by one")?;
        }
        if let Some(parity) = &self.parity {
            writeln!(
                out,
                "Parity {}: {} of {} programs are the same, and scores differ by {:.0e} at most",
                if parity.passed { "holds" } else { "FAILS" },
                parity.same_programs,
                parity.programs,
                parity.largest_score_difference,
            )?;
        }
        Ok(())
    }
}

/// A writer that has moved to the CPU would give the CPU's figures as the GPU's.
fn is_still_on_gpu(writer: &Writer) -> Result<(), TimingError> {
    match writer.backend() {
        BackendInfo::Gpu { .. } => Ok(()),
        BackendInfo::Cpu { reason, .. } => Err(TimingError::Gpu(reason)),
    }
}

async fn best(
    writer: &Writer,
    request: &GenerateRequest,
) -> Result<Option<Candidate>, SearchError> {
    Ok(writer.search(request, Search::default(), &mut |_| {}).await?.into_iter().next())
}

fn code(found: &Option<Candidate>) -> Option<&str> {
    found.as_ref().map(|found| found.code.as_str())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let at = |index: usize| values.get(index).copied().unwrap_or_default();
    f64::midpoint(at(values.len().saturating_sub(1) / 2), at(values.len() / 2))
}
