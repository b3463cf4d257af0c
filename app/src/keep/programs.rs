//! The programs that a card keeps: the last one tested, and those to fall back on.

use card::Fields;
use report::Verdict;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::view::template;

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
    fn outranks(&self, later: &Self) -> bool {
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

impl Record {
    pub fn take_result(&mut self, result: Tested) {
        let slot = if result.is_edit { &mut self.passing_edit } else { &mut self.generated };
        let is_wanted =
            if result.is_edit { result.is_worth_keeping() } else { !result.program.is_empty() };
        if is_wanted && !slot.as_ref().is_some_and(|kept| kept.outranks(&result)) {
            *slot = Some(result.clone());
        }
        self.last = Some(result);
    }

    pub fn forget_verdict(&mut self) {
        if let Some(last) = &mut self.last {
            last.verdict = None;
        }
    }

    /// Takes the program that came in a link or a file. A verdict is earned here, not taken on trust.
    pub fn take_shared(&mut self, Tested { program, is_edit, .. }: Tested) {
        let card = Some(self.card.clone());
        self.take_result(Tested { program, card, is_edit, ..Tested::default() });
    }

    /// The last result, if it is still of this card, as a link or a file carries it.
    pub fn shared(&self) -> Option<Tested> {
        let last = self.last.as_ref().filter(|last| last.fits(&self.card))?;
        let program = Some(last.program_for(&self.card)).filter(|it| !it.is_empty())?;
        Some(Tested { program, card: None, ..last.clone() })
    }

    /// The programs to fall back on, the user's own first.
    pub fn fallbacks(&self) -> impl Iterator<Item = &Tested> {
        self.passing_edit.iter().chain(&self.generated).filter(|kept| kept.is_worth_keeping())
    }

    /// The edit, unless nothing was added to what "Write my own" begins with.
    pub fn edit(&self) -> Option<&String> {
        self.program.as_ref().filter(|edit| **edit != template(self.finished().as_ref()))
    }

    /// The program that stands for the card: the edit, or else the last. It has a verdict only if
    /// that is of this very program and card.
    pub fn current(&self) -> Option<Tested> {
        let last = self.last.as_ref().filter(|last| last.fits(&self.card));
        let last =
            last.map(|last| Tested { program: last.program_for(&self.card), ..last.clone() });
        match self.edit() {
            Some(edit) if last.as_ref().is_none_or(|last| last.program != *edit) => {
                Some(Tested { program: edit.clone(), is_edit: true, ..Tested::default() })
            }
            _ => last,
        }
    }

    pub fn standing(&self) -> Standing {
        match self.current().map(|tested| tested.verdict) {
            _ if self.card.validate().is_err() => Standing::Unfinished,
            Some(Some(verdict)) => Standing::Judged(verdict),
            Some(None) => Standing::Untested,
            None if self.last.is_some() => Standing::Outdated,
            None => Standing::NotRun,
        }
    }
}

/// How far a card has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Unfinished,
    NotRun,
    /// It has changed since its program was written.
    Outdated,
    Untested,
    Judged(Verdict),
}

impl Standing {
    /// The style sheet's name for its colour, and its words.
    pub fn badge(self) -> (&'static str, &'static str) {
        match self {
            Self::Unfinished => ("halted", "unfinished"),
            Self::NotRun => ("halted", "not run"),
            Self::Outdated => ("halted", "outdated"),
            Self::Untested => ("halted", "untested"),
            Self::Judged(Verdict::Fails) => ("fail", "fails"),
            Self::Judged(Verdict::Unsupported) => ("warn", "unsupported"),
            Self::Judged(Verdict::Unsure) => ("warn", "unsure"),
            Self::Judged(Verdict::PassesExamples) => ("pass", "passes examples"),
            Self::Judged(Verdict::PassesChecks | Verdict::MatchesReference) => {
                ("pass", "passes checks")
            }
        }
    }
}
