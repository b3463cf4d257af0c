//! What the host uploads for one submission: a header, a record for each row, and the lists that
//! the records point to.

use crate::Search;
use crate::description::Sequence;
use crate::engine::Beam;
use crate::features::{DEFINITION, PATH, Prompt, SPELLING, Taken, Word};

/// The most tokens that an encoder reads, and the most steps of a search. A card has at most 408.
pub(super) const MAX_LENGTH: usize = 448;
pub(super) const MAX_BEAMS: usize = Search::WIDEST_BEAM;

/// The header: where each sequence's records start, each one's length, and two numbers.
pub(super) const STARTS: usize = 0;
pub(super) const LENGTHS: usize = 4;
pub(super) const WANTED: usize = 8;
pub(super) const SERIAL: usize = 9;
const HEADER: usize = 10;

/// Where each part of a record begins.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    Row = 0,
    /// Where the row's keys, values and states are kept.
    Slot = 1,
    Position = 2,
    /// A word or an action.
    Id = 3,
    /// A word's role, or a step's depth.
    Tag = 4,
    /// The card's token that an action copied.
    Token = 5,
    /// The start of the list of the slots of a beam's steps.
    Ancestry = 7,
    /// The start of the bits of the columns that a beam may choose.
    Mask = 8,
    /// How many it is to choose.
    Choices = 9,
    /// The three slots that a convolution reads.
    Window = 10,
    /// A word's spelling, or a step's tree path.
    Labels = 13,
    Definition = 23,
}

pub(super) const RECORD: usize = Field::Definition as usize + DEFINITION;
const _: () = {
    let room = Field::Definition as usize - Field::Labels as usize;
    assert!(SPELLING <= room && PATH <= room);
};

#[derive(Debug, Default)]
pub(super) struct Inputs {
    words: Vec<u32>,
}

impl Inputs {
    /// The most words of an upload, for a network with this many actions.
    pub fn capacity(actions: usize) -> usize {
        let mask = (actions + MAX_LENGTH).div_ceil(32);
        HEADER + 3 * MAX_LENGTH * RECORD + MAX_BEAMS * (RECORD + MAX_LENGTH + mask)
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn length(&self, sequence: Sequence) -> usize {
        self.words[LENGTHS + sequence as usize] as usize
    }

    /// Whether there is room for the prompt, and for one more step.
    pub fn fits(&self) -> bool {
        self.words[LENGTHS..WANTED].iter().all(|&length| (length as usize) < MAX_LENGTH)
    }

    /// Begins a search.
    pub fn set_prompt(&mut self, prompt: &Prompt) {
        self.words.clear();
        self.words.resize(HEADER, 0);
        self.add_text(Sequence::Card, &prompt.card);
        self.add_text(Sequence::TestInfo, &prompt.test_info);
        self.add_sequence(Sequence::LastProgram, &prompt.last_program, |record, taken| {
            record.set_taken(*taken);
        });
    }

    /// Begins a step, whose `beams` records [`Self::set_beam`] then fills. The encoders' lengths
    /// stay, and so do the card's records, which come first.
    pub fn begin_step(&mut self, beams: usize, wanted: usize, serial: u32) {
        let start = HEADER + self.length(Sequence::Card) * RECORD;
        self.words.truncate(start);
        self.words.resize(start + beams * RECORD, 0);
        self.words[STARTS + Sequence::Steps as usize] = start as u32;
        self.words[LENGTHS + Sequence::Steps as usize] += 1;
        self.words[WANTED] = wanted as u32;
        self.words[SERIAL] = serial;
    }

    /// `ancestry` holds the slot of each of the beam's steps, this one included. Returns how many
    /// of the columns it will choose.
    pub fn set_beam(&mut self, row: usize, beam: &Beam, ancestry: &[u32], columns: usize) -> usize {
        let list = self.words.len();
        self.words.extend(ancestry);
        let mask = self.words.len();
        let within = |word: usize| u32::MAX >> (32 * (word + 1)).saturating_sub(columns);
        self.words.extend((0..columns.div_ceil(32)).map(|word| beam.allowed[word] & within(word)));
        let allowed: u32 = self.words[mask..].iter().map(|bits| bits.count_ones()).sum();
        let choices = allowed.min(self.words[WANTED]);

        let step = &beam.step;
        let position = ancestry.len() - 1;
        let [parent, grandparent] = step.parents;
        let mut record = self.record(Sequence::Steps, row);
        record.set(Field::Slot, &[ancestry[position]]);
        record.set(Field::Position, &[position as u32]);
        record.set_taken(step.previous);
        record.set(Field::Tag, &[step.depth]);
        record.set(Field::Ancestry, &[list as u32]);
        record.set(Field::Mask, &[mask as u32]);
        record.set(Field::Choices, &[choices]);
        record.set(Field::Window, &[position, parent, grandparent].map(|step| ancestry[step]));
        record.set(Field::Labels, &step.path);
        record.set(Field::Definition, &step.definition);
        choices as usize
    }

    fn add_text(&mut self, sequence: Sequence, words: &[Word]) {
        self.add_sequence(sequence, words, |record, word| {
            record.set(Field::Id, &[word.id]);
            record.set(Field::Tag, &[word.role]);
            record.set(Field::Labels, &word.spelling);
        });
    }

    fn add_sequence<T>(&mut self, sequence: Sequence, items: &[T], fill: impl Fn(&mut Record, &T)) {
        let start = self.words.len();
        self.words.resize(start + items.len() * RECORD, 0);
        self.words[STARTS + sequence as usize] = start as u32;
        self.words[LENGTHS + sequence as usize] = items.len() as u32;
        for (row, item) in items.iter().enumerate() {
            let window = [row.saturating_sub(1), row, (row + 1).min(items.len() - 1)];
            let mut record = self.record(sequence, row);
            record.set(Field::Slot, &[row as u32]);
            record.set(Field::Position, &[row as u32]);
            record.set(Field::Window, &window.map(|slot| slot as u32));
            fill(&mut record, item);
        }
    }

    fn record(&mut self, sequence: Sequence, row: usize) -> Record<'_> {
        let start = self.words[STARTS + sequence as usize] as usize + row * RECORD;
        let mut record = Record(&mut self.words[start..start + RECORD]);
        record.set(Field::Row, &[row as u32]);
        record
    }
}

struct Record<'a>(&'a mut [u32]);

impl Record<'_> {
    fn set(&mut self, field: Field, values: &[u32]) {
        self.0[field as usize..][..values.len()].copy_from_slice(values);
    }

    fn set_taken(&mut self, taken: Taken) {
        self.set(Field::Id, &[taken.id]);
        self.set(Field::Token, &[taken.token]);
    }
}
