//! A program that has been loaded.

use std::rc::Rc;

use simulator::Era;

use crate::compile::Compiled;

/// A program that compiles, and whose card can be constructed. Every battle finds it as new.
#[derive(Clone)]
pub struct Program {
    pub(crate) compiled: Rc<Compiled>,
    pub(crate) era: Era,
}

impl Program {
    /// The rules of its battles: at first, those of its own language.
    pub fn era(&self) -> Era {
        self.era
    }

    #[must_use]
    pub fn under(self, era: Era) -> Self {
        Self { era, ..self }
    }
}

/// The rules that a program's language plays by.
pub fn era_of(source: &str) -> Era {
    if rules::is_declaration(source) { Era::Today } else { Era::Hearthbreaker }
}
