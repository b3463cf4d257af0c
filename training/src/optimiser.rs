//! AdamW on the flat vector of parameters. The threads' gradients are summed there anyway, and so
//! checkpoints do not depend on Burn's own formats.

const BETA_MEAN: f32 = 0.9;
const BETA_SQUARE: f32 = 0.98;
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f32 = 0.05;
const MAX_NORM: f32 = 1.0;

/// Running means of the gradient and of its square.
#[derive(Clone, Debug, PartialEq)]
pub struct Moments {
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

impl Moments {
    pub fn new(count: usize) -> Self {
        Self { mean: vec![0.0; count], square: vec![0.0; count] }
    }

    /// Takes step number `step`, from 1, down `gradient * scale`.
    pub fn step(
        &mut self,
        values: &mut [f32],
        gradient: &[f32],
        scale: f32,
        rate: f32,
        step: usize,
    ) {
        let norm = scale * gradient.iter().map(|g| g * g).sum::<f32>().sqrt();
        let scale = scale * MAX_NORM / norm.max(MAX_NORM);
        let [mean_bias, square_bias] = [BETA_MEAN, BETA_SQUARE].map(|b| 1.0 - b.powf(step as f32));
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradient).zip(moments) {
            // The offset keeps the moments of unused rows from decaying into subnormal numbers,
            // which are slow.
            let gradient = gradient * scale + 1e-15;
            *mean += (1.0 - BETA_MEAN) * (gradient - *mean);
            *square += (1.0 - BETA_SQUARE) * (gradient * gradient - *square);
            let update = *mean / mean_bias / ((*square / square_bias).sqrt() + EPSILON);
            *value -= rate * (update + WEIGHT_DECAY * *value);
        }
    }
}
