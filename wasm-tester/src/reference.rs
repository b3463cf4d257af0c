//! The test with a reference: both programs play the same battles, and must look the same.

use python_host::{Host, State};
use report::{Failure, Report, Verdict};

use crate::attributes::{Attributes, Face};
use crate::difference::Comparison;
use crate::director::{BATTLES, direct};
use crate::error::Error;
use crate::failure::{self, Mismatch, report};
use crate::position::{Interests, Stock};
use crate::record::{Occasion, PlayedMove, Record, Seen, Table};
use crate::replay;
use crate::subject::Subject;

pub struct Reference {
    subject: Subject,
    interests: Interests,
    seed: u64,
    /// Played when first needed, as most wrong programs fail in the first.
    records: Vec<Record>,
}

impl Reference {
    pub fn new(host: &Host, stock: &Stock, source: &str, seed: u64) -> Result<Self, Error> {
        let subject = Subject::load(host, source)?;
        let interests = Interests::new(host, stock, &subject);
        Ok(Self { subject, interests, seed, records: Vec::new() })
    }

    pub fn serves(&self, source: &str, seed: u64) -> bool {
        self.seed == seed && self.subject.outline.source() == source
    }

    pub fn judge(&mut self, host: &Host, tested: &Subject) -> Result<Report, Error> {
        let attributes = match tested.is_declared() || self.subject.is_declared() {
            true => Face::of_program(&self.subject.facts).check(tested),
            false => Attributes::of_program(&self.subject.facts).check(tested),
        };
        if let Err(failure) = attributes {
            return Ok(report(Err(failure), 0));
        }
        for number in 0..BATTLES {
            if self.records.len() == number as usize {
                self.records.push(direct(host, &self.subject, &self.interests, self.seed, number));
            }
            if let Err(failure) = self.replay(host, number as usize, tested) {
                return Ok(report(Err(failure), number));
            }
        }
        if self.records.iter().any(Record::card_was_played) {
            return Ok(report(Ok(Verdict::MatchesReference), BATTLES));
        }
        let raised = self.records.iter().find_map(|record| record.raised.clone());
        Err(raised.map_or(Error::ReferenceUnplayable, Error::Reference))
    }

    /// The parts that give the tested card other keywords than the reference's, if it has others.
    fn innate_fault(&self, tested: &Subject) -> Option<&'static [&'static str]> {
        let (actual, expected) = (&tested.facts, &self.subject.facts);
        if actual.overload != expected.overload {
            return Some(&["overload", "__init__()"]);
        }
        let differ =
            actual.keywords != expected.keywords || actual.spell_damage != expected.spell_damage;
        differ.then_some(&["Minion()", "Weapon()"])
    }

    /// Where the reference raised, the battle counts up to that step.
    fn replay(&self, host: &Host, index: usize, tested: &Subject) -> Result<(), Box<Failure>> {
        let record = &self.records[index];
        let told = |failure: Failure, saw: &[Seen], fatal, expected| {
            let battle = replay::of_battle(host, tested, (index, record), saw, fatal, expected);
            let action = battle.steps.last().map(|step| step.action.to_string());
            Box::new(Failure { action, ..failure }.in_battle(battle))
        };
        let raised = |raised| failure::raised(&raised, tested.outline.source());
        let mut table = Table::new(host, &tested.program, &record.setup, record.seed)
            .map_err(|error| told(raised(error), &[], None, None))?;
        let mut saw = Vec::with_capacity(record.steps.len());
        let mut before = &State::default();
        for step in &record.steps {
            let outcome =
                table.step(&step.action, &step.aim).map_err(|error| Box::new(raised(error)));
            let comparison =
                Comparison { owner: record.owner, before, tested, reference: &self.subject };
            let outcome =
                outcome.and_then(|seen| self.compare(&comparison, saw.push_mut(seen), step));
            if let Err(failure) = outcome {
                return Err(told(*failure, &saw, table.fatal.as_ref(), Some(&step.seen.state)));
            }
            // From here on, the two players could afford different things.
            if saw
                .last()
                .is_some_and(|seen| comparison.prices_a_token_apart(&seen.state, &step.seen.state))
            {
                break;
            }
            before = &step.seen.state;
        }
        Ok(())
    }

    fn compare(
        &self,
        comparison: &Comparison,
        seen: &Seen,
        step: &PlayedMove,
    ) -> Result<(), Box<Failure>> {
        let (tested, is_played) = (comparison.tested, step.occasion == Occasion::Played);
        let blame = |mismatch: Mismatch, suspects: &[&str]| {
            mismatch.after(step.occasion).blame(&tested.outline, suspects)
        };
        let asking = if is_played { TARGETING } else { LASTING };
        comparison.questions(&seen.asked, &step.seen.asked).map_err(|m| blame(m, asking))?;
        let mismatches = comparison.states(&seen.state, &step.seen.state);
        let Some(first) = mismatches.first() else { return Ok(()) };
        let innate = self.innate_fault(tested).filter(|_| is_played);
        let mut failure = blame(first.clone(), innate.unwrap_or(suspects(step.occasion)));
        failure.differences = failure::differences(&mismatches);
        Err(failure)
    }
}

pub const TARGETING: &[&str] =
    &["filter_func", "target_func", "battlecry", "combo", "choices", "__init__()"];
const LASTING: &[&str] = &[
    "effects",
    "enrage",
    "auras",
    "buffs",
    "_reveal",
    "deathrattle",
    "use",
    "battlecry",
    "combo",
    "choices",
    "Minion()",
    "Weapon()",
];
const ON_PLAY: &[&str] = &[
    "battlecry",
    "combo",
    "choices",
    "_reveal",
    "use",
    "auras",
    "buffs",
    "effects",
    "Minion()",
    "Weapon()",
];

/// The parts of a program that act on an occasion, likeliest first.
pub fn suspects(occasion: Occasion) -> &'static [&'static str] {
    match occasion {
        Occasion::InHand => {
            &["can_use", "filter_func", "target_func", "buffs", "effects", "__init__()"]
        }
        Occasion::Played | Occasion::Used => ON_PLAY,
        Occasion::Dies => &["deathrattle", "effects", "auras", "Minion()", "Weapon()", "use"],
        Occasion::Attacks | Occasion::Other { .. } => LASTING,
    }
}
