//! The kernels' source: the WGSL files, after the constants that they share with the host.

use super::inputs::{self, Field, MAX_LENGTH};
use super::ops::Kind;
use super::plan::Plan;
use crate::Config;
use crate::description::{Mode, Sequence};

const COMMON: &str = include_str!("common.wgsl");
const KERNELS: [&str; 2] = [include_str!("layers.wgsl"), include_str!("choose.wgsl")];

/// The sizes that the kernels are compiled for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub config: Config,
    pub actions: usize,
    /// In a workgroup.
    pub threads: usize,
}

impl Shape {
    /// The scores that one row may need at once: those of attention, or those of every column.
    fn scratch_row(&self) -> usize {
        (self.config.heads * MAX_LENGTH).max(self.actions + MAX_LENGTH)
    }

    pub fn scratch(&self) -> usize {
        MAX_LENGTH * self.scratch_row()
    }

    /// The bytes of workgroup memory that `layers.wgsl`, the greedier kernel, declares.
    pub fn workgroup_bytes(&self, plan: &Plan) -> usize {
        16 * plan.registers + (16 + 8) * self.parts()
    }

    fn parts(&self) -> usize {
        self.threads.max(self.config.width / 4)
    }

    /// `layers.wgsl` and `choose.wgsl`.
    pub fn sources(&self, plan: &Plan) -> [String; 2] {
        let constants = [
            ("THREADS", self.threads),
            ("PARTS", self.parts()),
            ("WIDTH", self.config.width / 4),
            ("HEADS", self.config.heads),
            ("ACTIONS", self.actions),
            ("ACTION_QUADS", plan.rules.size),
            ("SCRATCH_ROW", self.scratch_row()),
            ("REGISTERS", plan.registers),
            ("MAX_OPS", plan.max_ops()),
            ("RULES", plan.rules.address),
            ("POINTER_KEYS", plan.pointer_keys.address),
            ("OUTPUTS", plan.outputs.address),
            ("STARTS", inputs::STARTS),
            ("LENGTHS", inputs::LENGTHS),
            ("WANTED", inputs::WANTED),
            ("SERIAL", inputs::SERIAL),
            ("RECORD", inputs::RECORD),
            ("ANCESTRY", Field::Ancestry as usize),
            ("MASK", Field::Mask as usize),
            ("CHOICES", Field::Choices as usize),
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
        let constants =
            constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
        KERNELS.map(|kernel| format!("{constants}{COMMON}{kernel}"))
    }
}
