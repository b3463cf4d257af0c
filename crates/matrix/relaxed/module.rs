//! The integer kernel in relaxed SIMD, which `build.rs` compiles and `src/quantised/relaxed.rs` calls.
//! It shares its caller's memory, and so must have no data and no stack there.

#![no_std]

use core::arch::wasm32::*;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    unreachable()
}

/// The sum of four products of these two bytes.
#[unsafe(no_mangle)]
pub extern "C" fn probe(weight: i32, input: i32) -> i32 {
    let (weights, inputs) = (i8x16_splat(weight as i8), i8x16_splat(input as i8));
    i32x4_extract_lane::<0>(i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, i32x4_splat(0)))
}

/// As `Kernel::sum`, once the bits of `flip` are flipped in each input.
///
/// # Safety
/// `counts` has `2 * depth * panels` vectors, `chunks` has `depth * rows`, and `sums` has
/// `rows * panels`. There are 1 to 5 rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sum(
    counts: *const v128,
    chunks: *mut v128,
    sums: *mut v128,
    rows: usize,
    depth: usize,
    panels: usize,
    flip: u32,
) {
    unsafe {
        for chunk in (0..depth * rows).map(|at| chunks.add(at)) {
            let inputs = v128_xor(v128_load(chunk), u16x8_splat(flip as u16));
            // The low bytes, then the high ones.
            let bytes = i8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15>;
            v128_store(chunk, bytes(inputs, inputs));
        }
        match rows {
            1 => sum_tile::<1>(counts, chunks.cast(), sums, depth, panels),
            2 => sum_tile::<2>(counts, chunks.cast(), sums, depth, panels),
            3 => sum_tile::<3>(counts, chunks.cast(), sums, depth, panels),
            4 => sum_tile::<4>(counts, chunks.cast(), sums, depth, panels),
            _ => sum_tile::<5>(counts, chunks.cast(), sums, depth, panels),
        }
    }
}

unsafe fn sum_tile<const ROWS: usize>(
    mut counts: *const v128,
    chunks: *const u32,
    sums: *mut v128,
    depth: usize,
    panels: usize,
) {
    unsafe {
        for panel in 0..panels {
            let (mut totals, mut inputs) = ([[i32x4_splat(0); 2]; ROWS], chunks);
            for _ in 0..depth {
                for half in 0..2 {
                    let weights = v128_load(counts.add(half));
                    for row in 0..ROWS {
                        for (byte, total) in totals[row].iter_mut().enumerate() {
                            let four = v128_load32_splat(inputs.add(4 * row + 2 * byte + half));
                            *total = i32x4_relaxed_dot_i8x16_i7x16_add(weights, four, *total);
                        }
                    }
                }
                (counts, inputs) = (counts.add(2), inputs.add(4 * ROWS));
            }
            for row in 0..ROWS {
                let [low, high] = totals[row];
                v128_store(sums.add(row * panels + panel), i32x4_add(low, i32x4_shl(high, 8)));
            }
        }
    }
}
