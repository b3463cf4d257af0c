//! Putting cards into play, transforming them, and taking control of them.

use rules::{Action, Term};

use super::Change;
use super::change::Expiry;
use super::scope::Scope;
use super::traits::Place;
use crate::{CardKind, Game, Id, Kind, Outcome, Value};

const MAX_SECRETS: usize = 5;

impl Game {
    pub(super) fn bring_into_play(
        &self,
        term: &Term,
        player: Id,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        // What was destroyed makes room, unless it is about to be copied.
        if self.is_today() || (scope.has_destroyed && self.is_old_spell(scope)) {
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
                    let before = self.side(owner).spell_damage.get();
                    let Some(minion) = self.hand_over(id, player)? else { continue };
                    // Hearthbreaker's spells never take back the Spell Damage of what they keep.
                    if self.is_old_spell(scope) && span.until == Expiry::Never {
                        self.side(owner).spell_damage.set(before);
                    }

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
}
