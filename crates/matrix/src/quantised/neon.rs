//! The integer kernel's instructions on ARM.

use std::arch::aarch64::{int16x8_t, int32x4_t};

use super::kernel::Lanes;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neon(pulp::aarch64::Neon);

impl Neon {
    pub fn detect() -> Option<Self> {
        pulp::aarch64::Neon::try_new().map(Self)
    }
}

impl Lanes for Neon {
    const COLUMNS: usize = 8;
    type Weights = [int16x8_t; 2];
    /// The two products of a pair stay apart until they are stored.
    type Sums = [int32x4_t; 4];

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        bytemuck::cast([0i32; 16])
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8]) -> Self::Weights {
        bytemuck::cast(std::array::from_fn::<i16, 16, _>(|at| bytes[at].into()))
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, weights: Self::Weights, pair: [i16; 2]) -> Self::Sums {
        let (neon, pairs) = (self.0.neon, bytemuck::cast::<_, int16x8_t>([pair; 4]));
        let low = |sums, weights| {
            neon.vmlal_s16(sums, neon.vget_low_s16(weights), neon.vget_low_s16(pairs))
        };
        let high = |sums, weights| neon.vmlal_high_s16(sums, weights, pairs);
        let ([a, b, c, d], [first, second]) = (sums, weights);
        [low(a, first), high(b, first), low(c, second), high(d, second)]
    }

    #[inline(always)]
    fn store(self, sums: Self::Sums, to: &mut [i32]) {
        for (to, [first, second]) in to.iter_mut().zip(bytemuck::cast::<_, [[i32; 2]; 8]>(sums)) {
            *to = first + second;
        }
    }
}
