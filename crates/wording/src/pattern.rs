//! The left side of a table's line: `Give(targets=this, Cheaper)`.
//!
//! Each inner pattern takes one argument away, in any order. What is left of every word's
//! parameters lies in slots, which the holes of a wording name. Where two words of a pattern have a
//! parameter of one name, the later slot is `name2`.

use rules::{Parameter, Term, Word};

pub enum Pattern {
    Number(i64),
    Text(&'static str),
    Word(&'static Word, Vec<(Option<&'static str>, Pattern)>),
}

/// A parameter's arguments, less those that have been said some other way.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub parameter: &'static Parameter,
    terms: &'a [Term],
    taken: u64,
}

impl<'a> Slot<'a> {
    pub fn terms(self) -> impl Iterator<Item = &'a Term> + Clone {
        self.places().map(|(_, term)| term)
    }

    fn places(self) -> impl Iterator<Item = (usize, &'a Term)> + Clone {
        self.terms.iter().enumerate().filter(move |(i, _)| *i >= 64 || self.taken >> i & 1 == 0)
    }

    pub fn first(self) -> Option<&'a Term> {
        self.terms().next()
    }

    pub fn take(&mut self, mut wanted: impl FnMut(&'a Term) -> bool) -> Option<&'a Term> {
        let (place, term) = self.places().find(|&(place, term)| place < 64 && wanted(term))?;
        self.taken |= 1 << place;
        Some(term)
    }
}

impl Pattern {
    pub fn read(source: &'static str) -> Option<Self> {
        let source = source.trim();
        if let Ok(number) = source.parse() {
            return Some(Self::Number(number));
        }
        if let Some(text) = source.strip_prefix('"') {
            return Some(Self::Text(text.strip_suffix('"')?));
        }
        let Some((name, inner)) = source.split_once('(') else {
            return Some(Self::Word(Word::named(source)?, Vec::new()));
        };
        let mut depth = 0;
        let parts = inner.strip_suffix(')')?.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        let part = |part: &'static str| match part.split_once('=') {
            Some((name, rest)) if !name.contains('(') => {
                Some((Some(name.trim()), Self::read(rest)?))
            }
            _ => Some((None, Self::read(part)?)),
        };
        Some(Self::Word(Word::named(name)?, parts.map(part).collect::<Option<_>>()?))
    }

    /// The parameter of each slot.
    pub fn parameters(&self) -> Vec<&'static Parameter> {
        let Self::Word(word, parts) = self else { return Vec::new() };
        word.parameters.iter().chain(parts.iter().flat_map(|(_, part)| part.parameters())).collect()
    }

    /// Adds its slots if it matches.
    pub fn bind<'a>(&self, term: &'a Term, slots: &mut Vec<Slot<'a>>) -> bool {
        let (word, parts) = match self {
            Self::Number(number) => return term.number() == Some(*number),
            Self::Text(text) => return term.text() == Some(text),
            Self::Word(word, _) if term.word() != Some(word) => return false,
            Self::Word(word, parts) => (word, parts),
        };
        let start = slots.len();
        let slot = |parameter: &'static Parameter| Slot {
            parameter,
            terms: term.all(parameter.name),
            taken: 0,
        };
        slots.extend(word.parameters.iter().map(slot));
        let is_match = parts.iter().all(|(name, part)| {
            (start..start + word.parameters.len()).any(|index| {
                let mut slot = slots[index];
                let is_found = name.is_none_or(|name| name == slot.parameter.name)
                    && slot.take(|argument| part.bind(argument, slots)).is_some();
                slots[index] = slot;
                is_found
            })
        });
        if !is_match {
            slots.truncate(start);
        }
        is_match
    }
}
