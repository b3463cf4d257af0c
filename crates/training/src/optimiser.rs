//! The optimisers, on the flat vector of parameters. The threads' gradients are summed there anyway,
//! and so checkpoints do not depend on Burn's own formats.

use matrix::{dot, orthogonalise, vectorised};
use model::{Slot, Weights};
use serde::{Deserialize, Serialize};

use crate::parallel::in_parallel;

const MAX_NORM: f32 = 1.0;
const WEIGHT_DECAY: f32 = 0.05;
/// Added to gradients, it keeps the moments of unused rows from decaying into subnormal numbers,
/// which are slow.
const OFFSET: f32 = 1e-15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Optimiser {
    #[default]
    AdamW,
    /// Orthogonalised momentum for the layers' matrices, and AdamW for the rest.
    Muon,
    /// With the default settings of Shazeer and Stern, as in the paper. It sets its own rate.
    Adafactor,
}

/// Running means of the gradient and of its square.
#[derive(Clone, Debug, PartialEq)]
pub struct Moments {
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    pub optimiser: Optimiser,
    /// What the gradient is multiplied by.
    pub scale: f32,
    pub rate: f32,
    /// From 1.
    pub step: usize,
    pub threads: usize,
}

/// One parameter's share of each flat vector.
struct Tensor<'a> {
    slot: &'a Slot,
    values: &'a mut [f32],
    gradient: &'a [f32],
    mean: &'a mut [f32],
    square: &'a mut [f32],
}

impl Moments {
    pub fn new(count: usize) -> Self {
        Self { mean: vec![0.0; count], square: vec![0.0; count] }
    }

    pub fn step(&mut self, weights: &mut Weights, mut gradient: &[f32], mut update: Update) {
        let norm = update.scale * dot(gradient, gradient).sqrt();
        update.scale *= MAX_NORM / norm.max(MAX_NORM);

        let slots = weights.slots().to_vec();
        let (mut values, mut mean, mut square) =
            (weights.values_mut(), &mut self.mean[..], &mut self.square[..]);
        let tensors = slots.iter().map_while(|slot| {
            Some(Tensor {
                slot,
                values: values.split_off_mut(..slot.size())?,
                gradient: gradient.split_off(..slot.size())?,
                mean: mean.split_off_mut(..slot.size())?,
                square: square.split_off_mut(..slot.size())?,
            })
        });
        in_parallel(tensors, update.threads, |tensor| match update.optimiser {
            // The feedback's modules rest in a batch without feedback.
            _ if tensor.gradient.iter().all(|&value| value == 0.0) => {}
            Optimiser::Muon if tensor.slot.is_layer() => tensor.muon(update),
            Optimiser::AdamW | Optimiser::Muon => tensor.adamw(update),
            Optimiser::Adafactor => tensor.adafactor(update),
        });
    }
}

impl Tensor<'_> {
    fn adamw(self, Update { scale, rate, step, .. }: Update) {
        const BETAS: [f32; 2] = [0.9, 0.98];
        let [mean_bias, square_bias] = BETAS.map(|beta| (1.0 - beta.powf(step as f32)).recip());
        let moments = self.mean.iter_mut().zip(self.square);
        let cells = self.values.iter_mut().zip(self.gradient).zip(moments);
        vectorised(
            #[inline(always)]
            || {
                for ((value, gradient), (mean, square)) in cells {
                    let gradient = gradient * scale + OFFSET;
                    *mean += (1.0 - BETAS[0]) * (gradient - *mean);
                    *square += (1.0 - BETAS[1]) * (gradient * gradient - *square);
                    let change = *mean * mean_bias / ((*square * square_bias).sqrt() + 1e-8);
                    *value -= rate * (change + WEIGHT_DECAY * *value);
                }
            },
        );
    }

    fn muon(self, Update { scale, rate, .. }: Update) {
        const MOMENTUM: f32 = 0.9;
        let ahead = |(mean, gradient): (&mut f32, &f32)| {
            let gradient = gradient * scale + OFFSET;
            *mean = MOMENTUM * *mean + gradient;
            gradient + MOMENTUM * *mean
        };
        let mut changes: Vec<f32> = self.mean.iter_mut().zip(self.gradient).map(ahead).collect();
        let width = self.slot.width();
        orthogonalise(&mut changes, width);
        // This gives the changes about the size of AdamW's, so that one rate serves both.
        let size = 0.2 * (width.max(changes.len() / width) as f32).sqrt();
        for (value, change) in self.values.iter_mut().zip(changes) {
            *value -= rate * (size * change + WEIGHT_DECAY * *value);
        }
    }

    /// A matrix keeps only its rows' sums of squares, in `mean`, and its columns', in `square`. A
    /// vector is a matrix of one row.
    fn adafactor(self, Update { scale, step, .. }: Update) {
        let (width, fresh) = (self.slot.width(), (step as f32).powf(-0.8));
        let rows = &mut self.mean[..self.values.len() / width];
        let columns = &mut self.square[..width];
        rows.iter_mut().chain(&mut *columns).for_each(|sum| *sum *= 1.0 - fresh);
        for (row, gradients) in rows.iter_mut().zip(self.gradient.chunks(width)) {
            for (column, gradient) in columns.iter_mut().zip(gradients) {
                let square = fresh * ((gradient * scale).powi(2) + 1e-30);
                *row += square;
                *column += square;
            }
        }
        let total = rows.iter().sum::<f32>().sqrt();
        let change = |(at, gradient): (usize, &f32)| {
            gradient * scale / rows[at / width].sqrt() * total / columns[at % width].sqrt()
        };
        let changes: Vec<f32> = self.gradient.iter().enumerate().map(change).collect();
        let size = |values: &[f32]| (dot(values, values) / values.len() as f32).sqrt();
        let rate = size(self.values).max(1e-3) * (step as f32).sqrt().recip().min(1e-2);
        let rate = rate / size(&changes).max(1.0);
        self.values.iter_mut().zip(changes).for_each(|(value, change)| *value -= rate * change);
    }
}
