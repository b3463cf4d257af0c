//! The matrix product. It works through the right factor a panel of two vectors at a time, and keeps
//! a tile of the result in registers.

use std::cell::RefCell;

use bytemuck::{cast_slice, cast_slice_mut, pod_read_unaligned};
use pulp::{Simd, WithSimd};

use crate::simd::{add_scaled, dispatch};
use crate::view::{Target, View};

/// The rows of a tile. Without a fused multiply-add, a sixth would not fit in the registers.
const TILE: usize = if cfg!(target_family = "wasm") { 5 } else { 6 };
/// The rows that a search usually has.
const BEAMS: usize = 5;
/// The rows of a panel, which must stay in the first cache.
const DEPTH: usize = 256;
/// The rows of the left factor that go past each panel, and must stay in the second cache.
const BAND: usize = 216;
/// The most floats in two vectors.
const WIDEST: usize = 16;
/// The loop over a panel's rows takes this many at a turn, which spares most of its bookkeeping.
const UNROLL: usize = 4;

/// Room for a panel, none of whose rows straddles two lines of the cache.
#[repr(align(64))]
struct Room([f32; DEPTH * WIDEST]);

thread_local! {
    static ROOM: RefCell<Room> = const { RefCell::new(Room([0.0; DEPTH * WIDEST])) };
}

/// `target += left * right`.
pub(crate) fn add_product(target: Target, left: View, right: View) {
    assert_eq!(left.width, right.height, "the factors of a product must fit");
    #[cfg(target_arch = "x86_64")]
    if crate::avx512::add_product(Target { values: target.values, ..target }, left, right) {
        return;
    }
    ROOM.with_borrow_mut(|Room(packed)| dispatch(Product { target, left, right, packed }));
}

struct Product<'a> {
    target: Target<'a>,
    left: View<'a>,
    right: View<'a>,
    packed: &'a mut [f32],
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { target, left, right, packed } = self;
        // Turning a panel round pays only if many tiles use it.
        if left.height <= 2 * TILE && right.is_transposed && !left.is_transposed {
            return add_inner_products(simd, target, left, right);
        }
        let span = 2 * S::F32_LANES;
        let is_plain = !left.is_transposed && !right.is_transposed;
        let is_short = left.height <= BEAMS || cfg!(target_family = "wasm");
        if is_short && is_plain && right.width.is_multiple_of(span) {
            return add_short_product(simd, target, left, right);
        }
        // Equal bands and depths, as a small remainder would not repay its copying.
        let band = even_share(left.height, BAND).next_multiple_of(TILE);
        let depth = even_share(right.height, DEPTH);
        let tops = (0..right.height).step_by(depth);
        let bands = (0..left.height).step_by(band);
        for (first, top) in bands.flat_map(|first| tops.clone().map(move |top| (first, top))) {
            let depth = depth.min(right.height - top);
            for column in (0..right.width).step_by(span) {
                let width = span.min(right.width - column);
                pack(&mut packed[..depth * span], span, right, top, column, width);
                let panel = Panel { rows: cast_slice(&packed[..depth * span]), top, width };
                for row in (first..left.height.min(first + band)).step_by(TILE) {
                    let values = &mut target.values[row * target.stride + column..];
                    let to = Target { values, stride: target.stride };
                    match TILE.min(left.height - row) {
                        1 => tile::<S, 1>(simd, to, left, row, &panel),
                        2 => tile::<S, 2>(simd, to, left, row, &panel),
                        3 => tile::<S, 3>(simd, to, left, row, &panel),
                        4 => tile::<S, 4>(simd, to, left, row, &panel),
                        5 => tile::<S, 5>(simd, to, left, row, &panel),
                        _ => tile::<S, 6>(simd, to, left, row, &panel),
                    }
                }
            }
        }
    }
}

/// A copy of some rows and columns of the right factor.
struct Panel<'a, S: Simd> {
    rows: &'a [[S::f32s; 2]],
    top: usize,
    /// How many of its columns count.
    width: usize,
}

fn even_share(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

/// Reads the right factor in place, and copies the left one's tile instead. That is quicker when few
/// tiles would use a panel, and in wasm, which has too few registers to walk five rows at once.
#[inline(always)]
fn add_short_product<S: Simd>(simd: S, target: Target, left: View, right: View) {
    let (span, depth) = (2 * S::F32_LANES, even_share(right.height, DEPTH));
    let mut factors = [[0.0; BEAMS]; DEPTH];
    for first in (0..left.height).step_by(BEAMS) {
        let rows = first..left.height.min(first + BEAMS);
        for top in (0..right.height).step_by(depth) {
            let factors = &mut factors[..depth.min(right.height - top)];
            for (r, row) in rows.clone().enumerate() {
                let values = &left.values[row * left.stride + top..];
                factors.iter_mut().zip(values).for_each(|(to, value)| to[r] = *value);
            }
            for column in (0..right.width).step_by(span) {
                let mut sums = [[simd.splat_f32s(0.0); 2]; BEAMS];
                let mut start = top * right.stride + column;
                for factors in &*factors {
                    let pair = pod_read_unaligned(cast_slice(&right.values[start..][..span]));
                    accumulate(simd, &mut sums, |r| factors[r], &pair);
                    start += right.stride;
                }
                for (row, sums) in rows.clone().zip(sums) {
                    let to = &mut target.values[row * target.stride + column..][..span];
                    add_scaled(to, 1.0, cast_slice(&sums));
                }
            }
        }
    }
}

/// For a few rows, as many at a time as a search usually has.
#[inline(always)]
fn add_inner_products<S: Simd>(simd: S, target: Target, left: View, right: View) {
    const ROWS: usize = BEAMS;
    for first in (0..left.height).step_by(ROWS) {
        let rows: [_; ROWS] = std::array::from_fn(|r| {
            let row = (first + r).min(left.height - 1);
            S::as_simd_f32s(&left.values[row * left.stride..][..left.width])
        });
        for column in 0..right.width {
            let theirs = &right.values[column * right.stride..][..left.width];
            let (vectors, rest) = S::as_simd_f32s(theirs);
            let mut sums = [simd.splat_f32s(0.0); ROWS];
            for (at, &vector) in vectors.iter().enumerate() {
                for (sum, row) in sums.iter_mut().zip(&rows) {
                    *sum = simd.mul_add_e_f32s(row.0[at], vector, *sum);
                }
            }
            for (row, (sum, ours)) in (first..left.height).zip(sums.into_iter().zip(&rows)) {
                let rest: f32 = rest.iter().zip(ours.1).map(|(a, b)| a * b).sum();
                target.values[row * target.stride + column] += simd.reduce_sum_f32s(sum) + rest;
            }
        }
    }
}

/// Copies a panel. Its columns past `width` keep what they had, as no result uses them.
#[inline(always)]
fn pack(packed: &mut [f32], span: usize, from: View, top: usize, column: usize, width: usize) {
    if from.is_transposed {
        let depth = packed.len() / span;
        for offset in (0..width).step_by(2) {
            let [first, second] = [offset, (offset + 1).min(width - 1)]
                .map(|at| &from.values[(column + at) * from.stride + top..][..depth]);
            for (row, (&a, &b)) in packed.chunks_exact_mut(span).zip(first.iter().zip(second)) {
                row[offset..offset + 2].copy_from_slice(&[a, b]);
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
    panel: &Panel<S>,
) {
    let mut sums = [[simd.splat_f32s(0.0); 2]; ROWS];
    let (turns, rest) = panel.rows.as_chunks::<UNROLL>();
    let cell = |at: usize, r: usize| match left.is_transposed {
        true => (panel.top + at) * left.stride + row + r,
        false => (row + r) * left.stride + panel.top + at,
    };
    if left.is_transposed {
        for (turn, pairs) in turns.iter().enumerate() {
            for (at, pair) in pairs.iter().enumerate() {
                let factors = &left.values[cell(turn * UNROLL + at, 0)..][..ROWS];
                accumulate(simd, &mut sums, |r| factors[r], pair);
            }
        }
    } else {
        let mut rows: [&[[f32; UNROLL]]; ROWS] = [&[]; ROWS];
        for (r, slot) in rows.iter_mut().enumerate() {
            *slot = &left.values[cell(0, r)..].as_chunks().0[..turns.len()];
        }
        for (turn, pairs) in turns.iter().enumerate() {
            for (at, pair) in pairs.iter().enumerate() {
                accumulate(simd, &mut sums, |r| rows[r][turn][at], pair);
            }
        }
    }
    for (at, pair) in (turns.len() * UNROLL..).zip(rest) {
        accumulate(simd, &mut sums, |r| left.values[cell(at, r)], pair);
    }
    let span = 2 * S::F32_LANES;
    for (r, pair) in sums.into_iter().enumerate() {
        let to = &mut target.values[r * target.stride..];
        if panel.width == span {
            let [first, second]: [S::f32s; 2] = pod_read_unaligned(cast_slice(&to[..span]));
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
    &[first, second]: &[S::f32s; 2],
) {
    for (r, sum) in sums.iter_mut().enumerate() {
        let factor = simd.splat_f32s(factor(r));
        sum[0] = simd.mul_add_e_f32s(factor, first, sum[0]);
        sum[1] = simd.mul_add_e_f32s(factor, second, sum[1]);
    }
}
