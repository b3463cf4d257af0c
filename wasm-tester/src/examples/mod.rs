//! Plays a card's own examples. The friendly side is side 0.

mod arrange;
pub mod cast;
pub mod expect;
pub mod plain;
pub mod player;
pub mod restated;
pub mod stage;

use card::example::Example;
use python_host::{Host, State};
use report::Failure;
use report::replay::{Origin, Replay, Step};

use self::cast::Cast;
use self::player::Strictness;
use self::restated::Restated;
use self::stage::{Stage, Stop, WrongResult};
use crate::failure;
use crate::reference::suspects;
use crate::subject::Subject;

/// A result must hold for this many throws of the dice.
const THROWS: u64 = 16;
/// A random result must come up once in this many.
const RANDOM_THROWS: u64 = 128;

pub fn holds(
    host: &Host,
    example: &Example,
    number: usize,
    tested: &Subject,
) -> Result<(), Box<Failure>> {
    let cast = Cast::new(host, example, tested).map_err(|raised| failure::raised(&raised, ""))?;
    let restated = Restated::new(host, tested, &example.expect.printed);
    let (stage, outcome) = decide(host, &cast, example, restated.subject());
    outcome.map_err(|stop| {
        let (battle, failure) = tell(stage, stop, &cast, number);
        Box::new(restated.locate(failure).in_battle(battle))
    })
}

/// Whether an example holds, with the throw of the dice that settles it.
pub fn decide<'a>(
    host: &Host,
    cast: &Cast,
    example: &Example,
    tested: &'a Subject,
) -> (Stage<'a>, Result<(), Stop>) {
    let throw = |seed| {
        let mut stage = Stage::new(tested, seed, Strictness::Exact);
        let outcome = stage.perform(host, cast, example);
        (stage, outcome)
    };
    let settles = |(stage, outcome): &(Stage, Result<(), Stop>)| match outcome {
        _ if !stage.has_rolled() => true,
        // Luck excuses another result, but not an exception.
        Err(stop) => !example.random || matches!(stop, Stop::Raised(_)),
        Ok(()) => example.random,
    };
    let first = throw(0);
    if settles(&first) {
        return first;
    }
    let throws = if example.random { RANDOM_THROWS } else { THROWS };
    (1..throws).map(throw).find(settles).unwrap_or(first)
}

pub fn tell(stage: Stage, stop: Stop, cast: &Cast, number: usize) -> (Replay, Failure) {
    let outline = &stage.tested.outline;
    let (mut expected, mut action) = (None, stage.attempt.as_ref());
    let failure = match stop {
        Stop::Raised(raised) => failure::raised(&raised, outline.source()),
        Stop::Unplayed(refusal, occasion, parts) => {
            *refusal.mismatch.after(occasion).blame(outline, parts)
        }
        Stop::Differs(result) => {
            let WrongResult { first, all, step, occasion, expected: state } = *result;
            (expected, action) = (Some(state), step.map(|step| &stage.steps[step].action));
            let failure = first.after(occasion).blame(outline, suspects(occasion));
            Failure { differences: failure::differences(&all), ..*failure }
        }
    };
    let failure = Failure { action: action.map(ToString::to_string), ..failure };
    (replay(&stage, cast, number, expected.as_ref()), failure)
}

pub fn replay(stage: &Stage, cast: &Cast, number: usize, expected: Option<&State>) -> Replay {
    let replay_writer = stage.replay_writer();
    let steps =
        stage.steps.iter().map(|step| (&step.action, Some(replay_writer.state(&step.state))));
    let steps = steps.chain(stage.attempt.iter().map(|action| (action, None)));
    let steps = steps.map(|(action, state)| Step { action: action.clone(), state }).collect();
    replay_writer.replay(
        Origin::Example(number),
        &cast.setup,
        stage.opening.as_ref(),
        steps,
        expected,
    )
}
