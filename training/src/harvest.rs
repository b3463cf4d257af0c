//! Collects the model's own wrong programs with their test info, to teach repair.

use card::Card;
use futures::executor::block_on;
use model::{Search, Writer};
use repair::{Feedback, GenerateRequest, TestRequest, Tester, Verdict};
use serde::{Deserialize, Serialize};

use crate::parallel::in_parallel;
use crate::{Lesson, TrainError};

/// The runners-up are the mistakes that the model comes nearest to making.
const SEARCH: Search = Search { beam: 3, wanted: 3, max_actions: 120 };

/// A failed program, and the right one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repair {
    pub card: Card,
    pub feedback: Feedback,
    pub program: String,
}

pub(crate) fn harvest(
    writer: &Writer,
    lessons: &[Lesson],
    tester: &mut impl Tester,
    threads: usize,
) -> Result<Vec<Repair>, TrainError> {
    let written = in_parallel(lessons, threads, |lesson| {
        block_on(writer.search(&GenerateRequest::new(lesson.card.clone()), SEARCH, &mut |_| {}))
    });
    let mut repairs = Vec::new();
    let (mut reports, mut fault) = (0, None);
    for (index, (lesson, candidates)) in lessons.iter().zip(written).enumerate() {
        let right = grammar::print(&lesson.program);
        for wrong in candidates?.into_iter().take(SEARCH.wanted).filter(|c| c.code != right) {
            // Half the cards are first tested as a visitor's are, without a reference.
            let references = [None, Some(right.clone())].into_iter().skip(index % 2);
            for reference in references {
                let (card, program) = (lesson.card.clone(), wrong.code.clone());
                let request = TestRequest { card, program, reference, seed: index as u64 };
                // A recombined lesson's own program may not run, which the tester calls an error.
                let tested = block_on(tester.test(&request));
                let Ok(report) = tested.map_err(|error| fault = Some(error.to_string())) else {
                    break;
                };
                reports += 1;
                if let (Verdict::Fails, Some(failure)) = (report.verdict, report.failure) {
                    let feedback = Feedback::new(request.program, failure);
                    repairs.push(Repair { card: request.card, feedback, program: right.clone() });
                    break;
                }
            }
        }
    }
    match fault {
        Some(fault) if reports == 0 => Err(TrainError::Tester(fault)),
        _ => Ok(repairs),
    }
}
