//! A quick superset of the legal actions, for a decoder to choose among.

use crate::index::Bits;
use crate::passage::Passage;
use crate::python_frontier::PythonFrontier;
use crate::vocabulary::{Action, Grammar};

/// Every legal action, and some that [`crate::Frontier::after`] will refuse.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    actions: Bits,
    tokens: Vec<u16>,
}

impl Candidates {
    pub(crate) fn of(all: impl Iterator<Item = Action>) -> Self {
        let mut candidates = Self::default();
        for action in all {
            match action {
                Action::Apply(id) => candidates.actions.insert(id as usize),
                Action::Copy(index) => candidates.tokens.push(index),
            }
        }
        candidates
    }

    pub fn contains(&self, action: Action) -> bool {
        match action {
            Action::Apply(id) => self.actions.contains(id as usize),
            Action::Copy(index) => self.tokens.contains(&index),
        }
    }

    /// A bitset of `columns` bits: the actions, and from `first_token` on the tokens. Column `c` is
    /// bit `c % 32` of word `c / 32`.
    pub fn into_bits(mut self, first_token: usize, columns: usize) -> Vec<u32> {
        self.tokens.iter().for_each(|&index| self.actions.insert(first_token + usize::from(index)));
        self.actions.0.resize(columns.div_ceil(32), 0);
        self.actions.0
    }
}

impl PythonFrontier {
    /// The actions worth trying next. An action is judged by its first rule that is not an end.
    pub fn candidates(&self, grammar: &Grammar, passage: &Passage) -> Candidates {
        let (Some(top), index) = (self.top(), grammar.index()) else {
            return Candidates::default();
        };
        let mut actions = match (top.symbol(), self.site(passage)) {
            (None, _) => index.bytes.clone(),
            (Some(symbol), None) => index.by_symbol[symbol as usize].clone(),
            (Some(symbol), Some(site)) => {
                let mut admitted = index.admitted(&site, self.named().is_empty());
                admitted.keep(&index.by_symbol[symbol as usize]);
                admitted
            }
        };
        if let Some(end) = index.end.filter(|&end| self.allows(end, grammar, passage)) {
            let mut ended = self.clone();
            for group in &index.after_ends {
                if !ended.allows(end, grammar, passage) {
                    break;
                }
                ended.apply(end, grammar, passage);
                for alike in group.chunk_by(|a, b| a.0 == b.0) {
                    if alike[0].0.is_none_or(|rule| ended.allows(rule, grammar, passage)) {
                        alike.iter().for_each(|&(_, action)| actions.insert(action as usize));
                    }
                }
            }
        }
        let tokens = (0..=u16::MAX).take(passage.tokens.len());
        Candidates {
            actions,
            tokens: tokens.filter(|&index| self.copies(index, passage)).collect(),
        }
    }
}
