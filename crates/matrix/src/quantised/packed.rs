//! A matrix of bytes as a kernel reads it, and the way from floats to its integers and back.

use super::kernel::{CHUNK, Chunk, Kernel, TILE};
use crate::simd::{ROUNDER, largest_product};
use crate::view::Matrix;

/// Nothing is divided by less.
pub(super) const FAINTEST: f32 = 1e-30;

/// Spare memory for a product.
#[derive(Default)]
pub(crate) struct Room {
    chunks: Vec<Chunk>,
    sums: Vec<i32>,
}

/// A weight is its count times its input's step and its output's.
#[derive(Debug)]
pub(super) struct Packed {
    /// By panel, then by group of inputs, then by column. Zeros fill the last panel and chunk.
    counts: Vec<i8>,
    input_steps: Vec<f32>,
    output_steps: Vec<f32>,
    /// What the kernel's shift of the inputs adds to each output.
    excess: Vec<i32>,
    /// What a row's largest input is scaled to, so that no sum can overflow.
    largest: f32,
}

impl Packed {
    pub fn new<K: Kernel>(
        kernel: K,
        count: impl Fn(usize, usize) -> i8,
        input_steps: Vec<f32>,
        output_steps: Vec<f32>,
    ) -> Self {
        let (inputs, outputs) = (input_steps.len(), output_steps.len());
        let depth = inputs.next_multiple_of(CHUNK);
        let mut counts = vec![0; depth * outputs.next_multiple_of(K::COLUMNS)];
        let (mut excess, mut heaviest) = (Vec::with_capacity(outputs), 1);
        for output in 0..outputs {
            let start = output / K::COLUMNS * K::COLUMNS * depth + output % K::COLUMNS * K::GROUP;
            let (mut total, mut weight) = (0i32, 0);
            for input in 0..inputs {
                let count = count(input, output);
                counts[start + input / K::GROUP * K::GROUP * K::COLUMNS + input % K::GROUP] = count;
                total += i32::from(count);
                weight += i32::from(count).abs();
            }
            excess.push(total.wrapping_mul(kernel.shift()));
            heaviest = weight.max(heaviest);
        }
        let largest = (i32::MAX / heaviest).min(i16::MAX.into()) as f32;
        Self { counts, input_steps, output_steps, excess, largest }
    }

    pub fn width(&self) -> usize {
        self.output_steps.len()
    }

    /// `out += x * self`.
    #[inline(always)]
    pub fn add_product<K: Kernel>(&self, kernel: K, out: &mut Matrix, x: &Matrix, room: &mut Room) {
        let (inputs, outputs) = (self.input_steps.len(), self.width());
        assert_eq!(x.width, inputs, "the factors of a product must fit");
        let (depth, stride) = (inputs.div_ceil(CHUNK), outputs.next_multiple_of(K::COLUMNS));
        room.chunks.resize(room.chunks.len().max(TILE * depth), [0; CHUNK]);
        room.sums.resize(room.sums.len().max(TILE * stride), 0);
        for (x, out) in x.values.chunks(TILE * inputs).zip(out.values.chunks_mut(TILE * outputs)) {
            let rows = x.len() / inputs;
            let (chunks, sums) =
                (&mut room.chunks[..rows * depth], &mut room.sums[..rows * stride]);
            let mut steps = [0.0; TILE];
            for (row, x) in x.chunks_exact(inputs).enumerate() {
                steps[row] = self.round(x, &mut chunks[row..], rows);
            }
            kernel.sum(&self.counts, chunks, sums, rows);
            for (row, out) in out.chunks_exact_mut(outputs).enumerate() {
                let terms = sums[row * stride..].iter().zip(&self.excess).zip(&self.output_steps);
                for (out, ((sum, excess), scale)) in out.iter_mut().zip(terms) {
                    *out += sum.wrapping_sub(*excess) as f32 * (steps[row] * scale);
                }
            }
        }
    }

    /// Writes a row's inputs to every `stride`th chunk as counts of a step, which it returns.
    #[inline(always)]
    fn round(&self, x: &[f32], to: &mut [Chunk], stride: usize) -> f32 {
        let top = largest_product(x, &self.input_steps).max(FAINTEST);
        let factor = self.largest / top;
        let (x, x_rest) = x.as_chunks::<CHUNK>();
        let (steps, steps_rest) = self.input_steps.as_chunks::<CHUNK>();
        for (index, (x, steps)) in x.iter().zip(steps).enumerate() {
            let mut counts = [0; CHUNK];
            for at in 0..CHUNK {
                counts[at] = rounded(x[at] * steps[at] * factor);
            }
            to[index * stride] = counts;
        }
        // Whatever follows these meets weights of zero.
        for (at, (value, step)) in x_rest.iter().zip(steps_rest).enumerate() {
            to[x.len() * stride][at] = rounded(value * step * factor);
        }
        top / self.largest
    }
}

/// The nearest integer, in a way that vectorises everywhere.
#[inline(always)]
pub(super) fn rounded(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}
