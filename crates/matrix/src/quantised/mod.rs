//! Products in integers, for weights that are stored in eight bits. The other factor is rounded to
//! sixteen, which moves a result by a few parts in 100,000. Integer sums are exact, so every
//! machine's kernel gives the same result.

mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packed;
#[cfg(target_family = "wasm")]
mod relaxed;
#[cfg(target_family = "wasm")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use self::kernel::Portable;
pub(crate) use self::packed::Room;
use self::packed::{FAINTEST, Packed, rounded};
use crate::simd::vectorised;
use crate::view::Matrix;

/// A matrix of bytes, laid out for this machine's instructions.
#[derive(Debug)]
pub struct Quantised {
    instructions: Instructions,
    packed: Packed,
}

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Vnni(x86::Vnni),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_family = "wasm")]
    Simd128,
    #[cfg(target_family = "wasm")]
    Relaxed(relaxed::Relaxed),
}

/// Evaluates the expression with `$kernel` as the instructions' own type.
macro_rules! with_kernel {
    ($instructions:expr, $kernel:ident => $work:expr) => {
        match $instructions {
            Instructions::Portable => {
                let $kernel = Portable;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2($kernel) => $work,
            #[cfg(target_arch = "x86_64")]
            Instructions::Vnni($kernel) => $work,
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon($kernel) => $work,
            #[cfg(target_family = "wasm")]
            Instructions::Relaxed($kernel) => $work,
            #[cfg(target_family = "wasm")]
            Instructions::Simd128 => {
                let $kernel = wasm::Simd128;
                $work
            }
        }
    };
}

impl Instructions {
    /// Those that this machine has, quickest first.
    fn available() -> impl Iterator<Item = Self> {
        let vectors = [
            #[cfg(target_arch = "x86_64")]
            x86::Vnni::detect().map(Self::Vnni),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            #[cfg(target_family = "wasm")]
            relaxed::Relaxed::detect().map(Self::Relaxed),
            #[cfg(target_family = "wasm")]
            Some(Self::Simd128),
            Some(Self::Portable),
        ];
        vectors.into_iter().flatten()
    }

    fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }
}

impl Quantised {
    /// These rows times `scale`. Each row is rounded to whole steps of 1/127 of its largest value,
    /// which changes nothing if it was stored so.
    pub fn new(rows: &[f32], width: usize, scale: f32) -> Self {
        let (counts, steps) = in_steps(rows, width);
        let counts = |input: usize, output: usize| counts[input * width + output];
        Self::pack(Instructions::best(), counts, steps, vec![scale; width])
    }

    /// The same, with the rows as its columns.
    pub fn transposed(rows: &[f32], width: usize) -> Self {
        let (counts, steps) = in_steps(rows, width);
        let counts = |input: usize, output: usize| counts[output * width + input];
        Self::pack(Instructions::best(), counts, vec![1.0; width], steps)
    }

    fn pack(
        instructions: Instructions,
        counts: impl Fn(usize, usize) -> i8,
        input_steps: Vec<f32>,
        output_steps: Vec<f32>,
    ) -> Self {
        let packed = with_kernel!(instructions, kernel => Packed::new(kernel, counts, input_steps, output_steps));
        Self { instructions, packed }
    }

    pub(crate) fn width(&self) -> usize {
        self.packed.width()
    }

    /// `out += x * self`.
    pub(crate) fn add_product(&self, out: &mut Matrix, x: &Matrix, room: &mut Room) {
        with_kernel!(self.instructions, kernel => vectorised(
            #[inline(always)]
            || self.packed.add_product(kernel, out, x, room)
        ));
    }
}

/// Each value as a count of its row's step, and the steps.
fn in_steps(rows: &[f32], width: usize) -> (Vec<i8>, Vec<f32>) {
    let (mut counts, mut steps) = (Vec::with_capacity(rows.len()), Vec::new());
    for row in rows.chunks_exact(width) {
        let step = row.iter().fold(FAINTEST, |top, value| top.max(value.abs())) / 127.0;
        counts.extend(row.iter().map(|value| rounded(value / step) as i8));
        steps.push(step);
    }
    (counts, steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(matrix: &Quantised, x: &[f32], height: usize) -> Vec<f32> {
        let mut out = Matrix::default();
        out.reset(height, matrix.width());
        let x = Matrix { width: x.len() / height, values: x.to_vec() };
        matrix.add_product(&mut out, &x, &mut Room::default());
        out.values
    }

    #[test]
    fn every_kernel_gives_one_product_of_any_shape_and_it_is_close() {
        for (height, inputs, outputs) in [(1, 1, 1), (5, 128, 96), (7, 18, 35), (14, 577, 40)] {
            let count = |i: usize, o: usize| ((i * 131 + o * 71 + i * o) % 255) as i16 - 127;
            let steps: Vec<f32> = (0..inputs).map(|i| 1e-3 * (1 + i % 7) as f32).collect();
            let x: Vec<f32> = (0..height * inputs).map(|at| (at as f32).sin() * 3.0).collect();
            let with = |instructions| {
                let (counts, scales) = (|i, o| count(i, o) as i8, vec![0.5; outputs]);
                product(&Quantised::pack(instructions, counts, steps.clone(), scales), &x, height)
            };
            let ours = with(Instructions::Portable);
            Instructions::available().for_each(|other| assert_eq!(with(other), ours, "{other:?}"));
            for (at, ours) in ours.iter().enumerate() {
                let (row, o) = (&x[at / outputs * inputs..], at % outputs);
                let exact: f32 =
                    (0..inputs).map(|i| row[i] * steps[i] * f32::from(count(i, o)) * 0.5).sum();
                assert!((ours - exact).abs() < 1e-3, "{ours} and {exact}");
            }
        }
    }

    #[test]
    fn the_largest_sums_do_not_overflow_and_zeros_stay_zeros() {
        const INPUTS: usize = 4096;
        let ones = Quantised::new(&[1.0; INPUTS], 1, 1.0);
        assert!((product(&ones, &[-1.0; INPUTS], 1)[0] + INPUTS as f32).abs() < 0.01);
        assert_eq!(product(&ones, &[0.0; INPUTS], 1), [0.0]);
        assert_eq!(product(&Quantised::transposed(&[0.0; 3], 3), &[1.0; 3], 1), [0.0]);
    }
}
