//! Collects wrong programs with their test info, to teach repair.

use card::Card;
use card::example::Example;
use futures::executor::block_on;
use model::{Search, Writer};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use repair::{Feedback, GenerateRequest, Tester};
use report::{Report, TestRequest, Verdict};
use serde::{Deserialize, Serialize};

use crate::parallel::with_workers;
use crate::syllabus::{Exercise, Syllabus};
use crate::{Lesson, TrainError};

const SEARCH: Search = Search { beam: 4, wanted: 4, max_actions: 120 };
/// The most wrong programs that are tested for one card.
const MOST_WRONG: usize = 3;
/// Where the model is right at once, how often one of its next-best programs is taken for the right
/// one. A model that knows a card by heart then still needs the test info to choose.
const RIVAL_SHARE: f64 = 0.5;
/// In log-probability. A program that is further behind the best is no reading of the text.
const RIVAL_MARGIN: f32 = 9.0;
/// Where it is right at once and no rival is taken, how often a mutant is tested.
const MUTANT_SHARE: f64 = 0.3;

/// A tester that can also make examples, and play them alone.
pub trait Examiner: Tester + Send {
    /// Short battles in which the program is seen at work, each expecting what it did.
    fn examples(&mut self, card: &Card, program: &str) -> Result<Vec<Example>, Self::Error>;

    fn test_examples(&mut self, request: &TestRequest) -> Result<Report, Self::Error>;
}

/// A failed program, and the right one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repair {
    pub card: Card,
    pub feedback: Feedback,
    pub program: String,
}

/// The model's own errors, on cards that are drawn for the harvest of this number.
pub(crate) fn harvest(
    writer: &Writer,
    (syllabus, number): (&Syllabus, usize),
    seeds: Vec<u64>,
    testers: &mut [impl Examiner],
) -> Result<Vec<Repair>, TrainError> {
    gather(with_workers(seeds, testers, |tester, seed| {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut exercise = syllabus.exercise(number, rng);
        let request = GenerateRequest::new(exercise.shown.clone());
        let written = block_on(writer.search(&request, SEARCH, &mut |_| {}))?;

        // A repair is asked for only when the right program was not the model's first choice.
        let key = grammar::canonical(&exercise.right);
        let is_right = |code: &str| grammar::canonical(code) == key;
        let mut rank = written.iter().position(|it| is_right(&it.code)).unwrap_or(written.len());
        let is_rival = |&at: &usize| {
            written[at].score > written[0].score - RIVAL_MARGIN
                && !written[at].code.contains("Unknown(")
        };
        let rivals: Vec<usize> = (1..written.len()).filter(is_rival).collect();
        if let Some(&rival) =
            rivals.choose(rng).filter(|_| rank == 0 && rng.random_bool(RIVAL_SHARE))
        {
            let right = written[rival].code.clone();
            (rank, exercise) = (rival, exercise.with_other_answer(right));
        }
        let mutant = exercise.mutant.take().filter(|_| rank > 0 || rng.random_bool(MUTANT_SHARE));
        let own = written.into_iter().take(rank).map(|candidate| candidate.code);
        let wrong: Vec<String> = own.chain(mutant).take(MOST_WRONG).collect();
        if exercise.has_examples && exercise.examples.is_empty() && !wrong.is_empty() {
            let examples = tester.examples(&exercise.card, &exercise.right);
            exercise.examples = examples.unwrap_or_default();
        }
        Ok(wrong.into_iter().map(|wrong| test(&exercise, wrong, seed, tester)).collect())
    }))
}

/// The paper's next round: the model's best program for each card, where it fails. Each card comes
/// with the feedback of the round before.
pub(crate) fn next_round(
    writer: &Writer,
    cards: Vec<(Lesson, Option<Feedback>)>,
    testers: &mut [impl Examiner],
) -> Result<Vec<Repair>, TrainError> {
    gather(with_workers(cards, testers, |tester, (lesson, feedback)| {
        let request = GenerateRequest { feedback, ..GenerateRequest::new(lesson.card.clone()) };
        let written = block_on(writer.search(&request, Search::default(), &mut |_| {}))?;
        let exercise = Exercise::new(lesson.card, grammar::print(&lesson.program));
        Ok(written.into_iter().take(1).map(|best| test(&exercise, best.code, 0, tester)).collect())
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

/// The first failure: against the text, in the examples, or beside the right program.
fn test(exercise: &Exercise, wrong: String, seed: u64, tester: &mut impl Examiner) -> Tested {
    let Exercise { card, shown, right, examples, is_blind, .. } = exercise;
    let blind = TestRequest { card: card.clone(), program: wrong, reference: None, seed };
    let repair = |report: Result<Report, _>| -> Tested {
        let report = report.map_err(|error| format!("{error}"))?;
        Ok(report.failure.filter(|_| report.verdict == Verdict::Fails).map(|failure| Repair {
            card: shown.clone(),
            feedback: Feedback::new(blind.program.clone(), failure),
            program: right.clone(),
        }))
    };
    if *is_blind && let Some(repair) = repair(block_on(tester.test(&blind)))? {
        return Ok(Some(repair));
    }
    if !examples.is_empty() {
        let card = Card { examples: examples.clone(), ..card.clone() };
        if let Some(repair) = repair(tester.test_examples(&TestRequest { card, ..blind.clone() }))?
        {
            return Ok(Some(repair));
        }
    }
    repair(block_on(tester.test(&TestRequest { reference: Some(right.clone()), ..blind.clone() })))
}
