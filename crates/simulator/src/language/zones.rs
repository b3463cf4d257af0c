//! Moving cards between the board, hands and decks.

use rules::{Ability, Action, Boon, Core, Event, Keyword, Selection, Term};

use super::Change;
use super::making::OFFERED;
use super::scope::Scope;
use super::traits::Place;
use crate::board::HAND_SIZE;
use crate::{CardKind, Game, Id, Kind, Outcome, Signal, Value};

/// More cards than this are never worth making at once.
const MOST_CARDS: i64 = 60;

impl Game {
    pub(super) fn has_hand_room(&self, player: Id) -> bool {
        self.side(player).hand.len() < HAND_SIZE
    }

    /// Takes a card from wherever it is.
    pub(super) fn take_out(&self, card: Id) -> Outcome {
        let Some((player, place)) = self.locate(card) else { return Ok(()) };
        let side = self.side(player);
        if place == Place::Play
            && self.is_a(card, CardKind::Secret)
            && player != self.current_player()
        {
            self.set_secret(card, player, false)?;
        }
        for list in [&side.hand, &side.deck, &side.secrets, &side.quests] {
            list.take_first(|other| *other == card);
        }
        side.deck_left.add(-i64::from(place == Place::Deck));
        self[card].drawn.set(true);
        self[card].player.set(Some(player));
        self.detach(card)
    }

    /// The card that moves when this is moved: itself, taken from its place, or else a new one.
    pub(super) fn portable(&self, id: Id, player: Id) -> Outcome<Id> {
        let own = &self[id];
        // A spell that is resolving is in no zone, unless it has moved itself already.
        let is_kept = |(_, place)| place != Place::Play || !own.marks.casting.get();
        match own.kind {
            Kind::Card if self.locate(id).is_some_and(is_kept) => self.take_out(id).map(|()| id),
            Kind::Card if !own.marks.spent.get() && own.marks.body.get().is_none() => Ok(id),
            Kind::Minion if self.is_in_play(id) && !own.dead.on() => {
                self.take_away(id)?;
                self.fresh(id, player)
            }
            Kind::Weapon if self.is_in_play(id) => {
                self.side(self.controller(id)?).weapon.set(None);
                self.detach(id)?;
                self.fresh(id, player)
            }
            _ => self.fresh(id, player),
        }
    }

    /// An action's `cards`, selected afresh for each of its `count`, each as it is reached.
    pub(super) fn each_card(
        &self,
        term: &Term,
        player: Id,
        scope: &mut Scope,
        mut place: impl FnMut(Id, Id, &Scope) -> Outcome<Option<Id>>,
    ) -> Outcome<Vec<Id>> {
        let (mut seen, mut placed) = (Vec::new(), Vec::new());
        for _ in 0..self.number_or(term, "count", 1, scope)?.min(MOST_CARDS) {
            for id in self.selected(term, "cards", scope)? {
                if self[self.face(id)].kind == Kind::Card && self[id].kind != Kind::Hero {
                    let id = if seen.contains(&id) {
                        self.fresh(id, scope.player)?
                    } else {
                        *seen.push_mut(id)
                    };
                    let is_owned = self.locate(id).is_some() || self[id].kind != Kind::Card;
                    let owner = self.owner(id).filter(|_| {
                        is_owned && term.get("player").is_some_and(|it| it.name() == "its_owner")
                    });
                    placed.extend(place(id, owner.unwrap_or(player), scope)?);
                }
            }
        }
        Ok(placed)
    }

    pub(super) fn hand_out(
        &self,
        action: Action,
        term: &Term,
        player: Id,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        self.each_card(term, player, scope, |id, player, scope| {
            let card = self.portable(id, player)?;
            if action == Action::Get {
                return Ok(self.add_to_hand(card, player)?.then_some(card));
            }
            self.put_into_deck(card, player, action)?;
            let shuffle =
                super::Happening { player: scope.player, ..self.happening(Event::Shuffles, card) };
            self.happen(shuffle).map(|()| Some(card))
        })
    }

    /// Returns whether there was room.
    pub(super) fn add_to_hand(&self, card: Id, player: Id) -> Outcome<bool> {
        self[card].marks.likeness.set(None);
        if !self.has_hand_room(player) {
            return Ok(false);
        }
        self[card].marks.held_from.set(None);
        self[card].player.set(Some(player));
        self.side(player).hand.push(card);
        self.attach(card, player)?;
        self.happen(self.happening(Event::Gets, card)).map(|()| true)
    }

    pub(super) fn put_into_deck(&self, card: Id, player: Id, action: Action) -> Outcome {
        let side = self.side(player);
        side.deck.discard(|&other| self[other].drawn.on());
        // A drawn card keeps its place in the deck that it came from.
        self.side(player.opponent()).deck.discard(|&other| other == card);
        let size = side.deck.len() as i64;
        self.spend(1 + size / 8)?;
        let place = match action {
            Action::PutOnTop => 0,
            Action::Shuffle if self.is_today() => self.roll(0, size)?,
            _ => size,
        };
        side.deck.insert(place, card);
        side.deck_left.add(1);
        let own = &self[card];
        own.drawn.set(false);
        own.player.set(Some(player));
        own.marks.likeness.set(None);
        own.marks.held_from.set(None);
        Ok(())
    }

    /// The card that a minion returns as, without what the language gave it. In Hearthbreaker one that
    /// was played has lost its own discount too.
    pub(crate) fn taken_back(&self, card: Id) -> Outcome<Id> {
        if self.declared(card).is_none() {
            self.print_clauses(card);
            self[card].marks.spent.set(false);
            self[card].marks.body.set(None);
            return Ok(card);
        }
        let new = self.card_like(card)?;
        if !self.is_today() && self[card].marks.spent.get() && !self[card].attached.on() {
            let is_has = |term: &Term| term.core() == Some(Core::Ability(Ability::Has));
            let is_cheaper = |part: &Term| part.core() == Some(Core::Boon(Boon::Cheaper));
            self[new].marks.grants.discard(|grant| matches!(&grant.change, Change::Clause(term) if is_has(term) && term.descendants().any(is_cheaper)));
        }
        Ok(new)
    }

    pub(super) fn return_to_hand(&self, id: Id) -> Outcome<Option<Id>> {
        let Some(player) = self.owner(id).filter(|_| self[id].kind != Kind::Hero) else {
            return Ok(None);
        };
        if self[id].kind == Kind::Minion && self.is_in_play(id) && !self.has_hand_room(player) {
            self.kill(id, Value::None)?;
            return self.clear_the_dead().map(|()| None);
        }
        if !self.is_today() && self[id].kind == Kind::Minion && self.is_in_play(id) {
            self.bounce(id)?;
            return self.side(player).hand.last().map(Some);
        }
        let was_created = self[id].marks.created.get();
        let card = self.portable(id, player)?;
        self[card].marks.created.set(was_created);
        Ok(self.add_to_hand(card, player)?.then_some(card))
    }

    pub(super) fn draw_some(
        &self,
        action: Action,
        term: &Term,
        player: Id,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        let (side, filters) = (self.side(player), term.all("filters"));
        let count = match action {
            Action::DrawUntil => {
                self.number(term, "size", scope)?.min(HAND_SIZE as i64) - side.hand.len() as i64
            }
            _ => self.number(term, "count", scope)?.min(MOST_CARDS),
        };
        let mut drawn = Vec::new();
        if filters.is_empty() {
            for _ in 0..count {
                drawn.extend(self.draw_top(player)?);
            }
            return Ok(drawn);
        }
        while (drawn.len() as i64) < count {
            let mut fitting = Vec::new();
            if super::filters::names_a_place(filters) {
                fitting = self.matching(filters, scope)?;
                fitting.retain(|&card| matches!(self.locate(card), Some((_, Place::Deck))));
            } else {
                let is_theirs = super::filters::side_among(filters) == Some(rules::Side::enemy);
                for card in self.undrawn(if is_theirs { player.opponent() } else { player }) {
                    fitting.extend(self.fits_all(filters, card, scope)?.then_some(card));
                }
            }
            if fitting.is_empty() {
                break;
            }
            // What a selection names is drawn in its order.
            let wanted = count as usize - drawn.len();
            let is_listed =
                fitting.len() <= wanted && filters.iter().any(|it| it.fits(rules::Kind::Selection));
            for card in if is_listed { fitting } else { self.some_of(fitting, 1)? } {
                self.take_out(card)?;
                self.receive_drawn(player, card)?;
                drawn.push(card);
            }
            // One of each is drawn only once, even if one is lacking.
            if filters.iter().any(|it| it.core() == Some(Core::Selection(Selection::Both))) {
                break;
            }
        }
        Ok(drawn)
    }

    /// What follows a card's arrival in the hand from the deck.
    pub(crate) fn after_drawing(&self, player: Id, card: Id) -> Outcome {
        self.happen(self.happening(Event::Draws, card))?;
        let has = |keyword| self.was_given(card, keyword) && self.locate(card).is_some();
        if has(Keyword::CastsWhenDrawn) {
            self.take_out(card)?;
            self.cast(card, player, None)?;
        } else if has(Keyword::SummonedWhenDrawn) && self.is_a(card, CardKind::Minion) {
            self.take_out(card)?;
            self.summon_card(card, player, self.right_edge(player))?;
        } else {
            return Ok(());
        }
        self.nested(|| self.draw(player))
    }

    pub(super) fn discard_card(&self, card: Id) -> Outcome {
        let Some((player, Place::Hand | Place::Deck)) = self.locate(card) else { return Ok(()) };
        self.take_out(card)?;
        self.announce_discard(player, card)
    }

    pub(crate) fn announce_discard(&self, player: Id, card: Id) -> Outcome {
        self[card].marks.spent.set(true);
        self.trigger(player, Signal::CardDiscarded, &[card.into()])?;
        self.happen(self.happening(Event::Discards, card))
    }

    pub(super) fn dredge(&self, scope: &Scope) -> Outcome<Vec<Id>> {
        let deck: Vec<Id> = self.undrawn(scope.player).collect();
        let bottom = &deck[deck.len().saturating_sub(OFFERED)..];
        let Some(card) = self.choose_card(bottom, scope.asks)? else { return Ok(Vec::new()) };
        self.take_out(card)?;
        self.put_into_deck(card, scope.player, Action::PutOnTop).map(|()| vec![card])
    }

    pub(super) fn cast_all(&self, term: &Term, player: Id, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let aims = match term.get("on") {
            Some(on) => self.select_by(on, scope)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let (mut cast, it) = (Vec::new(), scope.it.clone());
        for aim in aims {
            scope.it.clone_from(&it);
            cast.extend(self.each_card(term, player, scope, |id, player, _| {
                let card = self.is_a_spell(id).then(|| self.portable(id, player)).transpose()?;
                card.map(|card| self.cast(card, player, aim).map(|()| card)).transpose()
            })?);
        }
        Ok(cast)
    }
}
