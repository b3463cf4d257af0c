//! What the page says of a set of weights.

use messages::inspection::About;

use crate::{Search, Weights};

pub(crate) fn about(weights: &Weights) -> About {
    let (config, vocabulary) = (weights.config(), weights.vocabulary());
    About {
        parameters: weights.values().len(),
        words: vocabulary.word_count() - 1,
        actions: vocabulary.grammar.action_count(),
        width: config.width,
        heads: config.heads,
        nl_blocks: config.nl_blocks,
        ast_blocks: config.ast_blocks,
        test_blocks: config.test_blocks,
        code_blocks: config.code_blocks,
        beam: Search::default().beam,
        provenance: weights.provenance().cloned(),
    }
}
