//! Shows a program at work. Each scene is an example, played as a test would play it.
//!
//! Scenes are found by search. A program's own words say what it [`needs`] of a board. [`search`]
//! makes [`plan`]s of those, and a [`duel`] plays each with the program and with a rival until they
//! part. For [`telling`], the rivals are the program less one of its parts; for [`parting`], they
//! are other programs for the same card.

mod bout;
mod cues;
mod duel;
mod goals;
mod needs;
mod outcome;
mod parting;
mod pieces;
mod plan;
mod search;
mod telling;
mod titles;

use card::example::Example;
use python_host::{Host, Raised};
use report::replay::Replay;
use report::scene::{Scene, SceneRequest, Staging};

use self::outcome::outcome;
pub use self::parting::part;
pub use self::telling::shows_every_ability;
use crate::examples::cast::Cast;
use crate::examples::expect::expected;
use crate::examples::restated::Restated;
use crate::examples::{decide, replay, tell};
use crate::subject::Subject;

/// An error is a fault of one of our own plain cards.
pub fn scenes(host: &Host, request: &SceneRequest, tested: &Subject) -> Result<Vec<Scene>, Raised> {
    let examples = request.card.examples.iter().zip(1..);
    let played = |(example, number): (&Example, usize)| {
        outcome(host, &Example { cannot: None, ..example.clone() }, number, tested, 0)
    };
    match request.staging {
        Staging::Telling => Ok(telling::telling(host, &request.card, tested)),
        Staging::Examples => {
            examples.map(|(example, number)| judged(host, example, number, tested)).collect()
        }
        Staging::Outcomes => examples.map(played).collect(),
    }
}

fn judged(
    host: &Host,
    example: &Example,
    number: usize,
    tested: &Subject,
) -> Result<Scene, Raised> {
    let cast = Cast::new(host, example, tested)?;
    let restated = Restated::new(host, tested, &example.expect.printed);
    let (stage, result) = decide(host, &cast, example, restated.subject());
    if let Err(stop) = result {
        let (replay, failure) = tell(stage, stop, &cast, number);
        let failure = Some(restated.locate(failure));
        return Ok(Scene { example: example.clone(), replay, failure });
    }
    let is_stated = example.cannot.is_none();
    let met = expected(&example.expect, stage.state(), &tested.facts.ref_name);
    let mut replay = replay(&stage, &cast, number, is_stated.then_some(&met));
    // It is shown with the card's present numbers, unless they change its course.
    if restated.is_changed() {
        let now = outcome(host, example, number, tested, 0)?;
        if now.failure.is_none() && survivors(&now.replay) == survivors(&replay) {
            let expected = now.replay.outcome().filter(|_| is_stated).cloned();
            replay = Replay { expected, ..now.replay };
        }
    }
    Ok(Scene { example: example.clone(), replay, failure: None })
}

/// How many cards each side ends with, on the board and in the hand.
fn survivors(replay: &Replay) -> Option<[[usize; 2]; 2]> {
    let state = replay.outcome()?;
    Some([&state.friendly, &state.enemy].map(|own| [own.minions.len(), own.hand.len()]))
}
