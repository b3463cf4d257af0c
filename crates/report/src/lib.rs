//! What the test unit is asked, and what it says of a program.

pub mod replay;
pub mod scene;

use card::Card;
use serde::{Deserialize, Serialize};

use crate::replay::Replay;

/// A verdict claims only what the tests established.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It played every battle as the reference program did.
    MatchesReference,
    /// There was no reference, and it passed the checks and the card's own examples.
    PassesExamples,
    /// There was no reference, and it passed the checks that the card's text allows.
    PassesChecks,
    /// No test failed, but too little speaks for it. [`Report::doubt`] says why.
    Unsure,
    #[default]
    Fails,
    /// The program marks some of the card's words `Unknown`.
    Unsupported,
}

impl Verdict {
    pub fn passed(self) -> bool {
        matches!(self, Self::MatchesReference | Self::PassesExamples | Self::PassesChecks)
    }

    /// Whether no test failed. That is less than a pass.
    pub fn is_faultless(self) -> bool {
        self.passed() || self == Self::Unsure
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::MatchesReference => "matches the reference",
            Self::PassesExamples => "passes your examples",
            Self::PassesChecks => "passes the checks, behaviour unconfirmed",
            Self::Unsure => "unsure",
            Self::Fails => "fails",
            Self::Unsupported => "unsupported",
        }
    }
}

/// A range of bytes in the tested program, or in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A test's first failure: the paper's "test info".
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// A Python exception's name, such as `AssertionError`, or `Unsupported`.
    pub error_type: String,
    pub message: String,
    /// The part of the tested program that is at fault. It never quotes a reference.
    pub fragment: String,
    pub span: Option<Span>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The move after which things went wrong, as an example spells it.
    #[serde(default, rename = "move", skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// What then was not as it should be. The first is the message's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
    /// The abilities that a passing example needs, and that had no part in this failure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirmed: Vec<Span>,
    /// The battle up to the failure, if it came in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<Box<Replay>>,
}

/// A value that is not as it should be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The start of a sentence that the actual value ends, such as `friendly hero armor changes by`.
    pub what: String,
    pub actual: String,
    pub expected: String,
    /// For how many minions or cards this is so.
    pub times: usize,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}, expected {}", self.what, self.actual, self.expected)?;
        if self.times > 1 { write!(f, " ({} times)", self.times) } else { Ok(()) }
    }
}

impl Failure {
    pub fn new(error_type: impl Into<String>, message: impl Into<String>) -> Self {
        Self { error_type: error_type.into(), message: message.into(), ..Self::default() }
    }

    /// A tester that hung or crashed gives such a failure, whether or not the program is to blame.
    pub fn may_be_lost_tester(&self) -> bool {
        matches!(self.error_type.as_str(), "TimeoutError" | "SystemError")
    }

    pub fn in_battle(self, battle: Replay) -> Self {
        Self { battle: Some(Box::new(battle)), ..self }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.error_type, self.message)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    /// Present unless the verdict is a pass or `Unsure`.
    pub failure: Option<Failure>,
    /// How many battles were played to their end, examples included.
    pub battles: u32,
    /// The program said back as card text, if it is in the card language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_back: Option<String>,
    /// The card's words that the program marks `Unknown`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
    /// How the read-back lines up with the card's text and with the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    /// Why the verdict is `Unsure`, as a phrase for the card's maker.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
}

/// A card's text beside its program's read-back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// The card's text, without markup.
    pub text: String,
    /// The parts of `text` that nothing in the program accounts for.
    pub unread: Vec<Span>,
    /// The parts of the read-back that nothing in the text asked for.
    pub unasked: Vec<Span>,
    pub clauses: Vec<Clause>,
}

impl Reading {
    pub fn unread_words(&self) -> Vec<&str> {
        self.unread.iter().filter_map(|span| self.text.get(span.start..span.end)).collect()
    }
}

/// One ability, in the read-back and in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clause {
    pub said: Span,
    pub code: Span,
}

impl Report {
    /// The verdict of a run that keeps this program. One with unknown words is unsupported, even
    /// if its round failed so that the search would go on.
    pub fn final_verdict(&self) -> Verdict {
        if self.unknown.is_empty() { self.verdict } else { Verdict::Unsupported }
    }

    pub fn failed(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestRequest {
    pub card: Card,
    pub program: String,
    pub reference: Option<String>,
    /// Chooses the battles.
    pub seed: u64,
}
