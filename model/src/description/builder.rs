//! The sub-layers, as operations. Adding one also declares its parameters, in order.

use matrix::Parameter;

use super::ops::Register::{Normed, Side, State, Work};
use super::ops::{Cache, Description, Factor, Input, Mode, Op, Register, Section, Sequence, Slot};
use crate::Config;

/// A module's output, which is the state at the end of this section. A layer that reads it later
/// adds the making of its keys and values there, so that they are made once.
#[derive(Clone, Copy)]
pub(super) struct Output(usize);

pub(super) struct Builder {
    config: Config,
    slots: Vec<Slot>,
    /// How many values the slots have.
    values: usize,
    sections: Vec<Section>,
    caches: Vec<Cache>,
    sequence: Sequence,
}

impl Builder {
    pub fn new(config: Config) -> Self {
        let (slots, sections, caches) = Default::default();
        Self { config, slots, values: 0, sections, caches, sequence: Sequence::Card }
    }

    pub fn finish(
        mut self,
        actions: Parameter,
        pointer_keys: Cache,
        decoder_reads: Vec<Cache>,
    ) -> Description {
        self.sections.retain(|section| !section.ops.is_empty());
        self.sections.sort_by_key(|section| section.sequence);
        let Self { slots, sections, caches, .. } = self;
        Description { slots, sections, caches, actions, pointer_keys, decoder_reads }
    }

    /// The operations that follow are over this sequence.
    pub fn begin(&mut self, sequence: Sequence) {
        self.sequence = sequence;
        self.begin_section(sequence);
    }

    fn begin_section(&mut self, only_with: Sequence) {
        self.sections.push(Section { sequence: self.sequence, only_with, ops: Vec::new() });
    }

    pub fn push(&mut self, op: Op) {
        self.sections.last_mut().expect("a sequence has begun").ops.push(op);
    }

    fn parameter(&mut self, name: String, shape: &[usize]) -> Parameter {
        let slot = Slot { name, shape: shape.to_vec() };
        let (start, width) = (self.values, slot.width());
        let parameter = Parameter { start, height: slot.size() / width, width };
        self.values = start.saturating_add(slot.size());
        self.slots.push(slot);
        parameter
    }

    /// A table of embeddings, which are scaled up as they are read.
    pub fn table(&mut self, name: &str, rows: usize, width: usize) -> Factor {
        let parameter = self.parameter(format!("{name}.rows.weight"), &[rows, width]);
        Factor { parameter, scale: (width as f32).sqrt() }
    }

    fn matrix(&mut self, name: &str, part: &str, shape: [usize; 2]) -> Factor {
        Factor { parameter: self.parameter(format!("{name}.{part}.weight"), &shape), scale: 1.0 }
    }

    pub fn square(&mut self, name: &str, part: &str) -> Factor {
        self.matrix(name, part, [self.config.width; 2])
    }

    /// A matrix that makes queries, and scales them for products of this length.
    pub fn query(&mut self, name: &str, part: &str, length: usize) -> Factor {
        Factor { scale: (length as f32).sqrt().recip(), ..self.square(name, part) }
    }

    fn query_key_value(&mut self, name: &str) -> [Factor; 3] {
        let query = self.query(name, "query", self.config.width / self.config.heads);
        [query, self.square(name, "key"), self.square(name, "value")]
    }

    pub fn linear(&mut self, src: Register, matrices: &[Factor], mode: Mode, dst: Register) {
        self.push(Op::Linear { src, matrices: matrices.to_vec(), mode, dst });
    }

    /// Sets the state to a row of a table, or adds it.
    pub fn embed(&mut self, table: Factor, input: Input, mode: Mode) {
        self.push(Op::Embed { table, input, mode, dst: State });
    }

    /// One vector for a row's list of labels, of which there are `count` kinds.
    pub fn spelling(&mut self, name: &str, count: usize, input: Input, mode: Mode, dst: Register) {
        let Config { width, label_width, .. } = self.config;
        let table = self.table(&format!("{name}.labels"), count, label_width);
        let mix = self.matrix(name, "mix", [input.count() * label_width, width]);
        self.push(Op::Embed { table, input, mode: Mode::Set, dst: Work(0) });
        self.linear(Work(0), &[mix], mode, dst);
    }

    pub fn norm(&mut self, name: &str, dst: Register) {
        let shape = [self.config.width];
        let [gains, biases] =
            ["gamma", "beta"].map(|part| self.parameter(format!("{name}.norm.{part}"), &shape));
        self.push(Op::Norm { gains, biases, dst });
    }

    /// Ends a module.
    pub fn output(&mut self, name: &str) -> Output {
        self.norm(name, State);
        let output = Output(self.sections.len() - 1);
        self.begin_section(self.sequence);
        output
    }

    fn cache(&mut self, sequence: Sequence, widths: usize) -> Cache {
        let cache = Cache { index: self.caches.len(), sequence, widths };
        self.caches.push(cache);
        cache
    }

    /// Keeps an output as it is.
    pub fn states(&mut self, Output(section): Output) -> Cache {
        let cache = self.cache(self.sections[section].sequence, 1);
        self.sections[section].ops.push(Op::Store { src: State, cache });
        cache
    }

    /// Keeps an output's products with these matrices.
    pub fn project(&mut self, Output(section): Output, matrices: &[Factor]) -> Cache {
        let cache = self.cache(self.sections[section].sequence, matrices.len());
        self.sections[section].ops.extend([
            Op::Linear { src: State, matrices: matrices.to_vec(), mode: Mode::Set, dst: Work(0) },
            Op::Store { src: Work(0), cache },
        ]);
        cache
    }

    /// Returns its keys and values.
    pub fn attention(&mut self, name: &str, over: Output) -> Cache {
        self.begin_section(self.sections[over.0].sequence);
        self.norm(name, Normed);
        let [query, key, value] = self.query_key_value(name);
        let cache = self.project(over, &[key, value]);
        self.linear(Normed, &[query], Mode::Set, Work(0));
        self.push(Op::Attend { query: Work(0), cache });
        self.add_out(name, Work(0));
        self.begin_section(self.sequence);
        cache
    }

    pub fn self_attention(&mut self, name: &str) {
        self.norm(name, Normed);
        let matrices = self.query_key_value(name);
        self.linear(Normed, &matrices, Mode::Set, Work(0));
        let cache = self.cache(self.sequence, 2);
        self.push(Op::Store { src: Work(1), cache });
        self.push(Op::Attend { query: Work(0), cache });
        self.add_out(name, Work(0));
    }

    pub fn gate(&mut self, name: &str) {
        self.norm(name, Normed);
        let own = self.query_key_value(name);
        let side = ["side_key", "side_value"].map(|part| self.square(name, part));
        self.linear(Normed, &own, Mode::Set, Work(0));
        self.linear(Side, &side, Mode::Set, Work(own.len()));
        self.push(Op::Gate { src: Work(0), dst: Normed });
        self.add_out(name, Normed);
    }

    pub fn convolution(&mut self, name: &str) {
        let (width, input) = (self.config.width, Input::Window);
        self.norm(name, Normed);
        let cache = self.cache(self.sequence, 1);
        self.push(Op::Store { src: Normed, cache });
        self.push(Op::Recall { cache, input, mode: Mode::Set, dst: Work(0) });
        let kernel = self.matrix(name, "kernel", [input.count() * width, width]);
        self.linear(Work(0), &[kernel], Mode::Gelu, Normed);
        self.add_out(name, Normed);
    }

    pub fn feed_forward(&mut self, name: &str) {
        let Config { width, hidden, .. } = self.config;
        self.norm(name, Normed);
        let up = self.matrix(name, "up", [width, hidden]);
        let down = self.matrix(name, "down", [hidden, width]);
        self.linear(Normed, &[up], Mode::Gelu, Work(0));
        self.linear(Work(0), &[down], Mode::Add, State);
    }

    /// Ends a sub-layer: projects its result, and adds that to the state.
    fn add_out(&mut self, name: &str, result: Register) {
        let out = self.square(name, "out");
        self.linear(result, &[out], Mode::Add, State);
    }
}
