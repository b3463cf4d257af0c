//! The game that shows best what a card is worth.

use rules::Design;
use serde::{Deserialize, Serialize};

use super::trial::{Ladder, Played, Trial};
use crate::{Decision, Error, Match, Record, Setup, What};

/// A game in which the card mattered: from the same seat, with the same deal and dice, the plain
/// minion had the other result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    /// For [`Match::at`]. The card's side is the friendly one, and the bot made all the moves.
    pub record: Record,
    pub is_won: bool,
    /// The Cost that the card had, and the plain minion's name.
    pub cost: i64,
    pub rival: String,
    /// The decisions at which the card was played.
    pub steps: Vec<usize>,
}

/// Plays again the game that an [`super::Estimate`] names.
pub fn story(design: &Design, seed: u64, trial: Trial) -> Result<Story, Error> {
    let ladder = Ladder::new(design, trial.cost, seed)?;
    let Played { points, choices, .. } = ladder.play(trial)?;
    let moves = choices.into_iter().map(Decision::Move);
    let record = Record {
        setup: Setup { trial: Some(trial), ..Setup::new(vec![design.clone()], seed) },
        decisions: [Decision::Mulligan(Vec::new())].into_iter().chain(moves).collect(),
    };
    let game = Match::resume(&record)?;
    let plays =
        game.log().iter().filter(|it| it.what == What::Played && it.subject.maker.is_some());
    let (steps, rival) = (plays.map(|it| it.step).collect(), ladder.rung.name.to_string());
    Ok(Story { record, is_won: points == 2, cost: ladder.card.cost, rival, steps })
}
