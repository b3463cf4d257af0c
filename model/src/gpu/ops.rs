//! The operations that the kernels carry out, and the memory that they work in. Sizes and
//! addresses count quads, which are four floats.

use super::records::{ROW_SLOT, rows_of};
use crate::description::{Mode, Sequence};

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// Looks up rows of a table in the weights.
    Fetch,
    /// Looks up rows of a table in the arena.
    Recall,
    Store,
    Norm,
    Linear,
    Attend,
    Gate,
}

/// As `Op` in `wgsl/network.wgsl`, which explains the fields.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Op {
    kind: u32,
    mode: u32,
    src: usize,
    dst: usize,
    size: usize,
    count: usize,
    address: usize,
    field: u32,
}

/// Rows of equal size: a matrix or an embedding in the weights, or a cache in the arena.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub address: usize,
    pub rows: usize,
    pub size: usize,
}

impl Table {
    /// The same table without its first rows.
    pub fn skip(self, rows: usize) -> Self {
        Self { address: self.address + rows * self.size, rows: self.rows - rows, ..self }
    }
}

impl Op {
    const WORDS: usize = 8;

    /// Puts side by side the rows that `count` fields, from `field` on, pick from a table.
    pub fn look_up(
        kind: Kind,
        table: Table,
        (field, count): (usize, usize),
        mode: Mode,
        dst: usize,
    ) -> Self {
        Self { mode: mode as u32, dst, count, field: field as u32, ..Self::on(kind, table) }
    }

    pub fn store(src: usize, table: Table) -> Self {
        Self { src, field: ROW_SLOT as u32, ..Self::on(Kind::Store, table) }
    }

    /// `table` holds the gains, then the biases.
    pub fn norm(src: usize, table: Table, dst: usize) -> Self {
        Self { src, dst, ..Self::on(Kind::Norm, table) }
    }

    /// `matrix` has a row for each input. The result must not overlap the source.
    pub fn linear(src: usize, matrix: Table, mode: Mode, dst: usize) -> Self {
        let (size, count) = (matrix.rows / 4, matrix.size);
        Self { mode: mode as u32, src, dst, size, count, ..Self::on(Kind::Linear, matrix) }
    }

    /// `memory` holds a key and a value for each of the sequence's slots.
    pub fn attend(query: usize, memory: Table, sequence: Sequence) -> Self {
        Self { src: query, field: sequence as u32, ..Self::on(Kind::Attend, memory) }
    }

    pub fn gate(src: usize, dst: usize) -> Self {
        Self { kind: Kind::Gate as u32, src, dst, ..Self::default() }
    }

    fn on(kind: Kind, table: Table) -> Self {
        Self { kind: kind as u32, size: table.size, address: table.address, ..Self::default() }
    }

    fn words(&self) -> [u32; Self::WORDS] {
        let [src, dst, size, count, address] =
            [self.src, self.dst, self.size, self.count, self.address].map(|value| value as u32);
        [self.kind, self.mode, src, dst, size, count, address, self.field]
    }
}

/// One dispatch.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub sequence: Sequence,
    /// Operations that each row can do without hearing from the others, or a product that is spread.
    pub ops: Vec<Op>,
    pub is_spread: bool,
}

impl Stage {
    /// The length of a spread product's result.
    pub fn product_quads(&self) -> Option<usize> {
        self.is_spread.then(|| self.ops[0].count)
    }

    /// In words.
    pub fn length(max_ops: usize) -> usize {
        4 + max_ops * Op::WORDS
    }

    /// As `Stage` in `wgsl/network.wgsl`, with room for `max_ops`.
    pub fn words(&self, max_ops: usize) -> Vec<u32> {
        let mut words = vec![rows_of(self.sequence) as u32, self.ops.len() as u32, 0, 0];
        words.extend(self.ops.iter().flat_map(Op::words));
        words.resize(Self::length(max_ops), 0);
        words
    }
}
