//! The network's description as the kernels run it: its parameters packed, its registers and caches
//! given addresses, and its sections cut into dispatches.

use super::ops::{Kind, Op, Stage, Table};
use super::records::*;
use crate::config::Config;
use crate::description::{self, Cache, Factor, Input, Mode, Register, Sequence};
use crate::features::{PATH, SPELLING, sinusoids};
use crate::weights::Weights;

/// What the caches hold, for all searches together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub tokens: usize,
    /// For the beams' steps.
    pub slots: usize,
}

impl Room {
    /// The second is for a network that is too large for the first.
    pub const CHOICES: [Self; 2] = [
        Self { tokens: MAX_TOKENS, slots: MAX_SLOTS },
        Self { tokens: MAX_TOKENS / 2, slots: MAX_SLOTS / 2 },
    ];
}

pub(super) struct Plan {
    pub room: Room,
    pub weights: Vec<f32>,
    /// In quads. It begins with each row's registers.
    pub arena: usize,
    pub registers: usize,
    /// In order. Those over an empty sequence are skipped.
    pub encoders: Vec<Stage>,
    /// A step of a first round, and of a repair.
    pub steps: [Vec<Stage>; 2],
    /// What `wgsl/choose.wgsl` reads: two registers and a cache.
    pub action_scores: usize,
    pub pointer_query: usize,
    pub pointer_keys: Table,
}

impl Plan {
    pub fn new(weights: &Weights, room: Room) -> Self {
        let (config, description) = (*weights.config(), weights.description());
        let mut lowering = Lowering::new(config, weights.values());
        let actions = lowering.pack_transposed(&weights.values()[description.actions.range()]);
        let [state, action_scores, normed] =
            [Register::State, Register::Work(0), Register::Normed].map(|it| lowering.address(it));
        let registers = (normed + config.width / 4).max(action_scores + actions.size);
        lowering.arena = room.tokens * registers;
        for cache in &description.caches {
            let rows = match cache.sequence {
                Sequence::Card => room.tokens,
                Sequence::TestInfo | Sequence::LastProgram => MAX_LENGTH,
                Sequence::Steps => room.slots,
            };
            let table = lowering.allocate(rows, cache.widths);
            lowering.caches.push(table);
        }
        let is_read = |sequence| match sequence {
            Sequence::TestInfo => config.test_blocks > 0,
            Sequence::LastProgram => config.code_blocks > 0,
            Sequence::Card | Sequence::Steps => true,
        };
        let (mut encoders, mut steps) = (Vec::new(), [Vec::new(), Vec::new()]);
        for section in &description.sections {
            if !is_read(section.sequence) || !is_read(section.only_with) {
                continue;
            }
            let lists = match (section.sequence, section.only_with) {
                (Sequence::Steps, Sequence::Card | Sequence::Steps) => &mut steps[..],
                (Sequence::Steps, _) => &mut steps[1..],
                _ => std::slice::from_mut(&mut encoders),
            };
            for op in &section.ops {
                let Some(lowered) = lowering.lower(op) else { continue };
                let cut = Cut::before(op, section.sequence, config.width);
                lists.iter_mut().for_each(|stages| cut.add(lowered, section.sequence, stages));
            }
        }
        let scoring = Op::linear(state, actions, Mode::Set, action_scores);
        steps.iter_mut().for_each(|stages| Cut::Spread.add(scoring, Sequence::Steps, stages));
        Self {
            room,
            pointer_query: lowering.address(Register::Side),
            pointer_keys: lowering.caches[description.pointer_keys.index],
            arena: lowering.arena,
            weights: lowering.weights,
            registers,
            encoders,
            steps,
            action_scores,
        }
    }

    pub fn max_ops(&self) -> usize {
        let stages = self.steps.iter().flatten().chain(&self.encoders);
        stages.map(|stage| stage.ops.len()).fold(1, usize::max)
    }
}

/// Whether an operation needs a new dispatch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    None,
    /// It reads what other rows have stored. A beam reads only its own past, so a step never does.
    Meeting,
    /// It is a product with a wide matrix, which many workgroups share.
    Spread,
}

impl Cut {
    fn before(op: &description::Op, sequence: Sequence, width: usize) -> Self {
        use description::Op::{Attend, Linear, Recall};
        let size = |factor: &Factor| factor.parameter.range().len();
        match op {
            Attend { cache, .. } | Recall { cache, .. }
                if cache.sequence == sequence && sequence != Sequence::Steps =>
            {
                Self::Meeting
            }
            Linear { matrices, .. } if matrices.iter().map(size).sum::<usize>() > width * width => {
                Self::Spread
            }
            _ => Self::None,
        }
    }

    fn add(self, op: Op, sequence: Sequence, stages: &mut Vec<Stage>) {
        match stages.last_mut() {
            Some(last) if self == Self::None && last.sequence == sequence && !last.is_spread => {
                last.ops.push(op);
            }
            _ => stages.push(Stage { sequence, ops: vec![op], is_spread: self == Self::Spread }),
        }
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
}

impl<'a> Lowering<'a> {
    fn new(config: Config, values: &'a [f32]) -> Self {
        let size = config.width / 4;
        let blocks = [config.nl_blocks, config.ast_blocks, config.test_blocks, config.code_blocks];
        let rows = MAX_LENGTH + blocks.into_iter().fold(0, usize::max);
        Self {
            config,
            values,
            // From the host, as a shader's sine is exact only for small angles.
            weights: sinusoids(0..rows, config.width),
            packed: Vec::new(),
            arena: 0,
            caches: Vec::new(),
            positions: Table { address: 0, rows, size },
        }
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
                Op::look_up(Kind::Fetch, table, (ROW_POSITION, 1), Mode::Add, state)
            }
            Store { src, cache } => Op::store(self.address(src), self.cache(cache)),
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

fn fields(input: Input) -> (usize, usize) {
    let first = match input {
        Input::Id => ROW_ID,
        Input::Tag => ROW_TAG,
        Input::Token => ROW_TOKEN,
        Input::Window => ROW_WINDOW,
        Input::Spelling | Input::Path => ROW_LABELS,
        Input::Definition => ROW_DEFINITION,
    };
    (first, input.count())
}
