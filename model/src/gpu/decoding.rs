//! One search on the device. Each step of each beam gets a slot in the caches and never moves: to
//! reorder the beams is only to reorder their lists of slots.

use std::sync::OnceLock;

use futures::lock::MutexGuard;

use super::GpuError;
use super::inputs::{Inputs, MAX_BEAMS};
use super::kernels::{Kernels, MAX_WANTED};
use crate::description::Sequence;
use crate::engine::{Beam, Choice, Decoding, SearchError};
use crate::features::Prompt;

/// What one search after another uses.
#[derive(Debug)]
pub(super) struct Session {
    pub kernels: Kernels,
    inputs: Inputs,
    actions: usize,
    slots: usize,
}

impl Session {
    pub fn new(kernels: Kernels, actions: usize, slots: usize) -> Self {
        Self { kernels, inputs: Inputs::default(), actions, slots }
    }
}

pub(crate) struct GpuDecoding<'a> {
    session: MutexGuard<'a, Session>,
    failure: &'a OnceLock<GpuError>,
    /// For each of the last step's beams, the slots of its steps.
    ancestries: Vec<Vec<u32>>,
    used_slots: usize,
}

impl<'a> GpuDecoding<'a> {
    pub(super) fn start(
        mut session: MutexGuard<'a, Session>,
        failure: &'a OnceLock<GpuError>,
        prompt: &Prompt,
    ) -> Result<Self, SearchError> {
        if let Some(error) = failure.get() {
            return Err(SearchError(error.to_string()));
        }
        let Session { kernels, inputs, .. } = &mut *session;
        inputs.set_prompt(prompt);
        // If it does not fit, the first step says so.
        if inputs.fits() {
            kernels.encode(inputs);
        }
        Ok(Self { session, failure, ancestries: vec![Vec::new()], used_slots: 0 })
    }

    async fn choose(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, GpuError> {
        let Session { kernels, inputs, actions, slots } = &mut *self.session;
        let first_slot = self.used_slots;
        self.used_slots += beams.len();
        if self.used_slots > *slots
            || !inputs.fits()
            || beams.len() > MAX_BEAMS
            || most > MAX_WANTED
        {
            return Err(GpuError::Outgrown);
        }
        let extended = |(beam, slot): (&Beam, usize)| {
            [&self.ancestries[beam.parent][..], &[slot as u32]].concat()
        };
        self.ancestries = beams.iter().zip(first_slot..).map(extended).collect();

        kernels.counts.steps += 1;
        let serial = kernels.counts.steps as u32;
        let columns = *actions + inputs.length(Sequence::Card);
        inputs.begin_step(beams.len(), most, serial);
        let counts: Vec<usize> = (beams.iter().zip(&self.ancestries).enumerate())
            .map(|(row, (beam, ancestry))| inputs.set_beam(row, beam, ancestry, columns))
            .collect();

        let results = kernels.step(inputs, beams.len(), 1 + beams.len() * most).await?;
        if results[0][0] != serial {
            return Err(GpuError::Failed("it did not run a step".to_owned()));
        }
        let choice = |&[column, score]: &[u32; 2]| Choice {
            column: column as usize,
            log_probability: f32::from_bits(score),
        };
        let choices = |(row, &count): (usize, &usize)| {
            let all = results[1 + row * most..][..count].iter().map(choice);
            // A score that is not a number is never chosen, and leaves no column.
            all.filter(|choice| choice.column < columns).collect()
        };
        Ok(counts.iter().enumerate().map(choices).collect())
    }
}

impl Decoding for GpuDecoding<'_> {
    async fn step(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, SearchError> {
        let choices = self.choose(beams, most).await;
        choices.map_err(|error| SearchError(self.failure.get_or_init(|| error).to_string()))
    }
}
