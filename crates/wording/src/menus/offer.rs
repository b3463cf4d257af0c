//! What could stand in the place of a term.

use std::fmt;

use rules::{CardType, Parameter, Term};

use crate::speaker::Speaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    Who,
    When,
    HowMuch,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Who => "Who",
            Self::When => "When",
            Self::HowMuch => "How much",
        })
    }
}

/// A term of a clause, and what its surroundings allow.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub term: &'a Term,
    pub card_type: CardType,
    pub is_clause: bool,
    /// It is done as the card is played, so the player can aim it.
    pub is_aimed: bool,
}

impl Site<'_> {
    /// A term in the read-back's words.
    pub fn label(self, term: &Term) -> String {
        let mut speaker = Speaker::new(self.card_type);
        speaker.term(term);
        speaker.put(" ");
        speaker.draft.contract();
        speaker.draft.finish(false)
    }

    pub fn parameters(self) -> impl Iterator<Item = &'static Parameter> {
        self.term.word().into_iter().flat_map(|word| &word.parameters)
    }

    /// The term with another argument, or none, for a parameter that takes one.
    pub fn with(self, parameter: &Parameter, argument: Option<Term>) -> Option<Term> {
        let before = self.parameters().take_while(|other| other.name != parameter.name);
        let start: usize = before.map(|other| self.term.all(other.name).len()).sum();
        let wanted = argument.is_some();
        let term =
            spliced(self.term, start..start + self.term.all(parameter.name).len(), argument)?;
        // Arguments go by kind, so it may have gone to another parameter.
        (term.get(parameter.name).is_some() == wanted).then_some(term)
    }
}

/// Terms that could stand in a site's place, each with its label. The site's own is among them.
pub struct Offer {
    pub question: Question,
    /// What it is about.
    pub topic: String,
    pub terms: Vec<(String, Term)>,
}

impl Offer {
    /// `own` comes first unless it is among `others`. Of those that read alike, one stays.
    pub fn new(
        question: Question,
        topic: &str,
        own: (String, Term),
        others: impl IntoIterator<Item = (String, Term)>,
    ) -> Self {
        let mut terms: Vec<(String, Term)> = Vec::new();
        for (label, term) in others {
            if !terms.iter().any(|(other, _)| *other == label) {
                terms.push((label, term));
            }
        }
        match terms.iter().position(|(label, _)| *label == own.0) {
            Some(place) => terms[place] = own,
            None => terms.insert(0, own),
        }
        Self { question, topic: topic.to_owned(), terms }
    }
}

pub fn spliced(
    term: &Term,
    places: std::ops::Range<usize>,
    argument: Option<Term>,
) -> Option<Term> {
    let mut arguments = term.arguments().to_vec();
    arguments.splice(places, argument);
    Term::call(term.word()?, arguments).ok()
}

/// A word's name as plain words: `TakeControl` is "take control".
pub fn topic(term: &Term) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    };
    term.name().chars().flat_map(spaced).collect::<String>().trim().to_owned()
}

/// Terms as a list of arguments is written. Only for our own constants.
pub fn terms(source: &str) -> Vec<Term> {
    let holder = rules::parse(&format!("Draw(1, {source})")).unwrap_or_default();
    holder.first().map(|holder| holder.all("filters").to_vec()).unwrap_or_default()
}
