//! One card's work, as storage and links hold it. docs/sharing.md has the format.

use card::example::Example;
use card::{Card, Fields};
use report::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::tested::Tested;
use crate::state::Work;

/// The version that is written, and the newest that is read.
const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub card: Fields,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
    /// The user's edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// How the last run ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Tested>,
    /// The model's latest program, unless an earlier one did better.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generated: Option<Tested>,
    /// The latest version of the edit that failed no test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passing_edit: Option<Tested>,
    /// The name of its set, or nothing.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub set: String,
    /// The headings and cells of its spreadsheet that are no part of a card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(String, String)>,
    /// The key of its art.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<String>,
    /// When it went to the bin, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deleted: Option<u64>,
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
        match serde_json::from_str::<Self>(text) {
            Ok(record) if record.version == VERSION => Ok(record),
            Ok(record) if record.version == 1 => Ok(record.upgraded()),
            _ => {
                let version = text.parse::<Value>().ok().and_then(|v| v.get("version")?.as_u64());
                Err(if version > Some(VERSION) { Unreadable::Newer } else { Unreadable::Damaged })
            }
        }
    }

    /// Version 1 had only `last`, which was always of the card as it stands.
    fn upgraded(mut self) -> Self {
        self.version = VERSION;
        if let Some(mut last) = self.last.take() {
            last.is_edit = self.program.as_ref() == Some(&last.program);
            last.card = Some(self.card.clone());
            // Those checks no longer count. The program is worth keeping, but has to earn its pass.
            let is_unearned = last.verdict == Some(Verdict::PassesChecks);
            last.verdict = if is_unearned { Some(Verdict::Unsure) } else { last.verdict };
            self.take_result(last);
            if is_unearned {
                self.forget_verdict();
            }
        }
        self
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    pub fn work(&self) -> Work {
        let (fields, examples) = (self.card.clone(), self.examples.clone());
        Work { fields, examples, edit: self.program.clone() }
    }

    /// Puts other work in, and keeps the rest.
    pub fn set_work(&mut self, Work { fields, examples, edit }: Work) {
        if examples != self.examples {
            self.forget_verdict();
        }
        (self.card, self.examples) = (fields, examples);
        self.program = edit.filter(|edit| !edit.trim().is_empty());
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

    pub fn title(&self) -> &str {
        Some(self.card.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed card")
    }

    pub fn set_name(&self) -> &str {
        self.set.trim()
    }
}

impl From<Work> for Record {
    fn from(work: Work) -> Self {
        let mut record = Self {
            version: VERSION,
            card: Fields::default(),
            examples: Vec::new(),
            program: None,
            last: None,
            generated: None,
            passing_edit: None,
            set: String::new(),
            columns: Vec::new(),
            art: None,
            deleted: None,
        };
        record.set_work(work);
        record
    }
}
