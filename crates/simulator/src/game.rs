//! The game itself: its entities, its budgets, and its dealings with the driver.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Index;
use std::rc::Rc;

use rules::Term;

use crate::language::ledger::Ledger;
use crate::listener::Watch;
use crate::store::{Store, Trunk};
use crate::tag::Event;
use crate::{
    Address, Candidate, CardKind, CardSpec, Cause, Entity, Fault, Id, Kind, List, Number, Outcome,
    Question, Scripts, Side, Value,
};

/// The work that one move may take. No recorded move of a benchmark card needs more.
const STEPS_PER_MOVE: i64 = 400_000;
/// How deeply triggers, actions and conditions may nest.
const MAX_DEPTH: u32 = 100;

pub struct Game {
    pub sides: [Side; 2],
    pub over: Number,
    pub last_card: Cell<Option<Id>>,
    pub(crate) active: Cell<Id>,
    pub(crate) rounds: Number,
    pub(crate) arrivals: Number,
    /// Characters whose deaths wait for the next check.
    pub(crate) dying: List<Id>,
    pub(crate) watches: RefCell<HashMap<*const Event, Watch>>,
    /// Stands in for each card of the collection in turn, while a query tests them.
    pub(crate) sample: Cell<Option<Id>>,
    /// While the game is only being looked at, rolls give their lowest value.
    pub(crate) looking: Cell<bool>,
    /// Whether the last observation needed such a roll.
    pub looked_at_random: Cell<bool>,
    pub(crate) scripts: Rc<dyn Scripts>,
    pub(crate) store: Store,
    /// Each of its branches holds a clone.
    pub(crate) branches: Rc<()>,
    /// What a branch holds of its trunk's `branches`.
    _lease: Option<Rc<()>>,
    pub(crate) ledger: Ledger,
    pub(crate) stated: Stated,
    driver: SharedDriver,
    /// The steps that each move starts with.
    pub(crate) allowance: Cell<i64>,
    steps: Cell<i64>,
    depth: Cell<u32>,
}

/// The [`crate::Choices`] of the move in progress that have not been used yet.
#[derive(Default)]
pub(crate) struct Stated {
    pub target: Cell<Option<Id>>,
    pub option: Cell<Option<usize>>,
    pub position: Cell<Option<usize>>,
}

impl Index<Id> for Game {
    type Output = Entity;

    #[inline]
    fn index(&self, id: Id) -> &Entity {
        self.store.get(id)
    }
}

impl Game {
    /// An empty table. Call [`Game::start`] next.
    pub fn new(scripts: Rc<dyn Scripts>, driver: SharedDriver) -> Self {
        Self {
            sides: Default::default(),
            over: Number::default(),
            last_card: Cell::default(),
            active: Cell::new(Id::PLAYERS[0]),
            rounds: Number::default(),
            arrivals: Number::default(),
            dying: List::default(),
            watches: RefCell::default(),
            sample: Cell::default(),
            looking: Cell::default(),
            looked_at_random: Cell::default(),
            scripts,
            store: Store::new(),
            branches: Rc::default(),
            _lease: None,
            ledger: Ledger::default(),
            stated: Stated::default(),
            driver,
            allowance: Cell::new(STEPS_PER_MOVE),
            steps: Cell::new(STEPS_PER_MOVE),
            depth: Cell::default(),
        }
    }

    /// A copy that lacks its entities, and still shares the original's tags; see [`Game::fork`].
    pub(crate) fn shallow_copy(
        &self,
        scripts: Rc<dyn Scripts>,
        driver: SharedDriver,
        trunk: Option<Rc<Self>>,
    ) -> Self {
        Self {
            sides: self.sides.clone(),
            over: self.over.clone(),
            last_card: self.last_card.clone(),
            active: self.active.clone(),
            rounds: self.rounds.clone(),
            arrivals: self.arrivals.clone(),
            dying: self.dying.clone(),
            watches: self.watches.clone(),
            sample: self.sample.clone(),
            looking: self.looking.clone(),
            looked_at_random: self.looked_at_random.clone(),
            branches: Rc::default(),
            _lease: trunk.as_ref().map(|trunk| trunk.branches.clone()),
            store: self.store.like(trunk.map(|trunk| trunk as Trunk)),
            ledger: self.ledger.clone(),

            scripts,
            stated: Stated::default(),
            driver,
            allowance: self.allowance.clone(),
            steps: Cell::new(STEPS_PER_MOVE),
            depth: Cell::default(),
        }
    }

    pub fn entity(&self, id: Id) -> &Entity {
        &self[id]
    }

    /// The side of a player or a deck.
    pub fn side(&self, id: Id) -> &Side {
        &self.sides[id.side()]
    }

    pub fn current_player(&self) -> Id {
        self.active.get()
    }

    pub fn other_player(&self) -> Id {
        self.active.get().opponent()
    }

    /// Spends some of the move's budget. Once it is gone, every further call fails too.
    #[inline]
    pub fn spend(&self, steps: i64) -> Outcome {
        self.steps.set(self.steps.get() - steps);
        if self.steps.get() < 0 {
            return Err(Fault::new(
                Cause::OutOfSteps,
                "the move does not end: it ran out of steps",
            ));
        }
        Ok(())
    }

    /// Lowers the budget of each move, here and in later copies, so that an endless one fails sooner.
    pub fn limit_steps(&self, steps: i64) {
        self.allowance.set(steps.min(STEPS_PER_MOVE));
    }

    /// Lets a game be read after a move has run out of steps.
    pub fn renew_steps(&self) {
        self.steps.set(self.allowance.get());
    }

    /// Runs one move on a fresh budget. Overspending fails it even if a script hid the fault.
    pub(crate) fn budgeted<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        self.renew_steps();
        let result = work()?;
        self.spend(0)?;
        Ok(result)
    }

    /// Runs something that may lead back to itself.
    pub fn nested<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        self.spend(1)?;
        let depth = self.depth.get();
        if depth == MAX_DEPTH {
            return Err(Fault::new(Cause::TooDeep, "effects set each other off without end"));
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    /// The entity, if it is of a kind that has `attribute`.
    #[inline]
    pub fn need(&self, value: impl Into<Value>, kinds: &[Kind], attribute: &str) -> Outcome<Id> {
        match value.into() {
            Value::Entity(id) if kinds.contains(&self[id].kind) => Ok(id),
            other => Err(self.lacks(other, attribute)),
        }
    }

    /// The card, if it is of the kind that has `attribute`.
    pub fn need_card(
        &self,
        value: impl Into<Value>,
        kind: CardKind,
        attribute: &str,
    ) -> Outcome<Id> {
        match value.into() {
            Value::Entity(id) if self.card_kind(id) == Some(kind) => Ok(id),
            other => Err(self.lacks(other, attribute)),
        }
    }

    #[cold]
    pub fn lacks(&self, value: Value, attribute: &str) -> Fault {
        let name = match value {
            Value::None => "NoneType".to_owned(),
            Value::Number(_) => "int".to_owned(),
            Value::Opaque(_) => "object".to_owned(),
            Value::Entity(id) => match &*self[id].spec.borrow() {
                Some(spec) => spec.type_name.to_string(),
                None => format!("{:?}", self[id].kind),
            },
        };
        Fault::no_attribute(&name, attribute)
    }

    pub fn spec(&self, card: impl Into<Value>) -> Outcome<Rc<CardSpec>> {
        self.read_spec(card.into(), Rc::clone)
    }

    /// `read` must not call into the game.
    #[inline]
    pub(crate) fn read_spec<T>(
        &self,
        card: Value,
        read: impl FnOnce(&Rc<CardSpec>) -> T,
    ) -> Outcome<T> {
        if let Value::Entity(id) = card
            && let Some(spec) = &*self[id].spec.borrow()
        {
            return Ok(read(spec));
        }
        Err(self.lacks(card, "ref_name"))
    }

    #[inline]
    pub fn card_kind(&self, id: Id) -> Option<CardKind> {
        self[id].spec.borrow().as_ref().map(|spec| spec.kind)
    }

    /// Whose it is, if it is anybody's yet.
    #[inline]
    pub(crate) fn player_of(&self, value: impl Into<Value>) -> Outcome<Option<Id>> {
        Ok(self[self.need(value, Kind::OBJECT, "player")?].player.get())
    }

    /// The player of something that has to have one.
    #[inline]
    pub fn controller(&self, value: impl Into<Value>) -> Outcome<Id> {
        self.need(self.player_of(value)?, Kind::PLAYER, "game")
    }

    /// The card of a minion, hero or weapon, for the sake of its `attribute`.
    #[inline]
    pub(crate) fn card_of(&self, value: impl Into<Value>, attribute: &str) -> Outcome<Id> {
        self.need(self[self.need(value, Kind::BODY, "card")?].card.get(), Kind::CARD, attribute)
    }

    /// Fails for what has no way to reach the game.
    pub(crate) fn need_game(&self, value: impl Into<Value>) -> Outcome {
        match value.into() {
            Value::Entity(id) if self[id].kind == Kind::Player || self[id].in_game.on() => Ok(()),
            other => Err(self.lacks(other, "game")),
        }
    }

    /// Whether it is a minion or a minion's card.
    pub fn is_minion(&self, value: impl Into<Value>) -> Outcome<bool> {
        let id = self.need(value, Kind::OBJECT, "is_minion")?;
        Ok(self[id].kind == Kind::Minion || self.card_kind(id) == Some(CardKind::Minion))
    }

    /// Whether it is a weapon or a weapon's card.
    pub fn is_weapon(&self, value: impl Into<Value>) -> Outcome<bool> {
        let id = self.need(value, Kind::OBJECT, "is_weapon")?;
        Ok(self[id].kind == Kind::Weapon || self.card_kind(id) == Some(CardKind::Weapon))
    }

    pub fn is_spell(&self, value: impl Into<Value>) -> Outcome<bool> {
        let id = self.need(value, Kind::OBJECT, "is_spell")?;
        Ok(matches!(self.card_kind(id), Some(CardKind::Spell | CardKind::Secret)))
    }

    pub(crate) fn is_kind(&self, value: Value, kind: Kind, test: &str) -> Outcome<bool> {
        Ok(self[self.need(value, Kind::OBJECT, test)?].kind == kind)
    }

    /// Whether it can still be acted on.
    pub fn is_valid(&self, value: impl Into<Value>) -> Outcome<bool> {
        let kinds = [Kind::Minion, Kind::Hero, Kind::Player, Kind::Weapon, Kind::Card];
        let entity = &self[self.need(value, &kinds, "is_valid")?];
        Ok(!entity.dead.on() && !entity.removed.on())
    }

    pub fn address(&self, id: Id) -> Address {
        for (side, own) in self.sides.iter().enumerate() {
            if own.hero.get() == id {
                return Address::Hero { side };
            }
            if let Some(index) = own.minions.position(&id) {
                return Address::Minion { side, index };
            }
        }
        Address::Elsewhere
    }

    pub fn roll(&self, low: i64, high: i64) -> Outcome<i64> {
        if low > high {
            return Err(Fault::new(Cause::NothingToChoose, "there is nothing to choose from"));
        }
        self.looked_at_random.set(self.looking.get());
        let value = if self.looking.get() { low } else { self.driver.borrow_mut().roll(low, high) };
        answer((low..=high).contains(&value).then_some(value))
    }

    /// The index of a random one of `items`.
    pub fn pick(&self, items: impl Iterator<Item = Value>) -> Outcome<usize> {
        if self.driver.borrow().ignores_candidates() {
            return self.roll(0, items.count() as i64 - 1).map(|index| index as usize);
        }
        let candidates: Vec<_> = items.map(|item| self.candidate(item)).collect();
        self.pick_candidate(&candidates)
    }

    pub(crate) fn pick_id(&self, items: &[Id]) -> Outcome<Id> {
        Ok(items[self.pick(items.iter().map(|&id| id.into()))?])
    }

    pub(crate) fn pick_candidate(&self, candidates: &[Candidate]) -> Outcome<usize> {
        if candidates.is_empty() || self.looking.get() {
            return self.roll(0, candidates.len() as i64 - 1).map(|_| 0);
        }
        let index = self.driver.borrow_mut().pick(candidates);
        answer((index < candidates.len()).then_some(index))
    }

    fn candidate(&self, item: Value) -> Candidate {
        match item {
            Value::Number(number) => Candidate::Number(number),
            Value::Entity(id) => match &*self[id].spec.borrow() {
                Some(spec) => spec.candidate(),
                None => Candidate::Character(self.address(id)),
            },
            Value::None | Value::Opaque(_) => Candidate::Other,
        }
    }

    pub fn choose_target(&self, targets: &[Id]) -> Outcome<Id> {
        self.may_ask(targets.len())?;
        if let Some(index) = self.decided(Question::Target(targets)) {
            return answer(targets.get(index).copied());
        }
        let offered: Vec<_> = targets.iter().map(|&target| self.address(target)).collect();
        self.check_target(targets)?;
        match self.stated.target.take() {
            Some(target) => Ok(target),
            None => answer(targets.get(self.driver.borrow_mut().choose_target(&offered)).copied()),
        }
    }

    pub fn choose_position(&self, player: Id) -> Outcome<i64> {
        self.may_ask(1)?;
        let minions = self.side(player).minions.len();
        self.check_position(player)?;
        let stated = self.decided(Question::Position(minions)).or(self.stated.position.take());
        let position = stated.unwrap_or_else(|| self.driver.borrow_mut().choose_position(minions));
        answer((position <= minions).then_some(position as i64))
    }

    /// The index of a chosen option. Cards say for themselves whether they may be chosen.
    pub fn choose_option(&self, options: &[Value], player: Id) -> Outcome<usize> {
        let mut legal = Vec::new();
        for (index, option) in options.iter().enumerate() {
            match *option {
                Value::Entity(id)
                    if self[id].kind == Kind::Card && !self.can_choose(id, player)? => {}
                _ => legal.push(index),
            }
        }
        self.choose_among(&legal)
    }

    fn choose_among(&self, legal: &[usize]) -> Outcome<usize> {
        self.may_ask(legal.len())?;
        let index = match self.stated.option.take() {
            Some(index) if legal.contains(&index) => index,
            Some(index) => return Err(Fault::illegal(format!("option {index} is not on offer"))),
            None => self.driver.borrow_mut().choose_option(legal),
        };
        answer(legal.contains(&index).then_some(index))
    }

    /// One of a program's options. Unless they are its own Choose One, which `is_keyword` says, they
    /// are put to the player as a Discover is.
    pub(crate) fn choose_of(
        &self,
        options: &[Term],
        open: &[usize],
        is_keyword: impl FnOnce() -> bool,
    ) -> Outcome<usize> {
        self.may_ask(open.len())?;
        if let Some(index) = self.decided(Question::Option { options, open }) {
            return answer(open.get(index).copied());
        }
        if is_keyword() {
            return self.choose_among(open);
        }
        let offered: Vec<_> = open.iter().map(|&index| Candidate::Number(index as i64)).collect();
        Ok(open[self.offer(&offered)?])
    }

    fn decided(&self, question: Question) -> Option<usize> {
        self.driver.borrow_mut().decide(self, question)
    }

    /// One of the cards that Discover or Dredge offers. Unless the player is asked, the dice pick.
    pub(crate) fn choose_card(&self, cards: &[Id], asks: bool) -> Outcome<Option<Id>> {
        if cards.is_empty() || !asks {
            return (!cards.is_empty()).then(|| self.pick_id(cards)).transpose();
        }
        self.may_ask(cards.len())?;
        if let Some(index) = self.decided(Question::Card(cards)) {
            return answer(cards.get(index).copied()).map(Some);
        }
        let offered: Vec<_> = cards.iter().map(|&card| self.candidate(card.into())).collect();
        Ok(Some(cards[self.offer(&offered)?]))
    }

    fn offer(&self, offered: &[Candidate]) -> Outcome<usize> {
        self.may_ask(offered.len())?;
        let stated = self.stated.option.take();
        let index = stated.unwrap_or_else(|| self.driver.borrow_mut().choose_card(offered));
        answer((index < offered.len()).then_some(index))
    }

    /// Fails if the move states a target that is not one of these.
    pub(crate) fn check_target(&self, targets: &[Id]) -> Outcome {
        match self.stated.target.get() {
            Some(target) if !targets.contains(&target) => {
                Err(Fault::illegal(format!("{} is not a target on offer", self.address(target))))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the move states a position beyond the player's minions.
    pub(crate) fn check_position(&self, player: Id) -> Outcome {
        match self.stated.position.get() {
            Some(position) if position > self.side(player).minions.len() => {
                Err(Fault::illegal(format!("the board has no position {position}")))
            }
            _ => Ok(()),
        }
    }

    fn may_ask(&self, options: usize) -> Outcome {
        if self.looking.get() {
            return Err(Fault::illegal("a card asked for a decision before it was played"));
        }
        if options == 0 {
            return Err(Fault::new(Cause::NothingToChoose, "there is nothing to choose from"));
        }
        Ok(())
    }
}

impl CardSpec {
    pub(crate) fn candidate(&self) -> Candidate {
        Candidate::Card { cost: self.cost, name: self.ref_name.clone() }
    }
}

fn answer<T>(valid: Option<T>) -> Outcome<T> {
    valid.ok_or_else(|| Fault::illegal("the driver's answer is not among those offered"))
}

/// The caller keeps a clone, to steer the driver between moves and to read what it was asked.
pub type SharedDriver = Rc<RefCell<dyn Driver>>;

/// The game never offers an empty list or range. An answer outside it is a fault.
pub trait Driver {
    /// Is asked first, and answers with a position or an index into what is offered or open. It may
    /// read the game, but not make it roll. `None` leaves it to the move and the methods below.
    fn decide(&mut self, _: &Game, _: Question) -> Option<usize> {
        None
    }

    /// A driver that says so is asked for a roll in place of [`Driver::pick`], which is quicker.
    fn ignores_candidates(&self) -> bool {
        false
    }

    /// A number from `low` to `high`, both included.
    fn roll(&mut self, low: i64, high: i64) -> i64;

    /// The index of a random candidate. A driver that ranks them first gives the same outcome to
    /// two programs that list the same candidates in different orders.
    fn pick(&mut self, candidates: &[Candidate]) -> usize {
        self.roll(0, candidates.len() as i64 - 1) as usize
    }

    /// The index of the card that the player Discovers or Dredges.
    fn choose_card(&mut self, offered: &[Candidate]) -> usize {
        self.pick(offered)
    }

    /// An index into `offered`.
    fn choose_target(&mut self, offered: &[Address]) -> usize;

    /// Where a played minion goes, from 0 to `minions`, both included.
    fn choose_position(&mut self, minions: usize) -> usize;

    /// One of the values in `legal`.
    fn choose_option(&mut self, legal: &[usize]) -> usize;
}
