//! The sub-layers of `reference/layers.rs`, as operations. Adding one also packs its parameters.

use super::inputs::{Field, MAX_LENGTH, Sequence};
use super::ops::{Kind, Mode, Op, Stage, Table};
use crate::features::{PATH, SPELLING, sinusoids};
use crate::{Config, Weights};

/// Where a workgroup keeps its vectors. All but `wide` are one width long.
#[derive(Clone, Copy)]
pub(super) struct Registers {
    /// The state that each sub-layer adds to.
    pub x: usize,
    /// A word's characters, or a rule's definition.
    pub side: usize,
    pub wide: usize,
    pub normed: usize,
    pub count: usize,
}

impl Registers {
    /// `x`, `side` and the query at the start of `wide` outlive a dispatch.
    const KEPT_WIDTHS: usize = 3;

    fn new(config: &Config) -> Self {
        let width = config.width / 4;
        let labels = SPELLING.max(PATH) * config.label_width / 4;
        let normed = 2 * width + (5 * width).max(config.hidden / 4).max(labels);
        Self { x: 0, side: width, wide: 2 * width, normed, count: normed + width }
    }
}

/// An attention layer's keys and values.
#[derive(Clone, Copy)]
pub(super) struct Memory(Table, Sequence);

pub(super) struct Builder<'a> {
    source: &'a Weights,
    config: Config,
    pub registers: Registers,
    /// The parameters, as the kernels read them.
    pub weights: Vec<f32>,
    /// The quads given out so far.
    pub arena: usize,
    pub stages: Vec<Stage>,
    /// The steps that the caches hold, for all beams together.
    step_slots: usize,
    sequence: Sequence,
    positions: Table,
    kept: Table,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Weights, step_slots: usize) -> Self {
        let config = *source.config();
        let (width, size) = (config.width, config.width / 4);
        let blocks = [config.nl_blocks, config.ast_blocks, config.test_blocks, config.code_blocks];
        let rows = MAX_LENGTH + blocks.into_iter().fold(0, usize::max);
        let kept = Table { address: 0, rows: MAX_LENGTH, size: Registers::KEPT_WIDTHS * size };
        Self {
            source,
            config,
            registers: Registers::new(&config),
            // From the host, as a shader's sine is exact only for small angles.
            weights: sinusoids(0..rows, width),
            arena: kept.rows * kept.size,
            stages: Vec::new(),
            step_slots,
            sequence: Sequence::Card,
            positions: Table { address: 0, rows, size },
            kept,
        }
    }

    /// Starts a dispatch.
    pub fn begin(&mut self, sequence: Sequence) {
        self.sequence = sequence;
        self.stages.push(Stage { sequence, ops: Vec::new() });
    }

    pub fn push(&mut self, op: Op) {
        self.stages.last_mut().expect("a stage has begun").ops.push(op);
    }

    /// Lets each row read what the others have stored, which takes a new dispatch. A beam reads
    /// only its own past, so a step needs none.
    fn meet(&mut self) {
        if self.sequence != Sequence::Steps {
            self.push(Op::store(self.registers.x, self.kept, Field::Row));
            self.begin(self.sequence);
            self.recall(self.kept, (Field::Row, 1), Mode::Set, self.registers.x);
        }
    }

    pub fn allocate(&mut self, rows: usize, widths: usize) -> Table {
        let table = Table { address: self.arena, rows, size: widths * self.config.width / 4 };
        self.arena += rows * table.size;
        table
    }

    /// Stores some widths of the registers in each row's slot of a new table.
    pub fn keep(&mut self, src: usize, widths: usize) -> Table {
        let slots = if self.sequence == Sequence::Steps { self.step_slots } else { MAX_LENGTH };
        let table = self.allocate(slots, widths);
        self.push(Op::store(src, table, Field::Slot));
        table
    }

    pub fn recall(&mut self, table: Table, fields: (Field, usize), mode: Mode, dst: usize) {
        self.push(Op::look_up(Kind::Recall, table, fields, mode, dst));
    }

    pub fn parameter(&self, name: &str) -> &'a [f32] {
        let mut rest = self.source.values();
        for slot in self.source.slots() {
            let (values, later) = rest.split_at(slot.size());
            if slot.name == name {
                return values;
            }
            rest = later;
        }
        unreachable!("weights are checked to have {name} when they are read")
    }

    /// Appends rows of `columns` values to the weights.
    pub fn pack(&mut self, values: impl IntoIterator<Item = f32>, columns: usize) -> Table {
        let start = self.weights.len();
        self.weights.extend(values);
        Table {
            address: start / 4,
            rows: (self.weights.len() - start) / columns,
            size: columns / 4,
        }
    }

    /// An embedding, scaled up as `layers::Table` does.
    pub fn embedding(&mut self, name: &str, columns: usize) -> Table {
        let rows = self.parameter(&format!("{name}.rows.weight"));
        self.pack(rows.iter().map(|value| value * (columns as f32).sqrt()), columns)
    }

    /// Sets `x` to a row of an embedding, or adds it.
    pub fn embed(&mut self, table: Table, field: Field, mode: Mode) {
        self.push(Op::look_up(Kind::Fetch, table, (field, 1), mode, self.registers.x));
    }

    pub fn add_position(&mut self, block: usize) {
        self.embed(self.positions.skip(block), Field::Position, Mode::Add);
    }

    pub fn spelling(&mut self, name: &str, fields: (Field, usize), mode: Mode, dst: usize) {
        let labels = self.embedding(&format!("{name}.labels"), self.config.label_width);
        self.push(Op::look_up(Kind::Fetch, labels, fields, Mode::Set, self.registers.wide));
        self.linear(name, &["mix"], self.registers.wide, mode, dst);
    }

    pub fn norm(&mut self, name: &str, dst: usize) {
        let [gains, biases] =
            ["gamma", "beta"].map(|part| self.parameter(&format!("{name}.norm.{part}")));
        let table = self.pack(gains.iter().chain(biases).copied(), self.config.width);
        self.push(Op::norm(self.registers.x, table, dst));
    }

    /// Several matrices with the same input, as one whose outputs lie side by side. Each query's
    /// scale goes into its matrix.
    pub fn linear(&mut self, name: &str, parts: &[&str], src: usize, mode: Mode, dst: usize) {
        let Config { width, heads, hidden, .. } = self.config;
        let columns = if parts == ["up"] { hidden } else { width };
        let matrix = |&part: &&str| {
            let scale = match part {
                "query" => ((width / heads) as f32).sqrt().recip(),
                "pointer_query" => (width as f32).sqrt().recip(),
                _ => 1.0,
            };
            (self.parameter(&format!("{name}.{part}.weight")), scale)
        };
        let matrices: Vec<_> = parts.iter().map(matrix).collect();
        let row = |row: usize| {
            matrices.iter().flat_map(move |&(values, scale)| {
                values[row * columns..][..columns].iter().map(move |value| value * scale)
            })
        };
        let rows = matrices[0].0.len() / columns;
        let table = self.pack((0..rows).flat_map(row), parts.len() * columns);
        self.push(Op::linear(src, table, mode, dst));
    }

    /// What an attention layer makes of the states in `src`.
    pub fn memory(&mut self, name: &str, src: usize) -> Memory {
        self.linear(name, &["key", "value"], src, Mode::Set, self.registers.wide);
        Memory(self.keep(self.registers.wide, 2), self.sequence)
    }

    pub fn attention(&mut self, name: &str, memory: Memory) {
        let Registers { wide, normed, .. } = self.registers;
        self.norm(name, normed);
        self.linear(name, &["query"], normed, Mode::Set, wide);
        self.read(name, memory);
    }

    pub fn self_attention(&mut self, name: &str) {
        let Registers { wide, normed, .. } = self.registers;
        self.norm(name, normed);
        self.linear(name, &["query", "key", "value"], normed, Mode::Set, wide);
        let memory = Memory(self.keep(wide + self.config.width / 4, 2), self.sequence);
        self.meet();
        self.read(name, memory);
    }

    fn read(&mut self, name: &str, Memory(table, sequence): Memory) {
        let Registers { x, wide, .. } = self.registers;
        self.push(Op::attend(wide, table, sequence));
        self.linear(name, &["out"], wide, Mode::Add, x);
    }

    pub fn gate(&mut self, name: &str) {
        let Registers { x, side, wide, normed, .. } = self.registers;
        self.norm(name, normed);
        self.linear(name, &["query", "key", "value"], normed, Mode::Set, wide);
        let after = wide + 3 * self.config.width / 4;
        self.linear(name, &["side_key", "side_value"], side, Mode::Set, after);
        self.push(Op::gate(wide, normed));
        self.linear(name, &["out"], normed, Mode::Add, x);
    }

    pub fn convolution(&mut self, name: &str) {
        let Registers { x, wide, normed, .. } = self.registers;
        self.norm(name, normed);
        let states = self.keep(normed, 1);
        self.meet();
        self.recall(states, (Field::Window, 3), Mode::Set, wide);
        self.linear(name, &["kernel"], wide, Mode::Gelu, normed);
        self.linear(name, &["out"], normed, Mode::Add, x);
    }

    pub fn feed_forward(&mut self, name: &str) {
        let Registers { x, wide, normed, .. } = self.registers;
        self.norm(name, normed);
        self.linear(name, &["up"], normed, Mode::Gelu, wide);
        self.linear(name, &["down"], wide, Mode::Add, x);
    }
}
