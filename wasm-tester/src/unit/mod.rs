//! The test unit: attributes first, then seeded battles, then examples, up to the first failure.

mod attributes;
mod claims;
mod clauses;
mod declared;
mod dice;
mod difference;
mod director;
mod events;
mod examples;
mod failure;
mod outline;
mod position;
mod record;
mod reference;
mod replay;
mod support;
mod text_checks;
mod wording;

use card::example::ExampleError;
use repair::replay::{Scene, SceneRequest};
use repair::{Failure, Report, TestRequest, Tester, Verdict};

pub use self::examples::vet as vet_examples;
use self::outline::Outline;
use self::position::Stock;
use self::reference::Reference;
use crate::host::{Era, Facts, Host, Program, Raised, era_of};

/// How many battles a passing program has played.
const BATTLES: u32 = 16;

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
        Ok(support::unless_unknown(&tested, support::described(&tested, report)))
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
                support::described(
                    &tested,
                    examples::judge(&self.host, &request.card, &tested, start),
                )
            }
            Err(failure) => Report::failed(*failure),
        })
    }

    /// Plays a program for show. It changes nothing for a later [`Self::check`].
    pub fn scenes(&self, request: &SceneRequest) -> Result<Vec<Scene>, Error> {
        vet_examples(&request.card)?;
        let unloadable =
            |raised| Error::Unloadable(failure::raised(&raised, &request.program).into());
        let tested = Subject::load(&self.host, &request.program).map_err(unloadable)?;
        examples::scenes(&self.host, request, &tested)
            .map_err(|cause| Error::Prop { name: "for a scene", cause })
    }

    fn check_against_text(&self, request: &TestRequest) -> Report {
        let (host, card) = (&self.host, &request.card);
        if era_of(&request.program) == Era::Hearthbreaker
            && let Some(report) = support::beyond_the_api(card)
        {
            return report;
        }
        let tested = match Subject::for_test(host, request) {
            Ok(tested) => tested,
            Err(failure) => return Report::failed(*failure),
        };
        let report = support::unfilled(card).unwrap_or_else(|| match &tested.facts.design {
            Some(design) => declared::judge(host, &self.stock, request, &tested, design),
            None => {
                let report = text_checks::judge(host, &self.stock, request, &tested);
                examples::judge(host, card, &tested, report)
            }
        });
        support::unless_unknown(&tested, support::described(&tested, report))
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
        Ok(Self { program: tested.program.under(era), ..tested })
    }

    fn is_declared(&self) -> bool {
        self.facts.design.is_some()
    }
}

/// The report of a test that ended after so many whole battles.
fn report(outcome: Result<Verdict, Box<Failure>>, battles: u32) -> Report {
    match outcome {
        Ok(verdict) => Report { verdict, battles, ..Report::default() },
        Err(failure) => Report { battles, ..Report::failed(*failure) },
    }
}
