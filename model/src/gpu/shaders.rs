//! The kernels' source: the WGSL files, after the constants that they share with the host.

use grammar::Automaton;

use super::device::Tuning;
use super::ops::{Kind, Stage};
use super::plan::Plan;
use super::records::{self, MAX_BEAMS, MAX_LENGTH};
use super::tables::GrammarTables;
use crate::config::Config;
use crate::description::{Mode, Sequence};
use crate::features;

const NETWORK: &str = include_str!("wgsl/network.wgsl");
const GRAMMAR: &str = include_str!("wgsl/grammar.wgsl");
const KERNELS: [&[&str]; 4] = [
    &[NETWORK, include_str!("wgsl/rows.wgsl")],
    &[NETWORK, include_str!("wgsl/product.wgsl")],
    &[NETWORK, GRAMMAR, include_str!("wgsl/choose.wgsl")],
    &[GRAMMAR, include_str!("wgsl/advance.wgsl")],
];
/// Choosing is mostly waiting at barriers, which more threads than these would not shorten.
const MAX_SELECTORS: usize = 64;

/// The sizes that the kernels are compiled for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub config: Config,
    pub actions: usize,
    pub tuning: Tuning,
}

impl Shape {
    /// In floats: a score for each head and position of every row, or for each beam's columns.
    pub fn scratch(&self, plan: &Plan) -> usize {
        (plan.room.tokens * self.config.heads * MAX_LENGTH).max(MAX_BEAMS * self.choice_scratch())
    }

    fn choice_scratch(&self) -> usize {
        2 * (self.actions + MAX_LENGTH).next_multiple_of(MAX_SELECTORS)
    }

    fn parts(&self) -> usize {
        self.tuning.threads.max(self.config.width / 4)
    }

    pub fn fits(&self, plan: &Plan, limits: &wgpu::Limits) -> bool {
        let floats = [4 * plan.arena, plan.weights.len(), self.scratch(plan)];
        floats.iter().all(|floats| 4 * floats <= limits.max_storage_buffer_binding_size as usize)
            && 4 * Stage::length(plan.max_ops()) <= limits.max_uniform_buffer_binding_size as usize
            // `parts` and `pairs` in `rows.wgsl`.
            && (16 + 8) * self.parts() <= limits.max_compute_workgroup_storage_size as usize
    }

    /// Of `rows`, `product`, `choose` and `advance`.
    pub fn sources(&self, plan: &Plan, tables: &GrammarTables) -> [String; 4] {
        let constants = [
            ("THREADS", self.tuning.threads),
            ("SELECTORS", self.tuning.threads.min(MAX_SELECTORS)),
            ("COLUMNS", self.tuning.columns),
            ("SLICES", self.tuning.slices),
            ("PARTS", self.parts()),
            ("WIDTH", self.config.width / 4),
            ("HEADS", self.config.heads),
            ("ACTIONS", self.actions),
            ("CHOICE_SCRATCH", self.choice_scratch()),
            ("REGISTERS", plan.registers),
            ("MAX_OPS", plan.max_ops()),
            ("ACTION_SCORES", plan.action_scores),
            ("POINTER_QUERY", plan.pointer_query),
            ("POINTER_KEYS", plan.pointer_keys.address),
            ("PLACES", tables.places),
            ("MOVES", tables.moves),
            ("MOVE_COLUMNS", tables.columns),
            ("FULL", Automaton::FULL),
            ("SPANS", Automaton::SPANS),
            ("ROOTS", Automaton::ROOTS),
            ("DEEPEST", Automaton::DEEPEST),
            ("PATH", features::PATH),
            ("DEFINITION", features::DEFINITION),
            ("DEPTHS", features::DEPTHS),
            ("SIBLINGS", features::SIBLINGS),
            ("RULE_LABELS", features::RULE_LABELS),
            ("CARD", Sequence::Card as usize),
            ("STEPS", Sequence::Steps as usize),
            ("FETCH", Kind::Fetch as usize),
            ("RECALL", Kind::Recall as usize),
            ("STORE", Kind::Store as usize),
            ("NORM", Kind::Norm as usize),
            ("LINEAR", Kind::Linear as usize),
            ("ATTEND", Kind::Attend as usize),
            ("ADD", Mode::Add as usize),
            ("GELU", Mode::Gelu as usize),
        ];
        let line = |(name, value): &(&str, usize)| format!("const {name} = {value}u;\n");
        let constants: String = constants.iter().chain(records::SHARED).map(line).collect();
        KERNELS.map(|files| format!("{constants}{}", files.concat()))
    }
}
