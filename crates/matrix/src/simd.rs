//! Picks the machine's vector instructions, and the scalar functions that vectorise under them.

use pulp::WithSimd;

const LANES: usize = 16;
/// Adding this leaves the nearest integer in the low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub(crate) fn dispatch<Op: WithSimd>(op: Op) -> Op::Output {
    // `Arch` offers AVX2 only under a feature that would also change how Burn is built.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return pulp::Simd::vectorize(avx2, op);
    }
    pulp::Arch::new().dispatch(op)
}

/// Runs `work` with the widest instructions there are. Only what is inlined into it gains.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    dispatch(work)
}

/// Folds pairs in separate lanes, as the compiler may not reorder a sum of floats itself.
#[inline(always)]
fn fold(
    [a, b]: [&[f32]; 2],
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], term(a[lane], b[lane]));
        }
    }
    let quarter =
        |at: usize| join(join(lanes[at], lanes[at + 8]), join(lanes[at + 4], lanes[at + 12]));
    let whole = join(join(quarter(0), quarter(2)), join(quarter(1), quarter(3)));
    a_rest.iter().zip(b_rest).fold(whole, |sum, (&a, &b)| join(sum, term(a, b)))
}

/// The inner product of two slices of one length.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    fold([a, b], 0.0, |a, b| a * b, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn sum(values: &[f32]) -> f32 {
    fold([values; 2], 0.0, |a, _| a, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn largest(values: &[f32]) -> f32 {
    fold([values; 2], f32::MIN, |a, _| a, |a, b| if a > b { a } else { b })
}

/// The largest magnitude among the products of two slices' elements.
#[inline(always)]
pub(crate) fn largest_product(a: &[f32], b: &[f32]) -> f32 {
    fold([a, b], 0.0, |a, b| (a * b).abs(), |a, b| if a > b { a } else { b })
}

/// `to += scale * from`.
#[inline(always)]
pub(crate) fn add_scaled(to: &mut [f32], scale: f32, from: &[f32]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to += scale * from;
    }
}

/// e^x for x <= 0, to about one part in a million. Below e^-40 it is zero, so that no product of
/// it is a subnormal number, which is slow.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * tail)));
    let power = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    if x < -40.0 { 0.0 } else { series * power }
}

/// The standard normal distribution's cumulative probability and density (Abramowitz and Stegun,
/// 26.2.17).
#[inline(always)]
pub(crate) fn normal(x: f32) -> (f32, f32) {
    let density = 0.398_942_3 * exp(-0.5 * x * x);
    let t = 1.0 / (1.0 + 0.231_641_9 * x.abs());
    let series = -0.356_563_78 + t * (1.781_477_9 + t * (-1.821_256 + t * 1.330_274_5));
    let tail = density * t * (0.319_381_53 + t * series);
    (if x > 0.0 { 1.0 - tail } else { tail }, density)
}

#[inline(always)]
pub(crate) fn softmax(row: &mut [f32]) {
    let top = largest(row);
    for score in row.iter_mut() {
        *score = exp(*score - top);
    }
    let share = 1.0 / sum(row);
    for score in row {
        *score *= share;
    }
}
