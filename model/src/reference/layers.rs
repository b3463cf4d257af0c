//! The sub-layers that the five modules are built from. Each normalises its input, and adds its
//! result to that input.

use burn::module::{Initializer, Module};
use burn::nn::{Embedding, EmbeddingConfig, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::tensor::activation::{gelu, sigmoid, softmax};
use burn::tensor::module::embedding;
use burn::tensor::{Device, Int, Tensor};

use crate::{Config, Dropout};

pub(crate) fn linear(from: usize, to: usize, device: &Device) -> Linear {
    LinearConfig::new(from, to).with_bias(false).init(device)
}

pub(crate) fn norm(config: &Config, device: &Device) -> LayerNorm {
    LayerNormConfig::new(config.width).init(device)
}

/// Picks rows of `states` by their index in the flattened batch.
pub(crate) fn pick(states: Tensor<3>, indices: Tensor<2, Int>) -> Tensor<3> {
    let [batch, length, width] = states.dims();
    embedding(states.reshape([batch * length, width]), indices)
}

/// An embedding that is stored small and scaled up, so that it learns as fast as the matrices.
#[derive(Module, Debug)]
pub(crate) struct Table {
    pub rows: Embedding,
}

impl Table {
    pub fn new(count: usize, width: usize, device: &Device) -> Self {
        let initializer = Initializer::Normal { mean: 0.0, std: (width as f64).powf(-0.5) };
        Self { rows: EmbeddingConfig::new(count, width).with_initializer(initializer).init(device) }
    }

    pub fn forward(&self, ids: Tensor<2, Int>) -> Tensor<3> {
        let vectors = self.rows.forward(ids);
        let width = vectors.dims()[2];
        vectors * (width as f32).sqrt()
    }
}

/// Equation 6: a fixed number of characters or labels, side by side through one layer.
#[derive(Module, Debug)]
pub(crate) struct Spelling {
    labels: Table,
    mix: Linear,
    length: usize,
}

impl Spelling {
    pub fn new(count: usize, length: usize, config: &Config, device: &Device) -> Self {
        Self {
            labels: Table::new(count, config.label_width, device),
            mix: linear(length * config.label_width, config.width, device),
            length,
        }
    }

    pub fn forward(&self, ids: Tensor<2, Int>) -> Tensor<3> {
        let labels = self.labels.forward(ids);
        let [batch, all, width] = labels.dims();
        self.mix.forward(labels.reshape([batch, all / self.length, self.length * width]))
    }
}

/// What one attention layer attends over.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// `[batch, head, position, width / heads]`, as are the values.
    keys: Tensor<4>,
    values: Tensor<4>,
    mask: Option<Tensor<4>>,
}

impl Memory {
    /// Appends this memory to a cache, and returns the whole.
    pub fn appended_to(mut self, cache: &mut Option<Self>) -> Self {
        if let Some(past) = cache.take() {
            self.keys = Tensor::cat(vec![past.keys, self.keys], 2);
            self.values = Tensor::cat(vec![past.values, self.values], 2);
        }
        cache.insert(self).clone()
    }

    pub fn select(self, rows: &Tensor<1, Int>) -> Self {
        let select = |tensor: Tensor<4>| tensor.select(0, rows.clone());
        Self { keys: select(self.keys), values: select(self.values), mask: self.mask }
    }
}

/// Equations 3 to 5.
#[derive(Module, Debug)]
pub(crate) struct Attention {
    norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    out: Linear,
    heads: usize,
}

impl Attention {
    pub fn new(config: &Config, device: &Device) -> Self {
        let [query, key, value, out] = [(); 4].map(|()| linear(config.width, config.width, device));
        Self { norm: norm(config, device), query, key, value, out, heads: config.heads }
    }

    pub fn memory(&self, states: &Tensor<3>, mask: &Option<Tensor<4>>) -> Memory {
        let batch = states.dims()[0];
        Memory {
            keys: self.split(self.key.forward(states.clone()), batch),
            values: self.split(self.value.forward(states.clone()), batch),
            mask: mask.clone(),
        }
    }

    pub fn over(&self, x: Tensor<3>, memory: &Memory, dropout: &Dropout) -> Tensor<3> {
        let read = self.read(self.norm.forward(x.clone()), memory);
        x + dropout.apply(read)
    }

    pub fn over_self(
        &self,
        x: Tensor<3>,
        mask: &Option<Tensor<4>>,
        cache: &mut Option<Memory>,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let normed = self.norm.forward(x.clone());
        let memory = self.memory(&normed, mask).appended_to(cache);
        x + dropout.apply(self.read(normed, &memory))
    }

    fn read(&self, normed: Tensor<3>, memory: &Memory) -> Tensor<3> {
        let shape = normed.dims();
        let [batch, _, _, head_width] = memory.keys.dims();
        // Beams that share one memory become the positions of a single row.
        let queries = self.split(self.query.forward(normed) / (head_width as f32).sqrt(), batch);
        let mut scores = queries.matmul(memory.keys.clone().swap_dims(2, 3));
        if let Some(mask) = &memory.mask {
            scores = scores + mask.clone();
        }
        let heads = softmax(scores, 3).matmul(memory.values.clone());
        self.out.forward(heads.swap_dims(1, 2).reshape(shape))
    }

    /// To `[batch, head, position, width / heads]`.
    fn split(&self, x: Tensor<3>, batch: usize) -> Tensor<4> {
        let [rows, length, width] = x.dims();
        x.reshape([batch, rows * length / batch, self.heads, width / self.heads]).swap_dims(1, 2)
    }
}

/// Equations 7 to 13: each head weighs a token's state against a side vector, its characters or
/// its rule's definition.
#[derive(Module, Debug)]
pub(crate) struct Gate {
    norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    side_key: Linear,
    side_value: Linear,
    out: Linear,
    heads: usize,
}

impl Gate {
    pub fn new(config: &Config, device: &Device) -> Self {
        let [query, key, value, side_key, side_value, out] =
            [(); 6].map(|()| linear(config.width, config.width, device));
        let (norm, heads) = (norm(config, device), config.heads);
        Self { norm, query, key, value, side_key, side_value, out, heads }
    }

    pub fn forward(&self, x: Tensor<3>, side: &Tensor<3>, dropout: &Dropout) -> Tensor<3> {
        let shape @ [batch, length, width] = x.dims();
        let by_head = [batch * length * self.heads, width / self.heads];
        let normed = self.norm.forward(x.clone());
        let of = |layer: &Linear, input: &Tensor<3>| layer.forward(input.clone()).reshape(by_head);
        // A softmax over two scores is the sigmoid of their difference.
        let difference = of(&self.key, &normed) - of(&self.side_key, side);
        let score = (of(&self.query, &normed) * difference).sum_dim(1) / (by_head[1] as f32).sqrt();
        let side_value = of(&self.side_value, side);
        let mixed = (of(&self.value, &normed) - side_value.clone()) * sigmoid(score) + side_value;
        x + dropout.apply(self.out.forward(mixed.reshape(shape)))
    }
}

/// Equation 14, over any window of three: a word and its neighbours, or an action, its parent and
/// its grandparent.
#[derive(Module, Debug)]
pub(crate) struct Convolution {
    norm: LayerNorm,
    kernel: Linear,
    out: Linear,
}

impl Convolution {
    pub fn new(config: &Config, device: &Device) -> Self {
        Self {
            norm: norm(config, device),
            kernel: linear(3 * config.width, config.width, device),
            out: linear(config.width, config.width, device),
        }
    }

    /// `windows` index the flattened batch, in which each row's cached states come first.
    pub fn forward(
        &self,
        x: Tensor<3>,
        windows: &Tensor<2, Int>,
        cache: &mut Option<Tensor<3>>,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let [batch, length, width] = x.dims();
        let mut states = self.norm.forward(x.clone());
        if let Some(past) = cache.take() {
            states = Tensor::cat(vec![past, states], 1);
        }
        let windows = pick(cache.insert(states).clone(), windows.clone());
        let mixed = gelu(self.kernel.forward(windows.reshape([batch, length, 3 * width])));
        x + dropout.apply(self.out.forward(mixed))
    }
}

#[derive(Module, Debug)]
pub(crate) struct FeedForward {
    norm: LayerNorm,
    up: Linear,
    down: Linear,
}

impl FeedForward {
    pub fn new(config: &Config, device: &Device) -> Self {
        Self {
            norm: norm(config, device),
            up: linear(config.width, config.hidden, device),
            down: linear(config.hidden, config.width, device),
        }
    }

    pub fn forward(&self, x: Tensor<3>, dropout: &Dropout) -> Tensor<3> {
        let hidden = gelu(self.up.forward(self.norm.forward(x.clone())));
        x + dropout.apply(self.down.forward(hidden))
    }
}
