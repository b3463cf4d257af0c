//! The two buffers through which the host and the kernels talk. `records` has a record for each
//! search, row and node. `results` has lists of a column and a score, each after a header.

use grammar::Automaton;

use crate::description::Sequence;
use crate::features::{self, DecoderInput, Taken, Word};
use crate::search::Search;

/// Declares constants for both Rust and WGSL.
macro_rules! shared {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(super) const $name: usize = $value;)*
        pub(super) const SHARED: &[(&str, usize)] = &[$((stringify!($name), $name)),*];
    };
}

shared! {
    /// The rows that a workgroup of a product takes. Each count of rows below is a multiple of it.
    TILE = 5;
    /// The most tokens of one sequence, and the most steps of a search.
    MAX_LENGTH = 450;
    MAX_SEARCHES = 64;
    /// Of all the searches together.
    MAX_TOKENS = 1280;
    MAX_BEAMS = MAX_SEARCHES * TILE;
    /// The steps from one readback to the next. Most programs need fewer.
    STRIDE = 12;

    /// A search's record begins with how many of its beams are to take the next step.
    SEARCH_RUNNING = 0;
    /// Marks the results of this submission, so that older ones are never taken for them.
    SEARCH_STAMP = 1;
    /// The steps taken, and the most that it may take.
    SEARCH_POSITION = 2;
    SEARCH_LIMIT = 3;
    SEARCH_BEAM = 4;
    SEARCH_CHOICES = 5;
    SEARCH_WANTED = 6;
    /// Where in the results its next step goes.
    SEARCH_LOG = 7;
    /// The first slot and the length of its card, its test info and its last program.
    SEARCH_STARTS = 8;
    SEARCH_LENGTHS = SEARCH_STARTS + 3;
    /// The first slot of each stride's steps.
    SEARCH_BLOCKS = SEARCH_LENGTHS + 3;
    /// The scores of the best programs that it has finished, as many as are wanted.
    SEARCH_FINISHED = SEARCH_BLOCKS + MAX_LENGTH.div_ceil(STRIDE);
    SEARCH_WORDS = SEARCH_FINISHED + Search::WIDEST_BEAM;

    /// A row is a token, or a beam's latest step. Its record begins with its search's address.
    ROW_SEARCH = 0;
    /// Its place in the beam.
    ROW_RANK = 1;
    /// Where its keys, values and states are kept.
    ROW_SLOT = 2;
    ROW_POSITION = 3;
    /// A word or an action.
    ROW_ID = 4;
    /// A word's role, or a step's depth.
    ROW_TAG = 5;
    /// The slot of the card's token that an action copied.
    ROW_TOKEN = 6;
    /// The address of the list of the slots of a beam's steps.
    ROW_ANCESTRY = 7;
    /// The address of the bits of the columns that a beam may choose, or 0 if the tables decide.
    ROW_MASK = 8;
    /// As in [`grammar::TokenMoves`], with 0 for no column.
    ROW_COPY = 9;
    ROW_SPAN_ENDS = 10;
    /// The three slots that a convolution reads.
    ROW_WINDOW = 12;
    /// A word's spelling, or a step's tree path.
    ROW_LABELS = 15;
    /// For a token, that of the action which copies it.
    ROW_DEFINITION = ROW_LABELS + features::SPELLING;
    ROW_WORDS = ROW_DEFINITION + features::DEFINITION;

    /// Each slot has a node: the slot before it, its program's score, and its frontier's frames.
    NODE_PARENT = 0;
    NODE_SCORE = 1;
    NODE_DEPTH = 2;
    NODE_FRAMES = 3;
    /// A name may open on the deepest call.
    MAX_FRAMES = Automaton::DEEPEST + 1;
    NODE_WORDS = NODE_FRAMES + 4 * MAX_FRAMES;
    /// Each search's first, and then enough for the widest and longest search.
    MAX_SLOTS = MAX_SEARCHES + Search::WIDEST_BEAM * Search::LONGEST;

    /// Where each kind of record begins. Address 0 is a search that never runs, for unused rows.
    SEARCHES = SEARCH_WORDS;
    CARD_ROWS = SEARCHES + MAX_SEARCHES * SEARCH_WORDS;
    TEST_ROWS = CARD_ROWS + MAX_TOKENS * ROW_WORDS;
    PROGRAM_ROWS = TEST_ROWS + MAX_LENGTH * ROW_WORDS;
    STEP_ROWS = PROGRAM_ROWS + MAX_LENGTH * ROW_WORDS;
    NODES = STEP_ROWS + MAX_BEAMS * ROW_WORDS;
    /// The ancestries, and the host's masks.
    LISTS = NODES + MAX_SLOTS * NODE_WORDS;
}

const _: () = assert!(features::PATH <= features::SPELLING);

const MAX_CHOICES: usize = Search::WIDEST_BEAM + Search::SPARE_CHOICES;
/// In the results, each beam's choices come first, and then each search's steps.
pub(super) const LOGS: usize = MAX_BEAMS * (1 + MAX_CHOICES);
pub(super) const MAX_RESULTS: usize = LOGS + STRIDE * (MAX_SEARCHES + MAX_BEAMS * MAX_CHOICES);

/// A column and the bits of a score, or in a header a stamp and a count.
pub(super) type Entry = [u32; 2];

/// The words of the records, for a network with this many actions.
pub(super) fn capacity(actions: usize) -> usize {
    LISTS + MAX_BEAMS * (MAX_LENGTH + (actions + MAX_LENGTH).div_ceil(32))
}

pub(super) fn rows_of(sequence: Sequence) -> usize {
    match sequence {
        Sequence::Card => CARD_ROWS,
        Sequence::TestInfo => TEST_ROWS,
        Sequence::LastProgram => PROGRAM_ROWS,
        Sequence::Steps => STEP_ROWS,
    }
}

/// Takes a list off the results, if the submission with this stamp has written one there.
pub(super) fn take_list<'a>(results: &mut &'a [Entry], stamp: u32) -> Option<&'a [Entry]> {
    let &[_, count] = results.split_off_first().filter(|header| header[0] == stamp)?;
    results.split_off(..count as usize)
}

/// Whether scores could be log-probabilities, best first.
pub(super) fn are_ranked(list: &[Entry]) -> bool {
    const ROUNDING: f32 = 1e-3;
    let scores = || list.iter().map(|&[_, bits]| f32::from_bits(bits));
    scores().all(|score| score.is_finite() && score < ROUNDING)
        && scores().is_sorted_by(|one, next| one >= next)
}

#[derive(Clone, Copy)]
pub(super) struct Record<const WORDS: usize>(pub [u32; WORDS]);

pub(super) type SearchRecord = Record<SEARCH_WORDS>;
pub(super) type RowRecord = Record<ROW_WORDS>;

impl<const WORDS: usize> Record<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn with(self, field: usize, value: usize) -> Self {
        self.with_all(field, [value as u32])
    }

    pub fn with_all(mut self, field: usize, values: impl IntoIterator<Item = u32>) -> Self {
        self.0[field..].iter_mut().zip(values).for_each(|(word, value)| *word = value);
        self
    }
}

impl RowRecord {
    pub fn of_search(index: usize) -> Self {
        Self::EMPTY.with(ROW_SEARCH, SEARCHES + index * SEARCH_WORDS)
    }

    pub fn with_word(self, word: &Word) -> Self {
        self.with_all(ROW_ID, [word.id])
            .with_all(ROW_TAG, [word.role])
            .with_all(ROW_LABELS, word.spelling)
    }

    /// `card` is the first slot of the card's tokens.
    pub fn with_taken(self, taken: Taken, card: usize) -> Self {
        self.with_all(ROW_ID, [taken.id]).with(ROW_TOKEN, card + taken.token as usize)
    }

    /// `ancestry` holds the slot of each of the beam's steps, this one included.
    pub fn with_step(self, step: &DecoderInput, ancestry: &[u32], card: usize) -> Self {
        let (position, [parent, grandparent]) = (ancestry.len() - 1, step.parents);
        self.with_taken(step.previous, card)
            .with(ROW_POSITION, position)
            .with_all(ROW_SLOT, [ancestry[position]])
            .with_all(ROW_TAG, [step.depth])
            .with_all(ROW_WINDOW, [position, parent, grandparent].map(|step| ancestry[step]))
            .with_all(ROW_LABELS, step.path)
            .with_all(ROW_DEFINITION, step.definition)
    }
}
