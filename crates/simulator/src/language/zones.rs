//! Moving cards between the board, hands and decks.

use rules::{Action, Event, Keyword, Term};

use super::grants::Expiry;
use super::making::OFFERED;
use super::traits::Place;
use super::{Change, Scope};
use crate::board::HAND_SIZE;
use crate::{CardKind, Game, Id, Kind, Outcome, Signal, Value};

const MAX_SECRETS: usize = 5;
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
    fn portable(&self, id: Id, player: Id) -> Outcome<Id> {
        let own = &self[id];
        match own.kind {
            Kind::Card if self.locate(id).is_some() && !own.marks.casting.get() => {
                self.take_out(id).map(|()| id)
            }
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
    fn each_card(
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

    pub(super) fn bring_into_play(
        &self,
        term: &Term,
        player: Id,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        // What was destroyed makes room, unless it is about to be copied.
        if self.is_today() {
            self.clear_the_dead()?;
        }
        let mut summoned = 0;
        self.each_card(term, player, scope, |id, player, scope| {
            let is_body = self.is_a(id, CardKind::Minion) || self.is_a(id, CardKind::Location);
            if is_body && self.has_room(player) {
                let is_standing = self[id].kind == Kind::Minion && self.is_in_play(id);
                let card =
                    if is_standing { self.fresh(id, player)? } else { self.portable(id, player)? };
                summoned += 1;
                self.summon_card(
                    card,
                    player,
                    self.summoning_place(card, player, scope.this, summoned),
                )
            } else if self.is_a(id, CardKind::Weapon) {
                self.equip_card(self.portable(id, player)?, player)?;
                Ok(self.side(player).weapon.get())
            } else if self.is_a(id, CardKind::Secret) && self.has_secret_room(id, player) {
                self.place_secret(self.portable(id, player)?, player).map(Some)
            } else {
                Ok(None)
            }
        })
    }

    /// A minion summons on its right, or in its own place once it has gone, and anything else at the
    /// right end. In Hearthbreaker every second one goes on its left.
    fn summoning_place(&self, card: Id, player: Id, source: Id, number: usize) -> i64 {
        let is_here =
            |id: &Id| self[*id].kind == Kind::Minion && self[*id].player.get() == Some(player);
        let original =
            self[card].marks.likeness.get().filter(|_| !self.is_today() || !is_here(&source));
        match original.filter(is_here).or(Some(source).filter(is_here)) {
            Some(beside) if !self.is_in_play(beside) => self.vacated_place(beside),
            Some(beside) => {
                self[beside].index.get() + i64::from(self.is_today() || number % 2 == 1)
            }
            None => self.right_edge(player),
        }
    }

    pub(crate) fn vacated_place(&self, minion: Id) -> i64 {
        let own = &self[minion];
        let edge = own.player.get().map_or(0, |player| self.right_edge(player));
        match own.marks.right_neighbor.get() {
            Some(neighbor) if self.is_in_play(neighbor) => self[neighbor].index.get(),
            None if self.is_today() && own.dead.on() => edge,
            _ => own.index.get().clamp(0, edge),
        }
    }

    pub(super) fn summon_card(&self, card: Id, player: Id, index: i64) -> Outcome<Option<Id>> {
        self[card].marks.spent.set(true);
        if self[card].marks.likeness.get().is_none() {
            return self.summon(card, player, index);
        }
        let minion = self.minion_like(card, player)?;
        self.arrive(minion, index).map(|()| Some(minion))
    }

    /// The minion that a card makes, which for a copy is as its original stands.
    fn minion_like(&self, card: Id, player: Id) -> Outcome<Id> {
        let Some(original) = self[card].marks.likeness.take() else {
            return self.minion_from(card, player);
        };
        let minion = self.copy_minion(original, player)?;
        self.bequeath(card, minion, false);
        if self.is_today() {
            self[minion].exhausted.set(true);
            self[minion].attacks_performed.set(0);
        }
        Ok(minion)
    }

    pub(crate) fn has_secret_room(&self, secret: Id, player: Id) -> bool {
        let secrets = self.side(player).secrets.to_vec();
        (secrets.len() < MAX_SECRETS || !self.is_today())
            && !secrets.iter().any(|&other| self.name_of(other) == self.name_of(secret))
    }

    pub(super) fn place_secret(&self, secret: Id, player: Id) -> Outcome<Id> {
        self.attach(secret, player)?;
        self.mark_arrival(secret);
        self.side(player).secrets.push(secret);
        if player != self.current_player() {
            self.set_secret(secret, player, true)?;
        }
        Ok(secret)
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

    pub(super) fn return_to_hand(&self, id: Id) -> Outcome<Option<Id>> {
        let Some(player) = self.owner(id).filter(|_| self[id].kind != Kind::Hero) else {
            return Ok(None);
        };
        if self[id].kind == Kind::Minion && self.is_in_play(id) && !self.has_hand_room(player) {
            self.kill(id, Value::None)?;
            return self.clear_the_dead().map(|()| None);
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

    pub(super) fn transform_all(
        &self,
        action: Action,
        term: &Term,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        let mut made = Vec::new();
        for old in self.selected(term, "targets", scope)? {
            let Some((player, place)) = self.locate(old) else { continue };
            let into = match action {
                Action::Transform => self
                    .for_each_of(&[old], scope, |scope| self.selected(term, "into", scope))?
                    .concat(),
                _ => {
                    let by = self.number(term, "amount", scope)?
                        * if action == Action::Evolve { 1 } else { -1 };
                    let sort = if self.is_a_spell(old) { "spell" } else { "minion" };
                    let filters =
                        [("Costs", vec![(self.cost_of(old)? + by).into()]), (sort, Vec::new())];
                    let filters =
                        filters.map(|(name, arguments)| Term::named(name, arguments).ok());
                    self.drawn_from_pool(
                        &filters.into_iter().flatten().collect::<Vec<_>>(),
                        1,
                        false,
                        scope,
                    )?
                }
            };
            let Some(&model) = into.first().filter(|&&id| self[self.face(id)].kind == Kind::Card)
            else {
                continue;
            };
            let is_free = self[model].kind == Kind::Card
                && self.locate(model).is_none()
                && !self[model].marks.spent.get();
            let card = if is_free { model } else { self.fresh(model, player)? };
            let new = match (self[old].kind, place) {
                (Kind::Minion, _) if self.is_a(card, CardKind::Minion) && !self[old].dead.on() => {
                    let minion = self.minion_like(card, player)?;
                    self[card].marks.spent.set(true);
                    self.replace(old, minion)?;
                    minion
                }
                (Kind::Weapon, _) if self.is_a(card, CardKind::Weapon) => {
                    self.portable(old, player)?;
                    self.equip_card(card, player)?;
                    self.side(player).weapon.get().unwrap_or(card)
                }
                (Kind::Card, Place::Hand | Place::Deck) => {
                    self.substitute(old, card, player, place)?
                }
                _ => continue,
            };
            if old == scope.this {
                scope.this = new;
            }
            made.push(new);
        }
        Ok(made)
    }

    fn substitute(&self, old: Id, new: Id, player: Id, place: Place) -> Outcome<Id> {
        let side = self.side(player);
        self[new].marks.likeness.set(None);
        self[new].player.set(Some(player));
        if place == Place::Hand {
            self.replace_card(old, new)?;
        } else if let Some(index) = side.deck.position(&old) {
            side.deck.set(index as i64, new);
            self[new].drawn.set(false);
        }
        Ok(new)
    }

    pub(super) fn take_control(
        &self,
        term: &Term,
        player: Id,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        let span = self.span(term.get("time"), &[], scope)?;
        let mut taken = Vec::new();
        for id in self.selected(term, "targets", scope)? {
            let Some((owner, place)) = self.locate(id).filter(|(owner, _)| *owner != player) else {
                continue;
            };
            match (self[id].kind, place) {
                (Kind::Minion, _) => {
                    let Some(minion) = self.hand_over(id, player)? else { continue };
                    if span.until != Expiry::Never {
                        self.bestow(minion, Change::Borrowed, span, &[])?;
                        self[minion].exhausted.set(false);
                        self[minion].attacks_performed.set(0);
                    }
                    taken.push(minion);
                }
                (Kind::Weapon, _) => {
                    let (attack, health) = (self.attack_of(id)?, self.health_of(id)?);
                    let card = self.portable(id, owner)?;
                    self.change(card, Change::SetAttack(attack))?;
                    self.change(card, Change::SetHealth(health))?;
                    self.equip_card(card, player)?;
                }
                (Kind::Card, Place::Play) if self.has_secret_room(id, player) => {
                    taken.push(self.place_secret(self.portable(id, player)?, player)?);
                }
                (Kind::Card, Place::Play) => self.take_out(id)?,
                (Kind::Card, _) => taken
                    .extend(self.add_to_hand(self.portable(id, player)?, player)?.then_some(id)),
                _ => {}
            }
        }
        Ok(taken)
    }

    /// Moves a minion to the right end of a player's row. Today, one that finds no room is destroyed.
    pub(crate) fn hand_over(&self, old: Id, player: Id) -> Outcome<Option<Id>> {
        if self.is_today() && (self[old].dead.on() || !self.has_room(player)) {
            return self.kill(old, Value::None).map(|()| None);
        }
        let minion = self.copy_minion(old, player)?;
        self.take_away(old)?;
        self[old].replaced_by.set(Some(minion).filter(|_| self.is_today()));
        if self.is_today() {
            self[minion].exhausted.set(true);
            self[minion].attacks_performed.set(0);
        }
        self.add_to_board(minion, self.right_edge(player)).map(|()| Some(minion))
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
