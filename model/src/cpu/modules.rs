//! The paper's five modules, as in `reference/network.rs`.

use std::ops::Range;
use std::sync::Arc;

use matrix::{Group, Keys, Value};

use super::layers::{Memory, Pass, spans};
use super::names::Layer;
use crate::engine::MASKED;
use crate::features::{Prompt, Step, Taken, Word};

/// All that the encoders computed for some prompts.
pub(super) struct Context {
    card: Encoded,
    card_for_ast: Vec<Memory>,
    card_for_decoder: [Memory; 2],
    /// The test info and the last program, if any prompt has them, each with the layer that reads it.
    feedback: Vec<(&'static str, Encoded, Memory)>,
    pointer_keys: Value,
}

impl Context {
    /// The keys of the decoder's two looks at the card.
    pub fn card_keys(&self) -> [Value; 2] {
        self.card_for_decoder.map(|[keys, _]| keys)
    }

    /// The keys of the decoder's layer of this name, if there is feedback for it.
    pub fn feedback_keys(&self, layer: &str) -> Option<Value> {
        self.feedback.iter().find(|(name, ..)| *name == layer).map(|(.., [keys, _])| *keys)
    }
}

struct Encoded {
    states: Value,
    /// Each prompt's rows.
    rows: Vec<Range<usize>>,
}

/// The steps to score: whole programs in training, and each beam's newest in a search.
pub(super) struct Steps<'a> {
    pub steps: Vec<&'a Step>,
    /// Each prompt's steps.
    pub rows: Vec<Range<usize>>,
    pub positions: Vec<usize>,
    /// The steps that each one sees.
    pub history: Arc<[Group]>,
    /// Each step's own row, its parent's and its grandparent's.
    pub family: Vec<u32>,
}

/// Each sequence of `queries` attends over the same prompt's sequence of `keys`.
fn groups(queries: &[Range<usize>], keys: &[Range<usize>]) -> Arc<[Group]> {
    let pairs = queries.iter().cloned().zip(keys.iter().cloned());
    pairs.map(|(queries, keys)| Group { queries, keys: Keys::All(keys) }).collect()
}

fn positions(rows: &[Range<usize>]) -> Vec<usize> {
    rows.iter().flat_map(|span| 0..span.len()).collect()
}

/// Each row between its neighbours; at the ends it stands in for the missing one.
fn windows(rows: &[Range<usize>]) -> Vec<u32> {
    let of = |Range { start, end }: Range<usize>| {
        (start..end)
            .flat_map(move |at| [at.saturating_sub(1).max(start), at, (at + 1).min(end - 1)])
    };
    rows.iter().cloned().flat_map(of).map(|row| row as u32).collect()
}

impl Pass<'_> {
    pub fn encode(&mut self, prompts: &[&Prompt]) -> Context {
        let root = &*self.network.root;
        let decoder = &root["decoder"];
        let cards: Vec<&[Word]> = prompts.iter().map(|prompt| &prompt.card[..]).collect();
        let card = self.read_text(&root["nl_reader"], &cards);

        let infos: Vec<&[Word]> = prompts.iter().map(|prompt| &prompt.test_info[..]).collect();
        let has_info = infos.iter().any(|info| !info.is_empty());
        let test = has_info.then(|| self.read_text(&root["test_encoder"], &infos));
        let has_code = prompts.iter().any(|prompt| !prompt.last_program.is_empty());
        let code = has_code.then(|| self.read_code(prompts, &card, test.as_ref()));
        let mut feedback = Vec::new();
        for (name, encoded) in [("test_attention", test), ("code_attention", code)] {
            if let Some(encoded) = encoded {
                let memory = self.memory(&decoder[name], encoded.states);
                feedback.push((name, encoded, memory));
            }
        }

        let mut memory = |layer: &Layer| self.memory(layer, card.states);
        Context {
            card_for_ast: root["ast_reader"].blocks().map(|b| memory(&b["nl_attention"])).collect(),
            card_for_decoder: ["first", "second"].map(|look| memory(&decoder[look]["nl"])),
            feedback,
            pointer_keys: self.linear(&decoder["pointer_key"], card.states),
            card,
        }
    }

    /// Log-probabilities of what follows each step: the actions, then the card's tokens.
    pub fn decode(&mut self, steps: &Steps, context: &Context) -> Value {
        let root = &*self.network.root;
        let decoder = &root["decoder"];
        let over_card = groups(&steps.rows, &context.card.rows);
        let ast = self.read_tree(steps, context, &over_card);

        let path = self.spelling(&decoder["path"], steps.steps.iter().map(|step| step.path));
        let path = self.dropout(path);
        let mut x = self.tape.add(path, ast);
        for (index, look) in ["first", "second"].map(|name| &decoder[name]).into_iter().enumerate()
        {
            let tree = self.memory(&look["ast"], ast);
            x = self.attend(&look["ast"], x, tree, &steps.history);
            x = self.attend(&look["nl"], x, context.card_for_decoder[index], &over_card);
            for (name, encoded, memory) in context.feedback.iter().filter(|_| index == 0) {
                x = self.attend(&decoder[name], x, *memory, &groups(&steps.rows, &encoded.rows));
            }
        }
        let x = self.feed_forward(&decoder["feed_forward"], x);
        let state = self.norm(decoder, x);

        let rules = self.tape.compare(state, root["actions"]["rows"].weight());
        let copies = self.point(state, steps, context);
        self.tape.log_softmax([rules, copies])
    }

    fn point(&mut self, state: Value, steps: &Steps, context: &Context) -> Value {
        let queries = self.linear(&self.network.root["decoder"]["pointer_query"], state);
        let pairs: Vec<_> = steps.rows.iter().cloned().zip(context.card.rows.clone()).collect();
        let tokens: Vec<usize> =
            pairs.iter().flat_map(|(rows, card)| rows.clone().map(|_| card.len())).collect();
        let scores = self.tape.point(queries, context.pointer_keys, pairs);
        let mask = self.tape.constant(self.tape.shape(scores), |row, to| {
            for (index, cell) in to.iter_mut().enumerate() {
                *cell = if index < tokens[row] { 0.0 } else { MASKED };
            }
        });
        self.tape.add(scores, mask)
    }

    /// The NL Reader and the Test-Info Encoder.
    fn read_text(&mut self, reader: &Layer, texts: &[&[Word]]) -> Encoded {
        let rows = spans(texts.iter().map(|text| text.len()));
        let (own, positions, windows) = (groups(&rows, &rows), positions(&rows), windows(&rows));
        let words = || texts.iter().copied().flatten();
        let characters = self.spelling(&reader["characters"], words().map(|word| word.spelling));
        let roles = self.table(&reader["roles"], words().map(|word| word.role), 1);
        let mut x = self.table(&reader["words"], words().map(|word| word.id), 1);
        x = self.tape.add(x, roles);
        x = self.dropout(x);
        for (index, block) in reader.blocks().enumerate() {
            x = self.placed(x, &positions, index);
            x = self.attend_self(&block["attention"], x, &own);
            x = self.gate(&block["gate"], x, characters);
            x = self.convolution(&block["convolution"], x, &windows);
        }
        Encoded { states: self.norm(reader, x), rows }
    }

    /// The Code Encoder.
    fn read_code(
        &mut self,
        prompts: &[&Prompt],
        card: &Encoded,
        test: Option<&Encoded>,
    ) -> Encoded {
        let encoder = &self.network.root["code_encoder"];
        let rows = spans(prompts.iter().map(|prompt| prompt.last_program.len()));
        let (own, positions, windows) = (groups(&rows, &rows), positions(&rows), windows(&rows));
        let taken: Vec<Taken> = prompts.iter().flat_map(|p| &p.last_program).copied().collect();
        let mut x = self.embed_actions(&taken, &rows, card);
        x = self.dropout(x);
        for (index, block) in encoder.blocks().enumerate() {
            x = self.placed(x, &positions, index);
            x = self.attend_self(&block["attention"], x, &own);
            if let Some(test) = test {
                let memory = self.memory(&block["test_attention"], test.states);
                x = self.attend(&block["test_attention"], x, memory, &groups(&rows, &test.rows));
            }
            x = self.convolution(&block["convolution"], x, &windows);
        }
        Encoded { states: self.norm(encoder, x), rows }
    }

    /// The AST Reader.
    fn read_tree(&mut self, steps: &Steps, context: &Context, over_card: &Arc<[Group]>) -> Value {
        let reader = &self.network.root["ast_reader"];
        let each = || steps.steps.iter();
        let definitions = self.spelling(&reader["definitions"], each().map(|step| step.definition));
        let depths = self.table(&reader["depths"], each().map(|step| step.depth), 1);
        let taken: Vec<Taken> = each().map(|step| step.previous).collect();
        let mut x = self.embed_actions(&taken, &steps.rows, &context.card);
        x = self.tape.add(x, depths);
        x = self.dropout(x);
        for (index, block) in reader.blocks().enumerate() {
            x = self.placed(x, &steps.positions, index);
            x = self.attend_self(&block["attention"], x, &steps.history);
            x = self.gate(&block["gate"], x, definitions);
            x = self.attend(&block["nl_attention"], x, context.card_for_ast[index], over_card);
            x = self.convolution(&block["convolution"], x, &steps.family);
        }
        self.norm(reader, x)
    }

    /// An action's embedding, plus the state of the card's token that it copied.
    fn embed_actions(&mut self, taken: &[Taken], rows: &[Range<usize>], card: &Encoded) -> Value {
        let tokens = rows.iter().zip(&card.rows).flat_map(|(ours, theirs)| {
            taken[ours.clone()].iter().map(|action| theirs.start as u32 + action.token)
        });
        let copied = self.tape.gather(card.states, tokens.collect(), 1);
        let ids = taken.iter().map(|action| action.id);
        let actions = self.table(&self.network.root["actions"], ids, 1);
        self.tape.add(actions, copied)
    }
}
