//! A program, and how its last test went.

use card::Fields;
use report::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    pub program: String,
    /// Absent until it has been tested here, against the examples as they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_back: Option<String>,
    /// The card as it was then. A link or a file leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<Fields>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_edit: bool,
}

impl Tested {
    /// Whether it was written for this card, under whatever name.
    pub fn fits(&self, card: &Fields) -> bool {
        let Some(then) = &self.card else { return false };
        let then = Fields { name: card.name.clone(), ..then.clone() };
        then == *card || then.validate().is_ok_and(|then| Ok(then) == card.validate())
    }

    /// Its program, with the name that the card has now.
    pub fn program_for(&self, card: &Fields) -> String {
        renamed(&self.program, self.card.as_ref().unwrap_or(card), card)
    }

    /// A program from a link or a file has no verdict yet, and may well be right.
    pub fn is_worth_keeping(&self) -> bool {
        !self.program.is_empty() && self.verdict.is_none_or(Verdict::is_faultless)
    }

    /// Whether it should outlast a later result.
    pub fn outranks(&self, later: &Self) -> bool {
        let passed = |tested: &Self| tested.verdict.is_some_and(Verdict::passed);
        let is_same_card = later.card.as_ref().is_some_and(|card| self.fits(card));
        let is_first_test = self.verdict.is_none() && self.program == later.program;
        self.is_worth_keeping() && !later.is_worth_keeping() && !is_first_test
            || is_same_card && passed(self) && !passed(later)
    }
}

/// A program with one card's name in place of another's, wherever that is a whole string.
pub fn renamed(program: &str, from: &Fields, to: &Fields) -> String {
    let name = |card: &Fields| card.validate().map_or(card.name.trim().to_owned(), |it| it.name);
    let (from, to) = (name(from), name(to));
    if from == to || from.is_empty() {
        return program.to_owned();
    }
    ['"', '\''].into_iter().fold(program.to_owned(), |program, quote| {
        let literal = |name: &str| {
            let escaped = name.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
            format!("{quote}{escaped}{quote}")
        };
        program.replace(&literal(&from), &literal(&to))
    })
}
