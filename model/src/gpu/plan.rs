//! The network's description as the kernels run it: its parameters packed, its registers and caches
//! given addresses, and its sections cut into dispatches.

use super::inputs::{Field, MAX_BEAMS, MAX_LENGTH};
use super::ops::{Kind, Op, Stage, Table};
use crate::description::{self, Cache, Factor, Input, Mode, Register, Section, Sequence};
use crate::features::{PATH, SPELLING, sinusoids};
use crate::{Config, Weights};

pub(super) struct Plan {
    pub weights: Vec<f32>,
    /// In quads, as are the registers.
    pub arena: usize,
    pub registers: usize,
    /// In order. Those over an empty sequence are skipped.
    pub encoders: Vec<Stage>,
    /// A step of a first round, and of a repair.
    pub steps: [Stage; 2],
    /// What `choose.wgsl` reads: the actions' matrix, the pointer's keys and the steps' outputs.
    pub rules: Table,
    pub pointer_keys: Table,
    pub outputs: Table,
}

impl Plan {
    /// The caches hold `step_slots` steps, for all beams together.
    pub fn new(weights: &Weights, step_slots: usize) -> Self {
        let (config, description) = (*weights.config(), weights.description());
        let mut lowering = Lowering::new(config, weights.values());
        for cache in &description.caches {
            let rows = if cache.sequence == Sequence::Steps { step_slots } else { MAX_LENGTH };
            let table = lowering.allocate(rows, cache.widths);
            lowering.caches.push(table);
        }
        let is_read = |sequence| match sequence {
            Sequence::TestInfo => config.test_blocks > 0,
            Sequence::LastProgram => config.code_blocks > 0,
            Sequence::Card | Sequence::Steps => true,
        };
        let mut encoders = Vec::new();
        let mut steps = [(); 2].map(|()| Stage { sequence: Sequence::Steps, ops: Vec::new() });
        for section in &description.sections {
            if !is_read(section.sequence) || !is_read(section.only_with) {
                continue;
            }
            if section.sequence != Sequence::Steps {
                lowering.add_to_encoders(section, &mut encoders);
                continue;
            }
            let ops: Vec<Op> = section.ops.iter().filter_map(|op| lowering.lower(op)).collect();
            let is_feedback = !matches!(section.only_with, Sequence::Card | Sequence::Steps);
            steps[usize::from(is_feedback)..].iter_mut().for_each(|step| step.ops.extend(&ops));
        }
        // The side follows the state, so one store takes both.
        let outputs = lowering.allocate(MAX_BEAMS, 2);
        for step in &mut steps {
            step.ops.push(Op::store(lowering.address(Register::State), outputs, Field::Row));
        }
        Self {
            rules: lowering.pack_transposed(&weights.values()[description.actions.range()]),
            pointer_keys: lowering.caches[description.pointer_keys.index],
            registers: lowering.address(Register::Normed) + config.width / 4,
            arena: lowering.arena,
            weights: lowering.weights,
            encoders,
            steps,
            outputs,
        }
    }

    fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.encoders.iter().chain(&self.steps)
    }

    pub fn stage_bytes(&self) -> usize {
        4 * Stage::length(self.max_ops())
    }

    pub fn max_ops(&self) -> usize {
        self.stages().map(|stage| stage.ops.len()).fold(1, usize::max)
    }
}

struct Lowering<'a> {
    config: Config,
    values: &'a [f32],
    /// The parameters, as the kernels read them.
    weights: Vec<f32>,
    /// Those that have been packed, as one may be used twice.
    packed: Vec<(Vec<Factor>, Table)>,
    /// The quads given out so far.
    arena: usize,
    caches: Vec<Table>,
    positions: Table,
    /// The registers that outlive a dispatch: the state, the side and a query.
    kept: Table,
}

impl<'a> Lowering<'a> {
    fn new(config: Config, values: &'a [f32]) -> Self {
        let size = config.width / 4;
        let blocks = [config.nl_blocks, config.ast_blocks, config.test_blocks, config.code_blocks];
        let rows = MAX_LENGTH + blocks.into_iter().fold(0, usize::max);
        let kept = Table { address: 0, rows: MAX_LENGTH, size: 3 * size };
        Self {
            config,
            values,
            // From the host, as a shader's sine is exact only for small angles.
            weights: sinusoids(0..rows, config.width),
            packed: Vec::new(),
            arena: kept.rows * kept.size,
            caches: Vec::new(),
            positions: Table { address: 0, rows, size },
            kept,
        }
    }

    fn add_to_encoders(&mut self, section: &Section, stages: &mut Vec<Stage>) {
        let (sequence, state) = (section.sequence, self.address(Register::State));
        let mut stage = (stages.pop_if(|stage| stage.sequence == sequence))
            .unwrap_or(Stage { sequence, ops: Vec::new() });
        for op in &section.ops {
            // To read what other rows have stored takes a new dispatch.
            if let description::Op::Attend { cache, .. } | description::Op::Recall { cache, .. } =
                op
                && cache.sequence == sequence
            {
                stage.ops.push(Op::store(state, self.kept, Field::Row));
                let row = (Field::Row, 1);
                let ops = vec![Op::look_up(Kind::Recall, self.kept, row, Mode::Set, state)];
                stages.push(std::mem::replace(&mut stage, Stage { sequence, ops }));
            }
            stage.ops.extend(self.lower(op));
        }
        stages.push(stage);
    }

    fn lower(&mut self, op: &description::Op) -> Option<Op> {
        use description::Op::*;
        let state = self.address(Register::State);
        Some(match *op {
            Embed { table, input, mode, dst } => {
                let table = self.pack_side_by_side(&[table]);
                Op::look_up(Kind::Fetch, table, fields(input), mode, self.address(dst))
            }
            Recall { cache, input, mode, dst } => {
                let table = self.cache(cache);
                Op::look_up(Kind::Recall, table, fields(input), mode, self.address(dst))
            }
            Place { offset } => {
                let table = self.positions.skip(offset);
                Op::look_up(Kind::Fetch, table, (Field::Position, 1), Mode::Add, state)
            }
            Store { src, cache } => Op::store(self.address(src), self.cache(cache), Field::Slot),
            Norm { gains, biases, dst } => {
                let both = [gains, biases].map(|part| &self.values[part.range()]).concat();
                Op::norm(state, self.pack(both, gains.width), self.address(dst))
            }
            Linear { src, ref matrices, mode, dst } => {
                let table = self.pack_side_by_side(matrices);
                Op::linear(self.address(src), table, mode, self.address(dst))
            }
            Attend { query, cache } => {
                Op::attend(self.address(query), self.cache(cache), cache.sequence)
            }
            Gate { src, dst } => Op::gate(self.address(src), self.address(dst)),
            Dropout => return None,
        })
    }

    fn address(&self, register: Register) -> usize {
        let Config { width, hidden, label_width, .. } = self.config;
        let work = (5 * width).max(hidden).max(SPELLING.max(PATH) * label_width);
        let floats = match register {
            Register::State => 0,
            Register::Side => width,
            Register::Work(widths) => (2 + widths) * width,
            Register::Normed => 2 * width + work,
        };
        floats / 4
    }

    fn cache(&self, cache: Cache) -> Table {
        self.caches[cache.index]
    }

    fn allocate(&mut self, rows: usize, widths: usize) -> Table {
        let table = Table { address: self.arena, rows, size: widths * self.config.width / 4 };
        self.arena += rows * table.size;
        table
    }

    /// Appends rows of `columns` values to the weights.
    fn pack(&mut self, values: impl IntoIterator<Item = f32>, columns: usize) -> Table {
        let start = self.weights.len();
        self.weights.extend(values);
        let rows = (self.weights.len() - start) / columns;
        Table { address: start / 4, rows, size: columns / 4 }
    }

    fn pack_side_by_side(&mut self, factors: &[Factor]) -> Table {
        if let Some((_, table)) = self.packed.iter().find(|(packed, _)| packed == factors) {
            return *table;
        }
        let columns = factors.iter().map(|factor| factor.parameter.width).sum();
        let table = self.pack(Factor::side_by_side(factors, self.values), columns);
        self.packed.push((factors.to_vec(), table));
        table
    }

    /// A table of the network's width, transposed, with its rows padded to whole quads.
    fn pack_transposed(&mut self, rows: &[f32]) -> Table {
        let width = self.config.width;
        let columns = (rows.len() / width).next_multiple_of(4);
        let cell = |cell: usize| rows.get(cell % columns * width + cell / columns).copied();
        self.pack((0..width * columns).map(|index| cell(index).unwrap_or(0.0)), columns)
    }
}

fn fields(input: Input) -> (Field, usize) {
    let first = match input {
        Input::Id => Field::Id,
        Input::Tag => Field::Tag,
        Input::Token => Field::Token,
        Input::Window => Field::Window,
        Input::Spelling | Input::Path => Field::Labels,
        Input::Definition => Field::Definition,
    };
    (first, input.count())
}
