//! The programs that a card keeps: the last one tested, and those to fall back on.

use report::Verdict;

use super::record::Record;
use super::tested::Tested;
use crate::template::template;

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
