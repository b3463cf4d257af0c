//! The test unit: attributes first, then seeded battles, then examples, up to the first failure.

use card::Card;
use messages::Menu;
use python_host::{Era, Host, era_of};
use repair::Tester;
use report::scene::{Parting, PartingRequest, Scene, SceneRequest};
use report::{Report, TestRequest, Verdict};

use crate::error::Error;
use crate::failure::{self, report};
use crate::position::Stock;
use crate::reference::Reference;
use crate::subject::Subject;
use crate::{blind, by_examples, reading, scenes, support, vet_examples};

/// How many programs one battle is asked to tell apart.
const MOST_RIVALS: usize = 6;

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
        let props = python_host::PROPS.iter().map(prop).collect::<Result<_, _>>()?;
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
        let report = by_examples::judge(&self.host, &request.card, &tested, report);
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
                let report = by_examples::judge(&self.host, &request.card, &tested, start);
                reading::read(&request.card, &tested, report)
            }
            Err(failure) => Report::failed(*failure),
        })
    }

    /// Plays a program for show. It changes nothing for a later [`Self::check`].
    pub fn scenes(&self, request: &SceneRequest) -> Result<Vec<Scene>, Error> {
        vet_examples(&request.card)?;
        let tested = self.load(&request.program)?;
        scenes::scenes(&self.host, request, &tested)
            .map_err(|cause| Error::Prop { name: "for a scene", cause })
    }

    /// Whether removing any one of a program's abilities would change how one of its scenes ends.
    pub fn shows_every_ability(&self, card: &Card, program: &str) -> Result<bool, Error> {
        Ok(scenes::shows_every_ability(&self.host, card, &self.load(program)?))
    }

    /// Looks for the shortest battle that tells the programs apart. It skips those that do not load.
    pub fn part(&self, request: &PartingRequest) -> Option<Parting> {
        let loaded = request.programs.iter().filter_map(|source| self.load(source).ok());
        scenes::part(&self.host, &request.card, &Vec::from_iter(loaded.take(MOST_RIVALS)))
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
