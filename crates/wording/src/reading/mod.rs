//! A card's text against its program's read-back. Both are read the same way: as words, and those
//! as senses, which are then lined up. What is left over is marked, and `compare` picks out the
//! differences that are beyond doubt.

mod align;
mod compare;
mod context;
mod ellipsis;
mod ideas;
mod numbers;
mod obstacle;
mod pair;
mod senses;
mod table;
mod words;

use std::ops::Range;

use card::Card;
use rules::Design;

pub use self::compare::{Difference, compare};
pub use self::obstacle::{Obstacle, obstacle};
use self::pair::Pair;
use self::senses::Item;
use self::table::{Source, TABLE};
use self::words::Token;

/// What a text and a program's read-back do not share. Each range is of bytes, and they are in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// The card's text without its markup.
    pub text: String,
    pub read_back: String,
    /// The words of `text` that nothing in the program accounts for, an `Unknown`'s among them.
    pub unread: Vec<Range<usize>>,
    /// The words of `read_back` that nothing in the text asked for.
    pub unasked: Vec<Range<usize>>,
    /// Where each of the design's abilities is in `read_back`.
    pub clauses: Vec<Range<usize>>,
}

pub fn account(card: &Card, design: &Design) -> Account {
    let pair = Pair::new(card, design);
    let mut marks = pair.marks();
    for &place in &pair.unknown {
        marks.unread[place] = true;
    }
    let unread = spans(&pair.words, &marks.unread);
    let unasked = spans(&pair.program, &marks.unasked);
    Account { text: pair.text, read_back: pair.read_back, unread, unasked, clauses: pair.clauses }
}

/// For each word of the text, and of the read-back, whether the other lacks it.
struct Marks {
    unread: Vec<bool>,
    unasked: Vec<bool>,
}

impl Marks {
    fn is_empty(&self) -> bool {
        !self.unread.contains(&true) && !self.unasked.contains(&true)
    }
}

impl Pair<'_> {
    fn marks(&self) -> Marks {
        let mut said = senses::read(&self.text, &self.words, Source::Text);
        let mut done = senses::read(&self.read_back, &self.program, Source::ReadBack);
        context::settle(self, &mut said, &mut done);
        // Some of the table's rows are for one side only, so the same words might read differently.
        let is_same = self
            .text
            .trim_end_matches('.')
            .eq_ignore_ascii_case(self.read_back.trim_end_matches('.'));
        let (unread, unasked) = if is_same { Default::default() } else { leftovers(&said, &done) };
        let marked = |items: &[Item], left: Vec<usize>, count: usize| {
            let mut marks = vec![false; count];
            left.into_iter().for_each(|index| marks[items[index].words.clone()].fill(true));
            marks
        };
        Marks {
            unread: marked(&said, unread, self.words.len()),
            unasked: marked(&done, unasked, self.program.len()),
        }
    }
}

/// The places of the items of each side that the other does not account for.
fn leftovers(said: &[Item], done: &[Item]) -> (Vec<usize>, Vec<usize>) {
    let mut alignment = align::align(said, done);
    ellipsis::excuse(&mut alignment);
    let left = |items: &[Item], is_found: &[bool]| {
        (0..items.len()).filter(|&place| !is_found[place] && !items[place].is_optional).collect()
    };
    (left(said, &alignment.is_read), left(done, &alignment.is_asked))
}

/// Each run of marked words. A filler between two of them joins the run, but a full stop ends it.
fn spans(words: &[Token], marks: &[bool]) -> Vec<Range<usize>> {
    let (mut spans, mut last) = (Vec::<Range<usize>>::new(), 0);
    for place in (0..words.len()).filter(|&place| marks[place] && !words[place].span.is_empty()) {
        let is_run = |last: usize| {
            words[last + 1..place].iter().all(|word| TABLE.is_filler(&word.word))
                && !words[last + 1..=place].iter().any(|word| word.starts_sentence)
        };
        match spans.last_mut() {
            Some(span) if is_run(last) => span.end = words[place].span.end,
            _ => spans.push(words[place].span.clone()),
        }
        last = place;
    }
    spans
}
