//! The integer kernel's instructions in wasm.

use std::arch::wasm32::*;

use super::kernel::Lanes;

#[derive(Clone, Copy, Debug)]
pub(super) struct Simd128;

impl Lanes for Simd128 {
    /// With two vectors for each row, browsers run out of registers and halve the speed.
    const COLUMNS: usize = 4;
    type Weights = v128;
    type Sums = v128;

    #[inline(always)]
    fn zeros(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8]) -> v128 {
        let bytes = bytemuck::pod_read_unaligned(bytemuck::cast_slice(bytes));
        i16x8_extend_low_i8x16(i64x2_splat(bytes))
    }

    #[inline(always)]
    fn add_products(self, sums: v128, weights: v128, pair: [i16; 2]) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(weights, i32x4_splat(bytemuck::cast(pair))))
    }

    #[inline(always)]
    fn store(self, sums: v128, to: &mut [i32]) {
        to.copy_from_slice(&bytemuck::cast::<_, [i32; 4]>(sums));
    }
}
