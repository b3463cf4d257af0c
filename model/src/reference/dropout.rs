//! Dropout that is cheap and repeatable.

use std::sync::atomic::{AtomicU64, Ordering};

use burn::tensor::{Device, Tensor, TensorData};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const POOL: usize = 1 << 20;

/// Cuts its masks from one random pool. Burn's own dropout draws every element from a generator
/// that all threads share, which costs a quarter of a step and makes runs unrepeatable.
#[derive(Debug)]
pub struct Dropout {
    pool: Option<Tensor<1>>,
    seed: AtomicU64,
}

impl Dropout {
    pub fn off() -> Self {
        Self { pool: None, seed: AtomicU64::new(0) }
    }

    pub fn new(rate: f32, device: &Device) -> Self {
        let mut rng = Pcg32::seed_from_u64(0);
        let mask = |_| if rng.random::<f32>() < rate { 0.0 } else { 1.0 / (1.0 - rate) };
        let pool = TensorData::new((0..POOL).map(mask).collect::<Vec<f32>>(), [POOL]);
        Self {
            pool: (rate > 0.0).then(|| Tensor::from_data(pool, device)),
            seed: AtomicU64::new(0),
        }
    }

    /// The same dropout, with the masks that `seed` picks.
    pub fn seeded(&self, seed: u64) -> Self {
        Self { pool: self.pool.clone(), seed: AtomicU64::new(seed) }
    }

    pub(crate) fn apply(&self, x: Tensor<3>) -> Tensor<3> {
        let Some(pool) = self.pool.clone() else { return x };
        let shape = x.dims();
        let size: usize = shape.iter().product();
        let pool = if size < POOL { pool } else { pool.repeat_dim(0, size / POOL + 1) };
        let mut rng = Pcg32::seed_from_u64(self.seed.fetch_add(1, Ordering::Relaxed));
        let start = rng.random_range(0..pool.dims()[0] - size);
        x * pool.narrow(0, start, size).reshape(shape)
    }
}
