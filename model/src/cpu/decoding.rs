//! The search's steps on the CPU. The caches only grow: a beam is a list of their rows, so
//! reordering the beams copies no keys.

use matrix::{Mark, Value};

use super::pass::Pass;
use super::rows::Rows;
use super::session::Session;
use crate::description::{Description, Sequence};
use crate::engine::{Beam, Choice, Decoding, SearchError};

pub(crate) struct CpuDecoding<'a> {
    description: &'a Description,
    session: &'a Session,
    pass: Pass<'a>,
    /// What follows it on the tape lasts for one step.
    mark: Mark,
    /// Each beam's rows in the caches.
    histories: Vec<Vec<u32>>,
    cached_rows: u32,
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
        let scores = self.pass.tape().get(scores);
        Ok(beams.iter().enumerate().map(|(row, beam)| beam.best(scores.row(row), most)).collect())
    }
}

impl<'a> CpuDecoding<'a> {
    /// The pass has read the prompt.
    pub(super) fn new(
        description: &'a Description,
        session: &'a Session,
        mut pass: Pass<'a>,
    ) -> Self {
        let shape = [0, description.actions.width];
        for cache in description.caches.iter().filter(|cache| cache.sequence == Sequence::Steps) {
            let empty = (0..cache.widths).map(|_| pass.tape().constant(shape, |_, _| {})).collect();
            pass.caches[cache.index] = empty;
        }
        let mark = pass.tape().mark();
        Self { description, session, pass, mark, histories: vec![Vec::new()], cached_rows: 0 }
    }

    /// Takes a step, and reads off the tape what it has left there in any case.
    pub fn watch(&mut self, beam: &Beam) -> Watched {
        let scores = self.scores(std::slice::from_ref(beam));
        let (tape, caches) = (&self.pass.workspace.tape, &self.pass.caches);
        let heads = |sequence| {
            let read = self.description.decoder_reads.iter().filter(|it| it.sequence == sequence);
            let each = read.filter_map(|cache| caches[cache.index].first()).flat_map(|&keys| {
                tape.attention_over(keys).unwrap_or_default().chunks(tape.get(keys).height())
            });
            each.map(<[f32]>::to_vec).collect()
        };
        Watched {
            scores: tape.get(scores).row(0).to_vec(),
            card: heads(Sequence::Card),
            test_info: heads(Sequence::TestInfo),
            last_program: heads(Sequence::LastProgram),
        }
    }

    fn scores(&mut self, beams: &[Beam]) -> Value {
        self.pass.tape().rewind(self.mark);
        let grown = |(beam, row): (&Beam, u32)| [&self.histories[beam.parent][..], &[row]].concat();
        self.histories = beams.iter().zip(self.cached_rows..).map(grown).collect();
        self.cached_rows += beams.len() as u32;
        self.pass.score(&Rows::of_beams(beams, &self.histories))
    }
}

impl Drop for CpuDecoding<'_> {
    fn drop(&mut self) {
        self.session.end(&mut self.pass);
    }
}
