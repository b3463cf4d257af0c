//! The integer kernel's instructions on x86.

use std::arch::x86_64::*;

use pulp::x86::V3;

use super::kernel::Lanes;

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(V3);

impl Avx2 {
    pub fn detect() -> Option<Self> {
        V3::try_new().map(Self)
    }
}

impl Lanes for Avx2 {
    const COLUMNS: usize = 16;
    type Weights = [__m256i; 2];
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn enable(self, work: impl FnOnce()) {
        self.0.vectorize(work);
    }

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        [self.0.avx._mm256_setzero_si256(); 2]
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8]) -> Self::Weights {
        let [low, high] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(bytes));
        [self.0.avx2._mm256_cvtepi8_epi16(low), self.0.avx2._mm256_cvtepi8_epi16(high)]
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, weights: Self::Weights, pair: [i16; 2]) -> Self::Sums {
        let (avx2, pair) = (self.0.avx2, self.0.avx._mm256_set1_epi32(bytemuck::cast(pair)));
        [
            avx2._mm256_add_epi32(sums[0], avx2._mm256_madd_epi16(weights[0], pair)),
            avx2._mm256_add_epi32(sums[1], avx2._mm256_madd_epi16(weights[1], pair)),
        ]
    }

    #[inline(always)]
    fn store(self, sums: Self::Sums, to: &mut [i32]) {
        to.copy_from_slice(bytemuck::cast_slice(&sums));
    }
}

/// Proof that the machine has AVX-512 with VNNI, which `pulp` does not offer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vnni(());

impl Vnni {
    pub fn detect() -> Option<Self> {
        let has = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
        has.then_some(Self(()))
    }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn with_vnni(work: impl FnOnce()) {
    work();
}

// SAFETY, of each block: `self` proves that the instructions exist, and none of them takes a pointer.
#[allow(unsafe_code)]
impl Lanes for Vnni {
    const COLUMNS: usize = 32;
    type Weights = [__m512i; 2];
    type Sums = [__m512i; 2];

    #[inline(always)]
    fn enable(self, work: impl FnOnce()) {
        unsafe { with_vnni(work) }
    }

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        unsafe { [_mm512_setzero_si512(); 2] }
    }

    #[inline(always)]
    fn widen(self, bytes: &[i8]) -> Self::Weights {
        let [low, high] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(bytes));
        unsafe { [_mm512_cvtepi8_epi16(low), _mm512_cvtepi8_epi16(high)] }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, weights: Self::Weights, pair: [i16; 2]) -> Self::Sums {
        unsafe {
            let pair = _mm512_set1_epi32(bytemuck::cast(pair));
            [
                _mm512_dpwssd_epi32(sums[0], weights[0], pair),
                _mm512_dpwssd_epi32(sums[1], weights[1], pair),
            ]
        }
    }

    #[inline(always)]
    fn store(self, sums: Self::Sums, to: &mut [i32]) {
        // Any bits are valid integers.
        to.copy_from_slice(&unsafe { std::mem::transmute::<Self::Sums, [i32; 32]>(sums) });
    }
}
