//! Lines up the senses of two texts: first in order, then those that English lets move.

use std::collections::HashSet;

use super::senses::{Item, Sense};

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

pub struct Alignment<'a> {
    pub said: &'a [Item<'a>],
    pub done: &'a [Item<'a>],
    /// Places in `said` and in `done` that account for each other.
    pub pairs: Vec<(usize, usize)>,
    pub is_read: Vec<bool>,
    pub is_asked: Vec<bool>,
    phrases: Links,
    sentences: Links,
}

pub fn align<'a>(said: &'a [Item], done: &'a [Item]) -> Alignment<'a> {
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
    alignment
}

impl Alignment<'_> {
    fn join(&mut self, i: usize, j: usize) {
        let (said, done) = (&self.said[i], &self.done[j]);
        self.pairs.push((i, j));
        (self.is_read[i], self.is_asked[j]) = (true, true);
        if !said.is_in("@loose") && !said.is_optional && !done.is_optional {
            self.phrases.add(said.phrase, done.phrase);
            self.sentences.add(said.sentence, done.sentence);
        }
    }

    /// The heaviest common subsequence.
    fn in_order(&mut self) {
        let (said, done) = (self.said, self.done);
        let weight = |i: usize, j: usize| match said[i].agrees(&done[j]) {
            false => 0,
            true if said[i].is_optional || done[j].is_optional => 1,
            true if said[i].is_label && done[j].is_label => 20,
            true if said[i].is_in("@loose") => 3,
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
        let alike: Vec<_> = all.filter(|&(i, j)| said[i].agrees(&done[j])).collect();
        for is_sure in [true, false] {
            for &(i, j) in &alike {
                let (a, b) = (&said[i], &done[j]);
                let wants =
                    [!self.is_read[i] && !a.is_optional, !self.is_asked[j] && !b.is_optional];
                let is_loose = a.is_in("@loose");
                let is_spare = |item: &Item, place, side: fn(&(usize, usize)) -> usize| {
                    let is_firm =
                        |&&(k, l): &&(usize, usize)| !said[k].is_optional && !done[l].is_optional;
                    item.is_optional
                        || !self.pairs.iter().filter(is_firm).any(|pair| side(pair) == place)
                };
                let are_spare = || is_spare(a, i, |pair| pair.0) && is_spare(b, j, |pair| pair.1);
                let is_wanted = match is_sure {
                    true => wants == [true; 2],
                    false => wants.contains(&true) && (is_loose || are_spare()),
                };
                let is_near = self.sentences.allow(a.sentence, b.sentence)
                    && (is_loose || a.is_in("@roaming") || self.phrases.allow(a.phrase, b.phrase));
                if is_wanted && is_near && !self.is_barred(i, j) {
                    self.join(i, j);
                }
            }
        }
    }

    /// Whether joining these would read "2/7" as "7/2", swap two sides, or move a sense past a label.
    fn is_barred(&self, i: usize, j: usize) -> bool {
        let (said, done) = (&self.said[i], &self.done[j]);
        let is_number = |item: &Item| matches!(item.sense, Sense::Number(_)) && !item.is_optional;
        let is_pair = |a: &Item, b: &Item| {
            is_number(a) && is_number(b) && a.words.start.abs_diff(b.words.start) == 1
        };
        let bars = |&(k, l): &(usize, usize)| {
            let (a, b) = (&self.said[k], &self.done[l]);
            let is_label = a.is_label && b.is_label && !a.is_optional && !said.is_label;
            let is_side = |item: &Item| item.is_in("@sides") && !item.is_optional;
            let swaps_sides = [a, b, said, done].into_iter().all(is_side)
                && a.phrase == said.phrase
                && b.phrase == done.phrase
                && !self.said.iter().any(|item| item.phrase == a.phrase && item.is("each"));
            (k < i) != (l < j)
                && (is_label
                    || swaps_sides
                    || (is_pair(a, said) && is_number(done))
                    || (is_pair(b, done) && is_number(said)))
        };
        self.pairs.iter().any(bars)
    }
}
