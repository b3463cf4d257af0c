//! Running tags and their actions.

use std::rc::Rc;

use crate::{
    CardKind, Cause, Fault, Game, Id, Kind, Listener, Outcome, Signal, Value,
    board::HAND_SIZE,
    player::MAX_MANA,
    tag::{
        Action, ActionTag, Amount, Buff, Effect, Filter, Picker, Query, Selector, Source, Status,
    },
};

const RECEIVERS: &[Kind] = &[Kind::Minion, Kind::Hero, Kind::Weapon, Kind::Card, Kind::Player];

impl Game {
    /// Runs a tag about `target`. Returns whether it found anything to act on.
    pub fn run_tag(
        &self,
        tag: &ActionTag,
        owner: Id,
        target: Value,
        other: Value,
    ) -> Outcome<bool> {
        if tag.is_deathrattle {
            let fault =
                Fault::wrong_type("a Deathrattle cannot be a battlecry or part of an effect");
            return Err(fault.at(tag.origin.0));
        }
        self.run_actions(tag, owner, target, other)
    }

    /// Runs a deathrattle, a combo, a choice or a weapon's battlecry.
    pub fn run_untargeted(&self, tag: &ActionTag, owner: Id) -> Outcome<bool> {
        let found = self.run_actions(tag, owner, Value::None, Value::None)?;
        if tag.is_deathrattle {
            self.resolve_deaths()?;
        }
        Ok(found && !tag.is_deathrattle)
    }

    fn run_actions(&self, tag: &ActionTag, owner: Id, about: Value, other: Value) -> Outcome<bool> {
        let mut found = false;
        let mut visit = |target: Value| {
            found = true;
            if target == owner.into() || self.is_valid(target)? {
                for action in &tag.actions {
                    self.nested(|| self.act(action, owner, target, other))?;
                }
            }
            Ok(())
        };
        let run =
            self.passes(&tag.filter, owner.into(), &[about]).and_then(|passes| match passes {
                true => self.for_each_target(&tag.selector, owner.into(), about, &mut visit),
                false => Ok(()),
            });
        run.map_err(|fault| fault.at(tag.origin.0))?;
        Ok(found)
    }

    pub(crate) fn act(&self, action: &Action, actor: Id, target: Value, other: Value) -> Outcome {
        let source = Value::from(actor);
        let amount = |amount| self.amount(amount, source, &[other]);
        let character = |attribute| self.need(target, Kind::CHARACTER, attribute);
        let minion = |attribute| self.need(target, Kind::MINION, attribute);
        let player = |attribute| self.need(target, Kind::PLAYER, attribute);
        let own_player = || self.controller(actor);
        match action {
            Action::Damage(damage) => self.damage(character("damage")?, amount(damage)?, source)?,
            Action::SpellDamage(base) => {
                self.damage(character("damage")?, self.spell_damage(own_player()?, *base), source)?;
            }
            Action::Heal(base) => {
                self.heal(character("heal")?, self.healing(own_player()?, amount(base)?), source)?;
            }
            Action::SetHealth(health) => {
                self.set_health(character("set_health_to")?, amount(health)?)?
            }
            Action::Armor(armor) => self.field(target, "armor")?.add(amount(armor)?),
            Action::Kill => self.kill(character("die")?, Value::None)?,
            Action::Silence => self.silence(character("silence")?)?,
            Action::Bounce => self.bounce(minion("bounce")?)?,
            Action::Remove => self.take_away(minion("remove_from_board")?)?,
            Action::Steal => {
                let (old, thief) = (minion("remove_from_board")?, own_player()?);
                self.hand_over(old, thief)?;
            }
            Action::Mimic => {
                let copy = self.copy_minion(minion("copy")?, own_player()?)?;
                self.replace(self.need(actor, Kind::MINION, "replace")?, copy)?;
            }
            Action::Duplicate(selector) => {
                self.for_each_target(selector, source, target, &mut |twin| self.duplicate(twin))?;
            }
            Action::Redirect(selector) => {
                let picked = self.picked(selector, target, self.current_target(target)?)?;
                if let (Value::Entity(id), Some(first)) = (target, picked.first()) {
                    self[id].current_target.set(*first);
                }
            }
            Action::StripShield => _ = self.lose_shield(character("divine_shield")?),
            Action::SwapStats { source: first, target: second, with_actor } => {
                self.swap_stats(
                    (if *with_actor { source } else { target }, first),
                    (target, second),
                )?;
            }
            Action::Give(buffs, picker) => self.give(buffs, picker, target)?,
            Action::GiveAuras(auras) => {
                let id = self.need(target, RECEIVERS, "add_aura")?;
                auras.iter().try_for_each(|aura| self.add_aura(id, aura))?;
            }
            Action::GiveWrongAura(bad_argument) if player("auras").is_ok() => {
                return Err(Fault { kind: Cause::Lacking, ..Fault::clone(&bad_argument.0) });
            }
            Action::GiveEffects(effects) => {
                for effect in effects {
                    self.pin_selectors(effect, source, target)?;
                    self.add_effect(self.need(target, RECEIVERS, "add_effect")?, effect)?;
                }
            }
            Action::Transform(card) => self.transform(card, source, target)?,
            Action::BecomeHero(card) => self.become_hero(card, actor, target)?,
            Action::Summon(card, count) => {
                self.summon_beside(card, amount(count)?, actor, player("minions")?)?;
            }
            Action::Resurrect => {
                let player = player("dead_this_turn")?;
                let mut dead = self.side(player).dead_this_turn.to_vec();
                dead.sort_by_key(|&minion| self[minion].born.get());
                for minion in dead {
                    self.summon(self.card_of(minion, "summon")?, player, self.right_edge(player))?;
                }
            }
            Action::SwapWithHand(filter) if self.is_valid(actor)? => {
                self.swap_with_hand(filter, actor, player("hand")?)?;
            }
            Action::SwapWithHand(_) => {}
            Action::Draw(count) => {
                (0..amount(count)?).try_for_each(|_| self.draw(player("draw")?))?
            }
            Action::Discard(query, count) => {
                for _ in 0..amount(count)? {
                    if let Some(card) = self.query(query, target, own_player()?, source)? {
                        self.announce_discard(own_player()?, card)?;
                    }
                }
            }
            Action::AddCard { card, count, to_deck } => {
                for _ in 0..*count {
                    self.add_card(
                        card,
                        *to_deck,
                        source,
                        player(if *to_deck { "deck" } else { "hand" })?,
                    )?;
                }
            }
            Action::PutSecret(secret) if secret.source == Source::Nowhere => {}
            Action::PutSecret(secret) => self.put_secret(secret, source, player("secrets")?)?,
            Action::Reveal => self.reveal(actor)?,
            Action::GainMana => {
                let mana = &self.side(player("mana")?).mana;
                mana.add(i64::from(mana.get() < MAX_MANA));
            }
            Action::AddCrystals { count, empty } => {
                let side = self.side(player("max_mana")?);
                side.max_mana.set((side.max_mana.get() + count).min(MAX_MANA));
                side.mana.add(if *empty { 0 } else { *count });
            }
            Action::DestroyCrystal => {
                let side = self.side(player("max_mana")?);
                side.max_mana.add(-1);
                side.mana.add(-i64::from(side.mana.get() > 0));
            }
            Action::Equip(card) => {
                let player = player("weapon")?;
                let card = self.query(card, target, player, source)?;
                self.equip_card(self.need(card, Kind::CARD, "create_weapon")?, player)?;
            }
            Action::DestroyWeapon => {
                self.destroy_weapon(self.need(target, Kind::WEAPON, "destroy")?)?
            }
            Action::AddDurability => self.field(target, "durability")?.add(1),
            Action::LoseDurability => {
                let weapon = self.need(target, Kind::WEAPON, "durability")?;
                self[weapon].durability.add(-1);
                if self[weapon].durability.get() <= 0 {
                    self.destroy_weapon(weapon)?;
                }
            }
            Action::AddWeaponAttack(attack) => {
                self.field(target, "base_attack")?.add(amount(attack)?)
            }
            Action::Joust { win, lose } => {
                if let Some(next) = if self.wins_joust(actor)? { Some(win) } else { lose.as_ref() }
                {
                    self.nested(|| self.act(next, actor, target, other))?;
                }
            }
            Action::BadArgument(bad_argument) | Action::GiveWrongAura(bad_argument) => {
                return bad_argument.raise();
            }
        }
        Ok(())
    }

    pub(crate) fn take_away(&self, minion: Id) -> Outcome {
        self.detach(minion)?;
        self.remove_from_board(minion)
    }

    fn duplicate(&self, original: Value) -> Outcome {
        let player = self.controller(original)?;
        if self.has_room(player) {
            let minion = self.need(original, Kind::MINION, "add_to_board")?;
            self.add_to_board(self.copy_minion(minion, player)?, self[minion].index.get() + 1)?;
        }
        Ok(())
    }

    fn swap_stats(&self, first: (Value, &str), second: (Value, &str)) -> Outcome {
        let values = (self.attribute(first.0, first.1)?, self.attribute(second.0, second.1)?);
        for ((holder, stat), value) in [(first, values.1), (second, values.0)] {
            let id = self.need(holder, Kind::CHARACTER, "health")?;
            match stat {
                "attack" => {
                    self.add_buff(id, Buff::new(Status::SetAttack(Amount::Fixed(value))))?
                }
                "health" => self.set_health(id, value)?,
                _ => {
                    return Err(Fault::new(
                        Cause::Lacking,
                        "only attack and health can be swapped",
                    ));
                }
            }
        }
        for holder in [first.0, second.0] {
            let id = self.need(holder, Kind::CHARACTER, "health")?;
            if !self[id].health.on() {
                self.kill(id, Value::None)?;
            }
        }
        self.resolve_deaths()
    }

    /// Each target gets its own copy of a buff, with the amount fixed as the target sees it.
    fn give(&self, buffs: &[Rc<Buff>], picker: &Picker, target: Value) -> Outcome {
        let give = |buff: &Rc<Buff>| {
            let id = self.need(target, Kind::OBJECT, "add_buff")?;
            let mut copy = Buff::clone(buff);
            if let Some(amount) = copy.status.get_mut().amount_mut() {
                *amount = Amount::Fixed(self.amount(amount, target, &[])?);
            }
            self.spend(1)?;
            self.add_buff(id, copy)
        };
        match picker {
            Picker::All => buffs.iter().try_for_each(give),
            Picker::Random(count) => (0..*count)
                .try_for_each(|_| give(&buffs[self.pick(buffs.iter().map(|_| Value::None))?])),
            Picker::User => Err(Fault::no_attribute("Buff", "player")),
            Picker::BadArgument(bad_argument) => bad_argument.raise(),
        }
    }

    /// Before an effect is given away, its actions' own selectors are resolved for the giver.
    fn pin_selectors(&self, effect: &Effect, giver: Value, target: Value) -> Outcome {
        let mut tags = effect.tags.borrow().clone();
        for tag in &mut tags {
            for action in &mut Rc::make_mut(tag).actions {
                if let Action::Duplicate(selector) | Action::Redirect(selector) = action {
                    let picked = self.picked(selector, giver, target)?;
                    let arrivals = picked.into_iter().map(|id| Ok(self.field(id, "born")?.get()));
                    *selector = Selector::Born(arrivals.collect::<Outcome<_>>()?);
                }
            }
        }
        effect.tags.replace(tags);
        Ok(())
    }

    fn transform(&self, query: &Query, actor: Value, target: Value) -> Outcome {
        let (old, player) = (self.need(target, Kind::OBJECT, "player")?, self.controller(target)?);
        let card = self.query(query, target, player, actor)?;
        let card = |attribute| self.need(card, Kind::CARD, attribute);
        match self[old].kind {
            Kind::Card => self.replace_card(old, card("attach")?),
            Kind::Minion => {
                let card = card("create_minion")?;
                let minion = self.create_minion(card, player)?;
                self[minion].card.set(Some(card));
                self.replace(old, minion)
            }
            Kind::Hero => self.replace(old, self.create_hero(card("create_hero")?, player)?),
            _ => Ok(()),
        }
    }

    /// The new hero takes over the minion's health and buffs.
    fn become_hero(&self, query: &Query, minion: Id, target: Value) -> Outcome {
        let player = self.controller(target)?;
        let card = self.query(query, target, player, minion.into())?;
        let hero = self.create_hero(self.need(card, Kind::CARD, "create_hero")?, player)?;
        self[hero].card.set(card);
        self.trigger(player, Signal::MinionPlayed, &[minion.into()])?;
        self[hero].buffs.replace(self[minion].buffs.live().map(|buff| buff.renewed()).collect());
        self[hero].health.set(self.field(minion, "health")?.get());
        self.replace(self.need(target, Kind::HERO, "power")?, hero)?;
        if self[hero].health.get() <= 0 {
            self.kill(hero, Value::None)?;
        }
        Ok(())
    }

    /// A minion summons to its right and left in turn, or in its own place once it has gone.
    /// Everything else summons rightmost.
    fn summon_beside(&self, query: &Query, count: i64, actor: Id, player: Id) -> Outcome {
        let Some(card) = self.query(query, player.into(), player, actor.into())? else {
            return Ok(());
        };
        let own = &self[actor];
        let beside = self.is_minion(actor)? && own.player.get() == Some(player);
        let mut to_the_right = beside && !self.field(actor, "removed")?.on();
        for _ in 0..count {
            let index = match beside {
                true => own.index.get() + i64::from(to_the_right),
                false => self.right_edge(player),
            };
            self.summon(card, player, index)?;
            to_the_right ^= !own.removed.on();
        }
        Ok(())
    }

    fn swap_with_hand(&self, filter: &Filter, actor: Id, player: Id) -> Outcome {
        let hand = &self.side(player).hand;
        let mut minions = Vec::new();
        for card in hand.live() {
            if self.passes(filter, card.into(), &[])? && self.is_minion(card)? {
                minions.push(card);
            }
        }
        if minions.is_empty() {
            return Ok(());
        }
        let card = self.pick_id(&minions)?;
        self.summon(card, player, self.right_edge(player))?;
        self.detach(card)?;
        hand.remove(&card)?;
        self.bounce(self.need(actor, Kind::MINION, "bounce")?)
    }

    fn add_card(&self, query: &Query, to_deck: bool, actor: Value, player: Id) -> Outcome {
        self.spend(1)?;
        let find = || self.query(query, player.into(), player, actor);
        let hand = &self.side(player).hand;
        if to_deck {
            return self.put_in_deck(player, find()?.into());
        }
        if hand.len() < HAND_SIZE
            && let Some(card) = find()?
        {
            hand.push(if self[card].kind == Kind::Card { self.copy_card(card)? } else { card });
            self[card].drawn.set(true);
        }
        Ok(())
    }

    /// Off turn the secret listens at once, or just after the death of the minion that put it.
    fn put_secret(&self, query: &Query, actor: Value, player: Id) -> Outcome {
        let Some(secret) = self.query(query, player.into(), player, actor)? else { return Ok(()) };
        self.side(player).secrets.push(self.need_card(secret, CardKind::Secret, "activate")?);
        self[secret].player.set(Some(player));
        if player == self.current_player() {
            return Ok(());
        }
        if self.field(actor, "dead")?.on() {
            self.bind(player, Signal::AfterDeath, Listener::ActivateSecret(secret), true);
            return Ok(());
        }
        self.set_secret(secret, player, true)
    }

    /// Any card of one's own deck meets a minion of the opponent's.
    fn wins_joust(&self, actor: Id) -> Outcome<bool> {
        self.need_game(actor)?;
        let player = self.controller(actor)?;
        let champion =
            |cards: Vec<Id>| (!cards.is_empty()).then(|| self.pick_id(&cards)).transpose();
        let own = champion(self.undrawn(player).collect())?;
        let minions = self.undrawn(player.opponent()).filter(|&id| self.is_minion(id) == Ok(true));
        Ok(match (own, champion(minions.collect())?) {
            (Some(own), Some(theirs)) => {
                self.field(own, "mana")?.get() > self.field(theirs, "mana")?.get()
            }
            (own, _) => own.is_some(),
        })
    }
}
