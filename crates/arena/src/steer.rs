//! The driver of every game here: it answers a move's questions from a [`Choice`], and notes them.

use std::{cell::RefCell, rc::Rc};

use rules::Term;
use simulator::{Address, Driver, Game, Id, Outcome, Question};

use crate::dice::Dice;
use crate::{Action, Choice};

/// Who answers what a move's [`Choice`] leaves open, such as a Discover.
#[derive(Clone, Debug, Default)]
pub enum Answerer {
    /// A rule of thumb.
    #[default]
    Bot,
    Dice,
    /// These answers in turn. The first question beyond them is left in [`Questions::pending`].
    Person(Vec<usize>),
}

#[derive(Clone, Debug)]
pub enum Pending {
    Cards(Vec<Id>),
    Targets(Vec<Id>),
    Options(Vec<Term>),
}

/// What a move asked, and how the first question of each kind was answered.
#[derive(Clone, Debug, Default)]
pub struct Questions {
    pub targets: Vec<Id>,
    pub target: Option<Id>,
    pub options: Vec<usize>,
    pub option: Option<usize>,
    /// Only for a person: one for each of `options`.
    pub option_terms: Vec<Term>,
    /// How many places there were for a minion.
    pub positions: usize,
    pub pending: Option<Pending>,
    /// After a late question, no other could have been foreseen.
    is_late: bool,
}

struct Answers {
    dice: Dice,
    choice: Choice,
    later: Answerer,
    met: Questions,
}

#[derive(Clone)]
pub struct ChoiceDriver(Rc<RefCell<Answers>>);

impl ChoiceDriver {
    pub fn new(dice: Dice) -> Self {
        let (choice, later, met) = (Action::End.into(), Answerer::Bot, Questions::default());
        Self(Rc::new(RefCell::new(Answers { dice, choice, later, met })))
    }

    pub fn driver(&self) -> simulator::SharedDriver {
        self.0.clone()
    }

    /// `game` must have this as its driver.
    pub fn make(
        &self,
        game: &Game,
        choice: Choice,
        later: Answerer,
        dice: Dice,
    ) -> Outcome<Questions> {
        self.0.replace(Answers { dice, choice, later, met: Questions::default() });
        choice.action.make(game).map(|()| self.met())
    }

    /// What the last move asked, unless that has been taken.
    pub fn met(&self) -> Questions {
        std::mem::take(&mut self.0.borrow_mut().met)
    }

    /// Makes the move on a branch.
    pub fn attempt(
        &self,
        game: &Rc<Game>,
        choice: Choice,
        later: Answerer,
        dice: Dice,
    ) -> Outcome<(Rc<Game>, Questions)> {
        let branch = game.branch(self.driver())?;
        self.make(&branch, choice, later, dice).map(|met| (branch, met))
    }
}

impl Answers {
    /// `stated` is the choice's answer, if it has one: its place among `count`, if it has any.
    fn first(&mut self, stated: Option<Option<usize>>, count: usize) -> Option<usize> {
        match (stated, &self.later) {
            (Some(place), _) => place,
            (None, Answerer::Dice) => Some(self.dice.below(count)),
            (None, Answerer::Bot) => Some(0),
            (None, Answerer::Person(_)) => None,
        }
    }

    fn late(&mut self, count: usize, guess: usize, pending: impl FnOnce() -> Pending) -> usize {
        self.met.is_late = true;
        match &mut self.later {
            Answerer::Bot => guess,
            Answerer::Dice => self.dice.below(count),
            Answerer::Person(answers) if answers.is_empty() => {
                self.met.pending.get_or_insert_with(pending);
                0
            }
            Answerer::Person(answers) => answers.remove(0),
        }
    }
}

impl Driver for Answers {
    fn decide(&mut self, game: &Game, question: Question) -> Option<usize> {
        let (player, is_early) = (game.current_player(), !self.met.is_late);
        Some(match question {
            Question::Position(minions) => {
                self.met.positions = minions + 1;
                match (self.choice.position, &self.later) {
                    (None, Answerer::Dice) => self.dice.below(minions + 1),
                    (position, _) => position.unwrap_or(minions).min(minions),
                }
            }
            Question::Target(offered) => {
                if is_early && self.met.targets.is_empty() {
                    self.met.targets = offered.to_vec();
                    let place = |wanted| offered.iter().position(|&id| id == wanted);
                    if let Some(at) = self.first(self.choice.target.map(place), offered.len()) {
                        self.met.target = Some(offered[at]);
                        return Some(at);
                    }
                }
                let enemy = offered.iter().position(|&id| game[id].player.get() != Some(player));
                self.late(offered.len(), enemy.unwrap_or(0), || Pending::Targets(offered.to_vec()))
            }
            Question::Option { options, open } => {
                let terms = || open.iter().map(|&index| options[index].clone()).collect();
                if is_early && self.met.options.is_empty() {
                    self.met.options = open.to_vec();
                    if matches!(self.later, Answerer::Person(_)) {
                        self.met.option_terms = terms();
                    }
                    let place = |wanted| open.iter().position(|&index| index == wanted);
                    if let Some(at) = self.first(self.choice.option.map(place), open.len()) {
                        self.met.option = Some(open[at]);
                        return Some(at);
                    }
                }
                self.late(open.len(), 0, || Pending::Options(terms()))
            }
            // The dearest card that next turn can pay for, or else the cheapest.
            Question::Card(cards) => {
                let mana = game.side(player).max_mana.get() + 1;
                let misfit = |&at: &usize| match game[cards[at]].mana.get() {
                    cost if cost <= mana => mana - cost,
                    cost => 2 * (cost - mana),
                };
                let guess = (0..cards.len()).min_by_key(misfit).unwrap_or(0);
                self.late(cards.len(), guess, || Pending::Cards(cards.to_vec()))
            }
        })
    }

    fn ignores_candidates(&self) -> bool {
        true
    }

    fn roll(&mut self, low: i64, high: i64) -> i64 {
        low + self.dice.within(high.abs_diff(low) + 1) as i64
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        self.dice.below(offered.len())
    }

    fn choose_position(&mut self, minions: usize) -> usize {
        minions
    }

    /// Only the built-in cards of Hearthbreaker's API ask this way.
    fn choose_option(&mut self, legal: &[usize]) -> usize {
        legal[self.dice.below(legal.len())]
    }
}
