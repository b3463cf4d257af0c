//! One playing of an example, with one throw of the dice.

use std::cell::RefCell;
use std::rc::Rc;

use card::example::{self, Board, Example, Held, Piece, Place, Side, Sort, Zone};
use python_host::{Address, Battle, CardKind, Host, Move, Raised, SideState, State};
use simulator::CardSpec;

use super::arrange::{add, arrange};
use super::cast::{Cast, index, name};
use super::expect::expected;
use super::player::{Player, Refusal, Strictness, character};
use crate::difference::Comparison;
use crate::failure::Mismatch;
use crate::record::Occasion;
use crate::reference::{TARGETING, suspects};
use crate::replay::ReplayWriter;
use crate::subject::Subject;

pub enum Stop {
    Raised(Raised),
    /// A move could not be made as stated, or could be and should not. With the parts to blame.
    Unplayed(Refusal, Occasion, &'static [&'static str]),
    Differs(Box<WrongResult>),
}

pub struct WrongResult {
    pub first: Mismatch,
    /// With the first.
    pub all: Vec<Mismatch>,
    /// The step since which the first has stood, and what that was to the card.
    pub step: Option<usize>,
    pub occasion: Occasion,
    pub expected: State,
}

impl From<Raised> for Stop {
    fn from(raised: Raised) -> Self {
        Self::Raised(raised)
    }
}

pub struct MadeMove {
    pub action: example::Move,
    pub state: State,
    occasion: Occasion,
}

pub struct Stage<'a> {
    pub tested: &'a Subject,
    pub opening: Option<State>,
    pub steps: Vec<MadeMove>,
    /// The move after the last step, which did not end well.
    pub attempt: Option<example::Move>,
    /// Each kind of card that has been in a hand.
    held: Vec<Rc<CardSpec>>,
    strictness: Strictness,
    player: Rc<RefCell<Player>>,
    empty: State,
}

impl<'a> Stage<'a> {
    pub fn new(tested: &'a Subject, seed: u64, strictness: Strictness) -> Self {
        let (player, empty) =
            (Rc::new(RefCell::new(Player::new(seed, strictness))), State::default());
        let (steps, held) = (Vec::new(), Vec::new());
        Self { tested, opening: None, steps, attempt: None, held, strictness, player, empty }
    }

    pub fn has_rolled(&self) -> bool {
        self.player.borrow().has_rolled
    }

    pub fn perform(&mut self, host: &Host, cast: &Cast, example: &Example) -> Result<(), Stop> {
        let mut battle = self.open(host, cast, &example.given)?;
        example.moves.iter().try_for_each(|action| self.step(&mut battle, action))?;
        self.compare(&example.expect)?;
        example.cannot.as_ref().map_or(Ok(()), |action| self.forbid(&mut battle, action))
    }

    pub fn open(&mut self, host: &Host, cast: &Cast, given: &Board) -> Result<Battle, Stop> {
        let (program, driver) = (&self.tested.program, self.player.clone());
        let mut battle = host.staged_battle(program, &cast.extras, &cast.setup, driver)?;
        for &side in Side::ALL {
            let secrets = given.player(side).zones.get(&Zone::Secrets);
            self.check_secrets(secrets.map_or(&[], Vec::as_slice))?;
        }
        arrange(&mut battle, given)?;
        battle.settle();
        self.opening = Some(self.observe(&mut battle)?);
        Ok(battle)
    }

    pub fn replay_writer(&self) -> ReplayWriter<'_> {
        ReplayWriter { owner: 0, tested: self.tested, held: &self.held }
    }

    fn observe(&mut self, battle: &mut Battle) -> Result<State, Raised> {
        for card in battle.held() {
            if self.held.iter().all(|known| known.ref_name != card.ref_name) {
                self.held.push(card);
            }
        }
        battle.observe()
    }

    fn check_secrets(&self, secrets: &[Piece]) -> Result<(), Stop> {
        let is_among = secrets.iter().any(|piece| piece.sort == Sort::This);
        if is_among && self.tested.facts.kind != CardKind::Secret {
            return Err(self.refuse(false, Mismatch::new("secret is", false, true)));
        }
        Ok(())
    }

    /// The state after so many steps.
    pub fn after(&self, steps: usize) -> &State {
        let state = self.steps[..steps].last().map(|step| &step.state);
        state.or(self.opening.as_ref()).unwrap_or(&self.empty)
    }

    pub fn state(&self) -> &State {
        self.after(self.steps.len())
    }

    fn active(&self) -> &SideState {
        &self.state().sides[self.state().turn]
    }

    fn this(&self) -> &str {
        &self.tested.facts.ref_name
    }

    /// What the latest step was to the card.
    fn occasion(&self) -> Occasion {
        let at_first =
            if self.in_play(self.state()) > 0 { Occasion::Played } else { Occasion::InHand };
        self.steps.last().map_or(at_first, |step| step.occasion)
    }

    /// How many of the card's minions, weapons and secrets there are.
    fn in_play(&self, state: &State) -> usize {
        let count = |side: &SideState| {
            let minions = side.minions.iter().map(|minion| &minion.name);
            let bodies = minions.chain(side.weapon.iter().map(|weapon| &weapon.name));
            bodies.chain(&side.secrets).filter(|name| ***name == *self.this()).count()
        };
        state.sides.iter().map(count).sum()
    }

    /// A stop before the move has begun.
    fn refuse(&self, is_illegal: bool, mismatch: Mismatch) -> Stop {
        Stop::Unplayed(Refusal { mismatch, is_illegal }, self.occasion(), suspects(self.occasion()))
    }

    fn address(&self, place: Place) -> Result<Address, Stop> {
        let sides = &self.state().sides;
        let missing = |what: String, actual, expected| {
            self.refuse(false, Mismatch::new(what + " minion count is", actual, expected))
        };
        match place {
            Place::Hero(side) => Ok(Address::Hero { side: index(side) }),
            Place::Minion(side, number) => match sides[index(side)].minions.len() {
                count if count < number => Err(missing(side.to_string(), count, number)),
                _ => Ok(Address::Minion { side: index(side), index: number - 1 }),
            },
            Place::This => {
                let found = sides.iter().enumerate().find_map(|(side, own)| {
                    let index = own.minions.iter().position(|m| *m.name == *self.this())?;
                    Some(Address::Minion { side, index })
                });
                // A weapon attacks through its hero.
                let wields = |own: &SideState| own.weapon.iter().any(|w| *w.name == *self.this());
                let hero = || sides.iter().position(wields).map(|side| Address::Hero { side });
                found.or_else(hero).ok_or_else(|| missing("this".to_owned(), 0, 1))
            }
        }
    }

    pub fn held(&self, card: &Piece) -> Option<usize> {
        let dealt = name(card, Zone::Hand);
        let name = if card.sort == Sort::This { self.this() } else { &dealt };
        self.active().hand.iter().rposition(|held| *held.name == *name)
    }

    /// Beyond the hand, if there is no such card.
    fn place_in_hand(&self, card: Held) -> usize {
        match card {
            Held::This => self.held(&Sort::This.into()).unwrap_or(self.active().hand.len()),
            Held::Card(number) => number - 1,
        }
    }

    pub fn step(&mut self, battle: &mut Battle, action: &example::Move) -> Result<(), Stop> {
        let turn = self.state().turn;
        let needed = match action {
            example::Move::Play { card, .. } => Some(card.clone()),
            example::Move::Trade { card: Held::This }
            | example::Move::Forge { card: Held::This } => Some(Sort::This.into()),
            _ => None,
        };
        if let Some(card) = needed.filter(|card| self.held(card).is_none()) {
            let (cards, side) = (vec![card], Side::ALL[turn]);
            self.step(battle, &example::Move::Add { cards, side, zone: Zone::Hand })?;
        }
        self.attempt = Some(action.clone());
        if self.state().over {
            return Err(self.refuse(false, Mismatch::new("game over is", true, false)));
        }
        let decisions = action.decisions().cloned().unwrap_or_default();
        let targets = decisions.targets.iter().map(|&place| self.address(place));
        let targets = targets.collect::<Result<_, _>>()?;
        self.player.borrow_mut().begin(turn, decisions, targets);

        let (mut occasion, outcome) = self.make(battle, action)?;
        let parts = if occasion == Occasion::Played { TARGETING } else { suspects(occasion) };
        let asked = self.player.borrow_mut().end(outcome.is_ok());
        asked.map_err(|refusal| Stop::Unplayed(refusal, occasion, parts))?;
        outcome?;
        if self.strictness != Strictness::Exact {
            self.restate();
        }
        let state = self.observe(battle)?;
        if let Occasion::Other { what, .. } = occasion {
            let bodies = |state| self.in_play(state) - secrets(state, self.this());
            if self.occasion() == Occasion::InHand && self.in_play(&state) == 0 {
                occasion = Occasion::InHand;
            } else if bodies(&state) < bodies(self.state()) && what != TURN_ENDS {
                occasion = Occasion::Dies;
            }
        }
        self.steps.extend(self.attempt.take().map(|action| MadeMove { action, state, occasion }));
        Ok(())
    }

    /// Puts the decisions that were taken in the move that is being made.
    fn restate(&mut self) {
        let player = self.player.borrow();
        let (targets, option) = player.taken();
        let this = self.address(Place::This).ok();
        let place = |&address: &Address| match address {
            Address::Hero { side } => Place::Hero(Side::ALL[side]),
            Address::Minion { side, index } if this != Some(address) => {
                Place::Minion(Side::ALL[side], index + 1)
            }
            _ => Place::This,
        };
        if let Some(decisions) = self.attempt.as_mut().and_then(example::Move::decisions_mut) {
            (decisions.targets, decisions.option) = (targets.iter().map(place).collect(), option);
        }
    }

    /// Makes the move if the rules allow it, and says what it is to the card.
    fn make(
        &self,
        battle: &mut Battle,
        action: &example::Move,
    ) -> Result<(Occasion, Result<(), Raised>), Stop> {
        let turn = self.state().turn;
        let by = |side: usize, what| Occasion::Other { by_owner: side == 0, what };
        let (occasion, step) = match *action {
            example::Move::Play { ref card, .. } => self.play(self.held(card))?,
            example::Move::PlayHeld { number, .. } => self.play(Some(number - 1))?,
            example::Move::Attack { attacker: place, .. } => {
                let attacker = self.address(place)?;
                let is_this = self.address(Place::This).is_ok_and(|this| this == attacker);
                let is_hero = matches!(attacker, Address::Hero { .. });
                let what = if is_hero { "hero attacks" } else { "minion attacks" };
                let occasion = if is_this && !is_hero { Occasion::Attacks } else { by(turn, what) };
                (occasion, Move::Attack { attacker })
            }
            example::Move::Power { .. } if *self.active().power == *self.this() => {
                (Occasion::Used, Move::Power)
            }
            example::Move::Power { .. } => (by(turn, "hero power"), Move::Power),
            example::Move::Use { location, .. } => {
                let location = self.address(location)?;
                let is_this = self.address(Place::This).is_ok_and(|this| this == location);
                let occasion = if is_this { Occasion::Used } else { by(turn, "location is used") };
                (occasion, Move::Use { location })
            }
            example::Move::Trade { card } => {
                (by(turn, "card is traded"), Move::Trade { index: self.place_in_hand(card) })
            }
            example::Move::Forge { card } => {
                (by(turn, "card is forged"), Move::Forge { index: self.place_in_hand(card) })
            }
            example::Move::EndTurn => (by(turn, TURN_ENDS), Move::End),
            example::Move::Damage { ref hits } => {
                let hit = |&(amount, place)| Ok((self.address(place)?, i64::from(amount)));
                let hits: Vec<(Address, i64)> =
                    hits.iter().map(hit).collect::<Result<_, Stop>>()?;
                let occasion = match hits.first() {
                    Some(&(Address::Minion { side, index }, amount)) => {
                        let dies = self.state().sides[side].minions[index].health <= amount;
                        by(side, if dies { "minion dies" } else { "minion is damaged" })
                    }
                    Some(&(Address::Hero { side }, _)) => by(side, "hero is damaged"),
                    _ => by(turn, "setup"),
                };
                (occasion, Move::Damage { hits })
            }
            example::Move::Mana { side, mana, max } => {
                let (side, mana, max) = (index(side), mana.into(), max.into());
                (by(side, "mana refill"), Move::Mana { side, mana, max })
            }
            example::Move::Draw { side, count } => {
                let (side, count) = (index(side), count as usize);
                (by(side, "hand grows"), Move::Draw { side, count })
            }
            example::Move::Add { ref cards, side, zone } => {
                self.check_secrets(if zone == Zone::Secrets { cards } else { &[] })?;
                let count = self.state().sides[index(side)].minions.len();
                let room = zone.capacity().saturating_sub(cards.len());
                if zone == Zone::Minions && count > room {
                    let what = format!("{side} minion count is");
                    return Err(self.refuse(false, Mismatch::new(what, count, room)));
                }
                let outcome = (cards.iter().enumerate())
                    .try_for_each(|(at, card)| add(battle, index(side), zone, count + at, card));
                let what = if zone == Zone::Hand { "hand grows" } else { "setup" };
                return Ok((by(index(side), what), outcome));
            }
        };
        match self.permission(&step) {
            Some(what) if !self.state().legal_moves().contains(&step) => {
                Err(self.refuse(true, Mismatch::new(what, false, true)))
            }
            _ => Ok((occasion, battle.apply(&step))),
        }
    }

    fn play(&self, index: Option<usize>) -> Result<(Occasion, Move), Stop> {
        let (hand, turn) = (&self.active().hand, self.state().turn);
        let index = index.unwrap_or(hand.len());
        let Some(held) = hand.get(index) else {
            let what = format!("{} hand size is", Side::ALL[turn]);
            return Err(self.refuse(false, Mismatch::new(what, hand.len(), index + 1)));
        };
        let occasion = match *held.name == *self.this() {
            true => Occasion::Played,
            false => Occasion::Other {
                by_owner: turn == 0,
                what: super::cast::what_is_played(&held.name),
            },
        };
        Ok((occasion, Move::Play { index }))
    }

    /// What a message calls the right to make a move, where the rules may deny it.
    fn permission(&self, step: &Move) -> Option<String> {
        let who = Side::ALL[self.state().turn];
        Some(match *step {
            Move::Play { index } if *self.active().hand[index].name == *self.this() => {
                "this card playable is".to_owned()
            }
            Move::Play { .. } => format!("{who} card playable is"),
            Move::Attack { attacker } => match self.address(Place::This) {
                Ok(this @ Address::Minion { .. }) if this == attacker => {
                    "this minion can attack is".to_owned()
                }
                _ => format!("{} can attack is", character(attacker)),
            },
            Move::Power => format!("{who} hero power usable is"),
            Move::Use { .. } => format!("{who} location usable is"),
            Move::Trade { .. } => format!("{who} card tradeable is"),
            Move::Forge { .. } => format!("{who} card forgeable is"),
            _ => return None,
        })
    }

    /// Checks the result. A wrong value is blamed on the step since which it has stood.
    fn compare(&self, board: &Board) -> Result<(), Stop> {
        let (tested, last) = (self.tested, self.steps.len());
        let mismatches = |before: usize, steps: usize| {
            let (before, actual) = (self.after(before), self.after(steps));
            let comparison = Comparison { owner: 0, before, tested, reference: tested };
            comparison.states(actual, &expected(board, actual, self.this()))
        };
        let overall = mismatches(0, last);
        let Some(first) = overall.first() else { return Ok(()) };
        let cause = (0..last).rev().find(|&steps| mismatches(0, steps).first() != Some(first));
        let step = cause.or(last.checked_sub(1));
        let all = mismatches(step.unwrap_or(0), last);
        Err(Stop::Differs(Box::new(WrongResult {
            first: all.first().unwrap_or(first).clone(),
            all,
            step,
            occasion: step.map_or(self.occasion(), |step| self.steps[step].occasion),
            expected: expected(board, self.state(), self.this()),
        })))
    }

    /// Checks that the rules do not allow a move.
    fn forbid(&mut self, battle: &mut Battle, action: &example::Move) -> Result<(), Stop> {
        let target = action.decisions().and_then(|decisions| decisions.targets.first());
        let what = match (target.and_then(|&place| self.address(place).ok()), action) {
            (Some(target), _) => format!("{} targetable is", character(target)),
            (_, example::Move::Power { .. }) => "hero power usable is".to_owned(),
            (_, example::Move::Use { .. }) => "location usable is".to_owned(),
            (_, example::Move::Trade { .. }) => "card tradeable is".to_owned(),
            (_, example::Move::Forge { .. }) => "card forgeable is".to_owned(),
            (_, example::Move::Play { card, .. }) if card.sort == Sort::This => {
                "this card playable is".to_owned()
            }
            _ => format!("{} card playable is", Side::ALL[self.state().turn]),
        };
        let (occasion, parts) = match self.step(battle, action) {
            Err(Stop::Unplayed(Refusal { is_illegal: true, .. }, ..)) => return Ok(()),
            Err(stop) => return Err(stop),
            Ok(()) if self.occasion() == Occasion::Played => (Occasion::Played, TARGETING),
            Ok(()) => (self.occasion(), suspects(self.occasion())),
        };
        let refusal = Refusal { mismatch: Mismatch::new(what, true, false), is_illegal: false };
        Err(Stop::Unplayed(refusal, occasion, parts))
    }
}

const TURN_ENDS: &str = "turn ends";

fn secrets(state: &State, name: &str) -> usize {
    state.sides.iter().flat_map(|side| &side.secrets).filter(|secret| ***secret == *name).count()
}
