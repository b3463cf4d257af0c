//! The test unit: attributes first, then seeded battles, then examples, up to the first failure.

mod attributes;
mod claims;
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
mod text_checks;
mod wording;

use card::example::ExampleError;
use repair::replay::{Scene, SceneRequest};
use repair::{Failure, Report, TestRequest, Tester, Verdict};

pub use self::examples::vet as vet_examples;
use self::outline::Outline;
use self::reference::Reference;
use crate::host::{Facts, Host, Program, Raised};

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
    #[error("the program does not load ({0})")]
    Unloadable(Box<Failure>),
    #[error("the simulator cannot deal its own card {name}: {cause}")]
    Prop { name: &'static str, cause: Raised },
}

/// Slow to make and quick to use. A report depends on the library and the request alone.
pub struct TestUnit {
    host: Host,
    props: Vec<Facts>,
    /// The last reference and its battles, as a card is tested several times in a row.
    reference: Option<Reference>,
}

impl TestUnit {
    /// `library` is the benchmark's programs, or empty for the built-in collection.
    pub fn new(library: &[String]) -> Result<Self, Error> {
        let host = Host::new(library);
        let prop = |&name| host.card(name).map_err(|cause| Error::Prop { name, cause });
        let props = crate::host::PROPS.iter().map(prop).collect::<Result<_, _>>()?;
        Ok(Self { host, props, reference: None })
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
            _ => Reference::new(&self.host, &self.props, source, request.seed)?,
        };
        let reference = self.reference.insert(reference);
        match Subject::load(&self.host, &request.program) {
            Ok(tested) => {
                let report = reference.judge(&self.host, &tested)?;
                Ok(examples::judge(&self.host, &request.card, &tested, report))
            }
            Err(raised) => Ok(Report::failed(failure::raised(&raised, &request.program))),
        }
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
        let lacking = request.card.unsupported();
        if !lacking.is_empty() {
            let message = format!("the simulator lacks {}", lacking.join(", "));
            let failure = Some(Failure::new("Unsupported", message));
            return Report { verdict: Verdict::Unsupported, failure, battles: 0 };
        }
        match Subject::load(&self.host, &request.program) {
            Ok(tested) => {
                let report = text_checks::judge(&self.host, &self.props, request, &tested);
                examples::judge(&self.host, &request.card, &tested, report)
            }
            Err(raised) => Report::failed(failure::raised(&raised, &request.program)),
        }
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
        let outline = Outline::new(source, &facts.class_name);
        Ok(Self { program, facts, outline })
    }
}

/// The report of a test that ended after so many whole battles.
fn report(outcome: Result<Verdict, Box<Failure>>, battles: u32) -> Report {
    match outcome {
        Ok(verdict) => Report { verdict, failure: None, battles },
        Err(failure) => Report { battles, ..Report::failed(*failure) },
    }
}
