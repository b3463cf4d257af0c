//! Searches whose masks and beams come from the host, with a readback at every step. Hearthbreaker's
//! API needs this, as its checks do not fit in tables.

use super::batch::Batch;
use super::device::GpuError;
use super::kernels::Chooser;
use super::records::*;
use crate::description::Sequence;
use crate::engine::{Beam, Choice};
use crate::search::BeamSearch;

/// Takes each search to its end, unless it outgrows the caches. The drafts are the first one's.
pub(super) async fn run(
    batch: Batch<'_>,
    searches: &mut [BeamSearch<'_>],
    on_draft: &mut dyn FnMut(&str),
) -> Result<(), GpuError> {
    let mut masked = MaskedBatch::new(batch, searches.len());
    loop {
        let questions = |(index, search): (usize, &BeamSearch)| {
            if search.is_over() {
                masked.batch.leave(index);
            }
            let has_room = masked.batch.reserve(index, search.steps);
            if has_room { search.questions() } else { Vec::new() }
        };
        let beams: Vec<_> = searches.iter().enumerate().map(questions).collect();
        if beams.iter().all(Vec::is_empty) {
            return Ok(());
        }
        let answers = masked.step(&beams).await?;
        for (index, choices) in answers.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            searches[index].choose(choices);
            if index == 0 {
                searches[index].draft().inspect(|code| on_draft(code));
            }
        }
    }
}

pub(super) struct MaskedBatch<'a> {
    pub batch: Batch<'a>,
    /// For each search, and each of its last step's beams, the slots of its steps.
    ancestries: Vec<Vec<Vec<u32>>>,
}

impl<'a> MaskedBatch<'a> {
    pub fn new(batch: Batch<'a>, searches: usize) -> Self {
        Self { batch, ancestries: vec![vec![Vec::new()]; searches] }
    }

    /// The choices of each beam of each search. Those that have beams must have reserved the step.
    pub async fn step(&mut self, beams: &[Vec<Beam>]) -> Result<Vec<Vec<Vec<Choice>>>, GpuError> {
        self.upload(beams);
        let (stamp, is_repair) = (self.batch.kernels.stamp(), self.batch.is_repair());
        let (width, length) = (self.batch.size.beam, 1 + self.batch.size.choices());
        let (rows, kernels) = (beams.len() * width, &mut *self.batch.kernels);
        let results = kernels.step(Chooser::Host, rows, is_repair, 0..rows * length).await?;
        kernels.counts.steps += beams.iter().filter(|beams| !beams.is_empty()).count();

        let of_search = |(beams, results): (&Vec<Beam>, &[Entry])| {
            let of_beam = |(beam, results)| choices(beam, results, stamp);
            beams.iter().zip(results.chunks(length)).map(of_beam).collect()
        };
        beams.iter().zip(results.chunks(width * length)).map(of_search).collect()
    }

    fn upload(&mut self, beams: &[Vec<Beam>]) {
        let Self { batch, ancestries } = self;
        let (mut records, mut rows, mut lists) = (Vec::new(), batch.step_rows(), Vec::new());
        for (index, (beams, ancestries)) in beams.iter().zip(ancestries).enumerate() {
            records.push(batch.record(index).with(SEARCH_RUNNING, beams.len()));
            let extended = |(rank, beam): (usize, &Beam)| {
                let past = &ancestries[beam.parent];
                [&past[..], &[batch.slot(index, past.len(), rank)]].concat()
            };
            *ancestries = beams.iter().enumerate().map(extended).collect();
            let rows = &mut rows[index * batch.size.beam..];
            for ((row, beam), ancestry) in rows.iter_mut().zip(beams).zip(&*ancestries) {
                *row = row
                    .with_step(&beam.step, ancestry, batch.card(index))
                    .with(ROW_ANCESTRY, LISTS + lists.len())
                    .with(ROW_MASK, LISTS + lists.len() + ancestry.len());
                lists.extend(ancestry.iter().chain(&beam.allowed).map(|&word| Record([word])));
            }
        }
        batch.kernels.write(SEARCHES, &records);
        batch.kernels.write_rows(Sequence::Steps, rows);
        batch.kernels.write(LISTS, &lists);
    }
}

fn choices(beam: &Beam, mut results: &[Entry], stamp: u32) -> Result<Vec<Choice>, GpuError> {
    let list = take_list(&mut results, stamp);
    let list = list.ok_or_else(|| GpuError::Failed("it did not run a step".to_owned()))?;
    let is_allowed = |&[column, _]: &Entry| {
        beam.allowed.get(column as usize / 32).is_some_and(|bits| bits >> (column % 32) & 1 == 1)
    };
    // A score that is not a number is never chosen.
    let gave_up = list.is_empty() && beam.allowed.iter().any(|&bits| bits != 0);
    if gave_up || !are_ranked(list) || !list.iter().all(is_allowed) {
        return Err(GpuError::Wrong);
    }
    let choice = |&[column, score]: &Entry| Choice {
        column: column as usize,
        log_probability: f32::from_bits(score),
    };
    Ok(list.iter().map(choice).collect())
}
