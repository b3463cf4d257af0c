//! The player's legal moves, with all that can be decided before one starts.

use std::rc::Rc;

use rules::CardType;
use serde::{Deserialize, Serialize};
use simulator::{Game, Id, Outcome};

use super::piece::read_back;
use crate::dice::Dice;
use crate::steer::{Answerer, ChoiceDriver, Questions};
use crate::{Action, Choice};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legal {
    pub action: Action,
    /// How many places a minion or a Location could take; otherwise 0.
    pub positions: usize,
    /// A Choose One's. Each has its own targets.
    pub options: Vec<Offer>,
    /// If there are any, one is needed.
    pub targets: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// For [`Choice::option`].
    pub option: usize,
    pub text: String,
    pub targets: Vec<Id>,
}

impl Legal {
    pub fn allows(&self, choice: &Choice) -> bool {
        let offer = self.options.iter().find(|offer| Some(offer.option) == choice.option);
        let targets = offer.map_or(&self.targets, |offer| &offer.targets);
        choice.action == self.action
            && (offer.is_some() || (choice.option.is_none() && self.options.is_empty()))
            && choice.target.map_or(targets.is_empty(), |target| targets.contains(&target))
            && choice.position.is_none_or(|position| position < self.positions)
    }
}

/// The action is tried to see what it asks, on a copy without the hidden cards, which might tell.
pub(super) fn legal(game: &Rc<Game>, action: Action) -> Outcome<Legal> {
    let mut legal = Legal { action, positions: 0, options: Vec::new(), targets: Vec::new() };
    if action == Action::End {
        return Ok(legal);
    }
    let dice = Dice::new(&[]);
    let steer = ChoiceDriver::new(dice);
    let blind = game.branch(steer.driver())?;
    blind.hide_from(game.current_player())?;
    let probe = |option| {
        let (choice, later) = (Choice { option, ..action.into() }, Answerer::Person(Vec::new()));
        // A move that faults is still legal, and has asked its questions by then.
        let attempt = steer.attempt(&blind, choice, later, dice);
        attempt.map_or_else(|_| steer.met(), |(_, met)| met)
    };
    // One that may be aimed at what the move itself brings asks when it gets there.
    let on_board = |met: Questions| {
        let is_there = |&id: &Id| game.address(id).side().is_some();
        if met.targets.iter().all(is_there) { met.targets } else { Vec::new() }
    };
    let met = probe(None);
    legal.positions = met.positions;
    for (&option, term) in met.options.iter().zip(&met.option_terms) {
        let text = read_back(term.all("do"), CardType::Spell);
        legal.options.push(Offer { option, text, targets: on_board(probe(Some(option))) });
    }
    if legal.options.is_empty() {
        legal.targets = on_board(met);
    }
    Ok(legal)
}
