//! A growing program of either language, and the actions that may come next.

use crate::candidates::Candidates;
use crate::declared::TermFrontier;
use crate::passage::Passage;
use crate::place::Place;
use crate::python_frontier::PythonFrontier;
use crate::vocabulary::{Action, Grammar, Language};

#[derive(Clone, Debug)]
pub struct Frontier(Growing);

#[derive(Clone, Debug)]
enum Growing {
    Python(PythonFrontier),
    Terms(TermFrontier),
}

impl Frontier {
    /// The start of any program of the grammar's language that is well formed.
    pub fn new(grammar: &Grammar) -> Self {
        Self(match grammar.language() {
            Language::Hearthbreaker => Growing::Python(PythonFrontier::default()),
            Language::Cards => Growing::Terms(TermFrontier::new(false)),
        })
    }

    /// The start of one that must also keep to Hearthbreaker's signatures, kinds and names, or in
    /// the card language to what the card's type allows.
    pub fn checked(grammar: &Grammar) -> Self {
        Self(match grammar.language() {
            Language::Hearthbreaker => Growing::Python(PythonFrontier::checked()),
            Language::Cards => Growing::Terms(TermFrontier::new(true)),
        })
    }

    pub fn is_complete(&self) -> bool {
        match &self.0 {
            Growing::Python(frontier) => frontier.is_complete(),
            Growing::Terms(frontier) => frontier.depth() == 0,
        }
    }

    /// The frontier after `action`, or `None` if the action is illegal here.
    pub fn after(&self, action: Action, grammar: &Grammar, passage: &Passage) -> Option<Self> {
        Some(Self(match &self.0 {
            Growing::Python(frontier) => Growing::Python(frontier.after(action, grammar, passage)?),
            Growing::Terms(frontier) => Growing::Terms(frontier.after(action, grammar, passage)?),
        }))
    }

    /// The actions worth trying next.
    pub fn candidates(&self, grammar: &Grammar, passage: &Passage) -> Candidates {
        match &self.0 {
            Growing::Python(frontier) => frontier.candidates(grammar, passage),
            Growing::Terms(frontier) => frontier.candidates(grammar, passage),
        }
    }

    /// Every action that may come next.
    pub fn legal_actions(&self, grammar: &Grammar, passage: &Passage) -> Vec<Action> {
        let rules = (0..grammar.action_count() as u32).map(Action::Apply);
        let copies = (0..=u16::MAX).take(passage.tokens.len()).map(Action::Copy);
        rules
            .chain(copies)
            .filter(|&action| self.after(action, grammar, passage).is_some())
            .collect()
    }

    /// Where the next action goes, or `None` once the tree is complete.
    pub fn place(&self) -> Option<Place> {
        match &self.0 {
            Growing::Python(frontier) => frontier.place(),
            Growing::Terms(frontier) => frontier.place(),
        }
    }
}
