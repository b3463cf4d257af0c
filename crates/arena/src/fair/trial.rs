//! The games of a fair cost. Two bots have the same class and the same deck in the same order, but
//! where one has the card, the other has a plain minion. Each deal is played from both seats with
//! the same dice, so a card that plays as the plain one does wins exactly one game of each pair.

use rules::{CardType, Class, Design};
use serde::{Deserialize, Serialize};
use simulator::{Id, Outcome};

use super::MOST_COST;
use crate::decks::{self, Card, DECK_SIZE, Wants};
use crate::dice::Dice;
use crate::table::Deal;
use crate::{Bot, Choice, Effort, Error, Table};

/// The deck has so many copies, all among so many cards from its top, so that each game shows a lot.
const COPIES: usize = 4;
const WINDOW: usize = 12;
/// A game starts at most so many turns before the card can be paid for.
const LEAD: i64 = 3;

/// One game of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Trial {
    pub cost: i64,
    pub pair: u32,
    pub goes_first: bool,
}

impl Trial {
    pub(crate) fn seat(self) -> usize {
        usize::from(!self.goes_first)
    }
}

/// The card at one Cost, and the plain minion of that Cost.
pub(crate) struct Ladder {
    pub card: Card,
    pub rung: Card,
    classes: Vec<Class>,
    wants: Wants,
    seed: u64,
}

/// How one game went for the card's side.
pub(super) struct Played {
    /// 2 for a win, 1 for a draw.
    pub points: u32,
    pub turns: i64,
    /// Counts of the card's copies.
    pub held: u32,
    pub played: u32,
    pub worked: u32,
    pub choices: Vec<Choice>,
}

impl Ladder {
    pub fn new(design: &Design, cost: i64, seed: u64) -> Result<Self, Error> {
        let cost = cost.clamp(0, MOST_COST);
        let card = decks::card(&Design { cost, ..design.clone() })?;
        let (attack, health) = (cost.max(1), cost + 1);
        let plain = Design::new(&format!("Plain {attack}/{health}"), CardType::Minion);
        let rung = decks::card(&Design { cost, attack, health, ..plain })?;
        Ok(Self { wants: Wants::of([&card]), card, rung, classes: design.classes.clone(), seed })
    }

    /// A dear card's games start later, as otherwise most would end before it could be played.
    pub fn crystals(&self) -> i64 {
        (self.card.cost - LEAD).max(1)
    }

    fn seed_of(&self, trial: Trial) -> u64 {
        Dice::new(&[self.seed, self.card.cost as u64, trial.pair.into()]).next()
    }

    pub fn deal(&self, trial: Trial) -> Outcome<(Class, Table)> {
        let dice = &mut Dice::new(&[self.seed_of(trial)]);
        let class = decks::class_among(&self.classes, dice);
        let rest = decks::fill(class, DECK_SIZE - COPIES, &self.wants, dice);
        let mut order: Vec<usize> = (0..COPIES + rest.len()).collect();
        dice.shuffle(&mut order[COPIES..]);
        dice.shuffle(&mut order[..WINDOW]);
        let deals = [0, 1].map(|seat| {
            let guest = if seat == trial.seat() { &self.card } else { &self.rung };
            let cards = std::iter::repeat_n(guest, COPIES).chain(&rest).cloned().collect();
            Deal { class, cards, order: order.clone() }
        });
        Ok((class, Table::new(&deals, self.seed_of(trial))?))
    }

    pub(super) fn play(&self, trial: Trial) -> Outcome<Played> {
        let (_, mut table) = self.deal(trial)?;
        table.begin(self.crystals())?;
        let mut bots = [0, 1].map(|_| Bot::new(Effort::Quick, self.seed_of(trial)));
        let mut choices = Vec::new();
        while !table.is_over() {
            choices.push(table.step(&mut bots[table.seat_to_move()])?);
        }
        let game = &table.game;
        let copies = &table.dealt[trial.seat()][..COPIES];
        let was_played =
            |&card: &Id| choices.iter().any(|it| it.action == crate::Action::Play(card));
        let count = |test: &dyn Fn(&Id) -> bool| copies.iter().filter(|it| test(it)).count() as u32;
        let has_worked = |card: &Id| game.has_worked(*card).unwrap_or(true) && was_played(card);
        Ok(Played {
            points: table.winner().map_or(1, |seat| 2 * u32::from(seat == trial.seat())),
            turns: game.turn(),
            held: count(&|&card| game[card].drawn.on()),
            played: count(&was_played),
            worked: count(&has_worked),
            choices,
        })
    }
}
