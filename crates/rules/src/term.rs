//! The language's tree.

use std::sync::Arc;

use crate::{Core, Kind, Meaning, Parameter, Word};

/// Far beyond any card, and safe for every recursion over a term.
pub const MAX_DEPTH: usize = 24;
const MAX_TERMS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    Word(&'static Word),
    Number(i64),
    Text(Arc<str>),
    /// An action written in Python, by the number that its host gave it.
    Function(usize),
    /// Stands for a parameter's arguments. Only in a word's definition.
    Hole(Arc<str>),
}

/// Every argument is of a kind that its parameter takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub head: Head,
    pub(crate) arguments: Vec<Term>,
    /// Which of its parent's parameters it fills.
    pub(crate) parameter: usize,
    /// The word that was written, if this is its definition.
    pub(crate) alias: Option<&'static Word>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LanguageError {
    #[error("name '{0}' is not defined")]
    NoSuchWord(String),
    #[error("{signature} cannot take {given} as argument {place}")]
    Misplaced { signature: String, given: String, place: usize },
    #[error("{signature} is missing its {parameter}")]
    Missing { signature: String, parameter: &'static str },
    #[error("{0} is not an ability, a keyword or an action")]
    NoClause(String),
    #[error("the abilities are nested too deeply, or are too many")]
    TooLarge,
    #[error("expected {wanted} at {found:?}")]
    Syntax { wanted: &'static str, found: String },
}

impl From<Head> for Term {
    fn from(head: Head) -> Self {
        Self { head, arguments: Vec::new(), parameter: 0, alias: None }
    }
}

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Head::Number(number).into()
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Self {
        Head::Text(text.into()).into()
    }
}

impl Term {
    /// Gives each argument to the next parameter that takes its kind.
    pub fn call(word: &'static Word, mut arguments: Vec<Term>) -> Result<Self, LanguageError> {
        let mut last = None;
        for (index, argument) in arguments.iter_mut().enumerate() {
            let misplaced = || LanguageError::Misplaced {
                signature: word.signature(),
                given: argument.describe(),
                place: index + 1,
            };
            argument.parameter =
                word.next_parameter(last, |kind| argument.fits(kind)).ok_or_else(misplaced)?;
            last = Some(argument.parameter);
        }
        if let Some(missing) = word.missing(last) {
            let (signature, parameter) = (word.signature(), missing.name);
            return Err(LanguageError::Missing { signature, parameter });
        }
        let term = Self { arguments, ..Head::Word(word).into() };
        if term.depth() > MAX_DEPTH || term.descendants().nth(MAX_TERMS).is_some() {
            return Err(LanguageError::TooLarge);
        }
        Ok(term)
    }

    /// As [`Term::call`], by the word's name.
    pub fn named(name: &str, arguments: Vec<Term>) -> Result<Self, LanguageError> {
        let word = Word::named(name).ok_or_else(|| LanguageError::NoSuchWord(name.to_owned()))?;
        Self::call(word, arguments)
    }

    pub fn fits(&self, wanted: Kind) -> bool {
        match &self.head {
            Head::Word(word) => word.fits(wanted),
            Head::Number(_) => wanted.takes(Kind::Number),
            Head::Text(_) => wanted.is_text(),
            Head::Function(_) => wanted.takes(Kind::Action),
            Head::Hole(_) => false,
        }
    }

    /// For a message: `the action Draw`.
    pub fn describe(&self) -> String {
        match &self.head {
            Head::Word(word) => format!("the {} {}", word.kind.label(), word.name),
            Head::Function(_) => "a function".to_owned(),
            _ => self.to_string(),
        }
    }

    #[inline]
    pub fn word(&self) -> Option<&'static Word> {
        match self.head {
            Head::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The name of the word that the program wrote here, even once it is lowered. Empty if none.
    pub fn name(&self) -> &'static str {
        self.alias.or(self.word()).map_or("", |word| word.name)
    }

    #[inline]
    pub fn core(&self) -> Option<Core> {
        match self.word()?.meaning {
            Meaning::Core(core) => Some(core),
            Meaning::Defined(_) => None,
        }
    }

    #[inline]
    pub fn number(&self) -> Option<i64> {
        match self.head {
            Head::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.head {
            Head::Text(text) => Some(text),
            _ => None,
        }
    }

    #[inline]
    pub fn arguments(&self) -> &[Term] {
        &self.arguments
    }

    /// Each argument, with the parameter that it fills.
    pub fn bound(&self) -> impl Iterator<Item = (&'static Parameter, &Term)> {
        let word = self.word();
        self.arguments.iter().filter_map(move |a| Some((word?.parameters.get(a.parameter)?, a)))
    }

    /// The arguments of the parameter of this name.
    #[inline]
    pub fn all(&self, parameter: &str) -> &[Term] {
        let named = |word: &Word| word.parameters.iter().position(|p| p.name == parameter);
        let Some(index) = self.word().and_then(named) else { return &[] };
        let start = self.arguments.partition_point(|argument| argument.parameter < index);
        let end = self.arguments.partition_point(|argument| argument.parameter <= index);
        &self.arguments[start..end]
    }

    #[inline]
    pub fn get(&self, parameter: &str) -> Option<&Term> {
        self.all(parameter).first()
    }

    /// This term and all beneath it, in the order in which they are written.
    pub fn descendants(&self) -> impl Iterator<Item = &Term> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let term = stack.pop()?;
            stack.extend(term.arguments.iter().rev());
            Some(term)
        })
    }

    fn depth(&self) -> usize {
        1 + self.arguments.iter().map(Self::depth).max().unwrap_or(0)
    }
}
