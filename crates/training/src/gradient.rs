//! The gradient of a batch. Its parts are spread over threads, as one small operation gains little
//! from a second core.

use messages::BackendInfo;
use model::{Backend, CpuNetwork, Example, Noise, Weights, Workspace};

#[cfg(feature = "burn")]
use crate::burn_gradient::Burn;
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
    /// Absent if our own CPU engine does the work.
    #[cfg(feature = "burn")]
    burn: Option<Burn>,
    workspaces: Vec<Workspace>,
    /// One for each part, so that their sum does not depend on which thread took which.
    gradients: Vec<Vec<f32>>,
}

impl Differentiator {
    pub fn new(backend: &Backend, dropout: f32, threads: usize) -> Self {
        match backend.info() {
            #[cfg(feature = "burn")]
            BackendInfo::Gpu { .. } => Self::reference(backend, dropout, threads),
            // Without Burn, no GPU can have been opened.
            #[cfg(not(feature = "burn"))]
            BackendInfo::Gpu { .. } => Self::on_cpu(dropout, threads),
            BackendInfo::Cpu { .. } => Self::on_cpu(dropout, threads),
        }
    }

    /// Through Burn, whatever the backend.
    #[cfg(feature = "burn")]
    pub fn reference(backend: &Backend, dropout: f32, threads: usize) -> Self {
        Self { burn: Some(Burn::new(backend, dropout)), ..Self::on_cpu(dropout, threads) }
    }

    fn on_cpu(dropout: f32, threads: usize) -> Self {
        Self {
            dropout,
            #[cfg(feature = "burn")]
            burn: None,
            workspaces: (0..threads.max(1)).map(|_| Workspace::default()).collect(),
            gradients: Vec::new(),
        }
    }

    /// The loss and its gradient, each summed over all actions.
    pub fn gradient(&mut self, weights: &Weights, parts: &[Part]) -> (f32, &[f32]) {
        let (network, count) = (CpuNetwork::new(weights), weights.values().len());
        self.gradients.resize_with(parts.len().max(1), Vec::new);
        let work = parts.iter().zip(&mut self.gradients);
        let losses = with_workers(work, &mut self.workspaces, |workspace, (part, gradient)| {
            gradient.clear();
            #[cfg(feature = "burn")]
            if let Some(burn) = &self.burn {
                return burn.learn(weights, &part.examples, part.dropout_seed, gradient);
            }
            gradient.resize(count, 0.0);
            let noise = Noise { rate: self.dropout, seed: part.dropout_seed };
            network.learn(&part.examples, noise, workspace, gradient)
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
