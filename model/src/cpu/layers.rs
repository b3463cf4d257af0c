//! The sub-layers, as in `reference/layers.rs`, over sequences that lie end to end.

use std::ops::Range;
use std::sync::Arc;

use matrix::{Group, Tape, Value};

use super::names::Layer;
use super::{CpuNetwork, Noise};

/// One pass through the network.
pub(super) struct Pass<'a> {
    pub tape: &'a mut Tape,
    pub network: &'a CpuNetwork,
    pub noise: Noise,
    /// In a search, the caches that this step has not yet added to.
    pub caches: &'a [Value],
}

/// The keys and the values that one attention layer attends over.
pub(super) type Memory = [Value; 2];

/// The rows of sequences of these lengths.
pub(super) fn spans(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let span = |end: &mut usize, length| {
        *end += length;
        Some(*end - length..*end)
    };
    lengths.scan(0, span).collect()
}

impl Pass<'_> {
    pub fn linear(&mut self, layer: &Layer, x: Value) -> Value {
        self.tape.linear(x, layer.weight())
    }

    pub fn norm(&mut self, layer: &Layer, x: Value) -> Value {
        self.tape.norm(x, layer["norm"].parameter("gamma"), layer["norm"].parameter("beta"))
    }

    pub fn dropout(&mut self, x: Value) -> Value {
        let Noise { rate, seed } = &mut self.noise;
        if *rate == 0.0 {
            return x;
        }
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.tape.dropout(x, *rate, (*seed >> 32) as u32)
    }

    pub fn table(&mut self, layer: &Layer, ids: impl Iterator<Item = u32>, across: usize) -> Value {
        let table = layer["rows"].weight();
        self.tape.lookup(table, ids.collect(), across, (table.width as f32).sqrt())
    }

    pub fn spelling<const N: usize>(
        &mut self,
        layer: &Layer,
        ids: impl Iterator<Item = [u32; N]>,
    ) -> Value {
        let labels = self.table(&layer["labels"], ids.flatten(), N);
        self.linear(&layer["mix"], labels)
    }

    /// Adds the position embedding of a block.
    pub fn placed(&mut self, x: Value, positions: &[usize], block: usize) -> Value {
        let width = self.network.config.width;
        let first = positions.iter().copied().min().unwrap_or(0);
        let last = positions.iter().copied().max().unwrap_or(0);
        let table = crate::features::sinusoids(first + block..last + block + 1, width);
        let waves = self.tape.constant([positions.len(), width], |row, to| {
            to.copy_from_slice(&table[(positions[row] - first) * width..][..width]);
        });
        self.tape.add(x, waves)
    }

    /// In a search, these rows after those of the earlier steps.
    pub fn remember(&mut self, rows: Value) -> Value {
        let Some(&cache) = self.caches.split_off_first() else { return rows };
        self.tape.append(cache, rows);
        cache
    }

    pub fn memory(&mut self, layer: &Layer, states: Value) -> Memory {
        ["key", "value"].map(|name| {
            let rows = self.linear(&layer[name], states);
            self.remember(rows)
        })
    }

    pub fn attend(
        &mut self,
        layer: &Layer,
        x: Value,
        memory: Memory,
        groups: &Arc<[Group]>,
    ) -> Value {
        let normed = self.norm(layer, x);
        self.read(layer, [x, normed], memory, groups)
    }

    pub fn attend_self(&mut self, layer: &Layer, x: Value, groups: &Arc<[Group]>) -> Value {
        let normed = self.norm(layer, x);
        let memory = self.memory(layer, normed);
        self.read(layer, [x, normed], memory, groups)
    }

    fn read(
        &mut self,
        layer: &Layer,
        [x, normed]: [Value; 2],
        [keys, values]: Memory,
        groups: &Arc<[Group]>,
    ) -> Value {
        let queries = self.linear(&layer["query"], normed);
        let heads = self.network.config.heads;
        let read = self.tape.attend([queries, keys, values], heads, groups.clone());
        self.add_to(x, &layer["out"], read)
    }

    pub fn gate(&mut self, layer: &Layer, x: Value, side: Value) -> Value {
        let normed = self.norm(layer, x);
        let [query, key, value] = ["query", "key", "value"].map(|n| self.linear(&layer[n], normed));
        let [side_key, side_value] =
            ["side_key", "side_value"].map(|n| self.linear(&layer[n], side));
        let heads = self.network.config.heads;
        let mixed = self.tape.gate([query, key, value, side_key, side_value], heads);
        self.add_to(x, &layer["out"], mixed)
    }

    /// `windows` names three rows for each row of `x`.
    pub fn convolution(&mut self, layer: &Layer, x: Value, windows: &[u32]) -> Value {
        let normed = self.norm(layer, x);
        let states = self.remember(normed);
        let windows = self.tape.gather(states, windows.to_vec(), 3);
        let mixed = self.linear(&layer["kernel"], windows);
        let mixed = self.tape.gelu(mixed);
        self.add_to(x, &layer["out"], mixed)
    }

    pub fn feed_forward(&mut self, layer: &Layer, x: Value) -> Value {
        let normed = self.norm(layer, x);
        let hidden = self.linear(&layer["up"], normed);
        let hidden = self.tape.gelu(hidden);
        self.add_to(x, &layer["down"], hidden)
    }

    /// Ends a sub-layer: projects its result, and adds that to its input.
    fn add_to(&mut self, x: Value, projection: &Layer, result: Value) -> Value {
        let projected = self.linear(projection, result);
        let kept = self.dropout(projected);
        self.tape.add(x, kept)
    }
}
