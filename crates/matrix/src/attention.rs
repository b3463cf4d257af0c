//! Multi-head attention over sequences that lie end to end, and its gradient.

use std::ops::Range;

use crate::product::add_product;
use crate::short_attention::ShortAttention;
use crate::simd::{dispatch, dot, softmax, vectorised};
use crate::view::{Matrix, Target, View};

/// Up to this many scores a head, inner products are quicker than products of matrices.
const FEW_SCORES: usize = 160;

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

impl Group {
    /// How many scores one head has.
    fn scores(&self) -> usize {
        let keys = match &self.keys {
            Keys::All(rows) | Keys::Causal(rows) => rows.len(),
            Keys::Listed(rows) => rows.len(),
        };
        self.queries.len() * keys
    }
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
}

impl Attention<'_> {
    /// Fills `read`, and appends the weights to `weights` for the gradient.
    pub fn forward(&self, read: &mut Matrix, weights: &mut Vec<f32>) {
        let (inputs, heads) = ([self.queries, self.keys, self.values], self.heads);
        for group in self.groups.iter().filter(|group| group.scores() > 0) {
            let start = weights.len();
            weights.resize(start + self.heads * group.scores(), 0.0);
            let (queries, weights) = (&group.queries, &mut weights[start..]);
            match &group.keys {
                Keys::Listed(rows) => {
                    let keys = rows.iter().map(|&row| row as usize);
                    dispatch(ShortAttention { inputs, heads, queries, keys, read, weights });
                }
                Keys::All(keys) if group.scores() <= FEW_SCORES => {
                    let keys = keys.clone();
                    dispatch(ShortAttention { inputs, heads, queries, keys, read, weights });
                }
                Keys::All(keys) | Keys::Causal(keys) => {
                    let is_causal = matches!(group.keys, Keys::Causal(_));
                    for (columns, weights) in self.columns().zip(weights.chunks_mut(group.scores()))
                    {
                        self.read_block(Block { queries, keys, columns }, is_causal, read, weights);
                    }
                }
            }
        }
    }

    fn read_block(&self, block: Block, is_causal: bool, read: &mut Matrix, weights: &mut [f32]) {
        let Block { queries, keys, columns } = block;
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

    /// Adds to the gradients of the queries, keys and values.
    pub fn backward(&self, of_read: &Matrix, mut weights: &[f32], to: [&mut Matrix; 3]) {
        let [to_queries, to_keys, to_values] = to;
        let mut of_scores = Matrix::default();
        for Block { queries, keys, columns } in self.blocks() {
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
                            *cell = weight * (*cell - mean);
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

    fn columns(&self) -> impl Iterator<Item = Range<usize>> {
        let width = self.queries.width / self.heads;
        (0..self.heads).map(move |head| head * width..(head + 1) * width)
    }

    fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let ranged = self.groups.iter().filter_map(|group| match &group.keys {
            Keys::All(keys) | Keys::Causal(keys) => Some((&group.queries, keys)),
            Keys::Listed(_) => None,
        });
        let filled = ranged.filter(|(queries, keys)| !queries.is_empty() && !keys.is_empty());
        filled.flat_map(|(queries, keys)| {
            self.columns().map(move |columns| Block { queries, keys, columns })
        })
    }
}
