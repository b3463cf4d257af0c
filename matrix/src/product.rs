//! The matrix product. It works through the right factor a panel of two vectors at a time, and keeps
//! a tile of the result in registers.

use bytemuck::{cast_slice, cast_slice_mut, pod_read_unaligned};
use pulp::{Simd, WithSimd};

use crate::simd::{add_scaled, dispatch, dot};
use crate::view::{Target, View};

/// The rows of a tile. Without a fused multiply-add, a sixth would not fit in the registers.
const TILE: usize = if cfg!(target_family = "wasm") { 5 } else { 6 };
/// The rows of a panel, which must stay in the first cache.
const DEPTH: usize = 256;
/// The most floats in two vectors.
const WIDEST: usize = 16;

/// `target += left * right`.
pub(crate) fn add_product(target: Target, left: View, right: View) {
    assert_eq!(left.width, right.height, "the factors of a product must fit");
    dispatch(Product { target, left, right });
}

struct Product<'a> {
    target: Target<'a>,
    left: View<'a>,
    right: View<'a>,
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { target, left, right } = self;
        let is_thin = left.height <= 2 * TILE;
        if is_thin && right.is_transposed && !left.is_transposed {
            return add_inner_products(target, left, right);
        }
        let span = 2 * S::F32_LANES;
        let mut packed = Vec::new();
        for top in (0..right.height).step_by(DEPTH) {
            let depth = DEPTH.min(right.height - top);
            for column in (0..right.width).step_by(span) {
                let width = span.min(right.width - column);
                // Copying a panel pays only if many tiles use it.
                let panel = if is_thin && width == span && !right.is_transposed {
                    let values = &right.values[top * right.stride + column..];
                    View { values, height: depth, width, ..right }
                } else {
                    packed.resize(depth * span, 0.0);
                    pack(&mut packed, span, right, top, column, width);
                    View { stride: span, ..View::new(&packed, depth, width) }
                };
                for row in (0..left.height).step_by(TILE) {
                    let values = &mut target.values[row * target.stride + column..];
                    let to = Target { values, stride: target.stride };
                    match TILE.min(left.height - row) {
                        1 => tile::<S, 1>(simd, to, left, row, top, panel),
                        2 => tile::<S, 2>(simd, to, left, row, top, panel),
                        3 => tile::<S, 3>(simd, to, left, row, top, panel),
                        4 => tile::<S, 4>(simd, to, left, row, top, panel),
                        5 => tile::<S, 5>(simd, to, left, row, top, panel),
                        _ => tile::<S, 6>(simd, to, left, row, top, panel),
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn add_inner_products(target: Target, left: View, right: View) {
    for column in 0..right.width {
        let theirs = &right.values[column * right.stride..][..left.width];
        for row in 0..left.height {
            let ours = &left.values[row * left.stride..][..left.width];
            target.values[row * target.stride + column] += dot(ours, theirs);
        }
    }
}

/// Copies a panel. Its columns past `width` keep what they had, as no result uses them.
#[inline(always)]
fn pack(packed: &mut [f32], span: usize, from: View, top: usize, column: usize, width: usize) {
    if from.is_transposed {
        for offset in 0..width {
            let values = &from.values[(column + offset) * from.stride + top..];
            for (row, value) in packed.chunks_exact_mut(span).zip(values) {
                row[offset] = *value;
            }
        }
        return;
    }
    for (index, row) in packed.chunks_exact_mut(span).enumerate() {
        let values = &from.values[(top + index) * from.stride + column..];
        // The first arm has a constant length, and so is two moves.
        match width == span {
            true => row.copy_from_slice(&values[..span]),
            false => row[..width].copy_from_slice(&values[..width]),
        }
    }
}

#[inline(always)]
fn tile<S: Simd, const ROWS: usize>(
    simd: S,
    target: Target,
    left: View,
    row: usize,
    top: usize,
    panel: View,
) {
    let mut sums = [[simd.splat_f32s(0.0); 2]; ROWS];
    if left.is_transposed {
        for at in 0..panel.height {
            let factors = &left.values[(top + at) * left.stride + row..][..ROWS];
            accumulate(simd, &mut sums, |r| factors[r], &panel.values[at * panel.stride..]);
        }
    } else {
        let mut rows: [&[f32]; ROWS] = [&[]; ROWS];
        for (r, slot) in rows.iter_mut().enumerate() {
            *slot = &left.values[(row + r) * left.stride + top..][..panel.height];
        }
        for at in 0..panel.height {
            accumulate(simd, &mut sums, |r| rows[r][at], &panel.values[at * panel.stride..]);
        }
    }
    let span = 2 * S::F32_LANES;
    for (r, pair) in sums.into_iter().enumerate() {
        let to = &mut target.values[r * target.stride..];
        if panel.width == span {
            let [first, second] = load::<S>(to);
            let total = [simd.add_f32s(first, pair[0]), simd.add_f32s(second, pair[1])];
            to[..span].copy_from_slice(cast_slice(&total));
        } else {
            let mut spilled = [0.0; WIDEST];
            cast_slice_mut::<f32, u8>(&mut spilled[..span]).copy_from_slice(cast_slice(&pair));
            add_scaled(&mut to[..panel.width], 1.0, &spilled);
        }
    }
}

#[inline(always)]
fn accumulate<S: Simd, const ROWS: usize>(
    simd: S,
    sums: &mut [[S::f32s; 2]; ROWS],
    factor: impl Fn(usize) -> f32,
    panel_row: &[f32],
) {
    let [first, second] = load::<S>(panel_row);
    for (r, sum) in sums.iter_mut().enumerate() {
        let factor = simd.splat_f32s(factor(r));
        sum[0] = simd.mul_add_e_f32s(factor, first, sum[0]);
        sum[1] = simd.mul_add_e_f32s(factor, second, sum[1]);
    }
}

#[inline(always)]
fn load<S: Simd>(values: &[f32]) -> [S::f32s; 2] {
    pod_read_unaligned(cast_slice(&values[..2 * S::F32_LANES]))
}
