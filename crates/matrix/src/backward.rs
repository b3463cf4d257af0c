//! Runs a tape backwards.

use crate::attention::Attention;
use crate::product::add_product;
use crate::rowwise;
use crate::simd::{add_scaled, dot, exp, sum, vectorised};
use crate::tape::{Operation, Parameter, Pointing, Tape, Value};
use crate::view::{Matrix, Target};

impl Tape {
    /// Adds to `gradient` that of the loss: minus the sum, over the rows of `scores`, of each
    /// one's cell in `columns`.
    pub fn backward(&mut self, scores: Value, columns: &[u32], gradient: &mut [f32]) {
        let Self { parameters, operations, values, gradients, .. } = self;
        gradients.resize_with(gradients.len().max(scores.0 + 1), Matrix::default);
        gradients.iter_mut().for_each(|gradient| gradient.values.clear());
        let last = &mut gradients[scores.0];
        last.reset(columns.len(), values[scores.0].width);
        for (row, &column) in columns.iter().enumerate() {
            last.row_mut(row)[column as usize] = -1.0;
        }

        for (index, operation) in operations[..=scores.0].iter().enumerate().rev() {
            let (earlier, later) = gradients.split_at_mut(index);
            let (out, of_out) = (&values[index], &later[0]);
            if !of_out.values.is_empty() {
                let mut flow = GradientFlow { parameters, values, earlier, gradient, out, of_out };
                vectorised(
                    #[inline(always)]
                    || flow.run(operation),
                );
            }
        }
    }
}

/// Passes one value's gradient on to what it was made from.
struct GradientFlow<'a> {
    parameters: &'a [f32],
    values: &'a [Matrix],
    /// The gradients of the earlier values; empty until something is added.
    earlier: &'a mut [Matrix],
    /// The parameters' gradient.
    gradient: &'a mut [f32],
    out: &'a Matrix,
    of_out: &'a Matrix,
}

impl GradientFlow<'_> {
    #[inline(always)]
    fn run(&mut self, operation: &Operation) {
        let (values, of_out) = (self.values, self.of_out);
        match operation {
            Operation::Constant => {}
            Operation::Lookup { table, ids, scale } => {
                let rows = &mut self.gradient[table.range()];
                for (from, &id) in of_out.values.chunks_exact(table.width).zip(ids) {
                    add_scaled(&mut rows[id as usize * table.width..], *scale, from);
                }
            }
            Operation::Gather { x, rows } => {
                let to = self.of(*x);
                for (from, &row) in of_out.values.chunks_exact(to.width).zip(rows) {
                    add_scaled(to.row_mut(row as usize), 1.0, from);
                }
            }
            Operation::Linear { x, weight, is_transposed } => {
                self.linear(*x, *weight, *is_transposed);
            }
            Operation::Norm { x, gain, bias } => self.norm(*x, *gain, *bias),
            Operation::Add { x, y } => {
                add_scaled(&mut self.of(*x).values, 1.0, &of_out.values);
                add_scaled(&mut self.of(*y).values, 1.0, &of_out.values);
            }
            Operation::Scale { x, scale } => {
                add_scaled(&mut self.of(*x).values, *scale, &of_out.values)
            }
            Operation::Dropout { x, rate, seed } => {
                rowwise::add_kept(&mut self.of(*x).values, &of_out.values, *rate, *seed);
            }
            Operation::Gelu { x } => {
                rowwise::gelu_back(&mut self.of(*x).values, &values[x.0].values, &of_out.values);
            }
            Operation::Gate { inputs, heads } => self.gate(*inputs, *heads),
            Operation::Attention { inputs, heads, groups, weights } => {
                let weights = &values[weights.0].values;
                let [queries, keys, values] = inputs.map(|input| &values[input.0]);
                let attention = Attention { queries, keys, values, heads: *heads, groups };
                attention.backward(of_out, weights, self.of_each(*inputs));
            }
            Operation::Point { queries, keys, pairs } => self.point(*queries, *keys, pairs),
            Operation::LogSoftmax { parts } => self.log_softmax(*parts),
        }
    }

    fn linear(&mut self, x: Value, weight: Parameter, is_transposed: bool) {
        let (input, of_out) = (self.values[x.0].view(), self.of_out.view());
        let weights = weight.view(self.parameters);
        let to = Target { values: &mut self.gradient[weight.range()], stride: weight.width };
        if is_transposed {
            add_product(to, of_out.transposed(), input);
            add_product(self.of(x).target(0, 0), of_out, weights);
        } else {
            add_product(to, input.transposed(), of_out);
            add_product(self.of(x).target(0, 0), of_out, weights.transposed());
        }
    }

    #[inline(always)]
    fn norm(&mut self, x: Value, gain: Parameter, bias: Parameter) {
        let (input, gains) = (&self.values[x.0], &self.parameters[gain.range()]);
        let (mut standard, mut of_standard) = (gains.to_vec(), gains.to_vec());
        for index in 0..input.height() {
            let of_out = self.of_out.row(index);
            let factor = rowwise::standardise(&mut standard, input.row(index));
            add_scaled(&mut self.gradient[bias.range()], 1.0, of_out);
            for ((to, a), b) in self.gradient[gain.range()].iter_mut().zip(of_out).zip(&standard) {
                *to += a * b;
            }
            for ((to, a), b) in of_standard.iter_mut().zip(of_out).zip(gains) {
                *to = a * b;
            }
            rowwise::standardise_back(self.of(x).row_mut(index), &standard, &of_standard, factor);
        }
    }

    #[inline(always)]
    fn gate(&mut self, inputs: [Value; 5], heads: usize) {
        let (values, of_out, width) = (self.values, self.of_out, self.out.width / heads);
        let [to_query, to_key, to_value, to_side_key, to_side_value] = self.of_each(inputs);
        for (index, of_out) in of_out.values.chunks_exact(width).enumerate() {
            let at = index * width;
            let [query, key, value, side_key, side_value] =
                inputs.map(|input| &values[input.0].values[at..][..width]);
            let lean = rowwise::lean(query, key, side_key);
            add_scaled(&mut to_value.values[at..], lean, of_out);
            add_scaled(&mut to_side_value.values[at..], 1.0 - lean, of_out);
            let of_lean = dot(of_out, value) - dot(of_out, side_value);
            let of_score = of_lean * lean * (1.0 - lean);
            add_scaled(&mut to_query.values[at..], of_score, key);
            add_scaled(&mut to_query.values[at..], -of_score, side_key);
            add_scaled(&mut to_key.values[at..], of_score, query);
            add_scaled(&mut to_side_key.values[at..], -of_score, query);
        }
    }

    fn point(&mut self, queries: Value, keys: Value, pairs: &[Pointing]) {
        let (ours, theirs) = (&self.values[queries.0], &self.values[keys.0]);
        let (of_out, all) = (self.of_out, 0..ours.width);
        let [to_queries, to_keys] = self.of_each([queries, keys]);
        for (rows, tokens) in pairs {
            let of_scores = of_out.block(rows, &(0..tokens.len()));
            add_product(to_queries.target(rows.start, 0), of_scores, theirs.block(tokens, &all));
            let by_key = of_scores.transposed();
            add_product(to_keys.target(tokens.start, 0), by_key, ours.block(rows, &all));
        }
    }

    #[inline(always)]
    fn log_softmax(&mut self, parts: [Value; 2]) {
        let (out, of_out) = (self.out, self.of_out);
        let [first, second] = self.of_each(parts);
        for index in 0..out.height() {
            let (total, mut start) = (sum(of_out.row(index)), 0);
            for to in [first.row_mut(index), second.row_mut(index)] {
                let cells = out.row(index)[start..].iter().zip(&of_out.row(index)[start..]);
                start += to.len();
                for (to, (&score, of_score)) in to.iter_mut().zip(cells) {
                    *to += of_score - total * exp(score);
                }
            }
        }
    }

    fn of(&mut self, value: Value) -> &mut Matrix {
        let (gradient, shape) = (&mut self.earlier[value.0], &self.values[value.0]);
        if gradient.values.is_empty() {
            gradient.reset(shape.height(), shape.width);
        }
        gradient
    }

    fn of_each<const N: usize>(&mut self, values: [Value; N]) -> [&mut Matrix; N] {
        for value in values {
            self.of(value);
        }
        let each = self.earlier.get_disjoint_mut(values.map(|value| value.0));
        each.expect("an operation's inputs are distinct")
    }
}
