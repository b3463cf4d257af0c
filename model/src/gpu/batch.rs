//! Searches that share the device. Each step of each beam gets a slot in the caches and never
//! moves: to reorder the beams is only to reorder their lists of slots.

use grammar::TokenMoves;

use super::kernels::Kernels;
use super::records::*;
use crate::description::Sequence;
use crate::features::{Prompt, ROLE_LABELS};
use crate::search::Search;

const ENCODED: [Sequence; 3] = [Sequence::Card, Sequence::TestInfo, Sequence::LastProgram];

/// Searches of one size. Either all are first rounds, or all are repairs.
pub(super) struct Batch<'a> {
    pub kernels: &'a mut Kernels,
    pub size: Search,
    members: Vec<Member>,
    /// The first slot of each block that no search has. A block holds a stride of one search.
    free_blocks: Vec<u32>,
}

struct Member {
    starts: [u32; 3],
    lengths: [u32; 3],
    blocks: Vec<u32>,
    has_left: bool,
}

impl<'a> Batch<'a> {
    /// Starts the encoders, and does not wait for them. `None` if the prompts do not fit. `tokens`
    /// has each card's, if the tables are to decide what is legal.
    pub fn begin(
        kernels: &'a mut Kernels,
        prompts: &[&Prompt],
        tokens: &[Vec<TokenMoves>],
        size: Search,
    ) -> Option<Self> {
        let mut rows: [Vec<RowRecord>; 3] = Default::default();
        let mut members = Vec::new();
        for (index, prompt) in prompts.iter().enumerate() {
            let starts = rows.each_ref().map(|rows| rows.len() as u32);
            let own = prompt_rows(index, prompt, tokens.get(index), starts[0] as usize);
            let lengths = own.each_ref().map(|rows| rows.len() as u32);
            rows.iter_mut().zip(own).for_each(|(rows, own)| append(rows, own));
            members.push(Member { starts, lengths, blocks: Vec::new(), has_left: false });
        }
        let room = [kernels.room.tokens, MAX_LENGTH, MAX_LENGTH];
        if rows.iter().zip(room).any(|(rows, room)| rows.len() > room)
            || prompts.iter().any(|prompt| prompt.card.len() > MAX_LENGTH)
            || prompts.len() > MAX_SEARCHES.min(MAX_BEAMS / size.beam)
        {
            return None;
        }
        let block = STRIDE * size.beam;
        let blocks = (0..(kernels.room.slots - MAX_SEARCHES) / block).rev();
        let free_blocks = blocks.map(|index| (MAX_SEARCHES + index * block) as u32).collect();
        let batch = Self { kernels, size, members, free_blocks };

        let running = |index| batch.record(index).with(SEARCH_RUNNING, 1);
        batch.kernels.write(SEARCHES, &(0..prompts.len()).map(running).collect::<Vec<_>>());
        let counts = rows.each_ref().map(Vec::len);
        for (sequence, rows) in ENCODED.into_iter().zip(rows) {
            batch.kernels.write_rows(sequence, rows);
        }
        batch.kernels.encode(counts);
        Some(batch)
    }

    pub fn is_repair(&self) -> bool {
        self.members.iter().any(|member| member.lengths[1..] != [0, 0])
    }

    /// The first slot of a search's card.
    pub fn card(&self, index: usize) -> usize {
        self.members[index].starts[0] as usize
    }

    /// Makes room for a search's steps up to this position. If there is none, the search leaves.
    pub fn reserve(&mut self, index: usize, position: usize) -> bool {
        let member = &mut self.members[index];
        let lacking = position.div_ceil(STRIDE).saturating_sub(member.blocks.len());
        match self.free_blocks.len().checked_sub(lacking) {
            Some(rest) if position < MAX_LENGTH && !member.has_left => {
                member.blocks.extend(self.free_blocks.drain(rest..));
                true
            }
            _ => {
                self.leave(index);
                false
            }
        }
    }

    /// Gives a search's slots to the others.
    pub fn leave(&mut self, index: usize) {
        self.members[index].has_left = true;
        self.free_blocks.append(&mut self.members[index].blocks);
    }

    /// As in `wgsl/advance.wgsl`.
    pub fn slot(&self, index: usize, position: usize, rank: usize) -> u32 {
        let Some(step) = position.checked_sub(1) else { return index as u32 };
        self.members[index].blocks[step / STRIDE] + (step % STRIDE * self.size.beam + rank) as u32
    }

    /// A search's record, with none of its beams running.
    pub fn record(&self, index: usize) -> SearchRecord {
        let member = &self.members[index];
        SearchRecord::EMPTY
            .with_all(SEARCH_STAMP, [self.kernels.stamp()])
            .with(SEARCH_BEAM, self.size.beam)
            .with(SEARCH_CHOICES, self.size.choices())
            .with_all(SEARCH_STARTS, member.starts)
            .with_all(SEARCH_LENGTHS, member.lengths)
            .with_all(SEARCH_BLOCKS, member.blocks.iter().copied())
    }

    /// A row for each place in each search's beam.
    pub fn step_rows(&self) -> Vec<RowRecord> {
        let beam = self.size.beam;
        let row = |row| RowRecord::of_search(row / beam).with(ROW_RANK, row % beam);
        (0..self.members.len() * beam).map(row).collect()
    }
}

fn prompt_rows(
    index: usize,
    prompt: &Prompt,
    tokens: Option<&Vec<TokenMoves>>,
    first_token: usize,
) -> [Vec<RowRecord>; 3] {
    let row = RowRecord::of_search(index);
    let [mut card, test_info] = [&prompt.card, &prompt.test_info]
        .map(|words| words.iter().map(|word| row.with_word(word)).collect::<Vec<_>>());
    for (row, token) in card.iter_mut().zip(tokens.into_iter().flatten()) {
        *row = row
            .with(ROW_COPY, token.column.unwrap_or(0))
            .with_all(ROW_SPAN_ENDS, token.span_ends.map(|end| end as u32))
            .with(ROW_DEFINITION, ROLE_LABELS + token.role as usize);
    }
    let program = prompt.last_program.iter().map(|&taken| row.with_taken(taken, first_token));
    [card, test_info, program.collect()]
}

/// Gives one search's rows of a sequence the slots after those of the others.
fn append(rows: &mut Vec<RowRecord>, own: Vec<RowRecord>) {
    let (start, last) = (rows.len(), own.len().saturating_sub(1));
    rows.extend(own.into_iter().enumerate().map(|(position, row)| {
        let window = [position.saturating_sub(1), position, (position + 1).min(last)];
        row.with(ROW_SLOT, start + position)
            .with(ROW_POSITION, position)
            .with_all(ROW_WINDOW, window.map(|position| (start + position) as u32))
    }));
}
