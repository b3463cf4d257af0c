//! Carries out the description's operations on a tape, where a register names a matrix with a row
//! for each of the sequence's.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use matrix::{Group, Keys, Quantised, Tape, Value};

use super::rows::Rows;
use crate::description::{Cache, Description, Factor, Mode, Op, Register, Sequence};
use crate::engine::MASKED;
use crate::features::{Prompt, sinusoids};
use crate::{Config, Weights};

/// The share of activations that a training pass drops, and the seed that picks them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    pub rate: f32,
    pub seed: u64,
}

/// Memory that is kept from pass to pass.
#[derive(Default)]
pub struct Workspace {
    pub(super) tape: Tape,
    /// The sinusoids of the first positions, and their width.
    waves: (Vec<f32>, usize),
}

/// What every pass reads.
#[derive(Debug)]
pub(super) struct Parameters {
    config: Config,
    pub description: Description,
    values: Arc<Vec<f32>>,
    /// The matrices as integers, by the start of their values. Empty unless they were stored so.
    integers: BTreeMap<usize, Quantised>,
}

impl Parameters {
    pub fn new(weights: &Weights) -> Self {
        let (description, values) = (weights.description(), weights.shared_values());
        let mut integers = BTreeMap::new();
        if weights.is_quantised() {
            for op in description.sections.iter().flat_map(|section| &section.ops) {
                let Op::Linear { matrices, .. } = op else { continue };
                for &Factor { parameter, scale } in matrices {
                    let matrix = Quantised::new(&values[parameter.range()], parameter.width, scale);
                    integers.insert(parameter.start, matrix);
                }
            }
            let actions = description.actions;
            integers.insert(
                actions.start,
                Quantised::transposed(&values[actions.range()], actions.width),
            );
        }
        Self { config: *weights.config(), description, values, integers }
    }
}

/// How a pass multiplies by its matrices.
#[derive(Clone, Copy)]
pub(super) enum Arithmetic {
    /// In floats, which the tape can differentiate.
    Exact(Noise),
    /// In integers, if the weights were stored so.
    Quick,
}

/// The most widths that an operation of the description addresses in [`Register::Work`].
const WORK: usize = 5;

/// One pass through the network, a sequence at a time.
pub(super) struct Pass<'a> {
    parameters: &'a Parameters,
    pub workspace: Workspace,
    arithmetic: Arithmetic,
    /// For each sequence that has run, each prompt's rows.
    spans: [Vec<Range<usize>>; 4],
    /// Each cache's matrices, one for each of its widths.
    pub caches: Vec<Vec<Value>>,
    registers: [Option<Value>; 3 + WORK],
}

impl<'a> Pass<'a> {
    pub fn new(
        parameters: &'a Parameters,
        mut workspace: Workspace,
        arithmetic: Arithmetic,
    ) -> Self {
        workspace.tape.restart(parameters.values.clone());
        let caches = vec![Vec::new(); parameters.description.caches.len()];
        let (spans, registers) = Default::default();
        Self { parameters, workspace, arithmetic, spans, caches, registers }
    }

    pub fn tape(&mut self) -> &mut Tape {
        &mut self.workspace.tape
    }

    /// Notes a sequence's rows, for the sequences that read its caches.
    pub fn declare(&mut self, sequence: Sequence, rows: &Rows) {
        self.spans[sequence as usize].clone_from(&rows.spans);
    }

    /// A cache that already has its matrices grows; any other is made.
    pub fn run(&mut self, sequence: Sequence, rows: &Rows) {
        self.declare(sequence, rows);
        for section in &self.parameters.description.sections {
            let has_rows =
                self.spans[section.only_with as usize].iter().any(|span| !span.is_empty());
            if section.sequence == sequence && has_rows && !rows.is_empty() {
                section.ops.iter().for_each(|op| self.apply(op, sequence, rows));
            }
        }
    }

    /// The test info and the last program, of which either may be empty.
    pub fn read_feedback(&mut self, prompts: &[&Prompt]) {
        let each = || prompts.iter();
        self.run(Sequence::TestInfo, &Rows::of_texts(each().map(|it| &it.test_info[..])));
        self.run(Sequence::LastProgram, &Rows::of_texts(each().map(|it| &it.last_program[..])));
    }

    /// Log-probabilities of what follows each step: the actions, then the card's tokens.
    pub fn score(&mut self, steps: &Rows) -> Value {
        self.run(Sequence::Steps, steps);
        let Description { actions, pointer_keys, .. } = self.parameters.description;
        let (state, queries) = (self.read(Register::State, 0), self.read(Register::Side, 0));
        let rules = match self.integers(actions.start) {
            Some(table) => self.tape().quantised(state, table),
            None => self.tape().compare(state, actions),
        };
        let (keys, pairs) =
            (self.caches[pointer_keys.index][0], self.pairs(steps, pointer_keys).collect());
        let copies = self.tape().point(queries, keys, pairs, MASKED);
        self.tape().log_softmax([rules, copies])
    }

    fn apply(&mut self, op: &Op, sequence: Sequence, rows: &Rows) {
        let heads = self.parameters.config.heads;
        match *op {
            Op::Embed { table: Factor { parameter, scale }, input, mode, dst } => {
                let found = self.tape().lookup(parameter, rows.ids(input), input.count(), scale);
                self.write(found, mode, dst, 0);
            }
            Op::Recall { cache, input, mode, dst } => {
                let places = rows.places(input, &self.spans[cache.sequence as usize]);
                let stored = self.caches[cache.index][0];
                let found = self.tape().gather(stored, places, input.count());
                self.write(found, mode, dst, 0);
            }
            Op::Place { offset } => {
                let waves = self.waves(&rows.positions, offset);
                self.write(waves, Mode::Add, Register::State, 0);
            }
            Op::Store { src, cache } => {
                for width in 0..cache.widths {
                    let new = self.read(src, width);
                    match self.caches[cache.index].get(width) {
                        Some(&stored) => self.tape().append(stored, new),
                        None => self.caches[cache.index].push(new),
                    }
                }
            }
            Op::Norm { gains, biases, dst } => {
                let state = self.read(Register::State, 0);
                let normed = self.tape().norm(state, gains, biases);
                self.write(normed, Mode::Set, dst, 0);
            }
            Op::Linear { src, ref matrices, mode, dst } => {
                let x = self.read(src, 0);
                for (index, &matrix) in matrices.iter().enumerate() {
                    let product = self.multiply(x, matrix);
                    let product = if mode == Mode::Add { self.dropout(product) } else { product };
                    self.write(product, mode, dst, index);
                }
            }
            Op::Attend { query, cache } => {
                let all = |(queries, keys)| Group { queries, keys: Keys::All(keys) };
                let groups = match cache.sequence == sequence {
                    true => rows.seen.clone(),
                    false => self.pairs(rows, cache).map(all).collect(),
                };
                let stored = &self.caches[cache.index];
                let inputs = [self.read(query, 0), stored[0], stored[1]];
                let read = self.tape().attend(inputs, heads, groups);
                self.write(read, Mode::Set, query, 0);
            }
            Op::Gate { src, dst } => {
                let inputs = std::array::from_fn(|index| self.read(src, index));
                let mixed = self.tape().gate(inputs, heads);
                self.write(mixed, Mode::Set, dst, 0);
            }
            Op::Dropout => {
                let kept = self.dropout(self.read(Register::State, 0));
                self.write(kept, Mode::Set, Register::State, 0);
            }
        }
    }

    /// Each prompt's rows here, with its rows in a cache.
    fn pairs(
        &self,
        rows: &Rows,
        cache: Cache,
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        rows.spans.iter().cloned().zip(self.spans[cache.sequence as usize].iter().cloned())
    }

    /// The vector that lies `after` places beyond a register.
    fn read(&self, register: Register, after: usize) -> Value {
        self.registers[place(register) + after].expect("a register is written before it is read")
    }

    fn write(&mut self, value: Value, mode: Mode, register: Register, after: usize) {
        self.registers[place(register) + after] = Some(match mode {
            Mode::Set => value,
            Mode::Add => self.workspace.tape.add(self.read(register, after), value),
            Mode::Gelu => self.tape().gelu(value),
        });
    }

    fn integers(&self, start: usize) -> Option<&'a Quantised> {
        match self.arithmetic {
            Arithmetic::Exact(_) => None,
            Arithmetic::Quick => self.parameters.integers.get(&start),
        }
    }

    fn multiply(&mut self, x: Value, Factor { parameter, scale }: Factor) -> Value {
        if let Some(matrix) = self.integers(parameter.start) {
            return self.tape().quantised(x, matrix);
        }
        let product = self.tape().linear(x, parameter);
        if scale == 1.0 { product } else { self.tape().scale(product, scale) }
    }

    fn dropout(&mut self, x: Value) -> Value {
        match &mut self.arithmetic {
            Arithmetic::Exact(Noise { rate, seed }) if *rate > 0.0 => {
                *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                self.workspace.tape.dropout(x, *rate, (*seed >> 32) as u32)
            }
            _ => x,
        }
    }

    fn waves(&mut self, positions: &[usize], offset: usize) -> Value {
        let (Workspace { tape, waves }, width) =
            (&mut self.workspace, self.parameters.config.width);
        if waves.1 != width {
            *waves = (Vec::new(), width);
        }
        let (known, needed) =
            (waves.0.len() / width, positions.iter().max().unwrap_or(&0) + offset + 1);
        if known < needed {
            waves.0.extend(sinusoids(known..needed, width));
        }
        tape.constant([positions.len(), width], |row, to| {
            to.copy_from_slice(&waves.0[(positions[row] + offset) * width..][..width]);
        })
    }
}

fn place(register: Register) -> usize {
    match register {
        Register::State => 0,
        Register::Side => 1,
        Register::Normed => 2,
        Register::Work(widths) => 3 + widths,
    }
}
