//! A whole game against the bot. It is plain data, a [`Record`], from which it is replayed: so it
//! can be stored, sent to a worker, and undone.

mod example;
mod log;
mod moves;
mod piece;
mod setup;
mod view;

use serde::{Deserialize, Serialize};
use simulator::{Id, Outcome};

pub use self::log::{Happened, Named, What};
pub use self::moves::{Legal, Offer};
pub use self::piece::Piece;
use self::piece::Viewer;
use self::setup::Seating;
pub use self::setup::Setup;
pub use self::view::{Asked, Ending, Held, Phase, Seat, View};
use crate::steer::Answerer;
use crate::{Action, Bot, Choice, Effort, Error, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub setup: Setup,
    /// Both players', in order.
    pub decisions: Vec<Decision>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// The cards of the opening hand to throw back.
    Mulligan(Vec<Id>),
    Move(Choice),
    /// An index into what [`Phase::Question`] offers.
    Answer(usize),
}

/// A move of the player's that waits for an answer. The table is still as it was before it.
struct Waiting {
    choice: Choice,
    answers: Vec<usize>,
    asked: Asked,
}

pub struct Match {
    record: Record,
    seating: Seating,
    table: Table,
    bot: Bot,
    has_begun: bool,
    waiting: Option<Waiting>,
    /// Why a move could not be finished.
    fault: Option<String>,
    log: Vec<Happened>,
    /// The steps at which the player mulliganed or began a move.
    own_steps: Vec<usize>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self, Error> {
        let (seating, table) = setup.deal()?;
        Ok(Self {
            bot: Bot::new(Effort::Full, setup.seed),
            record: Record { setup, decisions: Vec::new() },
            seating,
            table,
            has_begun: false,
            waiting: None,
            fault: None,
            log: Vec::new(),
            own_steps: Vec::new(),
        })
    }

    /// The game after all of a record's decisions.
    pub fn resume(record: &Record) -> Result<Self, Error> {
        Self::at(record, record.decisions.len())
    }

    /// The game after so many of them.
    pub fn at(record: &Record, steps: usize) -> Result<Self, Error> {
        let mut game = Self::new(record.setup.clone())?;
        for (step, decision) in record.decisions.iter().enumerate().take(steps) {
            game.apply(decision.clone()).map_err(|_| Error::Stale(step + 1))?;
        }
        Ok(game)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// All that has happened, oldest first.
    pub fn log(&self) -> &[Happened] {
        &self.log
    }

    /// Takes a decision of the player's, and returns what came of it. A refused one changes nothing.
    pub fn decide(&mut self, decision: Decision) -> Result<Vec<Happened>, Error> {
        if self.is_bots_turn() { Err(Error::Illegal) } else { self.apply(decision) }
    }

    /// Makes the bot's next move. `None` if it is not the bot's turn.
    pub fn bot_move(&mut self) -> Result<Option<Vec<Happened>>, Error> {
        if !self.is_bots_turn() {
            return Ok(None);
        }
        // If it cannot even look at its moves, ending the turn may still work.
        let choice = self.table.ask(&mut self.bot).unwrap_or(crate::Action::End.into());
        self.apply(Decision::Move(choice)).map(Some)
    }

    /// Takes back the player's last move or mulligan, and all that followed it.
    pub fn undo(&mut self) -> Result<(), Error> {
        let step = *self.own_steps.last().ok_or(Error::Illegal)?;
        Self::at(&self.record, step).map(|game| *self = game)
    }

    fn is_over(&self) -> bool {
        self.fault.is_some() || self.table.is_over()
    }

    fn is_bots_turn(&self) -> bool {
        self.has_begun && !self.is_over() && self.table.seat_to_move() != self.seating.seat
    }

    fn apply(&mut self, decision: Decision) -> Result<Vec<Happened>, Error> {
        let (step, since) = (self.record.decisions.len(), self.table.game.history_len());
        let is_own = !self.is_bots_turn();
        let outcome = match (&decision, &self.waiting) {
            _ if self.is_over() => return Err(Error::Illegal),
            (Decision::Mulligan(cards), _) if !self.has_begun => self.begin(cards),
            (Decision::Move(choice), None) if self.has_begun => self.start(*choice, is_own),
            (&Decision::Answer(index), Some(waiting)) if index < waiting.asked.count() => {
                self.go_on(waiting.choice, [&waiting.answers[..], &[index]].concat())
            }
            _ => return Err(Error::Illegal),
        };
        match outcome {
            Err(Error::Fault(cause)) => (self.fault, self.waiting) = (Some(cause), None),
            other => other?,
        }
        if is_own && !matches!(decision, Decision::Answer(_)) {
            self.own_steps.push(step);
        }
        self.record.decisions.push(decision);
        self.table.game.renew_steps();
        let happened = log::since(&self.viewer(), since, step);
        self.log.extend_from_slice(&happened);
        Ok(happened)
    }

    fn viewer(&self) -> Viewer<'_> {
        Viewer { game: &self.table.game, seating: &self.seating }
    }

    fn begin(&mut self, cards: &[Id]) -> Result<(), Error> {
        let (table, player) = (&self.table, self.seating.player());
        let mut held = table.game.side(player).hand.to_vec();
        held.retain(|card| cards.contains(card));
        if held.len() != cards.len() {
            return Err(Error::Illegal);
        }
        self.has_begun = true;
        table.mulligan(player, &held)?;
        if self.record.setup.trial.is_none() {
            table.mulligan(player.opponent(), &Bot::mulligan(&table.game, player.opponent()))?;
        }
        Ok(table.begin(self.seating.crystals)?)
    }

    fn start(&mut self, choice: Choice, is_own: bool) -> Result<(), Error> {
        if !crate::Action::all(&self.table.game)?.contains(&choice.action) {
            return Err(Error::Illegal);
        }
        // In a game of the fair cost, the bot had both seats.
        if !is_own || self.record.setup.trial.is_some() {
            return Ok(self.table.make(choice, Answerer::Bot).map(drop)?);
        }
        if !moves::legal(&self.table.game, choice.action)?.allows(&choice) {
            return Err(Error::Illegal);
        }
        self.go_on(choice, Vec::new())
    }

    /// Makes the move if these answers are all that it needs, and otherwise waits for the next.
    fn go_on(&mut self, choice: Choice, answers: Vec<usize>) -> Result<(), Error> {
        let (table, later) = (&self.table, Answerer::Person(answers.clone()));
        let (game, met) = table.steer.attempt(&table.game, choice, later.clone(), table.dice())?;
        let viewer = Viewer { game: &game, seating: &self.seating };
        let asked = met.pending.map(|pending| Asked::new(&viewer, pending)).transpose()?;
        drop(game);
        self.waiting = asked.map(|asked| Waiting { choice, answers, asked });
        if self.waiting.is_none() {
            self.table.make(choice, later)?;
        }
        Ok(())
    }
}

impl Match {
    pub fn view(&self) -> Result<View, Error> {
        let (game, player, phase) = (&self.table.game, self.seating.player(), self.phase());
        game.renew_steps();
        let actions = if phase == Phase::YourMove { Action::all(game)? } else { Vec::new() };
        Ok(View {
            round: game.turn() / 2 + 1,
            goes_first: self.seating.seat == 0,
            friendly: self.viewer().seat(player)?,
            enemy: self.viewer().seat(player.opponent())?,
            moves: actions.into_iter().map(|it| moves::legal(game, it)).collect::<Outcome<_>>()?,
            can_undo: !self.own_steps.is_empty(),
            phase,
        })
    }

    pub fn phase(&self) -> Phase {
        match (&self.fault, &self.waiting) {
            (Some(cause), _) => Phase::Over(Ending::Broken(cause.clone())),
            (_, Some(waiting)) => Phase::Question(waiting.asked.clone()),
            _ if self.table.is_over() => Phase::Over(match self.table.winner() {
                Some(seat) if seat == self.seating.seat => Ending::Won,
                Some(_) => Ending::Lost,
                None => Ending::Drawn,
            }),
            _ if !self.has_begun => Phase::Mulligan,
            _ if self.is_bots_turn() => Phase::BotMove,
            _ => Phase::YourMove,
        }
    }
}
