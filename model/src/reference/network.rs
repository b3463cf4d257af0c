//! The paper's five modules. Training runs all steps at once and the search runs one at a time,
//! through the same [`Network::decode`].

use burn::module::Module;
use burn::nn::{LayerNorm, Linear};
use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Tensor};

use super::batch::Rows;
use super::layers::{
    Attention, Convolution, FeedForward, Gate, Memory, Spelling, Table, linear, norm, pick,
};
use crate::features::{
    CHARACTERS, DEFINITION, DEPTHS, DecoderInput, Example, PATH, Prompt, ROLES, SPELLING,
    TEST_BUCKETS, Taken, Vocabulary, Word, column,
};
use crate::{Config, Dropout};

#[derive(Module, Debug)]
pub struct Network {
    /// Shared by the AST Reader, the Code Encoder and the output.
    actions: Table,
    nl_reader: TextReader,
    ast_reader: AstReader,
    test_encoder: TextReader,
    code_encoder: CodeEncoder,
    decoder: Decoder,
}

/// All that the encoders computed for a batch of prompts. It serves every step of a search.
pub(crate) struct Context {
    /// The NL Reader's output, `[batch, token, width]`.
    card: Tensor<3>,
    card_for_ast: Vec<Memory>,
    card_for_decoder: [Memory; 2],
    /// The test info and the last program.
    feedback: [Option<Memory>; 2],
    pointer_keys: Tensor<3>,
    pointer_mask: Tensor<3>,
}

/// The keys, values and states of the steps so far, a row for each beam.
#[derive(Default)]
pub(crate) struct Cache {
    steps: usize,
    blocks: Vec<(Option<Memory>, Option<Tensor<3>>)>,
    decoder: [Option<Memory>; 2],
}

impl Cache {
    /// Keeps these rows, in this order.
    pub fn select(&mut self, rows: &Tensor<1, burn::tensor::Int>) {
        let select = |slot: &mut Option<Memory>| *slot = slot.take().map(|m| m.select(rows));
        self.decoder.iter_mut().for_each(select);
        for (memory, states) in &mut self.blocks {
            select(memory);
            *states = states.take().map(|states| states.select(0, rows.clone()));
        }
    }
}

impl Network {
    /// A network whose random parameters are drawn when first used.
    pub(crate) fn new(config: &Config, vocabulary: &Vocabulary, device: &Device) -> Self {
        let labels = vocabulary.label_count();
        Self {
            actions: Table::new(vocabulary.action_count(), config.width, device),
            nl_reader: TextReader::new(vocabulary.word_count(), config.nl_blocks, config, device),
            ast_reader: AstReader::new(labels, config, device),
            test_encoder: TextReader::new(TEST_BUCKETS, config.test_blocks, config, device),
            code_encoder: CodeEncoder::new(config, device),
            decoder: Decoder::new(labels, config, device),
        }
    }

    /// The summed negative log-probability of the examples' actions. Either all the examples have
    /// feedback, or it is ignored.
    pub fn loss(&self, examples: &[Example], dropout: &Dropout, device: &Device) -> Tensor<1> {
        let prompts: Vec<&Prompt> = examples.iter().map(|example| &example.prompt).collect();
        let context = self.encode(&prompts, dropout, device);
        let steps = Rows::new(examples.iter().map(|example| &example.steps[..]), device);
        let scores = self.decode(&steps, &context, &mut Cache::default(), dropout);

        let actions = Rows::new(examples.iter().map(|example| &example.actions[..]), device);
        let columns = actions.ids(|&action| [column(action, self.first_copy())]);
        let chosen = scores.gather(2, columns.unsqueeze_dim(2)).swap_dims(1, 2);
        (chosen * actions.marks(-1.0, 0.0)).sum()
    }

    /// The column of [`Self::decode`]'s scores that copies the card's first token.
    fn first_copy(&self) -> usize {
        self.actions.rows.weight.lazy_shape()[0]
    }

    pub(crate) fn encode(
        &self,
        prompts: &[&Prompt],
        dropout: &Dropout,
        device: &Device,
    ) -> Context {
        let words = Rows::new(prompts.iter().map(|prompt| &prompt.card[..]), device);
        let card = self.nl_reader.forward(&words, dropout);
        let padding = words.padding();

        let test = prompts.iter().all(|prompt| !prompt.test_info.is_empty()).then(|| {
            let words = Rows::new(prompts.iter().map(|prompt| &prompt.test_info[..]), device);
            (self.test_encoder.forward(&words, dropout), words.padding())
        });
        let code = prompts.iter().all(|prompt| !prompt.last_program.is_empty()).then(|| {
            let taken = Rows::new(prompts.iter().map(|prompt| &prompt.last_program[..]), device);
            let x = self.embed_actions(&taken, |taken| *taken, &card);
            (self.code_encoder.forward(x, &taken, &test, dropout), taken.padding())
        });
        let feedback = [(test, &self.decoder.test_attention), (code, &self.decoder.code_attention)]
            .map(|(read, layer)| read.map(|(states, padding)| layer.memory(&states, &padding)));

        let memory = |attention: &Attention| attention.memory(&card, &padding);
        Context {
            card_for_ast: self.ast_reader.blocks.iter().map(|b| memory(&b.nl_attention)).collect(),
            card_for_decoder: [&self.decoder.first, &self.decoder.second].map(|l| memory(&l.nl)),
            feedback,
            pointer_keys: self.decoder.pointer_key.forward(card.clone()).swap_dims(1, 2),
            pointer_mask: words.mask(),
            card,
        }
    }

    /// Log-probabilities of what follows each step: `[row, step, actions + card's tokens]`. The
    /// context has a row for each row of `steps`, or one that they all share.
    pub(crate) fn decode(
        &self,
        steps: &Rows<DecoderInput>,
        context: &Context,
        cache: &mut Cache,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let causal = steps.causal(cache.steps);
        let x = self.embed_actions(steps, |step| step.previous, &context.card);
        let ast = self.ast_reader.forward(x, steps, &causal, context, cache, dropout);
        let state = self.decoder.forward(ast, steps, &causal, context, cache, dropout);
        cache.steps += steps.length;

        let [rows, length, width] = state.dims();
        let [cards, tokens, _] = context.card.dims();
        let flat = state.clone().reshape([rows * length, width]);
        let rules = flat.matmul(self.actions.rows.weight.val().transpose());
        let query = self.decoder.pointer_query.forward(state) / (width as f32).sqrt();
        let query = query.reshape([cards, rows * length / cards, width]);
        let copies = query.matmul(context.pointer_keys.clone()) + context.pointer_mask.clone();
        // One softmax over both lets their scores do the work of a gate between them.
        let scores = Tensor::cat(vec![rules, copies.reshape([rows * length, tokens])], 1);
        log_softmax(scores, 1).reshape([rows, length, self.first_copy() + tokens])
    }

    /// An action's embedding, plus the state of the card's token that it copied.
    fn embed_actions<T>(
        &self,
        rows: &Rows<T>,
        taken: impl Fn(&T) -> Taken,
        card: &Tensor<3>,
    ) -> Tensor<3> {
        let [cards, tokens, _] = card.dims();
        let copied =
            rows.ids_at(|item, row, _| [(row % cards * tokens) as u32 + taken(item).token]);
        self.actions.forward(rows.ids(|item| [taken(item).id])) + pick(card.clone(), copied)
    }
}

/// Adds the position embedding of a block.
fn placed<T>(x: Tensor<3>, rows: &Rows<T>, shift: usize) -> Tensor<3> {
    let width = x.dims()[2];
    x + rows.positions(shift, width)
}

/// The NL Reader and the Test-Info Encoder: self-attention, character gating, convolution.
#[derive(Module, Debug)]
struct TextReader {
    words: Table,
    roles: Table,
    characters: Spelling,
    blocks: Vec<TextBlock>,
    norm: LayerNorm,
}

#[derive(Module, Debug)]
struct TextBlock {
    attention: Attention,
    gate: Gate,
    convolution: Convolution,
}

impl TextReader {
    fn new(words: usize, blocks: usize, config: &Config, device: &Device) -> Self {
        let block = |_| TextBlock {
            attention: Attention::new(config, device),
            gate: Gate::new(config, device),
            convolution: Convolution::new(config, device),
        };
        Self {
            words: Table::new(words, config.width, device),
            roles: Table::new(ROLES, config.width, device),
            characters: Spelling::new(CHARACTERS, SPELLING, config, device),
            blocks: (0..blocks).map(block).collect(),
            norm: norm(config, device),
        }
    }

    fn forward(&self, words: &Rows<Word>, dropout: &Dropout) -> Tensor<3> {
        let (padding, windows) = (words.padding(), words.windows());
        let characters = self.characters.forward(words.ids(|word| word.spelling));
        let roles = self.roles.forward(words.ids(|word| [word.role]));
        let mut x = dropout.apply(self.words.forward(words.ids(|word| [word.id])) + roles);
        for (index, block) in self.blocks.iter().enumerate() {
            x = block.attention.over_self(placed(x, words, index), &padding, &mut None, dropout);
            x = block.gate.forward(x, &characters, dropout);
            x = block.convolution.forward(x, &windows, &mut None, dropout);
        }
        self.norm.forward(x)
    }
}

/// Reads the actions so far: causal self-attention, gating with the rule's definition, attention
/// over the card, tree convolution.
#[derive(Module, Debug)]
struct AstReader {
    depths: Table,
    definitions: Spelling,
    blocks: Vec<AstBlock>,
    norm: LayerNorm,
}

#[derive(Module, Debug)]
struct AstBlock {
    attention: Attention,
    gate: Gate,
    nl_attention: Attention,
    convolution: Convolution,
}

impl AstReader {
    fn new(labels: usize, config: &Config, device: &Device) -> Self {
        let block = |_| AstBlock {
            attention: Attention::new(config, device),
            gate: Gate::new(config, device),
            nl_attention: Attention::new(config, device),
            convolution: Convolution::new(config, device),
        };
        Self {
            depths: Table::new(DEPTHS, config.width, device),
            definitions: Spelling::new(labels, DEFINITION, config, device),
            blocks: (0..config.ast_blocks).map(block).collect(),
            norm: norm(config, device),
        }
    }

    fn forward(
        &self,
        actions: Tensor<3>,
        steps: &Rows<DecoderInput>,
        causal: &Option<Tensor<4>>,
        context: &Context,
        cache: &mut Cache,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let past = cache.steps;
        let family = steps.ids_at(|step, row, at| {
            let [parent, grandparent] = step.parents;
            [past + at, parent, grandparent].map(|s| (row * (past + steps.length) + s) as u32)
        });
        let definitions = self.definitions.forward(steps.ids(|step| step.definition));
        let mut x = dropout.apply(actions + self.depths.forward(steps.ids(|step| [step.depth])));
        cache.blocks.resize_with(self.blocks.len(), Default::default);
        for (index, block) in self.blocks.iter().enumerate() {
            let (memory, states) = &mut cache.blocks[index];
            x = block.attention.over_self(placed(x, steps, past + index), causal, memory, dropout);
            x = block.gate.forward(x, &definitions, dropout);
            x = block.nl_attention.over(x, &context.card_for_ast[index], dropout);
            x = block.convolution.forward(x, &family, states, dropout);
        }
        self.norm.forward(x)
    }
}

/// Reads the last round's actions: self-attention, attention over the test info, convolution.
#[derive(Module, Debug)]
struct CodeEncoder {
    blocks: Vec<CodeBlock>,
    norm: LayerNorm,
}

#[derive(Module, Debug)]
struct CodeBlock {
    attention: Attention,
    test_attention: Attention,
    convolution: Convolution,
}

impl CodeEncoder {
    fn new(config: &Config, device: &Device) -> Self {
        let block = |_| CodeBlock {
            attention: Attention::new(config, device),
            test_attention: Attention::new(config, device),
            convolution: Convolution::new(config, device),
        };
        Self { blocks: (0..config.code_blocks).map(block).collect(), norm: norm(config, device) }
    }

    fn forward(
        &self,
        actions: Tensor<3>,
        taken: &Rows<Taken>,
        test: &Option<(Tensor<3>, Option<Tensor<4>>)>,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let (padding, windows) = (taken.padding(), taken.windows());
        let mut x = dropout.apply(actions);
        for (index, block) in self.blocks.iter().enumerate() {
            x = block.attention.over_self(placed(x, taken, index), &padding, &mut None, dropout);
            if let Some((states, padding)) = test {
                let memory = block.test_attention.memory(states, padding);
                x = block.test_attention.over(x, &memory, dropout);
            }
            x = block.convolution.forward(x, &windows, &mut None, dropout);
        }
        self.norm.forward(x)
    }
}

/// The tree path attends over the AST, the card, the test info and the last program, and then over
/// the AST and the card again.
#[derive(Module, Debug)]
struct Decoder {
    path: Spelling,
    first: Look,
    test_attention: Attention,
    code_attention: Attention,
    second: Look,
    feed_forward: FeedForward,
    norm: LayerNorm,
    pointer_query: Linear,
    pointer_key: Linear,
}

/// Attention over the AST, then over the card.
#[derive(Module, Debug)]
struct Look {
    ast: Attention,
    nl: Attention,
}

impl Decoder {
    fn new(labels: usize, config: &Config, device: &Device) -> Self {
        let attention = || Attention::new(config, device);
        Self {
            path: Spelling::new(labels, PATH, config, device),
            first: Look { ast: attention(), nl: attention() },
            test_attention: attention(),
            code_attention: attention(),
            second: Look { ast: attention(), nl: attention() },
            feed_forward: FeedForward::new(config, device),
            norm: norm(config, device),
            pointer_query: linear(config.width, config.width, device),
            pointer_key: linear(config.width, config.width, device),
        }
    }

    fn forward(
        &self,
        ast: Tensor<3>,
        steps: &Rows<DecoderInput>,
        causal: &Option<Tensor<4>>,
        context: &Context,
        cache: &mut Cache,
        dropout: &Dropout,
    ) -> Tensor<3> {
        let mut look = |x, look: &Look, index: usize| {
            let tree = look.ast.memory(&ast, causal).appended_to(&mut cache.decoder[index]);
            look.nl.over(
                look.ast.over(x, &tree, dropout),
                &context.card_for_decoder[index],
                dropout,
            )
        };
        // The query also starts from the latest AST state, which it would else have to learn to find.
        let mut x = dropout.apply(self.path.forward(steps.ids(|step| step.path))) + ast.clone();
        x = look(x, &self.first, 0);
        for (layer, memory) in
            [&self.test_attention, &self.code_attention].iter().zip(&context.feedback)
        {
            if let Some(memory) = memory {
                x = layer.over(x, memory, dropout);
            }
        }
        x = look(x, &self.second, 1);
        self.norm.forward(self.feed_forward.forward(x, dropout))
    }
}
