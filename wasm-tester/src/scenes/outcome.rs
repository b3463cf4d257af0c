//! Plays a scene's moves, and makes an example of what happened.

use card::Card;
use card::example::{Board, Example};
use python_host::{Host, Raised};
use report::scene::Scene;

use crate::examples::cast::{self, Cast};
use crate::examples::player::Strictness;
use crate::examples::stage::Stage;
use crate::examples::{decide, holds, replay, tell};
use crate::subject::Subject;

/// Plays a script's moves with one throw of the dice, and expects what came of them.
pub fn outcome(
    host: &Host,
    script: &Example,
    number: usize,
    tested: &Subject,
    seed: u64,
) -> Result<Scene, Raised> {
    let mut example = Example { expect: Board::default(), random: false, ..script.clone() };
    let cast = Cast::new(host, &example, tested)?;
    let mut stage = Stage::new(tested, seed, Strictness::Exact);
    let outcome = stage.perform(host, &cast, &example);
    let has_rolled = stage.has_rolled();
    let (replay, failure) = match outcome {
        Ok(()) => (replay(&stage, &cast, number, None), None),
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

/// Whether the card can keep the scene's example, and the program passes it. The program may be of
/// another type than the card, or raise with other dice.
pub fn is_sound(host: &Host, card: &Card, scene: &Scene, tested: &Subject) -> bool {
    let Ok(stored) = Example::try_from(serde_json::Value::from(scene.example.clone())) else {
        return false;
    };
    let is_kept = cast::vet(&Card { examples: vec![stored], ..card.clone() }).is_ok();
    scene.failure.is_none() && is_kept && holds(host, &scene.example, 1, tested).is_ok()
}
