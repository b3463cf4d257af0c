//! Plays a card's own examples. The friendly side is side 0.

mod cast;
mod expect;
mod player;
mod stage;

use card::Card;
use card::example::{Example, Side};
use repair::replay::{Origin, Scene, SceneRequest, Step};
use repair::{Failure, Report, Verdict};

use self::cast::Cast;
pub use self::cast::vet;
use self::stage::{Stage, Stop};
use super::reference::suspects;
use super::replay::Teller;
use super::{Subject, failure};
use crate::host::{Host, State};

/// A result must hold for this many throws of the dice.
const THROWS: u64 = 16;
/// A random result must come up once in this many.
const RANDOM_THROWS: u64 = 128;

/// Goes on from the report of the other tests, if the program has passed them.
pub fn judge(host: &Host, card: &Card, tested: &Subject, mut report: Report) -> Report {
    if !report.verdict.passed() {
        return report;
    }
    for (index, example) in card.examples.iter().enumerate() {
        if let Err(failure) = holds(host, example, index + 1, tested) {
            return Report { battles: report.battles, ..Report::failed(*failure) };
        }
        report.battles += 1;
        if report.verdict == Verdict::PassesChecks {
            report.verdict = Verdict::PassesExamples;
        }
    }
    report
}

pub fn scenes(host: &Host, request: &SceneRequest, tested: &Subject) -> Vec<Scene> {
    let failed = |(index, example): (usize, &Example)| {
        let mut failure = holds(host, example, index + 1, tested).err()?;
        let replay = *failure.battle.take()?;
        Some(Scene { example: example.clone(), replay, failure: Some(*failure) })
    };
    request.card.examples.iter().enumerate().filter_map(failed).collect()
}

fn holds(
    host: &Host,
    example: &Example,
    number: usize,
    tested: &Subject,
) -> Result<(), Box<Failure>> {
    let cast = Cast::new(host, example).map_err(|raised| failure::raised(&raised, ""))?;
    let mut first_miss = None;
    for seed in 0..if example.random { RANDOM_THROWS } else { THROWS } {
        let mut stage = Stage::new(tested, seed);
        let outcome = stage.perform(host, &cast, example);
        let is_last = !stage.has_rolled();
        match outcome {
            Ok(()) if is_last || example.random => return Ok(()),
            Ok(()) => {}
            // Luck excuses another result, but not an exception.
            Err(stop) if is_last || !example.random || matches!(stop, Stop::Raised(_)) => {
                return Err(tell(stage, stop, &cast, number));
            }
            Err(stop) => first_miss = first_miss.or(Some((stage, stop))),
        }
    }
    first_miss.map_or(Ok(()), |(stage, stop)| Err(tell(stage, stop, &cast, number)))
}

fn tell(stage: Stage, stop: Stop, cast: &Cast, number: usize) -> Box<Failure> {
    let Subject { outline, facts, .. } = stage.tested;
    let mut expected: Option<Box<State>> = None;
    let failure = match stop {
        Stop::Raised(raised) => failure::raised(&raised, outline.source()),
        Stop::Unplayed(refusal, occasion, parts) => {
            *refusal.mismatch.after(occasion).blame(outline, parts)
        }
        Stop::Differs(mismatch, occasion, state) => {
            expected = Some(state);
            *mismatch.after(occasion).blame(outline, suspects(occasion))
        }
    };
    let teller = Teller { owner: 0, card: &facts.ref_name };
    let steps = stage.steps.into_iter().map(|step| (step.action, Some(teller.state(&step.state))));
    let steps = steps.chain(stage.attempt.map(|action| (action, None)));
    let steps = steps.map(|(action, state)| Step { action, state }).collect();
    let (origin, opening) = (Origin::Example(number), stage.opening.as_ref());
    let battle = teller.replay(origin, &cast.setup, opening, steps, expected.as_deref());
    Box::new(failure.in_battle(battle))
}

fn index(side: Side) -> usize {
    usize::from(side == Side::Enemy)
}
