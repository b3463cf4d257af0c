//! The sizes of a network.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    pub width: usize,
    pub heads: usize,
    /// The width inside the decoder's last two layers.
    pub hidden: usize,
    /// The width of one character, or of one label of a path or a rule's definition.
    pub label_width: usize,
    pub nl_blocks: usize,
    pub ast_blocks: usize,
    /// With none, the network does not read the test info: an ablation.
    pub test_blocks: usize,
    /// With none, it does not read the last program.
    pub code_blocks: usize,
}

impl Config {
    /// The paper's sizes, which need a GPU to train.
    pub const PAPER: Self = Self {
        width: 256,
        heads: 8,
        hidden: 1024,
        label_width: 64,
        nl_blocks: 6,
        ast_blocks: 5,
        test_blocks: 6,
        code_blocks: 5,
    };

    /// The default weights' sizes.
    pub const WIDE: Self = Self { width: 128, test_blocks: 2, code_blocks: 2, ..Self::BASE };

    pub const BASE: Self = Self { nl_blocks: 3, ..Self::SMALL };

    /// The benchmark weights' sizes.
    pub const SMALL: Self = Self {
        width: 96,
        heads: 4,
        hidden: 384,
        label_width: 24,
        nl_blocks: 2,
        ast_blocks: 2,
        test_blocks: 1,
        code_blocks: 1,
    };

    /// For tests.
    pub const TINY: Self = Self {
        width: 16,
        heads: 2,
        hidden: 32,
        label_width: 4,
        nl_blocks: 1,
        ast_blocks: 1,
        test_blocks: 1,
        code_blocks: 1,
    };

    /// Whether a network can be built from these sizes, which may come from a file.
    pub(crate) fn is_sound(&self) -> bool {
        let widths = [self.width, self.heads, self.hidden, self.label_width];
        widths.iter().all(|width| (1..=16_384).contains(width))
            && [self.nl_blocks, self.ast_blocks].iter().all(|depth| (1..=64).contains(depth))
            && self.test_blocks.max(self.code_blocks) <= 64
            && self.width.is_multiple_of(self.heads)
    }
}
