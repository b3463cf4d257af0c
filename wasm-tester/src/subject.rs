//! The program under test.

use std::collections::BTreeMap;

use card::MAX_NUMBER;
use card::example::Printed;
use python_host::{Era, Facts, Host, Program, Raised, era_of};
use report::{Failure, TestRequest};
use rules::{Design, Head};

use crate::failure;
use crate::outline::Outline;

/// A loaded program, with all that is known of it before any battle.
pub struct Subject {
    pub program: Program,
    pub facts: Facts,
    pub outline: Outline,
}

impl Subject {
    pub fn load(host: &Host, source: &str) -> Result<Self, Raised> {
        let program = host.load(source)?;
        let facts = host.facts(&program)?;
        let outline = match &facts.design {
            Some(design) => Outline::of_declaration(source, &facts.class_name, design),
            None => Outline::new(source, &facts.class_name),
        };
        Ok(Self { program, facts, outline })
    }

    /// The tested program, under the reference's rules if there is one.
    pub fn for_test(host: &Host, request: &TestRequest) -> Result<Self, Box<Failure>> {
        let source = &request.program;
        let tested = Self::load(host, source).map_err(|raised| failure::raised(&raised, source))?;
        let era = era_of(request.reference.as_ref().unwrap_or(source));
        Ok(tested.under(era))
    }

    pub fn is_declared(&self) -> bool {
        self.facts.design.is_some()
    }

    pub fn under(self, era: Era) -> Self {
        Self { program: self.program.under(era), ..self }
    }

    /// Its design, if that has no Python function in it, and so can be printed back.
    pub fn plain_design(&self) -> Option<&Design> {
        let design = self.facts.design.as_deref()?;
        design.terms().all(|term| !matches!(term.head, Head::Function(_))).then_some(design)
    }

    /// Its cost and stats, as far as an example can state them.
    pub fn printed(&self) -> BTreeMap<Printed, u32> {
        let Facts { cost, attack, health, durability, design, .. } = &self.facts;
        let hero = design.as_ref().filter(|design| design.card_type == card::Kind::Hero);
        let numbers = [
            (Printed::Cost, Some(*cost)),
            (Printed::Attack, *attack),
            (Printed::Health, *health),
            (Printed::Durability, *durability),
            (Printed::Armor, hero.map(|hero| hero.armor)),
        ];
        let stated = |(name, number): (Printed, Option<i64>)| {
            Some((name, u32::try_from(number?).ok().filter(|&number| number <= MAX_NUMBER)?))
        };
        numbers.into_iter().filter_map(stated).collect()
    }
}
