//! What a description is made of. Each row of a sequence (a word, an action or a beam's step) has
//! a few registers, and hears from other rows only through caches.

use matrix::Parameter;
use serde::{Deserialize, Serialize};

use crate::features::{DEFINITION, PATH, SPELLING};

#[derive(Debug)]
pub(crate) struct Description {
    /// The parameters, in the order of their values.
    pub slots: Vec<Slot>,
    /// In the order in which they run. Those of one sequence share their registers.
    pub sections: Vec<Section>,
    pub caches: Vec<Cache>,
    /// A step ends with its state in [`Register::State`], whose products with this table's rows
    /// score the actions.
    pub actions: Parameter,
    /// It leaves a query in [`Register::Side`], whose products with these score the card's tokens.
    pub pointer_keys: Cache,
    /// What the decoder attends over, which the Inside view shows.
    pub decoder_reads: Vec<Cache>,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sequence {
    Card,
    TestInfo,
    LastProgram,
    /// The program being written. Each of its rows sees only itself and those before it.
    Steps,
}

/// Operations on every row of a sequence.
#[derive(Debug)]
pub(crate) struct Section {
    pub sequence: Sequence,
    /// It changes nothing while this sequence is empty, and may then be skipped.
    pub only_with: Sequence,
    pub ops: Vec<Op>,
}

/// Vectors that each row of a sequence stores for other rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cache {
    /// Its place in [`Description::caches`].
    pub index: usize,
    pub sequence: Sequence,
    /// How many vectors of the network's width: one, or a key and a value.
    pub widths: usize,
}

/// One of a row's vectors. When an operation reads or writes several, they are neighbours in `Work`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    /// What each sub-layer adds to.
    State,
    /// What a gate weighs against the state: a word's characters, or a rule's definition.
    Side,
    /// Starts this many widths into a work area. A longer vector covers those after it.
    Work(usize),
    Normed,
}

/// Numbers that come with a row, each of which picks a row of a table or of a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A word or an action.
    Id,
    /// A word's role, or a step's depth.
    Tag,
    /// The card's token that an action copied.
    Token,
    /// The rows that a convolution reads: a row between its neighbours, or a step with its parent
    /// and its grandparent.
    Window,
    Spelling,
    Path,
    Definition,
}

impl Input {
    pub fn count(self) -> usize {
        match self {
            Self::Id | Self::Tag | Self::Token => 1,
            Self::Window => 3,
            Self::Spelling => SPELLING,
            Self::Path => PATH,
            Self::Definition => DEFINITION,
        }
    }
}

/// What becomes of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Set,
    Add,
    /// Sets its GELU.
    Gelu,
}

/// A matrix or a table, whose values are all multiplied by `scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Factor {
    pub parameter: Parameter,
    pub scale: f32,
}

impl Factor {
    /// The rows of one matrix that has these, which are equally high, side by side.
    pub fn side_by_side(factors: &[Self], values: &[f32]) -> Vec<f32> {
        let mut all = Vec::new();
        for row in 0..factors[0].parameter.height {
            for &Self { parameter: Parameter { start, width, .. }, scale } in factors {
                all.extend(values[start + row * width..][..width].iter().map(|v| v * scale));
            }
        }
        all
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    /// Puts side by side the table's rows that the input picks.
    Embed {
        table: Factor,
        input: Input,
        mode: Mode,
        dst: Register,
    },
    /// The same, from a cache of one width.
    Recall {
        cache: Cache,
        input: Input,
        mode: Mode,
        dst: Register,
    },
    /// Adds to the state the sinusoids of the row's position plus `offset`.
    Place {
        offset: usize,
    },
    Store {
        src: Register,
        cache: Cache,
    },
    /// Layer normalisation of the state.
    Norm {
        gains: Parameter,
        biases: Parameter,
        dst: Register,
    },
    /// The source's product with each matrix, side by side. In training, a product that is added
    /// has dropout.
    Linear {
        src: Register,
        matrices: Vec<Factor>,
        mode: Mode,
        dst: Register,
    },
    /// Replaces a query with what its heads read from a cache's keys and values.
    Attend {
        query: Register,
        cache: Cache,
    },
    /// Each head attends over just two things. The source holds a query, then the key and the value
    /// of the first, then those of the second.
    Gate {
        src: Register,
        dst: Register,
    },
    /// Of the state, in training.
    Dropout,
}
