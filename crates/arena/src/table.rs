//! One game from its deal to its end.

use std::rc::Rc;

use rules::Class;
use simulator::{CardSpec, Era, Game, Id, Move, NoScripts, Outcome, catalogue};

use crate::decks::{self, Card, DECK_SIZE, Wants};
use crate::dice::Dice;
use crate::steer::{Answerer, ChoiceDriver, Questions};
use crate::{Action, Choice};

/// Of the first player, and of the second.
pub(crate) const OPENING_HANDS: [usize; 2] = [3, 4];
/// A player who has made so many moves in a turn is going round in a circle.
const MOST_MOVES: u64 = 60;

/// What one seat starts with. Seat 0 goes first.
pub(crate) struct Deal {
    pub class: Class,
    /// Ids follow this order, so it must say nothing of the deck's.
    pub cards: Vec<Card>,
    /// Indices into `cards`, top card first.
    pub order: Vec<usize>,
}

impl Deal {
    pub fn shuffled(class: Class, cards: Vec<Card>, dice: &mut Dice) -> Self {
        let mut order: Vec<usize> = (0..cards.len()).collect();
        dice.shuffle(&mut order);
        Self { class, cards, order }
    }
}

pub trait Player {
    /// A legal move for whoever's turn it is.
    fn choose(&mut self, game: &Rc<Game>) -> Outcome<Choice>;

    /// Whether the dice take the decisions that its moves leave open.
    fn leaves_it_to_dice(&self) -> bool {
        false
    }
}

pub struct Table {
    pub game: Rc<Game>,
    /// Each seat's cards, as its [`Deal`] lists them.
    pub(crate) dealt: [Vec<Id>; 2],
    pub(crate) steer: ChoiceDriver,
    seed: u64,
    /// In this turn.
    moves: u64,
}

impl Table {
    /// A game that has begun, between random classes with decks from our pool.
    pub fn of_pool(seed: u64) -> Outcome<Self> {
        Self::with_guests(&[], seed)
    }

    /// Likewise, but with a whole deck of these cards each, if there are any.
    pub fn with_guests(guests: &[Rc<CardSpec>], seed: u64) -> Outcome<Self> {
        let dice = &mut Dice::new(&[seed]);
        let deals = [0, 1].map(|_| {
            let class = decks::class_among(&[], dice);
            let cards = match guests.len() {
                0 => decks::fill(class, DECK_SIZE, &Wants::default(), dice),
                count => (0..DECK_SIZE).map(|_| guests[dice.below(count)].clone()).collect(),
            };
            Deal::shuffled(class, cards, dice)
        });
        let table = Self::new(&deals, seed)?;
        table.begin(1).map(|()| table)
    }

    /// With the opening hands dealt, and no turn begun.
    pub(crate) fn new(deals: &[Deal; 2], seed: u64) -> Outcome<Self> {
        let steer = ChoiceDriver::new(Dice::new(&[seed, u64::MAX]));
        let game = Game::new(Rc::new(NoScripts), steer.driver());
        game.set_era(Era::Today);
        let mut dealt = [Vec::new(), Vec::new()];
        for ((deal, ids), side) in deals.iter().zip(&mut dealt).zip(&game.sides) {
            *ids = deal.cards.iter().map(|it| game.new_card(it.clone())).collect::<Outcome<_>>()?;
            ids.iter().for_each(|&card| game[card].drawn.set(false));
            side.deck.replace(deal.order.iter().map(|&at| ids[at]).collect());
            side.deck_left.set(ids.len() as i64);
        }
        let heroes = [0, 1].map(|seat| catalogue::hero(deals[seat].class).to_owned());
        game.start(&simulator::Setup { heroes, decks: Default::default() })?;
        let table = Self { game: Rc::new(game), dealt, steer, seed, moves: 0 };
        for (player, size) in Id::PLAYERS.into_iter().zip(OPENING_HANDS) {
            table.deal_out(player, size)?;
        }
        Ok(table)
    }

    /// These are not draws, and set nothing off. A card may have changed hand or deck already.
    fn deal_out(&self, player: Id, count: usize) -> Outcome {
        let (game, side) = (&self.game, self.game.side(player));
        for _ in 0..count {
            if side.deck_left.on() && side.hand.len() < 9 {
                let card = game.take_top_card(player)?;
                side.hand.push(card);
                game.attach(card, player)?;
            }
        }
        Ok(())
    }

    /// Swaps these cards of the hand for others, and then shuffles them into the deck.
    pub(crate) fn mulligan(&self, player: Id, cards: &[Id]) -> Outcome {
        if cards.is_empty() {
            return Ok(());
        }
        cards.iter().try_for_each(|card| self.game.side(player).hand.remove(card))?;
        self.deal_out(player, cards.len())?;
        cards.iter().try_for_each(|&card| self.game.put_back(player, card))?;
        self.game.shuffle_deck(player)
    }

    /// Gives The Coin, and starts the first turn, in which each player has so many crystals.
    pub(crate) fn begin(&self, crystals: i64) -> Outcome {
        let game = &self.game;
        game.apply(&Move::Give { side: 1, cards: vec!["The Coin".to_owned()] })?;
        game.age_hands();
        // More than the usual, by what the start of the game gave.
        let [first, second] = [0, 1].map(|side| crystals + game.sides[side].max_mana.get());
        game.apply(&Move::Mana { side: 0, mana: first.min(10), max: first.min(10) })?;
        game.apply(&Move::Mana { side: 1, mana: 0, max: (second - 1).min(10) })?;
        game.apply(&Move::Draw { side: 0, count: 1 })
    }

    /// The next move's. They hang only on its place in the game, so that two games which have
    /// parted still roll alike.
    pub(crate) fn dice(&self) -> Dice {
        Dice::new(&[self.seed, self.game.turn() as u64, self.moves])
    }

    /// After a fault the game is in no state to go on.
    pub(crate) fn make(&mut self, choice: Choice, later: Answerer) -> Outcome<Questions> {
        let met = self.steer.make(&self.game, choice, later, self.dice())?;
        self.moves = if choice.action == Action::End { 0 } else { self.moves + 1 };
        Ok(met)
    }

    pub(crate) fn ask(&self, player: &mut dyn Player) -> Outcome<Choice> {
        if self.moves < MOST_MOVES { player.choose(&self.game) } else { Ok(Action::End.into()) }
    }

    /// Makes the player's next move.
    pub fn step(&mut self, player: &mut dyn Player) -> Outcome<Choice> {
        let choice = self.ask(player)?;
        let later = if player.leaves_it_to_dice() { Answerer::Dice } else { Answerer::Bot };
        self.make(choice, later).map(|_| choice)
    }

    pub fn seat_to_move(&self) -> usize {
        self.game.current_player().side()
    }

    pub fn is_over(&self) -> bool {
        self.game.over.on()
    }

    /// The seat whose hero alone is alive.
    pub fn winner(&self) -> Option<usize> {
        let is_dead = |seat: usize| self.game[self.game.sides[seat].hero.get()].dead.on();
        (0..2).find(|&seat| !is_dead(seat) && is_dead(1 - seat))
    }

    /// Returns the winner.
    pub fn play_out(&mut self, players: [&mut dyn Player; 2]) -> Outcome<Option<usize>> {
        while !self.is_over() {
            self.step(players[self.seat_to_move()])?;
        }
        Ok(self.winner())
    }
}
