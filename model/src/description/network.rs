//! The paper's five modules, top to bottom. The parameters lie in the order in which they are named
//! here, which weights files and the fields of the Burn reference share.

use super::builder::{Builder, Output};
use super::ops::Register::{Side, State};
use super::ops::{Cache, Description, Factor, Input, Mode, Op, Sequence};
use crate::features::{CHARACTERS, DEPTHS, ROLES, TEST_BUCKETS};
use crate::{Config, Vocabulary};

pub(crate) fn describe(config: &Config, vocabulary: &Vocabulary) -> Description {
    let (mut builder, labels) = (Builder::new(*config), vocabulary.label_count());
    let b = &mut builder;
    let actions = b.table("actions", vocabulary.action_count(), config.width);

    b.begin(Sequence::Card);
    let card = read_text(b, "nl_reader", [vocabulary.word_count(), config.width], config.nl_blocks);
    let tokens = b.states(card);

    b.begin(Sequence::Steps);
    embed_action(b, actions, tokens);
    let tree = read_tree(b, config, labels, card);

    b.begin(Sequence::TestInfo);
    let test = read_text(b, "test_encoder", [TEST_BUCKETS, config.width], config.test_blocks);

    b.begin(Sequence::LastProgram);
    embed_action(b, actions, tokens);
    let code = read_code(b, config, test);

    b.begin(Sequence::Steps);
    let (pointer_keys, reads) = decode(b, config, labels, [tree, card, test, code]);
    builder.finish(actions.parameter, pointer_keys, reads)
}

/// The NL Reader, and the Test-Info Encoder.
fn read_text(b: &mut Builder, name: &str, [words, width]: [usize; 2], blocks: usize) -> Output {
    let words = b.table(&format!("{name}.words"), words, width);
    let roles = b.table(&format!("{name}.roles"), ROLES, width);
    b.embed(words, Input::Id, Mode::Set);
    b.embed(roles, Input::Tag, Mode::Add);
    b.push(Op::Dropout);
    b.spelling(&format!("{name}.characters"), CHARACTERS, Input::Spelling, Mode::Set, Side);
    for block in 0..blocks {
        let name = |layer: &str| format!("{name}.blocks.{block}.{layer}");
        b.push(Op::Place { offset: block });
        b.self_attention(&name("attention"));
        b.gate(&name("gate"));
        b.convolution(&name("convolution"));
    }
    b.output(name)
}

/// An action's embedding, plus the state of the card's token that it copied.
fn embed_action(b: &mut Builder, actions: Factor, tokens: Cache) {
    b.embed(actions, Input::Id, Mode::Set);
    b.push(Op::Recall { cache: tokens, input: Input::Token, mode: Mode::Add, dst: State });
}

/// The AST Reader.
fn read_tree(b: &mut Builder, config: &Config, labels: usize, card: Output) -> Output {
    let depths = b.table("ast_reader.depths", DEPTHS, config.width);
    b.embed(depths, Input::Tag, Mode::Add);
    b.push(Op::Dropout);
    b.spelling("ast_reader.definitions", labels, Input::Definition, Mode::Set, Side);
    for block in 0..config.ast_blocks {
        let name = |layer: &str| format!("ast_reader.blocks.{block}.{layer}");
        b.push(Op::Place { offset: block });
        b.self_attention(&name("attention"));
        b.gate(&name("gate"));
        b.attention(&name("nl_attention"), card);
        b.convolution(&name("convolution"));
    }
    b.output("ast_reader")
}

/// The Code Encoder.
fn read_code(b: &mut Builder, config: &Config, test: Output) -> Output {
    b.push(Op::Dropout);
    for block in 0..config.code_blocks {
        let name = |layer: &str| format!("code_encoder.blocks.{block}.{layer}");
        b.push(Op::Place { offset: block });
        b.self_attention(&name("attention"));
        b.attention(&name("test_attention"), test);
        b.convolution(&name("convolution"));
    }
    b.output("code_encoder")
}

/// The Decoder, which goes on from the AST Reader's state. Returns the pointer's keys, and those of
/// its attention layers.
fn decode(
    b: &mut Builder,
    config: &Config,
    labels: usize,
    outputs: [Output; 4],
) -> (Cache, Vec<Cache>) {
    let [tree, card, test, code] = outputs;
    b.spelling("decoder.path", labels, Input::Path, Mode::Add, State);
    let reads = vec![
        b.attention("decoder.first.ast", tree),
        b.attention("decoder.first.nl", card),
        b.attention("decoder.test_attention", test),
        b.attention("decoder.code_attention", code),
        b.attention("decoder.second.ast", tree),
        b.attention("decoder.second.nl", card),
    ];
    b.feed_forward("decoder.feed_forward");
    b.norm("decoder", State);
    let query = b.query("decoder", "pointer_query", config.width);
    b.linear(State, &[query], Mode::Set, Side);
    let key = b.square("decoder", "pointer_key");
    (b.project(card, &[key]), reads)
}
