//! One card's work, as storage and links hold it. docs/sharing.md has the format.

use card::example::Example;
use card::{Card, Fields};
use repair::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::state::Work;

/// The version that is written, and the newest that is read.
const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub card: Fields,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
    /// The user's edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// How the last run on this very card ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Tested>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    pub program: String,
    /// Absent once the examples have changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is damaged, or was cut short")]
    Damaged,
    #[error("a newer version of CodeGen-Test made it")]
    Newer,
}

impl Record {
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        let record = serde_json::from_str::<Self>(text).ok();
        record.filter(|record| record.version == VERSION).ok_or_else(|| {
            let version = text.parse::<Value>().ok().and_then(|v| v.get("version")?.as_u64());
            if version > Some(VERSION) { Unreadable::Newer } else { Unreadable::Damaged }
        })
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    pub fn work(&self) -> Work {
        let Self { card, examples, program, .. } = self.clone();
        Work { fields: card, examples, edit: program }
    }

    /// The card with its examples, unless it is unfinished.
    pub fn finished(&self) -> Option<Card> {
        Some(Card { examples: self.examples.clone(), ..self.card.validate().ok()? })
    }

    pub fn has_work_of(&self, other: &Self) -> bool {
        self.card == other.card && self.examples == other.examples && self.program == other.program
    }

    /// As [`Self::has_work_of`], but for what a file drops, such as the attack typed for a spell.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_card = || self.finished().is_some_and(|card| Some(card) == other.finished());
        self.card.name.trim() == other.card.name.trim()
            && (self.has_work_of(other) || self.program == other.program && is_same_card())
    }

    /// The last verdict, unless it is of another program than the user's edit.
    pub fn verdict(&self) -> Option<Verdict> {
        let last = self.last.as_ref()?;
        self.program.as_ref().is_none_or(|edit| *edit == last.program).then_some(last.verdict?)
    }

    pub fn title(&self) -> &str {
        Some(self.card.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed card")
    }
}

impl From<Work> for Record {
    fn from(Work { fields, examples, edit }: Work) -> Self {
        Self { version: VERSION, card: fields, examples, program: edit, last: None }
    }
}
