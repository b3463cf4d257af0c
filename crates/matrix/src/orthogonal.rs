//! Evens out a matrix's singular values, for the Muon optimiser.

use crate::product::add_product;
use crate::simd::dot;
use crate::view::{Matrix, Target, View};

const ITERATIONS: usize = 5;
/// Of x, x³ and x⁵: Jordan's Newton-Schulz polynomial, which is steep at 0 and stays near 1.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.7750, 2.0315];

/// Moves every singular value of these rows to roughly 1, and keeps their directions.
pub fn orthogonalise(values: &mut [f32], width: usize) {
    let height = values.len() / width;
    let (side, is_wide) = (height.min(width), height <= width);
    let norm = dot(values, values).sqrt() + 1e-12;
    values.iter_mut().for_each(|value| *value /= norm);

    let [a, b, c] = COEFFICIENTS;
    let (mut gram, mut factor, mut old) = (Matrix::default(), Matrix::default(), values.to_vec());
    for _ in 0..ITERATIONS {
        old.copy_from_slice(values);
        let x = View::new(&old, height, width);
        // Multiplying on the shorter side is the cheaper of two equal ways.
        let (left, right) = if is_wide { (x, x.transposed()) } else { (x.transposed(), x) };
        gram.reset(side, side);
        add_product(gram.target(0, 0), left, right);
        factor.reset(side, side);
        add_product(factor.target(0, 0), gram.view(), gram.view());
        for (factor, gram) in factor.values.iter_mut().zip(&gram.values) {
            *factor = b * gram + c * *factor;
        }
        values.iter_mut().for_each(|value| *value *= a);
        let (left, right) = if is_wide { (factor.view(), x) } else { (x, factor.view()) };
        add_product(Target { values, stride: width }, left, right);
    }
}
