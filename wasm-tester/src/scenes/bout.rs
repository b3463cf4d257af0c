//! Turns a plan's intents into moves, and makes each in two games at once.

use std::rc::Rc;

use card::example::{Board, Decisions, Held, Move, Piece, Place, Side, Sort, Zone};
use card::{Keyword, MAX_NUMBER};
use python_host::{Battle, MinionState, SideState, State};
use report::replay::Origin;

use super::pieces::{Character, fitted};
use super::plan::{Intent, Plan};
use crate::examples::cast::{self, Cast, index};
use crate::examples::player::Refusal;
use crate::examples::stage::{Stage, Stop};

/// Longer than this, a scene would not be followed.
const MOST_MOVES: usize = 32;

/// Why a bout ends early.
pub enum End {
    Parted,
    /// A program raised, or the scene has run on too long.
    Spoilt,
}

pub struct Bout<'a> {
    pub plan: &'a Plan,
    pub cast: &'a Cast,
    pub unmarked: Option<Keyword>,
    pub lead: (Stage<'a>, Battle),
    pub rival: Option<(Stage<'a>, Battle)>,
    /// The name of the minion at which the card was played.
    pub aimed: Option<Rc<str>>,
}

impl Bout<'_> {
    fn state(&self) -> &State {
        self.lead.0.state()
    }

    fn side(&self, side: Side) -> &SideState {
        &self.state().sides[index(side)]
    }

    pub fn differ(&self) -> bool {
        let Some((rival, _)) = &self.rival else { return false };
        let seen = |stage| unmarked(expectation(stage, self.cast), self.unmarked);
        self.state() != rival.state() && seen(&self.lead.0) != seen(rival)
    }

    /// Makes a move in both games, unless the lead forbids it.
    fn make(&mut self, action: &Move) -> Result<(), End> {
        let (stage, battle) = &mut self.lead;
        match stage.step(battle, action) {
            Ok(()) if stage.steps.len() <= MOST_MOVES => {}
            Err(Stop::Unplayed(..)) => return Ok(()),
            _ => return Err(End::Spoilt),
        }
        if let (Some((rival, battle)), Some(made)) = (&mut self.rival, stage.steps.last()) {
            match rival.step(battle, &made.action) {
                Ok(()) => {}
                Err(Stop::Unplayed(Refusal { is_illegal: true, .. }, ..)) => {
                    return Err(End::Parted);
                }
                Err(_) => return Err(End::Spoilt),
            }
        }
        if self.differ() { Err(End::Parted) } else { Ok(()) }
    }

    fn turn_to(&mut self, side: Side) -> Result<(), End> {
        if self.state().turn == index(side) { Ok(()) } else { self.make(&Move::EndTurn) }
    }

    fn afford(&mut self, side: Side, cost: i64) -> Result<(), End> {
        let own = self.side(side);
        if own.mana >= cost {
            return Ok(());
        }
        let (mana, max) = (amount(cost.max(own.max_mana)), amount(own.max_mana).min(10));
        self.make(&Move::Mana { side, mana, max })
    }

    pub fn enact(&mut self, intent: &Intent) -> Result<(), End> {
        let action = match intent {
            Intent::Play(side, piece, at) => return self.play(*side, piece, at.as_ref()),
            Intent::PlayNewest => {
                self.turn_to(Side::Friendly)?;
                let hand = &self.side(Side::Friendly).hand;
                let (number, Some(newest)) = (hand.len(), hand.last()) else { return Ok(()) };
                self.afford(Side::Friendly, newest.cost)?;
                Move::PlayHeld { number, decisions: Decisions::default() }
            }
            Intent::Attack(attacker, target) => {
                let Some((side, _)) = self.find(attacker) else { return Ok(()) };
                self.turn_to(side)?;
                let decisions = self.aim(Some(target))?;
                let Some(attacker) = self.place(attacker)? else { return Ok(()) };
                Move::Attack { attacker, decisions }
            }
            Intent::Power(side, at) => {
                self.turn_to(*side)?;
                self.afford(*side, 2)?;
                Move::Power { decisions: self.aim(at.as_ref())? }
            }
            Intent::Use(location, at) => {
                self.turn_to(Side::Friendly)?;
                let Some(location) = self.place(location)? else { return Ok(()) };
                let decisions = Decisions { option: self.plan.option(), ..self.aim(at.as_ref())? };
                Move::Use { location, decisions }
            }
            Intent::Trade(piece) | Intent::Forge(piece) => {
                self.turn_to(Side::Friendly)?;
                let Some(at) = self.lead.0.held(piece) else { return Ok(()) };
                let card = if piece.sort == Sort::This { Held::This } else { Held::Card(at + 1) };
                if matches!(intent, Intent::Trade(_)) {
                    Move::Trade { card }
                } else {
                    Move::Forge { card }
                }
            }
            Intent::Hurt(mark, damage) => {
                let Some(place) = self.place(mark)? else { return Ok(()) };
                Move::Damage { hits: vec![(*damage, place)] }
            }
            Intent::Kill(mark) => return self.kill(mark),
            Intent::Draw(side) => Move::Draw { side: *side, count: 1 },
            Intent::EndTurn => Move::EndTurn,
        };
        self.make(&action)
    }

    fn play(&mut self, side: Side, piece: &Piece, at: Option<&Character>) -> Result<(), End> {
        self.turn_to(side)?;
        let Some(card) = fitted(piece, Zone::Hand) else { return Ok(()) };
        let is_this = card.sort == Sort::This;
        if !is_this && self.lead.0.held(&card).is_none() {
            self.make(&Move::Add { cards: vec![card.clone()], side, zone: Zone::Hand })?;
        }
        let held = self.lead.0.held(&card).and_then(|at| self.side(side).hand.get(at));
        let Some(cost) = held.map(|held| held.cost) else { return Ok(()) };
        self.afford(side, cost)?;
        let mut decisions = self.aim(at)?;
        if is_this {
            (decisions.option, decisions.position) = (self.plan.option(), self.plan.position());
            let aimed = at.and_then(|mark| self.find(mark)?.1);
            self.aimed = aimed.map(|(_, minion)| minion.name.clone());
        }
        self.make(&Move::Play { card, decisions })
    }

    fn kill(&mut self, mark: &Character) -> Result<(), End> {
        // The first blow may only break a Divine Shield.
        for _ in 0..2 {
            let Some(place) = self.place(mark)? else { break };
            let Some((_, Some((_, minion)))) = self.find(mark) else { break };
            let is_shielded = minion.keywords.contains(&Keyword::DivineShield);
            let damage = if is_shielded { 1 } else { amount(minion.health) };
            self.make(&Move::Damage { hits: vec![(damage, place)] })?;
            if !is_shielded {
                break;
            }
        }
        Ok(())
    }

    fn aim(&mut self, at: Option<&Character>) -> Result<Decisions, End> {
        let target = at.map(|mark| self.place(mark)).transpose()?.flatten();
        Ok(Decisions { targets: target.into_iter().collect(), ..Decisions::default() })
    }

    /// Where a mark stands. A minion that has been used up is first replaced.
    fn place(&mut self, mark: &Character) -> Result<Option<Place>, End> {
        if let (Character::Like(side, piece), None) = (mark, self.find(mark))
            && let Some(card) = fitted(piece, Zone::Minions)
        {
            self.make(&Move::Add { cards: vec![card], side: *side, zone: Zone::Minions })?;
        }
        Ok(self.find(mark).map(|(side, minion)| match minion {
            _ if *mark == Character::This => Place::This,
            Some((at, _)) => Place::Minion(side, at + 1),
            None => Place::Hero(side),
        }))
    }

    /// A mark's side, and its minion unless it is the hero.
    fn find(&self, mark: &Character) -> Option<(Side, Option<(usize, &MinionState)>)> {
        let this = self.lead.0.tested.facts.ref_name.as_str();
        let row = |side| self.side(side).minions.iter().enumerate();
        let on =
            |side, name: &str| Some((side, Some(row(side).find(|(_, it)| *it.name == *name)?)));
        let anywhere = |name: &str| Side::ALL.iter().find_map(|&side| on(side, name));
        match *mark {
            Character::This => anywhere(this).or_else(|| {
                let weapon = self.side(Side::Friendly).weapon.as_ref();
                weapon.filter(|weapon| *weapon.name == *this).map(|_| (Side::Friendly, None))
            }),
            Character::Hero(side) => Some((side, None)),
            Character::First(side) => {
                Some((side, Some(row(side).find(|(_, it)| *it.name != *this)?)))
            }
            Character::Last(side) => Some((side, Some(row(side).next_back()?))),
            Character::Like(side, ref piece) => {
                on(side, &cast::name(&fitted(piece, Zone::Minions)?, Zone::Minions))
            }
            Character::Aimed => anywhere(self.aimed.as_deref()?),
        }
    }
}

fn amount(number: i64) -> u32 {
    u32::try_from(number).unwrap_or_default().min(MAX_NUMBER)
}

/// All that an example can say of the present state.
pub fn expectation(stage: &Stage, cast: &Cast) -> Board {
    let (replay_writer, opening) = (stage.replay_writer(), stage.opening.as_ref());
    let replay = replay_writer.replay(Origin::Example(1), &cast.setup, opening, Vec::new(), None);
    let board = replay_writer.state(stage.state()).expectation(&replay.opening);
    Board { printed: Default::default(), ..board }
}

/// Without a keyword of the card itself.
pub fn unmarked(mut board: Board, keyword: Option<Keyword>) -> Board {
    let zones = board.friendly.zones.values_mut().chain(board.enemy.zones.values_mut());
    for piece in zones.flatten().filter(|piece| piece.sort == Sort::This) {
        piece.traits.retain(|other, _| Some(*other) != keyword);
    }
    board
}
