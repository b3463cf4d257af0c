//! Searches whose beams the device chooses, a stride of steps at a time. The host follows each step
//! with the real frontier, and alone decides which programs are new and when a search is over.

use grammar::{Automaton, Frontier};

use super::batch::Batch;
use super::device::GpuError;
use super::kernels::Chooser;
use super::records::*;
use crate::description::Sequence;
use crate::search::{BeamSearch, Extension, Search};

/// Takes each search to its end, unless it outgrows the caches. The drafts are the first one's.
pub(super) async fn run(
    mut batch: Batch<'_>,
    searches: &mut [BeamSearch<'_>],
    on_draft: &mut dyn FnMut(&str),
) -> Result<(), GpuError> {
    plant_roots(&batch, searches);
    let size = batch.size;
    let log_length = STRIDE * (1 + size.beam * size.choices());
    loop {
        let over = searches.iter().enumerate().filter(|(_, search)| search.is_over());
        over.for_each(|(index, _)| batch.leave(index));
        let mut records = vec![SearchRecord::EMPTY; searches.len()];
        let (mut running, mut steps) = (Vec::new(), 0);
        for (index, search) in searches.iter().enumerate() {
            let end = size.max_actions.min(search.steps + STRIDE);
            if batch.reserve(index, end) {
                let record = batch.record(index).with(SEARCH_LOG, LOGS + index * log_length);
                records[index] = resumed(record, search);
                steps = steps.max(end - search.steps);
                running.push(index);
            }
        }
        let Some(count) = running.last().map(|last| last + 1) else { return Ok(()) };
        batch.kernels.write(SEARCHES, &records);
        let (stamp, is_repair) = (batch.kernels.stamp(), batch.is_repair());
        let (chooser, wanted) = (Chooser::Device { searches: count, steps }, count * log_length);
        let logs = batch.kernels.step(chooser, count * size.beam, is_repair, LOGS..LOGS + wanted);
        let logs = logs.await?;

        for index in running {
            let (search, mut log) =
                (&mut searches[index], &logs[index * log_length..][..log_length]);
            let before = search.steps;
            while let Some(step) = take_list(&mut log, stamp).filter(|_| !search.is_over()) {
                follow(search, step)?;
                if index == 0 {
                    search.draft().inspect(|code| on_draft(code));
                }
            }
            if search.steps == before {
                return Err(GpuError::Failed("it did not run a step".to_owned()));
            }
            batch.kernels.counts.steps += search.steps - before;
        }
    }
}

/// Writes each search's first row and node. The device writes all later ones.
fn plant_roots(batch: &Batch, searches: &[BeamSearch]) {
    let (mut rows, mut nodes) = (batch.step_rows(), Vec::new());
    for (index, search) in searches.iter().enumerate() {
        let (vocabulary, passage) = (search.grammar.vocabulary, search.grammar.passage);
        let place = Frontier::checked(&vocabulary.grammar).place().expect("nothing is written yet");
        let (row, slot) = (index * batch.size.beam, batch.slot(index, 0, 0));
        rows[row] = rows[row]
            .with_step(&vocabulary.step(None, &place, passage), &[slot], batch.card(index))
            // Its own slot is the whole list.
            .with(ROW_ANCESTRY, STEP_ROWS + row * ROW_WORDS + ROW_SLOT);
        // As `Frame` in `wgsl/grammar.wgsl`.
        let frame = [Automaton::root(passage) as u32, 0, slot, 0];
        nodes.push(Record::<NODE_WORDS>::EMPTY.with(NODE_DEPTH, 1).with_all(NODE_FRAMES, frame));
    }
    batch.kernels.write_rows(Sequence::Steps, rows);
    batch.kernels.write(NODES, &nodes);
}

/// The device pauses once it has enough programs. It cannot tell that two are the same, so it is
/// told again which of them count.
fn resumed(record: SearchRecord, search: &BeamSearch) -> SearchRecord {
    let finished = search.finished.iter().map(|found| found.score);
    let scores = finished.chain(std::iter::repeat(f32::MIN)).take(Search::WIDEST_BEAM);
    record
        .with(SEARCH_RUNNING, search.width())
        .with(SEARCH_POSITION, search.steps)
        .with(SEARCH_LIMIT, search.size.max_actions.min(MAX_LENGTH))
        .with(SEARCH_WANTED, search.size.wanted.clamp(1, Search::WIDEST_BEAM))
        .with_all(SEARCH_FINISHED, scores.map(f32::to_bits))
}

/// Takes the step that the device took, if the grammar allows it.
fn follow(search: &mut BeamSearch, step: &[Entry]) -> Result<(), GpuError> {
    let extension = |&[choice, score]: &Entry| Extension {
        parent: (choice >> 24) as usize,
        column: (choice & 0xff_ffff) as usize,
        log_probability: f32::from_bits(score),
    };
    // A score that is not a number is never chosen.
    let gave_up = step.is_empty()
        && search.questions().iter().any(|beam| beam.allowed.iter().any(|&bits| bits != 0));
    let extensions: Vec<_> = step.iter().map(extension).collect();
    if gave_up || !are_ranked(step) || search.advance(&extensions) < step.len() {
        return Err(GpuError::Wrong);
    }
    Ok(())
}
