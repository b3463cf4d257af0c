//! Shows a program at work. Each scene is an example, played as a test would play it.

mod effect;
mod scripts;
mod search;

use card::example::{Board, Example};
use repair::replay::{Scene, SceneRequest, Staging};

use super::cast::Cast;
use super::expect::expected;
use super::stage::Stage;
use super::{Subject, decide, replay, tell};
use crate::host::{Host, Raised};

/// An error is a fault of one of our own plain cards.
pub fn scenes(host: &Host, request: &SceneRequest, tested: &Subject) -> Result<Vec<Scene>, Raised> {
    let examples = request.card.examples.iter().zip(1..);
    match request.staging {
        Staging::Telling => search::telling(host, &request.card, tested),
        Staging::Examples => {
            examples.map(|(example, number)| judged(host, example, number, tested)).collect()
        }
        Staging::Outcomes => {
            examples.map(|(example, number)| outcome(host, example, number, tested, 0)).collect()
        }
    }
}

fn judged(
    host: &Host,
    example: &Example,
    number: usize,
    tested: &Subject,
) -> Result<Scene, Raised> {
    let cast = Cast::new(host, example, tested)?;
    let (stage, outcome) = decide(host, &cast, example, tested);
    let (replay, failure) = match outcome {
        Ok(()) => {
            let is_stated = example.cannot.is_none();
            let met = expected(&example.expect, stage.state(), &tested.facts.ref_name);
            (replay(stage, &cast, number, is_stated.then_some(&met)), None)
        }
        Err(stop) => {
            let (replay, failure) = tell(stage, stop, &cast, number);
            (replay, Some(failure))
        }
    };
    Ok(Scene { example: example.clone(), replay, failure })
}

/// Plays a script's moves with one throw of the dice, and expects what came of them.
fn outcome(
    host: &Host,
    script: &Example,
    number: usize,
    tested: &Subject,
    seed: u64,
) -> Result<Scene, Raised> {
    let mut example =
        Example { expect: Board::default(), cannot: None, random: false, ..script.clone() };
    let cast = Cast::new(host, &example, tested)?;
    let mut stage = Stage::new(tested, seed);
    let outcome = stage.perform(host, &cast, &example);
    let has_rolled = stage.has_rolled();
    let (replay, failure) = match outcome {
        Ok(()) => (replay(stage, &cast, number, None), None),
        Err(stop) => {
            let (replay, failure) = tell(stage, stop, &cast, number);
            (replay, Some(failure))
        }
    };
    example.expect = match replay.outcome() {
        Some(state) => state.expectation(&replay.opening),
        None => script.expect.clone(),
    };
    // A roll need not show, as when it only orders what happens anyway.
    example.random =
        has_rolled && failure.is_none() && decide(host, &cast, &example, tested).1.is_err();
    Ok(Scene { example, replay, failure })
}
