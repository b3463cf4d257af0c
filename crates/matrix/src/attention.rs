//! Multi-head attention over sequences that lie end to end, and its gradient.

use std::ops::Range;

use crate::product::add_product;
use crate::simd::{add_scaled, dot, softmax, vectorised};
use crate::view::{Matrix, Target, View};

/// Rows of queries that attend over the same rows of keys.
#[derive(Clone, Debug)]
pub struct Group {
    pub queries: Range<usize>,
    pub keys: Keys,
}

#[derive(Clone, Debug)]
pub enum Keys {
    /// With none, the queries read zeros.
    All(Range<usize>),
    /// As many as there are queries; each query sees those up to its own.
    Causal(Range<usize>),
    /// Scattered rows, such as a beam's ancestors in a cache. These have no gradient.
    Listed(Vec<u32>),
}

pub(crate) struct Attention<'a> {
    pub queries: &'a Matrix,
    pub keys: &'a Matrix,
    pub values: &'a Matrix,
    pub heads: usize,
    pub groups: &'a [Group],
}

/// One head of one group whose keys are a range.
struct Block<'a> {
    queries: &'a Range<usize>,
    keys: &'a Range<usize>,
    columns: Range<usize>,
    is_causal: bool,
}

impl Attention<'_> {
    /// Fills `read`, and appends the weights to `weights` for the gradient.
    pub fn forward(&self, read: &mut Matrix, weights: &mut Vec<f32>) {
        let scale = self.scale();
        for Block { queries, keys, columns, is_causal } in self.blocks() {
            let start = weights.len();
            weights.resize(start + queries.len() * keys.len(), 0.0);
            let weights = &mut weights[start..];
            add_product(
                Target { values: weights, stride: keys.len() },
                self.queries.block(queries, &columns),
                self.keys.block(keys, &columns).transposed(),
            );
            vectorised(
                #[inline(always)]
                || {
                    for (index, row) in weights.chunks_exact_mut(keys.len()).enumerate() {
                        let seen = if is_causal { index + 1 } else { keys.len() };
                        row[..seen].iter_mut().for_each(|score| *score *= scale);
                        softmax(&mut row[..seen]);
                        row[seen..].fill(0.0);
                    }
                },
            );
            add_product(
                read.target(queries.start, columns.start),
                View::new(weights, queries.len(), keys.len()),
                self.values.block(keys, &columns),
            );
        }
        for group in self.groups {
            if let Keys::Listed(rows) = &group.keys {
                group.queries.clone().for_each(|query| self.read_listed(query, rows, read));
            }
        }
    }

    fn read_listed(&self, query: usize, rows: &[u32], read: &mut Matrix) {
        let (scale, mut weights) = (self.scale(), vec![0.0; rows.len()]);
        vectorised(
            #[inline(always)]
            || {
                for head in self.columns() {
                    let ours = &self.queries.row(query)[head.clone()];
                    for (weight, &row) in weights.iter_mut().zip(rows) {
                        *weight = scale * dot(ours, &self.keys.row(row as usize)[head.clone()]);
                    }
                    softmax(&mut weights);
                    let to = &mut read.row_mut(query)[head.clone()];
                    for (&weight, &row) in weights.iter().zip(rows) {
                        add_scaled(to, weight, &self.values.row(row as usize)[head.clone()]);
                    }
                }
            },
        );
    }

    /// Adds to the gradients of the queries, keys and values.
    pub fn backward(&self, of_read: &Matrix, mut weights: &[f32], to: [&mut Matrix; 3]) {
        let [to_queries, to_keys, to_values] = to;
        let (scale, mut of_scores) = (self.scale(), Matrix::default());
        for Block { queries, keys, columns, .. } in self.blocks() {
            let (ours, rest) = weights.split_at(queries.len() * keys.len());
            weights = rest;
            let of_read = of_read.block(queries, &columns);
            let by_key = View::new(ours, queries.len(), keys.len()).transposed();
            add_product(to_values.target(keys.start, columns.start), by_key, of_read);

            of_scores.reset(queries.len(), keys.len());
            let values = self.values.block(keys, &columns);
            add_product(of_scores.target(0, 0), of_read, values.transposed());
            vectorised(
                #[inline(always)]
                || {
                    for (index, weights) in ours.chunks_exact(keys.len()).enumerate() {
                        let row = of_scores.row_mut(index);
                        let mean = dot(row, weights);
                        for (cell, weight) in row.iter_mut().zip(weights) {
                            *cell = scale * weight * (*cell - mean);
                        }
                    }
                },
            );
            let (of_scores, at) = (of_scores.view(), columns.start);
            let theirs = self.keys.block(keys, &columns);
            add_product(to_queries.target(queries.start, at), of_scores, theirs);
            let ours = self.queries.block(queries, &columns);
            add_product(to_keys.target(keys.start, at), of_scores.transposed(), ours);
        }
    }

    fn scale(&self) -> f32 {
        ((self.queries.width / self.heads) as f32).sqrt().recip()
    }

    fn columns(&self) -> impl Iterator<Item = Range<usize>> {
        let width = self.queries.width / self.heads;
        (0..self.heads).map(move |head| head * width..(head + 1) * width)
    }

    fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let ranged = self.groups.iter().filter_map(|group| match &group.keys {
            Keys::All(keys) => Some((&group.queries, keys, false)),
            Keys::Causal(keys) => Some((&group.queries, keys, true)),
            Keys::Listed(_) => None,
        });
        let filled = ranged.filter(|(queries, keys, _)| !queries.is_empty() && !keys.is_empty());
        filled.flat_map(|(queries, keys, is_causal)| {
            self.columns().map(move |columns| Block { queries, keys, columns, is_causal })
        })
    }
}
