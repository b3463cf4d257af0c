//! Collects wrong programs with their test info, to teach repair.

use card::Card;
use futures::executor::block_on;
use model::{Search, Writer};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use repair::{Feedback, GenerateRequest, Tester};
use report::{TestRequest, Verdict};
use serde::{Deserialize, Serialize};

use crate::parallel::with_workers;
use crate::syllabus::{Exercise, Stage, Syllabus};
use crate::{Lesson, TrainError};

const SEARCH: Search = Search { beam: 3, wanted: 2, max_actions: 120 };

/// A failed program, and the right one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repair {
    pub card: Card,
    pub feedback: Feedback,
    pub program: String,
}

/// The model's own errors on cards drawn afresh, and a mutant of each card's program.
pub(crate) fn harvest(
    writer: &Writer,
    (syllabus, stage): (&Syllabus, Stage),
    seeds: Vec<u64>,
    testers: &mut [impl Tester + Send],
) -> Result<Vec<Repair>, TrainError> {
    gather(with_workers(seeds, testers, |tester, seed| {
        let Exercise { card, shown, right, mutant, is_blind } =
            syllabus.exercise(stage, &mut Pcg32::seed_from_u64(seed));
        let request = GenerateRequest::new(shown);
        let written = block_on(writer.search(&request, SEARCH, &mut |_| {}))?;

        // A repair is asked for only when the right program was not the model's first choice.
        let key = grammar::canonical(&right);
        let written = written.into_iter().take(SEARCH.wanted).map(|candidate| candidate.code);
        let own = written.take_while(|code| grammar::canonical(code) != key);
        let trial = Trial { card: &card, right: &right, shown: &request.card, is_blind, seed };
        Ok(own.chain(mutant).map(|wrong| trial.run(wrong, tester)).collect())
    }))
}

/// The paper's next round: the model's best program for each card, where it fails. Each card comes
/// with the feedback of the round before.
pub(crate) fn next_round(
    writer: &Writer,
    cards: Vec<(Lesson, Option<Feedback>)>,
    testers: &mut [impl Tester + Send],
) -> Result<Vec<Repair>, TrainError> {
    gather(with_workers(cards, testers, |tester, (lesson, feedback)| {
        let request = GenerateRequest { feedback, ..GenerateRequest::new(lesson.card.clone()) };
        let written = block_on(writer.search(&request, Search::default(), &mut |_| {}))?;
        let (card, right) = (&lesson.card, &grammar::print(&lesson.program));
        let trial = Trial { card, right, shown: card, is_blind: false, seed: 0 };
        Ok(written.into_iter().take(1).map(|best| trial.run(best.code, tester)).collect())
    }))
}

/// A failure, a pass, or the tester's error.
type Tested = Result<Option<Repair>, String>;

/// A recombined lesson's own program may not run, which the tester calls an error. So errors count
/// only if there is nothing else.
fn gather(cards: Vec<Result<Vec<Tested>, TrainError>>) -> Result<Vec<Repair>, TrainError> {
    let tested = cards.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    match tested.first() {
        Some(Err(fault)) if tested.iter().all(Result::is_err) => {
            Err(TrainError::Tester(fault.clone()))
        }
        _ => Ok(tested.into_iter().flatten().flatten().collect()),
    }
}

struct Trial<'a> {
    card: &'a Card,
    right: &'a str,
    /// The card as the model sees it.
    shown: &'a Card,
    is_blind: bool,
    seed: u64,
}

impl Trial<'_> {
    fn run(&self, wrong: String, tester: &mut impl Tester) -> Tested {
        let (card, right) = (self.card.clone(), self.right.to_owned());
        let mut request = TestRequest { card, program: wrong, reference: None, seed: self.seed };
        for reference in [None, Some(right.clone())].into_iter().skip(usize::from(!self.is_blind)) {
            request.reference = reference;
            let report = block_on(tester.test(&request)).map_err(|error| error.to_string())?;
            if let (Verdict::Fails, Some(failure)) = (report.verdict, report.failure) {
                let feedback = Feedback::new(request.program, failure);
                return Ok(Some(Repair { card: self.shown.clone(), feedback, program: right }));
            }
        }
        Ok(None)
    }
}
