//! Lines up the senses of two texts: first in order, then those that English lets move.

use std::collections::HashSet;

use super::senses::{Item, Sense, is_listed};

/// Far beyond any card. Senses past it are left over, which bounds the work.
const MOST_SENSES: usize = 600;

/// Which parts of the text have been found in which parts of the read-back.
#[derive(Default)]
struct Links {
    pairs: HashSet<(usize, usize)>,
    said: HashSet<usize>,
    done: HashSet<usize>,
}

impl Links {
    fn add(&mut self, said: usize, done: usize) {
        self.pairs.insert((said, done));
        self.said.insert(said);
        self.done.insert(done);
    }

    /// They belong together, or one of them belongs nowhere yet.
    fn allow(&self, said: usize, done: usize) -> bool {
        self.pairs.contains(&(said, done))
            || !self.said.contains(&said)
            || !self.done.contains(&done)
    }
}

struct Alignment<'a> {
    said: &'a [Item<'a>],
    done: &'a [Item<'a>],
    pairs: Vec<(usize, usize)>,
    is_read: Vec<bool>,
    is_asked: Vec<bool>,
    phrases: Links,
    sentences: Links,
}

/// The places of the items of each side that the other does not account for.
pub fn leftovers(said: &[Item], done: &[Item]) -> (Vec<usize>, Vec<usize>) {
    let mut alignment = Alignment {
        said: &said[..said.len().min(MOST_SENSES)],
        done: &done[..done.len().min(MOST_SENSES)],
        pairs: Vec::new(),
        is_read: vec![false; said.len()],
        is_asked: vec![false; done.len()],
        phrases: Links::default(),
        sentences: Links::default(),
    };
    alignment.in_order();
    alignment.moved();
    let left = |items: &[Item], is_found: &[bool]| {
        (0..items.len()).filter(|&place| !is_found[place] && !items[place].is_optional).collect()
    };
    (left(said, &alignment.is_read), left(done, &alignment.is_asked))
}

impl Alignment<'_> {
    fn join(&mut self, i: usize, j: usize) {
        let (said, done) = (&self.said[i], &self.done[j]);
        self.pairs.push((i, j));
        (self.is_read[i], self.is_asked[j]) = (true, true);
        if !is_listed("@loose", said.sense) && !said.is_optional && !done.is_optional {
            self.phrases.add(said.phrase, done.phrase);
            self.sentences.add(said.sentence, done.sentence);
        }
    }

    /// The heaviest common subsequence.
    fn in_order(&mut self) {
        let (said, done) = (self.said, self.done);
        let weight = |i: usize, j: usize| match said[i].sense.agrees(done[j].sense) {
            false => 0,
            true if said[i].is_optional || done[j].is_optional => 1,
            true if is_listed("@loose", said[i].sense) => 3,
            true => 8,
        };
        let width = done.len() + 1;
        let mut best = vec![0_u16; (said.len() + 1) * width];
        for i in (0..said.len()).rev() {
            for j in (0..done.len()).rev() {
                let at = i * width + j;
                best[at] =
                    (best[at + width + 1] + weight(i, j)).max(best[at + 1]).max(best[at + width]);
            }
        }
        let (mut i, mut j) = (0, 0);
        while i < said.len() && j < done.len() {
            let at = i * width + j;
            if weight(i, j) > 0 && best[at] == best[at + width + 1] + weight(i, j) {
                self.join(i, j);
                (i, j) = (i + 1, j + 1);
            } else if best[at] == best[at + 1] {
                j += 1;
            } else {
                i += 1;
            }
        }
    }

    /// A sense may move within its phrase, and a whole phrase within its sentence.
    fn moved(&mut self) {
        let (said, done) = (self.said, self.done);
        let all = (0..said.len()).flat_map(|i| (0..done.len()).map(move |j| (i, j)));
        let alike: Vec<_> = all.filter(|&(i, j)| said[i].sense.agrees(done[j].sense)).collect();
        for is_sure in [true, false] {
            for &(i, j) in &alike {
                let (a, b) = (&said[i], &done[j]);
                let wants =
                    [!self.is_read[i] && !a.is_optional, !self.is_asked[j] && !b.is_optional];
                let is_loose = is_listed("@loose", a.sense);
                let is_spare =
                    [!self.is_read[i] || a.is_optional, !self.is_asked[j] || b.is_optional];
                let is_wanted = match is_sure {
                    true => wants == [true; 2],
                    false => wants.contains(&true) && (is_loose || is_spare == [true; 2]),
                };
                let is_near = self.sentences.allow(a.sentence, b.sentence)
                    && (is_loose
                        || is_listed("@roaming", a.sense)
                        || self.phrases.allow(a.phrase, b.phrase));
                if is_wanted && is_near && !self.swaps_numbers(i, j) {
                    self.join(i, j);
                }
            }
        }
    }

    /// Whether joining these would read "2/7" as "7/2".
    fn swaps_numbers(&self, i: usize, j: usize) -> bool {
        let is_number = |item: &Item| matches!(item.sense, Sense::Number(_)) && !item.is_optional;
        let is_beside = |a: &Item, b: &Item| a.words.start.abs_diff(b.words.start) == 1;
        let is_crossed = |&(k, l): &(usize, usize)| {
            let (a, b) = (&self.said[k], &self.done[l]);
            is_number(a)
                && is_number(b)
                && (k < i) != (l < j)
                && (is_beside(a, &self.said[i]) || is_beside(b, &self.done[j]))
        };
        is_number(&self.said[i]) && is_number(&self.done[j]) && self.pairs.iter().any(is_crossed)
    }
}
