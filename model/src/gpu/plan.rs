//! The five modules of `reference/network.rs`, as the dispatches that run them.

use super::builder::{Builder, Memory, Registers};
use super::inputs::{Field, MAX_BEAMS, Sequence};
use super::ops::{Mode, Op, Stage, Table};
use crate::features::{DEFINITION, PATH, SPELLING};
use crate::{Config, Weights};

const LOOKS: [&str; 2] = ["decoder.first", "decoder.second"];

pub(super) struct Plan {
    pub weights: Vec<f32>,
    /// In quads, as are the registers.
    pub arena: usize,
    pub registers: usize,
    /// In order. Those over an empty sequence are skipped.
    pub encoders: Vec<Stage>,
    /// A step of a first round, and of a repair.
    pub steps: [Stage; 2],
    /// What `choose.wgsl` reads: the actions' matrix, the pointer's keys and the steps' outputs.
    pub rules: Table,
    pub pointer_keys: Table,
    pub outputs: Table,
}

/// What the NL Reader leaves for the steps.
struct CardContext {
    states: Table,
    for_ast: Vec<Memory>,
    for_decoder: [Memory; 2],
    pointer_keys: Table,
}

impl Plan {
    pub fn new(weights: &Weights, step_slots: usize) -> Self {
        let config = weights.config();
        let b = &mut Builder::new(weights, step_slots);
        let actions = b.embedding("actions", config.width);
        let card = read_card(b, config);
        let feedback = read_feedback(b, config, actions, &card);
        let encoders = std::mem::take(&mut b.stages);

        b.begin(Sequence::Steps);
        embed_action(b, actions, &card);
        read_ast(b, config, &card);
        let outputs = decode(b, &card, &feedback);
        // The decoder comes in three parts, of which a first round skips the second.
        let step = |parts: &[usize]| Stage {
            sequence: Sequence::Steps,
            ops: parts.iter().flat_map(|&part| b.stages[part].ops.iter().copied()).collect(),
        };
        let steps = [step(&[0, 2]), step(&[0, 1, 2])];

        let rules = pack_rules(b, config);
        Self {
            weights: std::mem::take(&mut b.weights),
            arena: b.arena,
            registers: b.registers.count,
            encoders,
            steps,
            rules,
            pointer_keys: card.pointer_keys,
            outputs,
        }
    }

    fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.encoders.iter().chain(&self.steps)
    }

    pub fn stage_bytes(&self) -> usize {
        4 * Stage::length(self.max_ops())
    }

    pub fn max_ops(&self) -> usize {
        self.stages().map(|stage| stage.ops.len()).fold(1, usize::max)
    }
}

/// The NL Reader or the Test-Info Encoder. Leaves its output in `x`.
fn read_text(b: &mut Builder, config: &Config, name: &str, blocks: usize) {
    let Registers { x, side, .. } = b.registers;
    b.spelling(&format!("{name}.characters"), (Field::Labels, SPELLING), Mode::Set, side);
    for (table, field, mode) in [("words", Field::Id, Mode::Set), ("roles", Field::Tag, Mode::Add)]
    {
        let table = b.embedding(&format!("{name}.{table}"), config.width);
        b.embed(table, field, mode);
    }
    for block in 0..blocks {
        b.add_position(block);
        b.self_attention(&format!("{name}.blocks.{block}.attention"));
        b.gate(&format!("{name}.blocks.{block}.gate"));
        b.convolution(&format!("{name}.blocks.{block}.convolution"));
    }
    b.norm(name, x);
}

fn read_card(b: &mut Builder, config: &Config) -> CardContext {
    let Registers { x, wide, .. } = b.registers;
    b.begin(Sequence::Card);
    read_text(b, config, "nl_reader", config.nl_blocks);
    b.linear("decoder", &["pointer_key"], x, Mode::Set, wide);
    CardContext {
        pointer_keys: b.keep(wide, 1),
        states: b.keep(x, 1),
        for_ast: (0..config.ast_blocks)
            .map(|block| b.memory(&format!("ast_reader.blocks.{block}.nl_attention"), x))
            .collect(),
        for_decoder: LOOKS.map(|look| b.memory(&format!("{look}.nl"), x)),
    }
}

/// The Test-Info Encoder and the Code Encoder, where the network has them. Returns the decoder's
/// attention layers over them, by name.
fn read_feedback(
    b: &mut Builder,
    config: &Config,
    actions: Table,
    card: &CardContext,
) -> Vec<(&'static str, Memory)> {
    let x = b.registers.x;
    let code_block = |block: usize, layer: &str| format!("code_encoder.blocks.{block}.{layer}");
    let mut for_decoder = Vec::new();
    let mut for_code = Vec::new();
    if config.test_blocks > 0 {
        b.begin(Sequence::TestInfo);
        read_text(b, config, "test_encoder", config.test_blocks);
        let name = "decoder.test_attention";
        for_decoder.push((name, b.memory(name, x)));
        let memory = |block| b.memory(&code_block(block, "test_attention"), x);
        for_code = (0..config.code_blocks).map(memory).collect();
    }
    if config.code_blocks > 0 {
        b.begin(Sequence::LastProgram);
        embed_action(b, actions, card);
        for block in 0..config.code_blocks {
            b.add_position(block);
            b.self_attention(&code_block(block, "attention"));
            if let Some(&test) = for_code.get(block) {
                b.attention(&code_block(block, "test_attention"), test);
            }
            b.convolution(&code_block(block, "convolution"));
        }
        b.norm("code_encoder", x);
        let name = "decoder.code_attention";
        for_decoder.push((name, b.memory(name, x)));
    }
    for_decoder
}

/// An action's embedding, plus the state of the card's token that it copied.
fn embed_action(b: &mut Builder, actions: Table, card: &CardContext) {
    b.embed(actions, Field::Id, Mode::Set);
    b.recall(card.states, (Field::Token, 1), Mode::Add, b.registers.x);
}

/// Leaves its output in `x`.
fn read_ast(b: &mut Builder, config: &Config, card: &CardContext) {
    let Registers { x, side, .. } = b.registers;
    b.spelling("ast_reader.definitions", (Field::Definition, DEFINITION), Mode::Set, side);
    let depths = b.embedding("ast_reader.depths", config.width);
    b.embed(depths, Field::Tag, Mode::Add);
    for (block, &memory) in card.for_ast.iter().enumerate() {
        let name = |layer: &str| format!("ast_reader.blocks.{block}.{layer}");
        b.add_position(block);
        b.self_attention(&name("attention"));
        b.gate(&name("gate"));
        b.attention(&name("nl_attention"), memory);
        b.convolution(&name("convolution"));
    }
    b.norm("ast_reader", x);
}

/// Returns the table that holds each beam's state and its pointer's query.
fn decode(b: &mut Builder, card: &CardContext, feedback: &[(&str, Memory)]) -> Table {
    let Registers { x, side, .. } = b.registers;
    let trees = LOOKS.map(|look| b.memory(&format!("{look}.ast"), x));
    let look = |b: &mut Builder, index: usize| {
        b.attention(&format!("{}.ast", LOOKS[index]), trees[index]);
        b.attention(&format!("{}.nl", LOOKS[index]), card.for_decoder[index]);
    };
    b.spelling("decoder.path", (Field::Labels, PATH), Mode::Add, x);
    look(b, 0);

    b.begin(Sequence::Steps);
    for &(name, memory) in feedback {
        b.attention(name, memory);
    }

    b.begin(Sequence::Steps);
    look(b, 1);
    b.feed_forward("decoder.feed_forward");
    b.norm("decoder", x);
    // `side` follows `x`, so one store takes both.
    b.linear("decoder", &["pointer_query"], x, Mode::Set, side);
    let outputs = b.allocate(MAX_BEAMS, 2);
    b.push(Op::store(x, outputs, Field::Row));
    outputs
}

/// The actions' embedding, transposed, with its rows padded to whole quads.
fn pack_rules(b: &mut Builder, config: &Config) -> Table {
    let (rows, width) = (b.parameter("actions.rows.weight"), config.width);
    let columns = (rows.len() / width).next_multiple_of(4);
    let cell = |cell: usize| rows.get(cell % columns * width + cell / columns).copied();
    b.pack((0..width * columns).map(|index| cell(index).unwrap_or(0.0)), columns)
}
