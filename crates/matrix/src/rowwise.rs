//! The operations on one row or one element at a time, each beside its gradient. All are inlined
//! into a caller that has chosen the vector instructions.

use crate::simd::{dot, exp, largest, normal, sum};

const EPSILON: f32 = 1e-5;

/// Writes `x` with a mean of 0 and a variance of 1, and returns the factor that took.
#[inline(always)]
pub(crate) fn standardise(out: &mut [f32], x: &[f32]) -> f32 {
    let mean = sum(x) / x.len() as f32;
    for (out, x) in out.iter_mut().zip(x) {
        *out = x - mean;
    }
    let factor = (dot(out, out) / x.len() as f32 + EPSILON).sqrt().recip();
    for out in out {
        *out *= factor;
    }
    factor
}

/// Adds to the gradient of [`standardise`]'s input, from its result and that result's gradient.
#[inline(always)]
pub(crate) fn standardise_back(to: &mut [f32], out: &[f32], of_out: &[f32], factor: f32) {
    let count = out.len() as f32;
    let (mean, slope) = (sum(of_out) / count, dot(of_out, out) / count);
    for ((to, of_out), out) in to.iter_mut().zip(of_out).zip(out) {
        *to += factor * (of_out - mean - slope * out);
    }
}

#[inline(always)]
pub(crate) fn gelu(out: &mut [f32], x: &[f32]) {
    for (out, &x) in out.iter_mut().zip(x) {
        *out = x * normal(x).0;
    }
}

#[inline(always)]
pub(crate) fn gelu_back(to: &mut [f32], x: &[f32], of_out: &[f32]) {
    for ((to, &x), of_out) in to.iter_mut().zip(x).zip(of_out) {
        let (below, density) = normal(x);
        *to += of_out * (below + x * density);
    }
}

/// Adds the elements of `x` that the seed keeps, scaled up. It is its own gradient.
#[inline(always)]
pub(crate) fn add_kept(to: &mut [f32], x: &[f32], rate: f32, seed: u32) {
    let (threshold, scale) = ((rate * (1 << 24) as f32) as u32, 1.0 / (1.0 - rate));
    for (index, (to, x)) in to.iter_mut().zip(x).enumerate() {
        let hash = (index as u32).wrapping_add(seed).wrapping_mul(0x9E37_79B1);
        let hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
        let hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
        *to += if hash >> 8 < threshold { 0.0 } else { scale * x };
    }
}

/// How far one head leans to its own value: a softmax over two scores, which is the sigmoid of
/// their difference.
#[inline(always)]
pub(crate) fn lean(query: &[f32], key: &[f32], side_key: &[f32]) -> f32 {
    let score = dot(query, key) - dot(query, side_key);
    let small = exp(-score.abs());
    (if score > 0.0 { 1.0 } else { small }) / (1.0 + small)
}

#[inline(always)]
pub(crate) fn log_softmax(row: &mut [f32], scratch: &mut [f32]) {
    let top = largest(row);
    for (power, score) in scratch.iter_mut().zip(&*row) {
        *power = exp(score - top);
    }
    let total = top + sum(scratch).ln();
    for score in row {
        *score -= total;
    }
}
