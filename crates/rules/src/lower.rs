//! Replaces each defined word with its definition.

use std::sync::{LazyLock, OnceLock};

use crate::{Head, LanguageError, Meaning, Term, Word};

/// By a word's index. Each is parsed when it is first needed.
static DEFINITIONS: LazyLock<Vec<OnceLock<Term>>> =
    LazyLock::new(|| vec![OnceLock::new(); Word::all().len()]);

impl Term {
    /// The same meaning in [`crate::Core`] words alone.
    pub fn lowered(&self) -> Result<Self, LanguageError> {
        let Some(word) = self.word() else { return Ok(self.clone()) };
        let Meaning::Defined(source) = word.meaning else {
            let arguments = self.arguments.iter().map(Self::lowered).collect::<Result<_, _>>()?;
            return Ok(Self { alias: self.alias, ..Self::call(word, arguments)? });
        };
        let definition = DEFINITIONS[word.index].get_or_init(|| {
            crate::parse::definition(source).expect("a table's definition is in the language")
        });
        let filled = self.fill(definition)?.pop().ok_or(LanguageError::TooLarge)?;
        Ok(Self { alias: self.alias.or(Some(word)), ..filled.lowered()? })
    }

    /// A part of this word's definition, with its arguments in the holes.
    fn fill(&self, part: &Self) -> Result<Vec<Self>, LanguageError> {
        Ok(match &part.head {
            Head::Hole(parameter) => self.all(parameter).to_vec(),
            Head::Word(word) => {
                let arguments = part.arguments.iter().map(|argument| self.fill(argument));
                vec![Self::call(word, arguments.collect::<Result<Vec<_>, _>>()?.concat())?]
            }
            _ => vec![part.clone()],
        })
    }
}
