//! The test unit: attributes first, then seeded battles, then examples, up to the first failure.

mod attributes;
mod blind;
mod clauses;
mod dice;
mod difference;
mod director;
mod events;
mod examples;
mod failure;
mod outline;
mod position;
mod reading;
mod record;
mod reference;
mod replay;
mod support;

use std::collections::BTreeMap;

use card::example::{ExampleError, Printed};
use card::{Card, MAX_NUMBER};
use repair::messages::Menu;
use repair::replay::{Parting, PartingRequest, Scene, SceneRequest};
use repair::{Failure, Report, TestRequest, Tester, Verdict};
use rules::{Design, Head};

pub use self::examples::vet as vet_examples;
use self::outline::Outline;
use self::position::Stock;
use self::reference::Reference;
use crate::host::{Era, Facts, Host, Program, Raised, era_of};

/// How many battles a passing program has played.
const BATTLES: u32 = 16;
/// How many programs one battle is asked to tell apart.
const MOST_RIVALS: usize = 6;

/// A fault of the test, where a fault of the tested program is a failing [`Report`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the reference program does not run: {0}")]
    Reference(#[from] Raised),
    #[error("the reference program's card could not be played in any battle")]
    ReferenceUnplayable,
    #[error(transparent)]
    Example(#[from] ExampleError),
    #[error("the card has no examples")]
    NoExamples,
    #[error("the program does not load ({0})")]
    Unloadable(Box<Failure>),
    #[error("the simulator cannot deal its own card {name}: {cause}")]
    Prop { name: &'static str, cause: Raised },
}

/// Slow to make and quick to use. A report depends on the library and the request alone.
pub struct TestUnit {
    host: Host,
    stock: Stock,
    /// The last reference and its battles, as a card is tested several times in a row.
    reference: Option<Reference>,
}

impl TestUnit {
    /// `library` is the benchmark's programs, or empty for the built-in collection.
    pub fn new(library: &[String]) -> Result<Self, Error> {
        let host = Host::new(library);
        let prop = |&name| host.card(name).map_err(|cause| Error::Prop { name, cause });
        let props = crate::host::PROPS.iter().map(prop).collect::<Result<_, _>>()?;
        Ok(Self { host, stock: Stock::new(props), reference: None })
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn check(&mut self, request: &TestRequest) -> Result<Report, Error> {
        vet_examples(&request.card)?;
        let Some(source) = &request.reference else {
            return Ok(self.check_against_text(request));
        };
        let reference = match self.reference.take() {
            Some(reference) if reference.serves(source, request.seed) => reference,
            _ => Reference::new(&self.host, &self.stock, source, request.seed)?,
        };
        let reference = self.reference.insert(reference);
        let tested = match Subject::for_test(&self.host, request) {
            Ok(tested) => tested,
            Err(failure) => return Ok(Report::failed(*failure)),
        };
        let report = reference.judge(&self.host, &tested)?;
        let report = examples::judge(&self.host, &request.card, &tested, report);
        Ok(support::unless_unknown(&tested, reading::read(&request.card, &tested, report)))
    }

    /// Plays the card's examples, and makes no other check.
    pub fn check_examples(&self, request: &TestRequest) -> Result<Report, Error> {
        vet_examples(&request.card)?;
        if request.card.examples.is_empty() {
            return Err(Error::NoExamples);
        }
        Ok(match Subject::for_test(&self.host, request) {
            Ok(tested) => {
                let start = report(Ok(Verdict::PassesExamples), 0);
                let report = examples::judge(&self.host, &request.card, &tested, start);
                reading::read(&request.card, &tested, report)
            }
            Err(failure) => Report::failed(*failure),
        })
    }

    /// Plays a program for show. It changes nothing for a later [`Self::check`].
    pub fn scenes(&self, request: &SceneRequest) -> Result<Vec<Scene>, Error> {
        vet_examples(&request.card)?;
        let tested = self.load(&request.program)?;
        examples::scenes(&self.host, request, &tested)
            .map_err(|cause| Error::Prop { name: "for a scene", cause })
    }

    /// Whether removing any one of a program's abilities would change how one of its scenes ends.
    pub fn shows_every_ability(&self, card: &Card, program: &str) -> Result<bool, Error> {
        Ok(examples::shows_every_ability(&self.host, card, &self.load(program)?))
    }

    /// Looks for the shortest battle that tells the programs apart. It skips those that do not load.
    pub fn part(&self, request: &PartingRequest) -> Option<Parting> {
        let loaded = request.programs.iter().filter_map(|source| self.load(source).ok());
        examples::part(&self.host, &request.card, &Vec::from_iter(loaded.take(MOST_RIVALS)))
    }

    /// What else each clause of a program could be. One that cannot be printed back has none.
    pub fn menus(&self, program: &str) -> Result<Vec<Menu>, Error> {
        Ok(reading::menus(&self.load(program)?))
    }

    /// A program as data, for whole games. The error says why they cannot play it.
    pub fn design(&self, program: &str) -> Result<rules::Design, String> {
        let refusal = |what| format!("{what}, and whole games play only the card language");
        match self.load(program).map_err(|error| error.to_string())?.facts.design {
            None => Err(refusal("the program is in Hearthbreaker's API")),
            Some(design) if design.has_function() => Err(refusal("an action is written in Python")),
            Some(design) => Ok(rules::Design::clone(&design)),
        }
    }

    fn load(&self, source: &str) -> Result<Subject, Error> {
        let unloadable = |raised| Error::Unloadable(failure::raised(&raised, source).into());
        Subject::load(&self.host, source).map_err(unloadable)
    }

    fn check_against_text(&self, request: &TestRequest) -> Report {
        let (host, card) = (&self.host, &request.card);
        let is_api = era_of(&request.program) == Era::Hearthbreaker;
        let hopeless = support::obstacle(card)
            .or_else(|| is_api.then(|| support::beyond_the_api(card)).flatten());
        let tested = match Subject::for_test(host, request) {
            Ok(tested) => tested,
            Err(failure) => return hopeless.unwrap_or_else(|| Report::failed(*failure)),
        };
        let report = hopeless.unwrap_or_else(|| blind::judge(host, &self.stock, request, &tested));
        support::unless_unknown(&tested, reading::read(card, &tested, report))
    }
}

impl Tester for TestUnit {
    type Error = Error;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Error> {
        self.check(request)
    }
}

/// A loaded program, with all that is known of it before any battle.
struct Subject {
    program: Program,
    facts: Facts,
    outline: Outline,
}

impl Subject {
    fn load(host: &Host, source: &str) -> Result<Self, Raised> {
        let program = host.load(source)?;
        let facts = host.facts(&program)?;
        let outline = match &facts.design {
            Some(design) => Outline::of_declaration(source, &facts.class_name, design),
            None => Outline::new(source, &facts.class_name),
        };
        Ok(Self { program, facts, outline })
    }

    /// The tested program, under the reference's rules if there is one.
    fn for_test(host: &Host, request: &TestRequest) -> Result<Self, Box<Failure>> {
        let source = &request.program;
        let tested = Self::load(host, source).map_err(|raised| failure::raised(&raised, source))?;
        let era = era_of(request.reference.as_ref().unwrap_or(source));
        Ok(tested.under(era))
    }

    fn is_declared(&self) -> bool {
        self.facts.design.is_some()
    }

    fn under(self, era: Era) -> Self {
        Self { program: self.program.under(era), ..self }
    }

    /// Its design, if that has no Python function in it, and so can be printed back.
    fn plain_design(&self) -> Option<&Design> {
        let design = self.facts.design.as_deref()?;
        design.terms().all(|term| !matches!(term.head, Head::Function(_))).then_some(design)
    }

    /// Its cost and stats, as far as an example can state them.
    fn printed(&self) -> BTreeMap<Printed, u32> {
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

/// The report of a test that ended after so many whole battles.
fn report(outcome: Result<Verdict, Box<Failure>>, battles: u32) -> Report {
    match outcome {
        Ok(verdict) => Report { verdict, battles, ..Report::default() },
        Err(failure) => Report { battles, ..Report::failed(*failure) },
    }
}
