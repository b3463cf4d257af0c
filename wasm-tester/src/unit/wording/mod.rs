//! Checks that compare what a text's phrases mean with what a program does.
//!
//! Rejecting a right program is worse than passing a wrong one. So a phrase counts only if it is
//! spelled exactly as listed, and a text is trusted to have said all that it means only if every
//! word of it is known.

mod amounts;
mod clauses;
mod notions;
mod reading;
mod targets;
mod tokens;
mod triggers;

use card::Card;

use self::clauses::Clauses;
use self::reading::Reading;
pub use self::targets::Doubt;
use super::Subject;
use super::failure::Mismatch;
use super::record::Record;
use crate::host::Host;

/// These make an effect rare, or may hide what its numbers do.
const HIDERS: &str = "if|while|unless|only|with|than|least|damaged|undamaged|legendary|TRIBE|TRIBES|\
    secret|deck|shield|poisonous|lifesteal|discard|copy|transform|become|\" ; all minions ; or more|less ; for each|every ; per";

pub enum Fault {
    /// The text says this, and the program has no sign of it.
    Lacks(&'static str),
    /// The program does this, and the text has no sign of it.
    Adds(&'static str),
    Differs(Mismatch),
}

impl From<Mismatch> for Fault {
    fn from(mismatch: Mismatch) -> Self {
        Self::Differs(mismatch)
    }
}

pub struct Wording {
    text: Reading,
    clauses: Clauses,
}

impl Wording {
    pub fn new(card: &Card) -> Self {
        let text = Reading::new(card);
        Self { clauses: Clauses::new(&text, card.kind), text }
    }

    /// Whether every word of the text is known.
    pub fn is_plain(&self) -> bool {
        self.text.is_plain
    }

    /// Whether battles are sure to show all of the effect, if the program has it.
    pub fn is_sure_to_show(&self) -> bool {
        self.text.is_plain && !self.text.has(HIDERS)
    }

    /// What the source alone tells.
    pub fn check_source(&self, tested: &Subject) -> Result<(), Fault> {
        notions::check_stated(&self.text, &tested.outline)?;
        triggers::check(&self.text, tested)?;
        amounts::check(&self.text, &tested.outline)?;
        notions::check_unstated(&self.text, &tested.outline)
    }

    pub fn check_tokens(&self, host: &Host, tested: &Subject, made: &[&str]) -> Result<(), Fault> {
        tokens::check(&self.text, host, tested, made)
    }

    pub fn check_targets(&self, tested: &Subject, records: &[Record]) -> Result<(), Doubt> {
        targets::check(&self.text, &self.clauses, &tested.outline, records)
    }
}
