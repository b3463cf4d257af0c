//! The bot. It plans a turn on a copy of the game that lacks all it cannot know, and plans again
//! whenever a move turns out otherwise. It judges a move only by the board that the move leaves.

mod score;
mod search;

use std::rc::Rc;

use simulator::{Game, Id, Outcome};

use self::score::Aim;
use self::search::{Limits, Plan, Search};
use crate::dice::Dice;
use crate::steer::ChoiceDriver;
use crate::{Action, Choice, Player};

/// A tried move that takes more of the engine's steps is taken to be endless.
const STEPS_PER_TRY: i64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Takes the best single move, again and again. It is only there to be measured against.
    Single,
    /// One line of play, and a look for lethal: for the thousands of games of a fair cost.
    Quick,
    /// Several lines at once: for a match.
    Full,
}

pub struct Bot {
    effort: Effort,
    seed: u64,
    plan: Plan,
}

impl Bot {
    pub fn new(effort: Effort, seed: u64) -> Self {
        Self { effort, seed, plan: Plan::default() }
    }

    /// The cards of its opening hand that it throws back.
    pub(crate) fn mulligan(game: &Game, player: Id) -> Vec<Id> {
        game.side(player).hand.live().filter(|&card| game[card].mana.get() > 3).collect()
    }

    fn make_plan(&self, game: &Rc<Game>) -> Outcome<Plan> {
        let player = game.current_player();
        let mut dice = Dice::new(&[self.seed, game.turn() as u64, score::fingerprint(game)?]);
        let steer = ChoiceDriver::new(Dice::new(&[dice.next()]));
        let blind = game.branch(steer.driver())?;
        blind.limit_steps(STEPS_PER_TRY);
        blind.hide_from(player)?;
        let search = |aim, limits| Search::new(&steer, dice, aim, limits).run(&blind);
        let (limits, lethal) = match self.effort {
            Effort::Single => return search(Aim::Board, Limits::SINGLE),
            Effort::Quick => (Limits::QUICK, Limits::QUICK),
            Effort::Full => (Limits::FULL, Limits::LETHAL),
        };
        // Cards can do anything, but seldom more than so much damage for each Mana.
        let reach = if self.effort == Effort::Full { 4.0 } else { 1.0 };
        if score::is_within_reach(&blind, reach)? {
            let plan = search(Aim::Lethal, lethal)?;
            if plan.wins {
                return Ok(plan);
            }
        }
        search(Aim::Board, limits)
    }
}

impl Player for Bot {
    fn choose(&mut self, game: &Rc<Game>) -> Outcome<Choice> {
        let seen = score::fingerprint(game)?;
        let is_open = |action| Ok::<_, simulator::Fault>(Action::all(game)?.contains(&action));
        if let Some((expected, choice)) = self.plan.steps.pop()
            && expected == seen
            && (choice.action == Action::End || is_open(choice.action)?)
        {
            return Ok(choice);
        }
        self.plan = self.make_plan(game)?;
        match self.plan.steps.pop() {
            // A hidden card's aura may forbid what the copy allowed.
            Some((_, choice)) if is_open(choice.action)? => Ok(choice),
            _ => Ok(Action::End.into()),
        }
    }
}
