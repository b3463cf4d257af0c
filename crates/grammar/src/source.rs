//! Between a program's source and its actions, in either language.

use card::Card;

use crate::declared;
use crate::passage::Passage;
use crate::vocabulary::{Action, Grammar, GrammarError, Language};

impl Grammar {
    pub fn passage(&self, card: &Card) -> Passage {
        match self.language() {
            Language::Hearthbreaker => Passage::new(card, self.known_cards()),
            Language::Cards => declared::passage(card, self.known_cards()),
        }
    }

    /// The actions that write a program for this card.
    pub fn actions(&self, source: &str, passage: &Passage) -> Result<Vec<Action>, GrammarError> {
        match self.language() {
            Language::Hearthbreaker => {
                self.encode(&crate::parse(source).map_err(|_| GrammarError::Unreadable)?, passage)
            }
            Language::Cards => {
                let abilities = declared::abilities_of(source).ok_or(GrammarError::Unreadable)?;
                self.encode_abilities(&abilities, passage)
            }
        }
    }

    /// The program that legal actions write. It has holes if they stop early.
    pub fn source(&self, actions: &[Action], passage: &Passage) -> String {
        match self.language() {
            Language::Hearthbreaker => crate::print(&self.decode(actions, passage)),
            Language::Cards => declared::source(self, actions, passage),
        }
    }
}
