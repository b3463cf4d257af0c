//! The search's steps on the CPU. The caches only grow: a beam is a list of their rows, so
//! reordering the beams copies no keys.

use matrix::{Group, Keys, Mark, Tape, Value};

use super::layers::{Pass, spans};
use super::modules::{Context, Steps};
use super::{CpuNetwork, Noise};
use crate::engine::{Beam, Choice, Decoding, SearchError};
use crate::features::Prompt;

pub(crate) struct CpuDecoding<'a> {
    network: &'a CpuNetwork,
    tape: Tape,
    context: Context,
    caches: Vec<Value>,
    /// What follows it on the tape lasts for one step.
    mark: Mark,
    /// Each beam's rows in the caches.
    histories: Vec<Vec<u32>>,
}

impl CpuNetwork {
    pub(crate) fn start(&self, prompt: &Prompt) -> CpuDecoding<'_> {
        let mut tape = Tape::default();
        tape.restart(self.values.clone());
        let mut pass =
            Pass { tape: &mut tape, network: self, noise: Noise::default(), caches: &[] };
        let context = pass.encode(&[prompt]);
        // Each AST block keeps keys, values and states, and the decoder two pairs of the first two.
        let count = 3 * self.config.ast_blocks + 4;
        let caches = (0..count).map(|_| tape.constant([0, self.config.width], |_, _| {})).collect();
        let mark = tape.mark();
        CpuDecoding { network: self, tape, context, caches, mark, histories: vec![Vec::new()] }
    }
}

/// One step of one beam: every column's log-probability, and each of the decoder's heads' attention.
pub(crate) struct Watched {
    pub scores: Vec<f32>,
    pub card: Vec<Vec<f32>>,
    pub test_info: Vec<Vec<f32>>,
    pub last_program: Vec<Vec<f32>>,
}

impl Decoding for CpuDecoding<'_> {
    async fn step(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, SearchError> {
        let scores = self.scores(beams);
        let best = |(row, beam): (usize, &Beam)| beam.best(self.tape.get(scores).row(row), most);
        Ok(beams.iter().enumerate().map(best).collect())
    }
}

impl CpuDecoding<'_> {
    /// Takes a step, and reads off the tape what it has left there in any case.
    pub fn watch(&mut self, beam: &Beam) -> Watched {
        let scores = self.scores(std::slice::from_ref(beam));
        let Self { tape, context, .. } = self;
        let heads = |keys: Value| {
            let weights = tape.attention_over(keys).unwrap_or_default();
            weights.chunks(tape.get(keys).height()).map(<[f32]>::to_vec)
        };
        let feedback = |layer| context.feedback_keys(layer).into_iter().flat_map(heads).collect();
        Watched {
            scores: tape.get(scores).row(0).to_vec(),
            card: context.card_keys().into_iter().flat_map(heads).collect(),
            test_info: feedback("test_attention"),
            last_program: feedback("code_attention"),
        }
    }

    fn scores(&mut self, beams: &[Beam]) -> Value {
        let Self { network, tape, context, caches, mark, histories } = self;
        tape.rewind(*mark);
        let rows = tape.get(caches[0]).height() as u32..;
        let grown = |(beam, row): (&Beam, u32)| [&histories[beam.parent][..], &[row]].concat();
        *histories = beams.iter().zip(rows).map(grown).collect();

        let family = beams.iter().zip(&*histories).flat_map(|(beam, history)| {
            [history.len() - 1, beam.step.parents[0], beam.step.parents[1]].map(|at| history[at])
        });
        let seen = |(row, history): (usize, &Vec<u32>)| Group {
            queries: row..row + 1,
            keys: Keys::Listed(history.clone()),
        };
        let steps = Steps {
            steps: beams.iter().map(|beam| &beam.step).collect(),
            rows: spans([beams.len()].into_iter()),
            positions: histories.iter().map(|history| history.len() - 1).collect(),
            history: histories.iter().enumerate().map(seen).collect(),
            family: family.collect(),
        };
        Pass { tape, network, noise: Noise::default(), caches }.decode(&steps, context)
    }
}
