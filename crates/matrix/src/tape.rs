//! Computes a network's values, and records how, so that the gradient can be found afterwards.

use std::ops::Range;
use std::sync::Arc;

use crate::attention::{Attention, Group};
use crate::product::add_product;
use crate::quantised::{Quantised, Room};
use crate::rowwise;
use crate::simd::{add_scaled, vectorised};
use crate::view::{Matrix, View};

/// A matrix within the flat vector of all parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub start: usize,
    pub height: usize,
    pub width: usize,
}

impl Parameter {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.height * self.width
    }

    pub(crate) fn view(self, parameters: &[f32]) -> View<'_> {
        View::new(&parameters[self.range()], self.height, self.width)
    }
}

/// A matrix on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) usize);

/// A point that a tape can return to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark(usize);

/// Rows of queries, and the rows of keys that they point at.
pub(crate) type Pointing = (Range<usize>, Range<usize>);

/// How a value was made.
pub(crate) enum Operation {
    Constant,
    Lookup { table: Parameter, ids: Vec<u32>, scale: f32 },
    Gather { x: Value, rows: Vec<u32> },
    Linear { x: Value, weight: Parameter, is_transposed: bool },
    Norm { x: Value, gain: Parameter, bias: Parameter },
    Add { x: Value, y: Value },
    Scale { x: Value, scale: f32 },
    Dropout { x: Value, rate: f32, seed: u32 },
    Gelu { x: Value },
    Gate { inputs: [Value; 5], heads: usize },
    Attention { inputs: [Value; 3], heads: usize, groups: Arc<[Group]>, weights: Value },
    Point { queries: Value, keys: Value, pairs: Vec<Pointing> },
    LogSoftmax { parts: [Value; 2] },
}

/// Shapes are the caller's to get right: a mismatch is a bug, and panics.
#[derive(Default)]
pub struct Tape {
    pub(crate) parameters: Arc<Vec<f32>>,
    pub(crate) operations: Vec<Operation>,
    /// Those past the last operation are spare memory, as are all the gradients.
    pub(crate) values: Vec<Matrix>,
    pub(crate) gradients: Vec<Matrix>,
    room: Room,
}

impl Tape {
    /// Forgets all values, and works with these parameters from now on.
    pub fn restart(&mut self, parameters: Arc<Vec<f32>>) {
        self.parameters = parameters;
        self.operations.clear();
    }

    pub fn mark(&self) -> Mark {
        Mark(self.operations.len())
    }

    /// Forgets the values that were made after `mark`.
    pub fn rewind(&mut self, mark: Mark) {
        self.operations.truncate(mark.0);
    }

    pub fn get(&self, value: Value) -> &Matrix {
        &self.values[value.0]
    }

    /// Rows that `fill` writes, given each one's index.
    pub fn constant(
        &mut self,
        [height, width]: [usize; 2],
        mut fill: impl FnMut(usize, &mut [f32]),
    ) -> Value {
        let (out, ..) = self.next([height, width]);
        (0..height).for_each(|row| fill(row, out.row_mut(row)));
        self.record(Operation::Constant)
    }

    /// Adds the rows of a later value to a constant, which so serves as a cache.
    pub fn append(&mut self, cache: Value, rows: Value) {
        let (earlier, later) = self.values.split_at_mut(rows.0);
        earlier[cache.0].values.extend_from_slice(&later[0].values);
    }

    /// Scaled rows of a table, `across` of them side by side in each row of the result.
    pub fn lookup(&mut self, table: Parameter, ids: Vec<u32>, across: usize, scale: f32) -> Value {
        let (out, _, parameters) = self.next([ids.len() / across, across * table.width]);
        let rows = &parameters[table.range()];
        for (to, &id) in out.values.chunks_exact_mut(table.width).zip(&ids) {
            add_scaled(to, scale, &rows[id as usize * table.width..][..table.width]);
        }
        self.record(Operation::Lookup { table, ids, scale })
    }

    /// Rows of `x`, `across` of them side by side in each row of the result.
    pub fn gather(&mut self, x: Value, rows: Vec<u32>, across: usize) -> Value {
        let width = self.get(x).width;
        let (out, values, _) = self.next([rows.len() / across, across * width]);
        for (to, &row) in out.values.chunks_exact_mut(width).zip(&rows) {
            to.copy_from_slice(values[x.0].row(row as usize));
        }
        self.record(Operation::Gather { x, rows })
    }

    /// `x * weight`.
    pub fn linear(&mut self, x: Value, weight: Parameter) -> Value {
        let (out, values, parameters) = self.next([self.get(x).height(), weight.width]);
        add_product(out.target(0, 0), values[x.0].view(), weight.view(parameters));
        self.record(Operation::Linear { x, weight, is_transposed: false })
    }

    /// `x * weight`, with no gradient.
    pub fn quantised(&mut self, x: Value, weight: &Quantised) -> Value {
        let mut room = std::mem::take(&mut self.room);
        let (out, values, _) = self.next([self.get(x).height(), weight.width()]);
        weight.add_product(out, &values[x.0], &mut room);
        self.room = room;
        self.record(Operation::Constant)
    }

    /// The inner product of each row of `x` with each row of a table.
    pub fn compare(&mut self, x: Value, table: Parameter) -> Value {
        let (out, values, parameters) = self.next([self.get(x).height(), table.height]);
        add_product(out.target(0, 0), values[x.0].view(), table.view(parameters).transposed());
        self.record(Operation::Linear { x, weight: table, is_transposed: true })
    }

    /// Layer normalisation.
    pub fn norm(&mut self, x: Value, gain: Parameter, bias: Parameter) -> Value {
        let (out, values, parameters) = self.next(self.shape(x));
        let (gains, biases) = (&parameters[gain.range()], &parameters[bias.range()]);
        vectorised(
            #[inline(always)]
            || {
                for (index, row) in out.values.chunks_exact_mut(gains.len()).enumerate() {
                    rowwise::standardise(row, values[x.0].row(index));
                    for ((cell, gain), bias) in row.iter_mut().zip(gains).zip(biases) {
                        *cell = *cell * gain + bias;
                    }
                }
            },
        );
        self.record(Operation::Norm { x, gain, bias })
    }

    pub fn add(&mut self, x: Value, y: Value) -> Value {
        assert_eq!(self.shape(x), self.shape(y), "the terms of a sum must fit");
        let (out, values, _) = self.next(self.shape(x));
        let terms = values[x.0].values.iter().zip(&values[y.0].values);
        out.values.iter_mut().zip(terms).for_each(|(sum, (x, y))| *sum = x + y);
        self.record(Operation::Add { x, y })
    }

    pub fn scale(&mut self, x: Value, scale: f32) -> Value {
        let (out, values, _) = self.next(self.shape(x));
        add_scaled(&mut out.values, scale, &values[x.0].values);
        self.record(Operation::Scale { x, scale })
    }

    /// Zeroes a share `rate` of the elements, which `seed` picks, and scales up the others.
    pub fn dropout(&mut self, x: Value, rate: f32, seed: u32) -> Value {
        let (out, values, _) = self.next(self.shape(x));
        vectorised(
            #[inline(always)]
            || rowwise::add_kept(&mut out.values, &values[x.0].values, rate, seed),
        );
        self.record(Operation::Dropout { x, rate, seed })
    }

    pub fn gelu(&mut self, x: Value) -> Value {
        let (out, values, _) = self.next(self.shape(x));
        vectorised(
            #[inline(always)]
            || rowwise::gelu(&mut out.values, &values[x.0].values),
        );
        self.record(Operation::Gelu { x })
    }

    /// Each head of each row attends over just two things. The inputs are the query, then the key
    /// and the value of the first, then those of the second.
    pub fn gate(&mut self, inputs: [Value; 5], heads: usize) -> Value {
        let (out, values, _) = self.next(self.shape(inputs[0]));
        let width = out.width / heads;
        vectorised(
            #[inline(always)]
            || {
                for (index, out) in out.values.chunks_exact_mut(width).enumerate() {
                    let [query, key, value, side_key, side_value] =
                        inputs.map(|input| &values[input.0].values[index * width..][..width]);
                    let lean = rowwise::lean(query, key, side_key);
                    add_scaled(out, lean, value);
                    add_scaled(out, 1.0 - lean, side_value);
                }
            },
        );
        self.record(Operation::Gate { inputs, heads })
    }

    /// Dot-product attention. The inputs are the queries, already scaled, the keys and the values.
    pub fn attend(&mut self, inputs: [Value; 3], heads: usize, groups: Arc<[Group]>) -> Value {
        let weights = self.constant([0, 1], |_, _| {});
        let mut kept = std::mem::take(&mut self.values[weights.0].values);
        let (out, all, _) = self.next(self.shape(inputs[0]));
        let [queries, keys, values] = inputs.map(|input| &all[input.0]);
        Attention { queries, keys, values, heads, groups: &groups }.forward(out, &mut kept);
        self.values[weights.0].values = kept;
        self.record(Operation::Attention { inputs, heads, groups, weights })
    }

    /// The weights of the latest attention over `keys`: for each group and head, a row for each query.
    pub fn attention_over(&self, keys: Value) -> Option<&[f32]> {
        self.operations.iter().rev().find_map(|operation| match operation {
            Operation::Attention { inputs, weights, .. } if inputs[1] == keys => {
                Some(&self.get(*weights).values[..])
            }
            _ => None,
        })
    }

    /// The inner products of each pair's queries with its keys, from the first column on. `padding`
    /// fills the rest.
    pub fn point(
        &mut self,
        queries: Value,
        keys: Value,
        pairs: Vec<Pointing>,
        padding: f32,
    ) -> Value {
        let [height, width] = self.shape(queries);
        let most = pairs.iter().map(|(_, keys)| keys.len()).max().unwrap_or(0);
        let (out, values, _) = self.next([height, most]);
        for (ours, theirs) in &pairs {
            ours.clone().for_each(|row| out.row_mut(row)[theirs.len()..].fill(padding));
            let theirs = values[keys.0].block(theirs, &(0..width)).transposed();
            let ours_block = values[queries.0].block(ours, &(0..width));
            add_product(out.target(ours.start, 0), ours_block, theirs);
        }
        self.record(Operation::Point { queries, keys, pairs })
    }

    /// Log-probabilities over the columns of both parts together.
    pub fn log_softmax(&mut self, parts: [Value; 2]) -> Value {
        let [[height, first], [_, second]] = parts.map(|part| self.shape(part));
        let (out, values, _) = self.next([height, first + second]);
        let mut scratch = vec![0.0; first + second];
        vectorised(
            #[inline(always)]
            || {
                for index in 0..height {
                    let row = out.row_mut(index);
                    row[..first].copy_from_slice(values[parts[0].0].row(index));
                    row[first..].copy_from_slice(values[parts[1].0].row(index));
                    rowwise::log_softmax(row, &mut scratch);
                }
            },
        );
        self.record(Operation::LogSoftmax { parts })
    }

    pub fn shape(&self, value: Value) -> [usize; 2] {
        [self.get(value).height(), self.get(value).width]
    }

    /// The next value as zeros, with the earlier ones and the parameters.
    fn next(&mut self, [height, width]: [usize; 2]) -> (&mut Matrix, &[Matrix], &[f32]) {
        let index = self.operations.len();
        if self.values.len() == index {
            self.values.push(Matrix::default());
        }
        let (earlier, later) = self.values.split_at_mut(index);
        later[0].reset(height, width);
        (&mut later[0], earlier, &self.parameters)
    }

    fn record(&mut self, operation: Operation) -> Value {
        self.operations.push(operation);
        Value(self.operations.len() - 1)
    }
}
