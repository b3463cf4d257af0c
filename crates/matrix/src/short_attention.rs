//! Attention by inner products, for so few scores that products of matrices would not repay their
//! copying. A search has little else.

use std::ops::Range;

use pulp::{Simd, WithSimd};

use crate::simd::exp;
use crate::view::Matrix;

pub(crate) struct ShortAttention<'a, K> {
    /// The queries, the keys and the values.
    pub inputs: [&'a Matrix; 3],
    pub heads: usize,
    pub queries: &'a Range<usize>,
    /// The rows of the keys and values, of which there is at least one.
    pub keys: K,
    /// Zeros, to be added to.
    pub read: &'a mut Matrix,
    /// For each head, a row for each query.
    pub weights: &'a mut [f32],
}

impl<K: ExactSizeIterator<Item = usize> + Clone> WithSimd for ShortAttention<'_, K> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { inputs: [all_queries, all_keys, values], heads, queries, keys, read, weights } =
            self;
        let (count, width, size) = (keys.len(), values.width, values.width / heads);
        for (head, weights) in weights.chunks_exact_mut(queries.len() * count).enumerate() {
            for (query, row) in queries.clone().zip(weights.chunks_exact_mut(count)) {
                let ours = &all_queries.row(query)[head * size..][..size];
                let mut top = f32::MIN;
                for (score, key) in row.iter_mut().zip(keys.clone()) {
                    *score = dot(simd, ours, &all_keys.values[key * width + head * size..][..size]);
                    top = if *score > top { *score } else { top };
                }
                row.iter_mut().for_each(|score| *score -= top);
            }
        }
        // All at once, as one row is too short to fill the vectors.
        for weight in weights.iter_mut() {
            *weight = exp(*weight);
        }
        for (head, weights) in weights.chunks_exact_mut(queries.len() * count).enumerate() {
            for (query, row) in queries.clone().zip(weights.chunks_exact_mut(count)) {
                let to = &mut read.row_mut(query)[head * size..][..size];
                let share = 1.0 / row.iter().sum::<f32>();
                for (weight, key) in row.iter_mut().zip(keys.clone()) {
                    *weight *= share;
                    add_scaled(
                        simd,
                        to,
                        *weight,
                        &values.values[key * width + head * size..][..size],
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (S::as_simd_f32s(a), S::as_simd_f32s(b));
    let mut sum = simd.splat_f32s(0.0);
    for (&a, &b) in a.iter().zip(b) {
        sum = simd.mul_add_e_f32s(a, b, sum);
    }
    a_rest.iter().zip(b_rest).fold(simd.reduce_sum_f32s(sum), |sum, (a, b)| sum + a * b)
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, to: &mut [f32], scale: f32, from: &[f32]) {
    let ((to, to_rest), (from, from_rest)) = (S::as_mut_simd_f32s(to), S::as_simd_f32s(from));
    for (to, &from) in to.iter_mut().zip(from) {
        *to = simd.mul_add_e_f32s(simd.splat_f32s(scale), from, *to);
    }
    to_rest.iter_mut().zip(from_rest).for_each(|(to, from)| *to += scale * from);
}
