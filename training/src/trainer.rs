//! The training loop. Every random choice comes from the seed and the step's number, so a resumed
//! run gives the same weights as one that never stopped.

use std::path::Path;

use model::{Backend, Config, Example, Precision, Vocabulary, Weights, Writer};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use repair::Tester;
use serde::{Deserialize, Serialize};

use crate::benchmark::Row;
use crate::checkpoint::{Record, State, write_whole};
use crate::gradient::{Differentiator, Part};
use crate::harvest::{Repair, harvest};
use crate::optimiser::Moments;
use crate::{Augmenter, Lesson, TrainError};

/// A batch is sorted by length and cut into this many parts, so that little of it is padding. Once
/// there are failures to learn from, one part is theirs.
const PARTS: usize = 4;
/// The shares of the run after which failures are collected.
const HARVESTS: [f64; 3] = [0.3, 0.5, 0.7];
/// A part's repairs are drawn from this many of similar length.
const REPAIR_WINDOW: usize = 128;
const WARM_UP_SHARE: f32 = 0.03;
const WORD_DROPOUT: f64 = 0.08;

/// The settings that decide a run's result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub config: Config,
    pub steps: usize,
    pub batch: usize,
    pub learning_rate: f32,
    pub dropout: f32,
    /// The cards written and tested in each harvest of failures.
    pub harvest_cards: usize,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub step: usize,
    /// The batch's mean over its actions.
    pub loss: f32,
    /// The failures collected so far.
    pub repairs: usize,
}

pub struct Trainer {
    state: State,
    augmenter: Augmenter,
    /// Sorted by length.
    repairs: Vec<Example>,
    differentiator: Differentiator,
    backend: Backend,
    threads: usize,
}

impl Trainer {
    /// Goes on from `checkpoint` if that file exists, and else starts afresh.
    pub fn open(
        rows: &[Row],
        plan: Plan,
        checkpoint: &Path,
        backend: Backend,
        threads: usize,
    ) -> Result<Self, TrainError> {
        let lessons: Vec<Lesson> = rows.iter().filter_map(Lesson::from_row).collect();
        let pairs: Vec<_> = lessons.iter().map(|l| (l.card.clone(), l.program.clone())).collect();
        let vocabulary = Vocabulary::learn(&pairs)?;
        let augmenter = Augmenter::new(lessons).ok_or(TrainError::NoLessons)?;

        let refuse = |cause| Err(TrainError::Checkpoint { path: checkpoint.to_owned(), cause });
        let state = if checkpoint.exists() {
            let state = State::load(checkpoint)?;
            if state.record.plan != plan {
                return refuse(format!("it was made with other settings, {:?}", state.record.plan));
            }
            if *state.weights.vocabulary() != vocabulary {
                return refuse("it was made from other data".to_owned());
            }
            state
        } else {
            let weights = Weights::random(plan.config, vocabulary, plan.seed);
            let record = Record { plan, step: 0, harvests: 0, repairs: Vec::new() };
            State { record, moments: Moments::new(weights.values().len()), weights }
        };
        let repairs = repair_examples(&state.record.repairs, state.weights.vocabulary());
        let differentiator = Differentiator::new(&backend, plan.dropout, threads);
        Ok(Self { state, augmenter, repairs, differentiator, backend, threads })
    }

    pub fn steps_taken(&self) -> usize {
        self.state.record.step
    }

    pub fn weights(&self) -> &Weights {
        &self.state.weights
    }

    pub fn save_checkpoint(&self, path: &Path) -> Result<(), TrainError> {
        self.state.save(path)
    }

    pub fn save_weights(&self, path: &Path) -> Result<(), TrainError> {
        write_whole(path, &self.state.weights.to_bytes(Precision::F16)?)
    }

    /// Whether the next step will first collect failures, which takes a while.
    pub fn is_harvest_due(&self) -> bool {
        let Record { plan, step, harvests, .. } = &self.state.record;
        HARVESTS.get(*harvests).is_some_and(|share| *step as f64 >= share * plan.steps as f64)
    }

    pub fn step(&mut self, tester: &mut impl Tester) -> Result<Progress, TrainError> {
        let Record { plan, step, .. } = self.state.record;
        let mut rng = Pcg32::seed_from_u64(plan.seed.rotate_left(32) ^ step as u64);
        if self.is_harvest_due() {
            self.harvest(tester, &mut rng)?;
        }

        let parts = self.draw_batch(&mut rng)?;
        let actions: usize =
            parts.iter().flat_map(|p| &p.examples).map(Example::action_count).sum();
        let State { record, weights, moments } = &mut self.state;
        let (loss, gradient) = self.differentiator.gradient(weights, &parts);
        if !loss.is_finite() {
            return Err(TrainError::Diverged(step));
        }

        // The rate climbs, then falls in a straight line to zero.
        let done = (step as f32 + 0.5) / plan.steps as f32;
        let rate = plan.learning_rate * (done / WARM_UP_SHARE).min(1.0 - done).max(0.0);
        record.step += 1;
        moments.step(weights.values_mut(), gradient, 1.0 / actions as f32, rate, record.step);
        Ok(Progress { step: record.step, loss: loss / actions as f32, repairs: self.repairs.len() })
    }

    /// How many of these rows' programs the model gives a probability above one half. On unseen
    /// cards this says more than the loss, which a few names that must be spelled out dominate.
    pub fn count_likely(&self, rows: &[Row]) -> Result<usize, TrainError> {
        let writer = Writer::new(&self.state.weights, &self.backend);
        let mut count = 0;
        for lesson in rows.iter().filter_map(Lesson::from_row) {
            let example = writer.vocabulary().example(&lesson.card, None, &lesson.program)?;
            let log_probability = futures::executor::block_on(writer.log_probability(&example))?;
            count += usize::from(log_probability.exp() > 0.5);
        }
        Ok(count)
    }

    fn harvest(&mut self, tester: &mut impl Tester, rng: &mut Pcg32) -> Result<(), TrainError> {
        let State { record, weights, .. } = &mut self.state;
        let lessons: Vec<_> =
            (0..record.plan.harvest_cards).map(|_| self.augmenter.draw(rng)).collect();
        let writer = Writer::new(weights, &self.backend).with_benchmark_cards();
        record.repairs.extend(harvest(&writer, &lessons, tester, self.threads)?);
        record.harvests += 1;
        self.repairs = repair_examples(&record.repairs, weights.vocabulary());
        Ok(())
    }

    fn draw_batch(&self, rng: &mut Pcg32) -> Result<Vec<Part>, TrainError> {
        let size = self.state.record.plan.batch.div_ceil(PARTS).max(1);
        let mut groups: Vec<Vec<Example>> = Vec::new();
        if !self.repairs.is_empty() {
            let centre = rng.random_range(0..self.repairs.len());
            let window = self.repairs.chunks(REPAIR_WINDOW).nth(centre / REPAIR_WINDOW);
            groups.extend(window.map(|window| window.sample(rng, size).cloned().collect()));
        }
        let vocabulary = self.state.weights.vocabulary();
        let mut examples = Vec::new();
        for _ in 0..size * (PARTS - groups.len()) {
            let lesson = self.augmenter.draw(rng);
            examples.push(vocabulary.example(&lesson.card, None, &lesson.program)?);
        }
        // Longest first, so that the threads finish together.
        examples.sort_by_key(|example| std::cmp::Reverse(example.action_count()));
        groups.extend(examples.chunks(size).map(<[Example]>::to_vec));

        let part = |mut examples: Vec<Example>| {
            examples.iter_mut().for_each(|e| e.forget_words(|| rng.random_bool(WORD_DROPOUT)));
            Part { examples, dropout_seed: rng.random() }
        };
        Ok(groups.into_iter().map(part).collect())
    }
}

fn repair_examples(repairs: &[Repair], vocabulary: &Vocabulary) -> Vec<Example> {
    let example = |repair: &Repair| {
        let program = grammar::parse(&repair.program).ok()?;
        vocabulary.example(&repair.card, Some(&repair.feedback), &program).ok()
    };
    let mut examples: Vec<Example> = repairs.iter().filter_map(example).collect();
    examples.sort_by_key(Example::action_count);
    examples
}
