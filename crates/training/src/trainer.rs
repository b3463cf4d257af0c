//! The training loop. Every random choice comes from the seed and the step's number, so a resumed
//! run gives the same weights as one that never stopped.

use std::path::Path;

use futures::executor::block_on;
use grammar::{Language, canonical};
use model::{Backend, Config, CpuNetwork, Example, Precision, Provenance, Search, Weights, Writer};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use repair::GenerateRequest;

use crate::checkpoint::{Point, Record, State, write_whole};
use crate::gradient::{Differentiator, Part};
use crate::harvest::{Examiner, Repair, harvest, next_round};
use crate::optimiser::{Moments, Update};
use crate::parallel::in_parallel;
use crate::syllabus::Syllabus;
use crate::{Lesson, Material, Plan, Recipe, TrainError};

/// A batch is cut into this many parts, whatever the number of threads.
const PARTS: usize = 4;
const WARM_UP_SHARE: f32 = 0.03;
const WORD_DROPOUT: f64 = 0.06;
/// How much of a repair's card is hidden. With little of it left, the only way to the right program
/// is to mend the last one as the test info says.
const HIDDEN: [f64; 8] = [0.0, 0.0, 0.0, 0.15, 0.15, 0.3, 0.5, 1.0];
/// The share of the repairs from which each encoder's input is withheld, so that one network serves
/// for the ablation too.
const WITHHELD: f64 = 0.06;
/// Weights that would take more bytes than this in 16 bits are stored in 8.
const MOST_IN_F16: usize = 3_700_000;
const MEASURED: Search = Search { beam: 3, wanted: 1, max_actions: 80 };
const LOG_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub step: usize,
    /// The batch's mean over its actions.
    pub loss: f32,
    /// The failures that repair is learned from.
    pub repairs: usize,
}

pub struct Trainer {
    state: State,
    syllabus: Syllabus,
    differentiator: Differentiator,
    threads: usize,
}

impl Trainer {
    /// Goes on from `checkpoint` if that file exists, and else starts afresh.
    pub fn open(
        material: Material,
        plan: Plan,
        checkpoint: &Path,
        backend: &Backend,
        threads: usize,
    ) -> Result<Self, TrainError> {
        let refuse = |cause| Err(TrainError::Checkpoint { path: checkpoint.to_owned(), cause });
        let saved = checkpoint.exists().then(|| State::load(checkpoint)).transpose()?;
        let data = Some(material.digest());
        if let Some(State { record, .. }) = &saved {
            if record.plan != plan {
                return refuse(format!("it was made with other settings, {:?}", record.plan));
            } else if record.data.is_some() && record.data != data {
                return refuse("it was made from other data".to_owned());
            }
        }

        let syllabus = Syllabus::new(material, &plan)?;
        let state = match saved {
            Some(state) => state,
            None => {
                let weights =
                    Weights::random(plan.config, syllabus.vocabulary(plan.seed)?, plan.seed);
                let record = Record { data, ..Record::new(plan) };
                State { record, moments: Moments::new(weights.values().len()), weights }
            }
        };
        let differentiator = Differentiator::new(backend, plan.dropout, threads);
        Ok(Self { state, syllabus, differentiator, threads })
    }

    /// The plan of a `default` run that was begun in Hearthbreaker's API, if the checkpoint is one.
    /// Such a run goes on in that language, from [`Material::Benchmark`].
    pub fn plan_in_hearthbreakers_api(checkpoint: &Path) -> Result<Option<Plan>, TrainError> {
        let saved = checkpoint.exists().then(|| State::load(checkpoint)).transpose()?;
        let is_one = |State { record, weights, .. }: &State| {
            record.plan.recipe == Recipe::Default
                && weights.vocabulary().grammar.language() == Language::Hearthbreaker
        };
        Ok(saved.filter(is_one).map(|state| state.record.plan))
    }

    pub fn steps_taken(&self) -> usize {
        self.state.record.step
    }

    pub fn weights(&self) -> &Weights {
        &self.state.weights
    }

    pub fn curve(&self) -> &[Point] {
        &self.state.record.curve
    }

    pub fn save_checkpoint(&self, path: &Path) -> Result<(), TrainError> {
        self.state.save(path)
    }

    pub fn save_weights(&self, path: &Path) -> Result<(), TrainError> {
        let Record { plan: Plan { recipe, batch, seed, .. }, step: steps, .. } = self.state.record;
        let provenance = Provenance { recipe: recipe.name().to_owned(), steps, batch, seed };
        let weights = self.state.weights.clone().with_provenance(provenance);
        match weights.to_bytes(Precision::F16)? {
            bytes if bytes.len() <= MOST_IN_F16 => write_whole(path, &bytes),
            _ => write_whole(path, &weights.to_bytes(Precision::I8)?),
        }
    }

    /// Writes the curve as lines of JSON.
    pub fn save_log(&self, path: &Path) -> Result<(), TrainError> {
        let lines = self.curve().iter().filter_map(|point| serde_json::to_string(point).ok());
        write_whole(path, lines.map(|line| line + "\n").collect::<String>().as_bytes())
    }

    /// Whether the next step will first collect failures, which takes a while.
    pub fn is_harvest_due(&self) -> bool {
        let Record { plan, step, harvests, .. } = &self.state.record;
        let share = plan.recipe.harvests().get(*harvests).filter(|_| plan.harvest_cards > 0);
        share.is_some_and(|share| *step as f64 >= share * plan.steps as f64)
    }

    pub fn step(&mut self, testers: &mut [impl Examiner]) -> Result<Progress, TrainError> {
        let Record { plan, step, .. } = self.state.record;
        let mut rng = Pcg32::seed_from_u64(plan.seed.rotate_left(32) ^ step as u64);
        if self.is_harvest_due() {
            self.harvest(testers, &mut rng)?;
        }

        let parts = self.draw_batch(&mut rng)?;
        let examples = parts.iter().flat_map(|part| &part.examples);
        let actions = examples.map(Example::action_count).sum::<usize>() as f32;
        let State { record, weights, moments } = &mut self.state;
        let (loss, gradient) = self.differentiator.gradient(weights, &parts);
        if !loss.is_finite() {
            return Err(TrainError::Diverged(step));
        }

        // The rate climbs, then falls in a straight line to zero.
        let done = (step as f32 + 0.5) / plan.steps as f32;
        let rate = plan.learning_rate * (done / WARM_UP_SHARE).min(1.0 - done).max(0.0);
        record.step += 1;
        let (optimiser, step, threads) = (plan.optimiser, record.step, self.threads);
        moments.step(
            weights,
            gradient,
            Update { optimiser, scale: 1.0 / actions, rate, step, threads },
        );
        Ok(Progress { step, loss: loss / actions, repairs: record.repairs.len() })
    }

    /// Measures the model on the dev cards, and adds that to the curve.
    pub fn measure(&mut self, loss: f32, seconds: u64) -> Result<Point, TrainError> {
        let weights = &self.state.weights;
        let (network, (dev, dev_cards)) = (CpuNetwork::new(weights), self.syllabus.dev());
        let writer = (self.state.record.plan.recipe == Recipe::Default)
            .then(|| Writer::new(weights, &Backend::cpu()));
        let results = in_parallel(dev, self.threads, |(card, right)| {
            let example = weights.vocabulary().example_from_source(card, None, right)?;
            let is_likely = (-network.loss(&[example])).exp() > 0.5;
            let (request, quiet) = (GenerateRequest::new(card.clone()), &mut |_: &str| {});
            let search = |writer: &Writer| block_on(writer.search(&request, MEASURED, quiet));
            let found = writer.as_ref().map(search).transpose()?.unwrap_or_default();
            Ok([
                is_likely,
                found.first().is_some_and(|best| canonical(&best.code) == canonical(right)),
            ])
        });
        let results = results.into_iter().collect::<Result<Vec<_>, TrainError>>()?;
        let count = |which: usize| results.iter().filter(|result| result[which]).count();
        let point = Point {
            version: LOG_VERSION,
            step: self.steps_taken(),
            loss,
            dev_likely: count(0),
            dev_exact: writer.map(|_| count(1)),
            dev_cards,
            failures: self.state.record.repairs.len(),
            seconds,
        };
        self.state.record.curve.push(point);
        Ok(point)
    }

    fn harvest(
        &mut self,
        testers: &mut [impl Examiner],
        rng: &mut Pcg32,
    ) -> Result<(), TrainError> {
        let State { record, weights, .. } = &mut self.state;
        let writer = Writer::new(weights, &Backend::cpu()).with_benchmark_cards();
        let (is_first, count) = (record.harvests == 0, record.plan.harvest_cards);
        let found = if record.plan.recipe == Recipe::Paper {
            let again =
                record.repairs.drain(..).filter_map(|Repair { card, feedback, program }| {
                    Some((Lesson { card, program: grammar::parse(&program).ok()? }, Some(feedback)))
                });
            let first = self.syllabus.lessons().iter().filter(|_| is_first).take(count);
            next_round(&writer, first.map(|l| (l.clone(), None)).chain(again).collect(), testers)?
        } else {
            let seeds = (0..count).map(|_| rng.random()).collect();
            harvest(&writer, (&self.syllabus, record.harvests), seeds, testers)?
        };
        let can_be_written = |repair: &Repair| lesson(repair, weights, weights.config()).is_ok();
        record.repairs.extend(found.into_iter().filter(can_be_written));
        record.harvests += 1;
        Ok(())
    }

    fn draw_batch(&self, rng: &mut Pcg32) -> Result<Vec<Part>, TrainError> {
        let State { record: Record { plan, harvests, repairs, .. }, weights, .. } = &self.state;
        let (size, is_varied) = (plan.batch.div_ceil(PARTS).max(1), plan.recipe != Recipe::Paper);
        let next_harvest = (plan.harvest_cards > 0).then_some(*harvests);
        // A fraction of a part is a part in that share of the steps.
        let repair_parts =
            (plan.recipe.repair_share() * PARTS as f64 + rng.random::<f64>()) as usize;
        let seeds: [u64; PARTS] = std::array::from_fn(|_| rng.random());
        let parts = in_parallel(seeds.into_iter().enumerate(), self.threads, |(index, seed)| {
            let rng = &mut Pcg32::seed_from_u64(seed);
            let mut reading = plan.config;
            match rng.random::<f64>() / WITHHELD {
                _ if plan.recipe != Recipe::Default => {}
                ..1.0 if reading.code_blocks > 0 => reading.test_blocks = 0,
                1.0..2.0 if reading.test_blocks > 0 => reading.code_blocks = 0,
                _ => {}
            }
            let mut examples = Vec::with_capacity(size);
            for _ in 0..size {
                let mut example = match repairs.choose(rng).filter(|_| index < repair_parts) {
                    Some(repair) => {
                        // Without the test info, a number that only it has cannot be written.
                        let Ok(mut example) = lesson(repair, weights, &reading) else { continue };
                        let share = HIDDEN.choose(rng).copied().unwrap_or_default();
                        example.hide_words(|| is_varied && rng.random_bool(share));
                        example
                    }
                    None => self.syllabus.example(next_harvest, weights.vocabulary(), rng)?,
                };
                example.forget_words(|| is_varied && rng.random_bool(WORD_DROPOUT));
                examples.push(example);
            }
            Ok(Part { examples, dropout_seed: rng.random() })
        });
        parts
            .into_iter()
            .filter(|part| !part.as_ref().is_ok_and(|it| it.examples.is_empty()))
            .collect()
    }
}

/// As a network of the sizes `reading` is shown it.
fn lesson(repair: &Repair, weights: &Weights, reading: &Config) -> Result<Example, TrainError> {
    let Repair { card, feedback, program } = repair;
    let feedback = model::readable(feedback, reading);
    let example = weights.vocabulary().example_from_source(card, Some(&feedback), program)?;
    Ok(example.limited_to(reading))
}
