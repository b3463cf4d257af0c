//! Which wording a term gets. One suits only if it says every argument, so nothing is ever dropped.

use rules::{Kind, Term, Word};

use crate::pattern::Slot;
use crate::phrasebook::{Entry, IDIOMS, Wording};
use crate::speaker::{Speaker, Voice};
use crate::template::{Form, Piece, Template};
use crate::terms::{follows_noun, is, is_for_each, is_new, is_other_party};

/// What can be gained or had, unlike "costs (1) less" or "doubled Attack".
fn is_gift(boon: &Term) -> bool {
    let starts = |start| boon.word().is_some_and(|word| word.english.starts_with(start));
    !is(boon, Kind::Boon) || is_for_each(boon) || ["+", "-", "the "].into_iter().any(starts)
}

/// Short enough to take "'s".
fn can_own(selection: &Term) -> bool {
    let is_short = |filter: &Term| {
        filter.arguments().is_empty() && filter.word().is_some_and(|w| !w.english.contains(' '))
    };
    selection.word().is_some_and(|word| !word.is_called())
        || (matches!(selection.name(), "Chosen" | "Random")
            && selection.arguments().iter().all(is_short))
}

impl<'a> Speaker<'a> {
    pub fn choose(&mut self, word: &'static Word, term: &'a Term) -> Wording<'a> {
        self.variant(word, term, false).unwrap_or_else(|| self.official(word, term))
    }

    pub fn official(&self, word: &'static Word, term: &'a Term) -> Wording<'a> {
        self.idiom(word, term, false).unwrap_or_else(|| {
            let (row, mut slots) = (&IDIOMS.rows[word.index], Vec::new());
            row.pattern.bind(term, &mut slots);
            Wording { kind: word.kind, template: &row.wordings[0], slots }
        })
    }

    /// How an amount is said after "for each", if it can be.
    pub fn each(&self, amount: &'a Term) -> Option<Wording<'a>> {
        self.idiom(amount.word()?, amount, true)
    }

    fn bind(
        &self,
        entry: &Entry,
        term: &'a Term,
        is_each: bool,
        slots: &mut Vec<Slot<'a>>,
    ) -> bool {
        slots.clear();
        entry.is_each == is_each
            && entry.card_type.is_none_or(|wanted| wanted == self.card_type)
            && entry.pattern.bind(term, slots)
    }

    fn idiom(&self, word: &'static Word, term: &'a Term, is_each: bool) -> Option<Wording<'a>> {
        let mut slots = Vec::new();
        let template = IDIOMS.entries[word.index].iter().find_map(|entry| {
            let mut wordings =
                self.bind(entry, term, is_each, &mut slots).then(|| entry.wordings.iter())?;
            wordings.find(|template| self.suits(word.kind, template, &slots))
        })?;
        Some(Wording { kind: word.kind, template, slots })
    }

    /// Sometimes, any other wording that suits.
    pub fn variant(
        &mut self,
        word: &'static Word,
        term: &'a Term,
        is_each: bool,
    ) -> Option<Wording<'a>> {
        let entries = &self.variants?.entries[word.index];
        if entries.is_empty() || !self.strays() {
            return None;
        }
        let (mut slots, mut chosen, mut seen) = (Vec::new(), None, 0);
        for entry in entries {
            if !self.bind(entry, term, is_each, &mut slots) {
                continue;
            }
            let casual = if self.voice == Voice::Casual { &entry.casual[..] } else { &[] };
            for template in entry.wordings.iter().chain(casual) {
                if self.suits(word.kind, template, &slots) {
                    seen += 1;
                    if self.dice.below(seen) == 0 {
                        chosen = Some((entry, template));
                    }
                }
            }
        }
        let (entry, template) = chosen?;
        self.bind(entry, term, is_each, &mut slots);
        Some(Wording { kind: word.kind, template, slots })
    }

    fn suits(&self, kind: Kind, template: &Template, slots: &[Slot<'a>]) -> bool {
        let is_said_anyway = |term: &Term| {
            (template.is_order && is(term, Kind::Player))
                || (template.says_side && is(term, Kind::Side))
                || (kind == Kind::Event
                    && template.says_side
                    && template.said != 0
                    && is_other_party(term))
        };
        let is_said = |(index, slot): (usize, &Slot)| {
            template.said >> index & 1 == 1 || slot.terms().all(is_said_anyway)
        };
        slots.iter().enumerate().all(is_said) && self.fits(&template.pieces, slots, false)
    }

    fn fits(&self, pieces: &[Piece], slots: &[Slot<'a>], is_optional: bool) -> bool {
        pieces.iter().all(|piece| match piece {
            Piece::Optional(pieces) => self.fits(pieces, slots, true),
            Piece::Choice(choices) => choices.iter().all(|c| self.fits(c, slots, is_optional)),
            Piece::Hole(slot, form) if slots[*slot].first().is_none() => {
                is_optional || matches!(form, Form::A | Form::Word | Form::Game | Form::Noun(..))
            }
            Piece::Hole(slot, form) => {
                let slot = slots[*slot];
                let is_boons = slot.parameter.kind == Kind::Boon;
                slot.terms().all(|term| match form {
                    Form::Plain if is_boons => is_gift(term) && !slot.terms().all(is_for_each),
                    Form::Number => term.number().is_some(),
                    Form::Each if is_boons => is_for_each(term),
                    Form::Each => self.each(term).is_some(),
                    Form::Own => can_own(term),
                    Form::Many => self.is_many(term),
                    Form::Plural => is_new(term),
                    Form::Keyword => is(term, Kind::Keyword) && term.name() != "Frozen",
                    Form::Selection => is(term, Kind::Selection) && slot.terms().count() == 1,
                    Form::After => term.word().is_some_and(|word| follows_noun(word.english)),
                    _ => true,
                })
            }
            _ => true,
        })
    }
}
