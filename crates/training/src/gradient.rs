//! The gradient of a batch. Its parts are spread over threads, as one small operation gains little
//! from a second core.

use burn::module::{Module, ModuleVisitor, Param};
use burn::tensor::{Device, Gradients, Tensor};
use messages::BackendInfo;
use model::{Backend, CpuNetwork, Dropout, Example, Noise, Weights, Workspace};

use crate::parallel::{in_parallel, with_workers};

/// Threads add up gradients in pieces of this many values, which fit the second cache.
const PIECE: usize = 1 << 15;

/// Examples that go through the network together. Either all have feedback or none has.
pub struct Part {
    pub examples: Vec<Example>,
    pub dropout_seed: u64,
}

/// Finds gradients, and keeps the memory that this takes.
pub struct Differentiator {
    dropout: f32,
    /// Burn's device and its dropout, unless our own CPU engine does the work.
    burn: Option<(Device, Dropout)>,
    workspaces: Vec<Workspace>,
    /// One for each part, so that their sum does not depend on which thread took which.
    gradients: Vec<Vec<f32>>,
}

impl Differentiator {
    pub fn new(backend: &Backend, dropout: f32, threads: usize) -> Self {
        match backend.info() {
            BackendInfo::Cpu { .. } => Self::with(None, dropout, threads),
            BackendInfo::Gpu { .. } => Self::reference(backend, dropout, threads),
        }
    }

    /// Through Burn, whatever the backend.
    pub fn reference(backend: &Backend, dropout: f32, threads: usize) -> Self {
        let device = backend.device().clone().autodiff();
        let masks = Dropout::new(dropout, &device);
        Self::with(Some((device, masks)), dropout, threads)
    }

    fn with(burn: Option<(Device, Dropout)>, dropout: f32, threads: usize) -> Self {
        let workspaces = (0..threads.max(1)).map(|_| Workspace::default()).collect();
        Self { dropout, burn, workspaces, gradients: Vec::new() }
    }

    /// The loss and its gradient, each summed over all actions.
    pub fn gradient(&mut self, weights: &Weights, parts: &[Part]) -> (f32, &[f32]) {
        let (network, count) = (CpuNetwork::new(weights), weights.values().len());
        self.gradients.resize_with(parts.len().max(1), Vec::new);
        let work = parts.iter().zip(&mut self.gradients);
        let losses = with_workers(work, &mut self.workspaces, |workspace, (part, gradient)| {
            gradient.clear();
            let Some((device, masks)) = &self.burn else {
                gradient.resize(count, 0.0);
                let noise = Noise { rate: self.dropout, seed: part.dropout_seed };
                return network.learn(&part.examples, noise, workspace, gradient);
            };
            // Each part has parameters of its own, as graphs that share a leaf share a lock.
            let network = weights.network(device);
            let loss = network.loss(&part.examples, &masks.seeded(part.dropout_seed), device);
            network.visit(&mut Flatten { gradients: loss.backward(), values: gradient });
            loss.into_scalar::<f32>()
        });

        let (sum, others) = self.gradients.split_at_mut(1);
        in_parallel(sum[0].chunks_mut(PIECE).enumerate(), self.workspaces.len(), |(index, sum)| {
            for other in &*others {
                sum.iter_mut().zip(&other[index * PIECE..]).for_each(|(sum, value)| *sum += value);
            }
        });
        (losses.iter().sum(), &sum[0])
    }
}

struct Flatten<'a> {
    gradients: Gradients,
    values: &'a mut Vec<f32>,
}

impl ModuleVisitor for Flatten<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let tensor = param.val();
        let end = self.values.len() + tensor.shape().num_elements();
        if let Some(gradient) = tensor.grad_remove(&mut self.gradients)
            && let Ok(values) = gradient.into_data().as_slice::<f32>()
        {
            self.values.extend_from_slice(values);
        }
        // The feedback modules have no gradient in a part without feedback.
        self.values.resize(end, 0.0);
    }
}
