//! The product of large matrices in 512-bit registers, on which training spends most of its time.
//! `pulp` offers these only under a feature that would also change how Burn is built.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512, _mm512_add_ps, _mm512_fmadd_ps, _mm512_mask_storeu_ps, _mm512_maskz_loadu_ps,
    _mm512_set1_ps, _mm512_setzero_ps,
};
use std::cell::RefCell;

use crate::view::{Target, View};

const LANES: usize = 16;
/// A tile is so many rows of so many vectors, which takes 24 of the 32 registers.
const ROWS: usize = 6;
const VECTORS: usize = 4;
const SPAN: usize = LANES * VECTORS;
/// The rows of a panel, which must stay in the first cache.
const DEPTH: usize = 128;
/// With fewer rows, copying a panel does not pay.
const LEAST_ROWS: usize = 64;

#[repr(align(64))]
struct Panel([[f32; SPAN]; DEPTH]);

thread_local! {
    static PANEL: RefCell<Panel> = const { RefCell::new(Panel([[0.0; SPAN]; DEPTH])) };
}

/// `target += left * right`, if the processor and the sizes suit. Returns whether they did.
pub(crate) fn add_product(target: Target, left: View, right: View) -> bool {
    let suits = left.height >= LEAST_ROWS
        && right.width > SPAN / 2
        && std::is_x86_feature_detected!("avx512f");
    if suits {
        // SAFETY: the processor has the instructions.
        PANEL.with_borrow_mut(|panel| unsafe { multiply(target, left, right, panel) });
    }
    suits
}

#[target_feature(enable = "avx512f")]
fn multiply(target: Target, left: View, right: View, Panel(panel): &mut Panel) {
    for top in (0..right.height).step_by(DEPTH) {
        let panel = &mut panel[..DEPTH.min(right.height - top)];
        for column in (0..right.width).step_by(SPAN) {
            let width = SPAN.min(right.width - column);
            pack(panel, right, top, column, width);
            for first in (0..left.height).step_by(ROWS) {
                let sums = tile(left, first, top, panel);
                for (row, sums) in (first..left.height).zip(sums) {
                    let cells = &mut target.values[row * target.stride + column..][..width];
                    cells.chunks_mut(LANES).zip(sums).for_each(|(cells, sum)| add(cells, sum));
                }
            }
        }
    }
}

/// Columns past `width` keep what they had, as no result uses them.
#[target_feature(enable = "avx512f")]
fn pack(panel: &mut [[f32; SPAN]], from: View, top: usize, column: usize, width: usize) {
    if from.is_transposed {
        for offset in 0..width {
            let values = &from.values[(column + offset) * from.stride + top..];
            panel.iter_mut().zip(values).for_each(|(row, value)| row[offset] = *value);
        }
        return;
    }
    for (index, row) in panel.iter_mut().enumerate() {
        let values = &from.values[(top + index) * from.stride + column..][..width];
        match values.first_chunk() {
            Some(whole) => *row = *whole,
            None => row[..width].copy_from_slice(values),
        }
    }
}

/// The last row stands in for those past it.
#[target_feature(enable = "avx512f")]
fn tile(left: View, first: usize, top: usize, panel: &[[f32; SPAN]]) -> [[__m512; VECTORS]; ROWS] {
    let [down, along] = if left.is_transposed { [1, left.stride] } else { [left.stride, 1] };
    let reach = panel.len().saturating_sub(1) * along;
    let rows: [&[f32]; ROWS] = std::array::from_fn(|row| {
        &left.values[(first + row).min(left.height - 1) * down + top * along..][..=reach]
    });
    let mut sums = [[_mm512_setzero_ps(); VECTORS]; ROWS];
    for (at, values) in panel.iter().enumerate() {
        // SAFETY: both types are plain floats, and of one size.
        let vectors: [__m512; VECTORS] = unsafe { std::mem::transmute(*values) };
        for (row, sums) in rows.iter().zip(&mut sums) {
            // SAFETY: `at * along` is at most `reach`, which each row was cut to.
            let factor = _mm512_set1_ps(unsafe { *row.get_unchecked(at * along) });
            for (sum, vector) in sums.iter_mut().zip(vectors) {
                *sum = _mm512_fmadd_ps(factor, vector, *sum);
            }
        }
    }
    sums
}

#[target_feature(enable = "avx512f")]
fn add(cells: &mut [f32], sum: __m512) {
    let mask = ((1u32 << cells.len().min(LANES)) - 1) as u16;
    // SAFETY: the mask leaves out the lanes past the slice.
    unsafe {
        let total = _mm512_add_ps(_mm512_maskz_loadu_ps(mask, cells.as_ptr()), sum);
        _mm512_mask_storeu_ps(cells.as_mut_ptr(), mask, total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_shape_and_turn_gives_the_plain_product() {
        let (height, depth, width) = (67, 131, 83);
        let values = |count: usize| Vec::from_iter((0..count).map(|at| (at * 7 % 11) as f32 - 5.0));
        let (a, b) = (values(height * depth), values(depth * width));
        let cell = |view: View, row: usize, column: usize| match view.is_transposed {
            true => view.values[column * view.stride + row],
            false => view.values[row * view.stride + column],
        };
        for left in [View::new(&a, height, depth), View::new(&a, depth, height).transposed()] {
            for right in [View::new(&b, depth, width), View::new(&b, width, depth).transposed()] {
                let mut sums = vec![1.0; height * width];
                crate::product::add_product(
                    Target { values: &mut sums, stride: width },
                    left,
                    right,
                );
                for (at, sum) in sums.into_iter().enumerate() {
                    let term = |k| cell(left, at / width, k) * cell(right, k, at % width);
                    assert_eq!(sum, 1.0 + (0..depth).map(term).sum::<f32>());
                }
            }
        }
    }
}
