//! The network on the CPU, for the search and for training. It is [`crate::Network`] written again
//! over a [`matrix::Tape`], which is several times quicker; a test holds the two to the same scores
//! and gradients.

mod decoding;
mod layers;
mod modules;
mod names;

use std::ops::Range;
use std::sync::Arc;

use matrix::{Group, Keys, Tape, Value};

use self::layers::{Pass, spans};
use self::modules::Steps;
use self::names::Layer;
use crate::{Config, Example, Weights};

#[derive(Clone, Debug)]
pub struct CpuNetwork {
    config: Config,
    root: Arc<Layer>,
    values: Arc<Vec<f32>>,
}

/// Memory that one thread keeps from pass to pass.
#[derive(Default)]
pub struct Workspace(Tape);

/// The share of activations that a training pass drops, and the seed that picks them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    pub rate: f32,
    pub seed: u64,
}

impl CpuNetwork {
    /// Shares the weights' values; it does not copy them.
    pub fn new(weights: &Weights) -> Self {
        let root = Arc::new(Layer::of(weights.slots()));
        Self { config: *weights.config(), root, values: weights.shared_values() }
    }

    /// The summed negative log-probability of the examples' actions.
    pub fn loss(&self, examples: &[Example]) -> f32 {
        self.forward(examples, Noise::default(), &mut Tape::default()).0
    }

    /// The loss. Its gradient is added to `gradient`, which is laid out as [`Weights::values`].
    pub fn learn(
        &self,
        examples: &[Example],
        noise: Noise,
        Workspace(tape): &mut Workspace,
        gradient: &mut [f32],
    ) -> f32 {
        let (loss, scores, columns) = self.forward(examples, noise, tape);
        tape.backward(scores, &columns, gradient);
        // Whoever changes the values next would else have to copy them.
        tape.restart(Arc::default());
        loss
    }

    fn forward(
        &self,
        examples: &[Example],
        noise: Noise,
        tape: &mut Tape,
    ) -> (f32, Value, Vec<u32>) {
        tape.restart(self.values.clone());
        let mut pass = Pass { tape, network: self, noise, caches: &[] };
        let context = pass.encode(&examples.iter().map(|e| &e.prompt).collect::<Vec<_>>());

        let rows = spans(examples.iter().map(|example| example.steps.len()));
        let (mut positions, mut family) = (Vec::new(), Vec::new());
        for (example, span) in examples.iter().zip(&rows) {
            for (at, step) in example.steps.iter().enumerate() {
                positions.push(at);
                family.extend(
                    [at, step.parents[0], step.parents[1]].map(|s| (span.start + s) as u32),
                );
            }
        }
        let causal =
            |span: &Range<usize>| Group { queries: span.clone(), keys: Keys::Causal(span.clone()) };
        let steps = Steps {
            steps: examples.iter().flat_map(|example| &example.steps).collect(),
            history: rows.iter().map(causal).collect(),
            rows,
            positions,
            family,
        };
        let scores = pass.decode(&steps, &context);

        let first_copy = self.root["actions"]["rows"].weight().height;
        let actions = examples.iter().flat_map(|example| &example.actions);
        let columns: Vec<u32> = actions.map(|&a| crate::features::column(a, first_copy)).collect();
        let chosen = |(row, &column): (usize, &u32)| tape.get(scores).row(row)[column as usize];
        (-columns.iter().enumerate().map(chosen).sum::<f32>(), scores, columns)
    }
}
