//! A battle as one program played it, for another to play again.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use python_host::{Address, Battle, Candidate, Driver, Host, Move, Program, Raised, Setup, State};

use crate::dice::{Aim, Dice, Questions};

pub struct Record {
    pub setup: Setup,
    pub seed: u64,
    /// The side that holds the card under test.
    pub owner: usize,
    pub steps: Vec<PlayedMove>,
    /// What cut the battle short, in the step after the last.
    pub raised: Option<Raised>,
    /// The move of that step.
    pub fatal: Option<(Move, Choices)>,
}

pub struct PlayedMove {
    pub action: Move,
    pub aim: Aim,
    pub occasion: Occasion,
    pub seen: Seen,
}

/// All that a player sees of a step.
pub struct Seen {
    pub asked: Questions,
    pub choices: Choices,
    pub state: State,
}

/// What the player decided during a step.
#[derive(Default)]
pub struct Choices {
    pub targets: Vec<Address>,
    pub option: Option<usize>,
    pub position: Option<usize>,
}

/// What a step is to the card under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// Any step before it is first played.
    InHand,
    Played,
    /// As a Location or a Hero Power.
    Used,
    Attacks,
    Dies,
    /// Something that its owner or the enemy does, named as in "after your spell".
    Other {
        by_owner: bool,
        what: &'static str,
    },
}

impl std::fmt::Display for Occasion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::InHand => f.write_str("before playing it"),
            Self::Played => f.write_str("after playing it"),
            Self::Used => f.write_str("after using it"),
            Self::Attacks => f.write_str("after it attacks"),
            Self::Dies => f.write_str("after it dies"),
            Self::Other { by_owner: true, what } => write!(f, "after your {what}"),
            Self::Other { by_owner: false, what } => write!(f, "after enemy {what}"),
        }
    }
}

impl Record {
    pub fn card_was_played(&self) -> bool {
        self.steps.iter().any(|step| step.occasion == Occasion::Played)
    }
}

/// A battle in progress, with its dice.
pub struct Table {
    battle: Battle,
    witness: Rc<RefCell<NotingDice>>,
    /// The move that raised, if one did.
    pub fatal: Option<(Move, Choices)>,
    seed: u64,
    steps: usize,
}

impl Table {
    pub fn new(host: &Host, program: &Program, setup: &Setup, seed: u64) -> Result<Self, Raised> {
        let witness = Rc::new(RefCell::new(NotingDice::new(Dice::new(seed, 0, Aim::default()))));
        let battle = host.battle(Some(program), setup, witness.clone())?;
        Ok(Self { battle, witness, fatal: None, seed, steps: 0 })
    }

    pub fn step(&mut self, action: &Move, aim: &Aim) -> Result<Seen, Raised> {
        self.steps += 1;
        self.witness.replace(NotingDice::new(Dice::new(self.seed, self.steps, aim.clone())));
        let outcome = self.battle.apply(action).and_then(|()| self.battle.observe());
        let witness = &mut *self.witness.borrow_mut();
        let (asked, choices) = (take(&mut witness.dice.asked), take(&mut witness.choices));
        match outcome {
            Ok(state) => Ok(Seen { asked, choices, state }),
            Err(raised) => {
                self.fatal = Some((action.clone(), choices));
                Err(raised)
            }
        }
    }

    pub fn look(&mut self) -> Result<State, Raised> {
        self.battle.observe()
    }

    /// The target of the last step.
    pub fn target(&self) -> Option<Address> {
        self.witness.borrow().dice.chosen
    }
}

/// Dice that note the decisions they take, for a replay.
struct NotingDice {
    dice: Dice,
    choices: Choices,
}

impl NotingDice {
    fn new(dice: Dice) -> Self {
        Self { dice, choices: Choices::default() }
    }
}

impl Driver for NotingDice {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.dice.roll(low, high)
    }

    fn pick(&mut self, candidates: &[Candidate]) -> usize {
        self.dice.pick(candidates)
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        let index = self.dice.choose_target(offered);
        self.choices.targets.extend(offered.get(index));
        index
    }

    fn choose_position(&mut self, minions: usize) -> usize {
        *self.choices.position.insert(self.dice.choose_position(minions))
    }

    fn choose_option(&mut self, legal: &[usize]) -> usize {
        *self.choices.option.insert(self.dice.choose_option(legal))
    }
}
