//! The names and shapes of a network's parameters. [`crate::Network`] is what defines them, and
//! [`crate::Weights::network`] holds the two together. But to make one links all of Burn's
//! operations, which the browser would have to download.

use serde::{Deserialize, Serialize};

use crate::features::{CHARACTERS, DEFINITION, DEPTHS, PATH, ROLES, SPELLING, TEST_BUCKETS};
use crate::{Config, Vocabulary};

/// One parameter's name and shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub name: String,
    pub shape: Vec<usize>,
}

impl Slot {
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// Whether it is a layer's matrix, and so neither a vector nor a table of embeddings.
    pub fn is_layer(&self) -> bool {
        self.shape.len() == 2 && !self.name.ends_with("rows.weight")
    }

    /// The length of a row.
    pub fn width(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }
}

type Slots = Vec<Slot>;

pub(crate) fn layout(config: &Config, vocabulary: &Vocabulary) -> Slots {
    let Config { width, hidden, label_width, .. } = *config;
    let labels = vocabulary.label_count();
    let linear = |from, to| module([("weight", tensor(&[from, to]))]);
    let square = || linear(width, width);
    let norm = || ("norm", module([("gamma", tensor(&[width])), ("beta", tensor(&[width]))]));
    let table = |count, width| module([("rows", linear(count, width))]);
    let spelling = |count, length: usize| {
        module([
            ("labels", table(count, label_width)),
            ("mix", linear(length * label_width, width)),
        ])
    };
    let normed = |squares: &[&'static str]| {
        module([norm()].into_iter().chain(squares.iter().map(|&name| (name, square()))))
    };
    let attention = |name| (name, normed(&["query", "key", "value", "out"]));
    let gate = || ("gate", normed(&["query", "key", "value", "side_key", "side_value", "out"]));
    let convolution = || {
        ("convolution", module([norm(), ("kernel", linear(3 * width, width)), ("out", square())]))
    };
    let blocks = |count: usize, block: Slots| {
        ("blocks", module((0..count).map(|index| (index.to_string(), block.clone()))))
    };

    let text_reader = |words, count| {
        module([
            ("words", table(words, width)),
            ("roles", table(ROLES, width)),
            ("characters", spelling(CHARACTERS, SPELLING)),
            blocks(count, module([attention("attention"), gate(), convolution()])),
            norm(),
        ])
    };
    let ast_block = [attention("attention"), gate(), attention("nl_attention"), convolution()];
    let ast_reader = [
        ("depths", table(DEPTHS, width)),
        ("definitions", spelling(labels, DEFINITION)),
        blocks(config.ast_blocks, module(ast_block)),
        norm(),
    ];
    let code_block = [attention("attention"), attention("test_attention"), convolution()];
    let look = || module([attention("ast"), attention("nl")]);
    let feed_forward = [norm(), ("up", linear(width, hidden)), ("down", linear(hidden, width))];
    let decoder = [
        ("path", spelling(labels, PATH)),
        ("first", look()),
        attention("test_attention"),
        attention("code_attention"),
        ("second", look()),
        ("feed_forward", module(feed_forward)),
        norm(),
        ("pointer_query", square()),
        ("pointer_key", square()),
    ];
    module([
        ("actions", table(vocabulary.action_count(), width)),
        ("nl_reader", text_reader(vocabulary.word_count(), config.nl_blocks)),
        ("ast_reader", module(ast_reader)),
        ("test_encoder", text_reader(TEST_BUCKETS, config.test_blocks)),
        ("code_encoder", module([blocks(config.code_blocks, module(code_block)), norm()])),
        ("decoder", module(decoder)),
    ])
}

fn tensor(shape: &[usize]) -> Slots {
    vec![Slot { name: String::new(), shape: shape.to_vec() }]
}

/// The fields' parameters, each under its field's name.
fn module(fields: impl IntoIterator<Item = (impl AsRef<str>, Slots)>) -> Slots {
    let mut all = Vec::new();
    for (field, slots) in fields {
        for Slot { name, shape } in slots {
            let dot = if name.is_empty() { "" } else { "." };
            all.push(Slot { name: format!("{}{dot}{name}", field.as_ref()), shape });
        }
    }
    all
}
