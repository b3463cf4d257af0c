//! Starting a game and applying moves. Every move enters through [`Game::perform`].

use std::rc::Rc;

use rules::{Event, Keyword};

use crate::language::Happening;
use crate::today::harm::entity;
use crate::{
    Address, Body, CardKind, Cause, Choices, Fault, Game, Id, Kind, Move, Number, Outcome, Setup,
    Signal, Value, catalogue, player::MAX_MANA,
};

/// The game is drawn when side 0 would begin its turn for this many times more.
const MAX_ROUNDS: i64 = 50;

fn player_at(side: usize) -> Outcome<Id> {
    Id::PLAYERS.get(side).copied().ok_or_else(|| Fault::illegal(format!("there is no side {side}")))
}

impl Game {
    pub fn start(&self, setup: &Setup) -> Outcome {
        self.budgeted(|| {
            for (index, player) in Id::PLAYERS.into_iter().enumerate() {
                let side = self.side(player);
                let card = self.deal(&setup.heroes[index])?;
                let is_declared = self.declared(card).is_some();
                // A declared hero's power can be set only once both sides have a hero.
                let seated = if is_declared { self.deal(catalogue::HEROES[0])? } else { card };
                let hero = self.create_hero(seated, player)?;
                self[hero].card.set(Some(card));
                self[hero].class.set(self[card].class.get());
                side.hero.set(hero);
                for name in &setup.decks[index] {
                    let card = self.deal(name)?;
                    self[card].drawn.set(false);
                    side.deck.push(card);
                    side.deck_left.add(1);
                }
            }
            for player in Id::PLAYERS {
                self.resolve(
                    self.card_of(self.side(player).hero.get(), "name")?,
                    player,
                    None,
                    false,
                )?;
            }
            Id::PLAYERS
                .into_iter()
                .try_for_each(|player| self.happen(self.act_of(Event::GameStarts, player, 0)))
        })
    }

    /// Makes a move, and leaves its decisions to the driver.
    pub fn apply(&self, step: &Move) -> Outcome {
        self.perform(step, &Choices::default())
    }

    /// A wrong position, or a wrong target for a spell, attack or power, is refused before anything
    /// changes. Other choices are judged when the card asks, so try those on a [`Game::fork`].
    pub fn perform(&self, step: &Move, choices: &Choices) -> Outcome {
        if Rc::strong_count(&self.branches) > 1 {
            return Err(Fault::illegal("a game cannot move while it has branches"));
        }
        let target = choices.target.map(|address| self.at(address)).transpose();
        self.stated.target.set(target.map_err(|fault| Fault::illegal(fault.message))?);
        self.stated.option.set(choices.option);
        self.stated.position.set(choices.position);
        let outcome = self.budgeted(|| self.make(step).and_then(|()| self.settle()));
        self.stated.target.set(None);
        self.stated.option.set(None);
        self.stated.position.set(None);
        outcome
    }

    /// Hearthbreaker leaves some of its dead on the board until a later move.
    fn settle(&self) -> Outcome {
        self.refresh()?;
        if self.is_today() { self.clear_the_spent() } else { Ok(()) }
    }

    fn make(&self, step: &Move) -> Outcome {
        let held = |index: &usize| {
            let card = self.side(self.current_player()).hand.get(*index);
            card.ok_or_else(|| Fault::new(Cause::NothingAt, "the hand has no such card"))
        };
        match step {
            Move::Mana { side, mana, max } => {
                let side = self.side(player_at(*side)?);
                side.mana.set(*mana);
                side.max_mana.set(*max);
                Ok(())
            }
            Move::Give { side, cards } => self.deal_out(*side, cards, |card, player| {
                self.side(player).hand.push(card);
                Ok(())
            }),
            Move::Summon { side, cards } => self.deal_out(*side, cards, |card, player| {
                let minion = self.summon(card, player, self.right_edge(player))?;
                self.field(minion, "exhausted").map(|exhausted| exhausted.set(false))
            }),
            Move::Equip { side, cards } => self.deal_out(*side, cards, |card, player| {
                let weapon = self.create_weapon(card, player)?;
                self.claim(weapon, card, player);
                self.equip(weapon, player)
            }),
            Move::Secret { side, cards } => self.deal_out(*side, cards, |card, player| {
                self.side(player).secrets.push(card);
                self.mark_arrival(card);
                if player == self.other_player() {
                    self.set_secret(card, player, true)
                } else {
                    Ok(())
                }
            }),
            Move::Draw { side, count } => {
                (0..*count).try_for_each(|_| self.draw(player_at(*side)?))
            }
            Move::Damage { hits } => {
                let targets = hits.iter().map(|(address, _)| self.at(*address));
                for (target, (_, amount)) in
                    targets.collect::<Outcome<Vec<_>>>()?.into_iter().zip(hits)
                {
                    self.damage(target, Number::bound(*amount), Value::None)?;
                }
                self.resolve_deaths()
            }
            Move::Play { index } => self.play(held(index)?),
            Move::Trade { index } => self.trade(held(index)?, self.current_player()),
            Move::Forge { index } => self.forge(held(index)?, self.current_player()),
            Move::Use { location } => self.use_location(self.at(*location)?),
            Move::Attack { attacker } => self.attack(self.at(*attacker)?),
            Move::Power => match self.power_of(self.current_player())? {
                power if self.can_use_power(power)? => self.use_power(power),
                _ => Err(Fault::illegal("the hero power cannot be used")),
            },
            Move::End => {
                self.end_turn()?;
                if self.over.on() { Ok(()) } else { self.start_turn() }
            }
        }
    }

    fn at(&self, address: Address) -> Outcome<Id> {
        let found = match address {
            Address::Hero { side } => Some(self.side(player_at(side)?).hero.get()),
            Address::Minion { side, index } => self.side(player_at(side)?).minions.get(index),
            Address::Elsewhere => None,
        };
        found.ok_or_else(|| Fault::new(Cause::NothingAt, format!("nothing stands at {address}")))
    }

    fn deal_out(
        &self,
        side: usize,
        names: &[String],
        place: impl Fn(Id, Id) -> Outcome,
    ) -> Outcome {
        let player = player_at(side)?;
        names.iter().try_for_each(|name| {
            let card = self.deal(name)?;
            self.attach(card, player)?;
            place(card, player)
        })
    }

    /// Puts a card's minion or weapon in play for side 0, without any event of a play or a summon.
    pub fn place_alone(&self, card: Id) -> Outcome<Option<Id>> {
        let player = Id::PLAYERS[0];
        let body = match self.card_kind(card) {
            Some(CardKind::Minion | CardKind::Location) => self.create_minion(card, player)?,
            Some(CardKind::Weapon) => self.create_weapon(card, player)?,
            _ => return Ok(None),
        };
        self.attach(card, player)?;
        self.claim(body, card, player);
        match self[body].kind {
            Kind::Minion => self.add_to_board(body, 0)?,
            _ => self.equip(body, player)?,
        }
        self.refresh()?;
        Ok(Some(body))
    }

    fn play(&self, card: Id) -> Outcome {
        let player = self.current_player();
        let (side, own) = (self.side(player), &self[card]);
        if self.over.on() {
            return Err(Fault::illegal("The game has ended"));
        }
        if !self.can_use(card, player)? {
            return Err(Fault::illegal("That card cannot be used"));
        }
        if !own.targets.is_empty() {
            self.check_target(&own.targets.to_vec())?;
        }
        if self.is_minion(card)? {
            self.check_position(player)?;
        }
        let place_in_hand = side.hand.position(&card).unwrap_or_default() as i64;
        let currency = self.currency(card);
        self.commit(card, player)?;
        side.hand.remove(&card)?;
        self.pay(player, card, self.cost(card)?, currency)?;
        own.target.set(Some(Value::None));
        own.current_target.set(Value::None);
        if !own.targets.is_empty() {
            own.target.set(Some(self.choose_target(&own.targets.to_vec())?.into()));
        }
        self.last_card.set(Some(card));
        // What paying set off may have taken the last place, and the minion is then lost.
        if self.is_today() && self.is_minion(card)? && !self.has_room(player) {
            own.cancel.set(true);
        } else if self.is_minion(card)? {
            let placeholder = self.new_minion(Body::default())?;
            own.placeholder.set(Some(placeholder));
            self.wedge_in(player, placeholder, self.choose_position(player)?);
            self[placeholder].card.set(Some(card));
            self[placeholder].player.set(Some(player));
        }
        self.trigger(player, Signal::CardPlayed, &[card.into(), place_in_hand.into()])?;
        // A minion is announced once it is on the board.
        if !own.cancel.on() && !self.is_minion(card)? {
            let reply = self.begin(self.playing(card, card))?;
            own.cancel.set(reply.is_stopped);
            if let Some(new) = reply.new_target.filter(|_| !own.targets.is_empty()) {
                own.target.set(Some(new.into()));
            }
        }
        if !own.cancel.on() {
            self.use_card(card, player)?;
            self.detach(card)?;
            self.trigger(player, Signal::CardUsed, &[card.into()])?;
            side.cards_played.add(1);
            self.conclude_play(card, player)?;
        }
        own.current_target.set(Value::None);
        let is_countered = own.cancel.on() && self.is_today();
        self.overload(player, if is_countered { 0 } else { own.overload.get() })
    }

    fn playing(&self, card: Id, subject: Id) -> Happening {
        let played = self.happening(Event::Plays, subject);
        let player = self[card].player.get().unwrap_or(played.player);
        Happening { player, other: self[card].target.get().and_then(entity), ..played }
    }

    fn conclude_play(&self, card: Id, player: Id) -> Outcome {
        if self.is_today() {
            self.resolve_deaths()?;
        }
        self.leave_copies(card, player)?;
        if !self[card].cancel.on() {
            self.finish(self.playing(card, self[card].marks.body.get().unwrap_or(card)))?;
        }
        self.resolve_deaths()
    }

    fn start_turn(&self) -> Outcome {
        let extra_turns = &self.side(self.current_player()).extra_turns;
        let player = if extra_turns.on() { self.current_player() } else { self.other_player() };
        // The skipped turn still counts, so that each player's turns stay two apart.
        self.ledger.turn.add(1 + i64::from(extra_turns.on()));
        extra_turns.add(-i64::from(extra_turns.on()));
        self.active.set(player);
        self.rounds.add(i64::from(player == Id::PLAYERS[0]));
        if self.rounds.get() >= MAX_ROUNDS {
            self.sides.iter().for_each(|side| self[side.hero.get()].dead.set(true));
            self.over.set(true);
        }
        let side = self.side(player);
        side.max_mana.add(i64::from(side.max_mana.get() < MAX_MANA));
        self.set_waiting_secrets(true)?;
        if self.is_today() {
            self.forget_the_gone();
        }
        for character in side.minions.live().chain([side.hero.get()]) {
            self[character].attacks_performed.set(0);
            // In Hearthbreaker, one that arrived on the opponent's turn waits a turn more.
            if self.is_today() {
                self[character].exhausted.set(false);
            }
        }
        side.current_overload.set(side.upcoming_overload.get());
        side.upcoming_overload.set(0);
        side.mana.set(side.max_mana.get() - side.current_overload.get());
        side.cards_played.set(0);
        side.dead_this_turn.replace(Vec::new());
        self[self.power_of(player)?].used.set(false);
        self.open_turn(player)?;
        if !self.is_today() {
            self.draw(player)?;
        }
        self.trigger(player, Signal::TurnStarted, &[player.into()])?;
        self.announce_turn(player)?;
        if self.is_today() {
            side.mana.set(side.mana.get().max(0));
            self.resolve_deaths()?;
            self.draw(player)?;
        }
        Ok(())
    }

    fn end_turn(&self) -> Outcome {
        let side = self.side(self.current_player());
        self.trigger(self.current_player(), Signal::TurnEnded, &[])?;
        self.announce_turn_end(self.current_player())?;
        self.settle()?;
        self.thaw(side.hero.get())?;
        for minion in side.minions.live() {
            self.thaw(minion)?;
            self[minion].exhausted.set(false);
            self[minion].attacks_performed.set(0);
        }
        self.close_turn(self.current_player())?;
        for aura in side.auras.to_vec().iter().filter(|aura| aura.expires) {
            side.auras.take(|other| Rc::ptr_eq(other, aura))?;
            self.stop_aura(aura)?;
        }
        self.set_waiting_secrets(false)?;
        self.resolve_deaths()
    }

    /// A frozen character thaws once it has missed an attack. In Hearthbreaker its buff stays
    /// behind, and a minion that has just arrived counts as having missed one.
    fn thaw(&self, id: Id) -> Outcome {
        if self.is_today() {
            let has_missed_one = self[id].frozen.on() && self.has_attack_left(id)?;
            return if has_missed_one { self.take_keyword(id, Keyword::Frozen) } else { Ok(()) };
        }
        if self[id].frozen.on() && self[id].attacks_performed.get() < self.attacks_allowed(id)? {
            self[id].frozen.set(0);
        }
        Ok(())
    }

    /// Secrets listen only during the opponent's turn.
    fn set_waiting_secrets(&self, listening: bool) -> Outcome {
        let player = self.other_player();
        let mut secrets = self.side(player).secrets.live();
        secrets.try_for_each(|secret| self.set_secret(secret, player, listening))
    }
}
