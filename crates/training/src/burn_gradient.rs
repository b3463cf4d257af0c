//! A gradient through Burn: on a GPU, or as the reference for our own.

use burn::module::{Module, ModuleVisitor, Param};
use burn::tensor::{Device, Gradients, Tensor};
use model::{Backend, Dropout, Example, Weights};

pub struct Burn {
    device: Device,
    masks: Dropout,
}

impl Burn {
    pub fn new(backend: &Backend, dropout: f32) -> Self {
        let device = backend.device().clone().autodiff();
        Self { masks: Dropout::new(dropout, &device), device }
    }

    /// Returns the loss, and appends its gradient.
    pub fn learn(
        &self,
        weights: &Weights,
        examples: &[Example],
        dropout_seed: u64,
        gradient: &mut Vec<f32>,
    ) -> f32 {
        // Each call has parameters of its own, as graphs that share a leaf share a lock.
        let network = weights.network(&self.device);
        let loss = network.loss(examples, &self.masks.seeded(dropout_seed), &self.device);
        network.visit(&mut Flatten { gradients: loss.backward(), values: gradient });
        loss.into_scalar::<f32>()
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
