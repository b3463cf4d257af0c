//! A card of the language, as the engine keeps it.

use std::rc::Rc;

use rules::{Action, Core, Design, Filter, Keyword, Selection, Term};

use super::change::Grant;
use super::summary::AbilitySummary;

/// A card of the language.
#[derive(Debug)]
pub struct Declared {
    /// As it was written.
    pub design: Design,
    /// Its abilities in the words that the engine plays.
    pub(super) clauses: Vec<Rc<Term>>,
    /// Those as a new card has them.
    pub(super) printed: Vec<Grant>,
    pub(super) summary: AbilitySummary,
    pub nature: Nature,
}

/// What a program is about, where playing it once would not show that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nature {
    /// It speaks of places on the board.
    pub is_positional: bool,
    /// It changes cards in a deck, or adds to one.
    pub changes_decks: bool,
    /// It does more, or less, under some condition.
    pub is_conditional: bool,
}

impl Nature {
    pub(super) fn note(&mut self, term: &Term) {
        use Selection::{Neighbors, Opposite, WithNeighbors};
        let is_in_deck = |part: &Term| part.core() == Some(Core::Filter(Filter::in_deck));
        match term.core() {
            Some(Core::Selection(Neighbors | WithNeighbors | Opposite))
            | Some(Core::Keyword(Keyword::Magnetic)) => self.is_positional = true,
            Some(Core::Action(Action::Shuffle | Action::PutOnTop | Action::PutOnBottom)) => {
                self.changes_decks = true;
            }
            Some(Core::Action(Action::If)) => self.is_conditional = true,
            Some(Core::Action(Action::Give | Action::Transform | Action::Destroy)) => {
                self.changes_decks |= term.descendants().any(is_in_deck);
            }
            _ => {}
        }
        term.arguments().iter().for_each(|part| self.note(part));
    }
}
