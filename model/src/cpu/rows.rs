//! A sequence's rows as the description's operations see them. Those of several prompts lie end to
//! end, so nothing is padded.

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use matrix::{Group, Keys};

use crate::description::Input;
use crate::engine::Beam;
use crate::features::{DecoderInput, Taken, Word};

pub(super) trait Row {
    /// The description asks a row only for what its kind has.
    fn input(&self, input: Input) -> &[u32];
}

impl Row for Word {
    fn input(&self, input: Input) -> &[u32] {
        match input {
            Input::Id => slice::from_ref(&self.id),
            Input::Tag => slice::from_ref(&self.role),
            Input::Spelling => &self.spelling,
            _ => unreachable!("a word has no {input:?}"),
        }
    }
}

impl Row for Taken {
    fn input(&self, input: Input) -> &[u32] {
        match input {
            Input::Id => slice::from_ref(&self.id),
            Input::Token => slice::from_ref(&self.token),
            _ => unreachable!("an action has no {input:?}"),
        }
    }
}

impl Row for DecoderInput {
    fn input(&self, input: Input) -> &[u32] {
        match input {
            Input::Tag => slice::from_ref(&self.depth),
            Input::Path => &self.path,
            Input::Definition => &self.definition,
            _ => self.previous.input(input),
        }
    }
}

pub(super) struct Rows<'a> {
    rows: Vec<&'a dyn Row>,
    /// Each prompt's rows.
    pub spans: Vec<Range<usize>>,
    pub positions: Vec<usize>,
    /// Three places in the sequence's own caches for each row.
    windows: Vec<u32>,
    /// The places that each row sees there.
    pub seen: Arc<[Group]>,
}

impl<'a> Rows<'a> {
    /// Rows that see all of their prompt's. At the ends a row stands in for its missing neighbour.
    pub fn of_texts<T: Row + 'a>(texts: impl Iterator<Item = &'a [T]>) -> Self {
        let window = |_: &T, at: usize, last: usize| [at.saturating_sub(1), at, last.min(at + 1)];
        Self::end_to_end(texts, window, Keys::All)
    }

    /// The steps of whole programs.
    pub fn of_programs(programs: impl Iterator<Item = &'a [DecoderInput]>) -> Self {
        let family = |step: &DecoderInput, at, _| [at, step.parents[0], step.parents[1]];
        Self::end_to_end(programs, family, Keys::Causal)
    }

    fn end_to_end<T: Row + 'a>(
        sequences: impl Iterator<Item = &'a [T]>,
        window: impl Fn(&T, usize, usize) -> [usize; 3],
        keys: fn(Range<usize>) -> Keys,
    ) -> Self {
        let (mut rows, mut spans) = (Vec::<&dyn Row>::new(), Vec::new());
        let (mut positions, mut windows) = (Vec::new(), Vec::new());
        for sequence in sequences {
            let start = rows.len();
            spans.push(start..start + sequence.len());
            for (at, row) in sequence.iter().enumerate() {
                rows.push(row);
                positions.push(at);
                windows.extend(window(row, at, sequence.len() - 1).map(|at| (start + at) as u32));
            }
        }
        let group = |span: &Range<usize>| Group { queries: span.clone(), keys: keys(span.clone()) };
        Self { seen: spans.iter().map(group).collect(), rows, spans, positions, windows }
    }

    /// The newest step of each beam of one search. A history lists a beam's places in the caches.
    pub fn of_beams(beams: &'a [Beam], histories: &[Vec<u32>]) -> Self {
        let family = beams.iter().zip(histories).flat_map(|(Beam { step, .. }, history)| {
            [history.len() - 1, step.parents[0], step.parents[1]].map(|at| history[at])
        });
        let group = |(row, history): (usize, &Vec<u32>)| Group {
            queries: row..row + 1,
            keys: Keys::Listed(history.clone()),
        };
        Self {
            rows: beams.iter().map(|beam| &beam.step as &dyn Row).collect(),
            spans: std::iter::once(0..beams.len()).collect(),
            positions: histories.iter().map(|history| history.len() - 1).collect(),
            windows: family.collect(),
            seen: histories.iter().enumerate().map(group).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows that an input picks from a table.
    pub fn ids(&self, input: Input) -> Vec<u32> {
        let mut ids = Vec::with_capacity(self.rows.len() * input.count());
        self.rows.iter().for_each(|row| ids.extend(row.input(input)));
        ids
    }

    /// The places that an input picks from the cache of a sequence with these spans.
    pub fn places(&self, input: Input, theirs: &[Range<usize>]) -> Vec<u32> {
        if input == Input::Window {
            return self.windows.clone();
        }
        let mut places = Vec::with_capacity(self.rows.len());
        for (ours, theirs) in self.spans.iter().zip(theirs) {
            let ids = self.rows[ours.clone()].iter().flat_map(|row| row.input(input));
            places.extend(ids.map(|id| theirs.start as u32 + id));
        }
        places
    }
}
