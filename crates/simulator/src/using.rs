//! Using a card once it is paid for, and making and summoning its minion or weapon.

use rules::Event;

use crate::today::harm::entity;
use crate::{
    Body, CardKind, CardSpec, Fault, Game, Hook, Id, Kind, Outcome, Signal, Stat, Targeting, Value,
    board::BOARD_SIZE,
    catalogue,
    tag::{Amount, Buff, Status},
};

impl Game {
    pub(crate) fn use_card(&self, card: Id, player: Id) -> Outcome {
        match self.hook(card, Hook::Use, &[player.into(), Id::GAME.into()])? {
            Some(_) => Ok(()),
            None => self.base_use(card, player),
        }
    }

    pub fn base_use(&self, card: Id, player: Id) -> Outcome {
        let spec = self.spec(card)?;
        let mut target = Value::None;
        match spec.kind {
            CardKind::Minion => return self.use_minion_card(card, &spec, player),
            CardKind::Weapon => return self.use_weapon_card(card, &spec, player),
            CardKind::Secret => {
                self.side(player).secrets.push(card);
                self[card].player.set(Some(player));
                self.mark_arrival(card);
            }
            CardKind::Location if !self.has_room(player) => {}
            CardKind::Location => {
                let (location, index) =
                    (self.minion_from(card, player)?, self.choose_position(player)?);
                return self.add_to_board(location, index);
            }
            CardKind::Power => {
                return self.play_power(card, player, self[card].target.get().and_then(entity));
            }
            CardKind::Hero if spec.design.is_some() => return self.play_hero(card, player),
            CardKind::Spell => {
                target =
                    self[card].target.get().ok_or_else(|| self.lacks(card.into(), "target"))?;
                if target.is_truthy() {
                    let target = self.need(target, Kind::OBJECT, "trigger")?;
                    self.trigger(target, Signal::SpellTargeted, &[card.into()])?;
                }
                if spec.design.is_some() {
                    return self.resolve_spell(card, player, entity(target), true);
                }
            }
            _ => {
                if let (Some(Targeting::Within(reach)), [_, ..]) = (spec.targeting, &*spec.steps) {
                    target = self.choose_target(&self.spell_targets(reach))?.into();
                }
            }
        }
        for step in &spec.steps {
            self[card].player.set(Some(player));
            self.run_tag(step, card, target, Value::None)?;
        }
        Ok(())
    }

    fn use_minion_card(&self, card: Id, spec: &CardSpec, player: Id) -> Outcome {
        let minions = &self.side(player).minions;
        let placeholder = self[card].placeholder.get();
        if minions.len() >= BOARD_SIZE + usize::from(placeholder.is_some()) {
            return Err(Fault::illegal("there is no room on the board for another minion"));
        }
        let minion = self.minion_from(card, player)?;
        let index = match placeholder {
            Some(placeholder) => {
                let index = self[placeholder].index.get();
                minions.remove(&placeholder)?;
                minions.tail(index).into_iter().for_each(|right| self[right].index.add(-1));
                index
            }
            None => self.choose_position(player)?,
        };
        if let Some(host) = self.magnetize(card, player, index)? {
            self[card].marks.body.set(Some(host));
            return self.begin(self.happening(Event::Plays, card)).map(drop);
        }
        self.add_to_board(minion, index)?;
        let bonus = self.stat(card, Stat::Attack, 0)?;
        if bonus != 0 {
            self.add_buff(minion, Buff::new(Status::AddAttack(Amount::Fixed(bonus))))?;
        }
        if self.begin(self.happening(Event::Plays, minion))?.is_stopped {
            self[card].cancel.set(true);
            return self.take_away(minion);
        }
        self.trigger(player, Signal::MinionPlaced, &[minion.into()])?;
        self.begin(self.happening(Event::Summons, minion))?;
        self.resolve(minion, player, None, true)?;
        if !spec.choices.is_empty() {
            let choice = self.choose_option(&vec![Value::None; spec.choices.len()], player)?;
            self.run_untargeted(&spec.choices[choice], minion)?;
        }
        if !self.run_combo(spec, minion, player)? {
            for battlecry in &spec.battlecries {
                if !self.run_tag(battlecry, minion, minion.into(), Value::None)? {
                    break;
                }
            }
        }
        self.resolve_deaths()?;
        let minion = self[minion].replaced_by.get().unwrap_or(minion);
        self[card].marks.body.set(Some(minion));
        if self[minion].removed.on() {
            return Ok(());
        }
        [Signal::MinionPlayed, Signal::MinionSummoned, Signal::AfterAdded]
            .into_iter()
            .try_for_each(|event| self.trigger(player, event, &[minion.into()]))?;
        self.finish(self.happening(Event::Summons, minion))
    }

    /// Returns whether the card had a combo that was on.
    fn run_combo(&self, spec: &CardSpec, body: Id, player: Id) -> Outcome<bool> {
        let combo = spec.combo.as_ref().filter(|_| self.side(player).cards_played.get() > 0);
        combo.map_or(Ok(false), |combo| self.run_untargeted(combo, body).map(|_| true))
    }

    fn use_weapon_card(&self, card: Id, spec: &CardSpec, player: Id) -> Outcome {
        let weapon = self.create_weapon(card, player)?;
        self.claim(weapon, card, player);
        if spec.design.is_some() {
            return self.play_declared_weapon(weapon, player);
        }
        if !self.run_combo(spec, weapon, player)? {
            for battlecry in &spec.battlecries {
                self.run_untargeted(battlecry, weapon)?;
            }
        }
        self.equip(weapon, player)
    }

    /// The old weapon is still there for the Battlecry to see.
    fn play_declared_weapon(&self, weapon: Id, player: Id) -> Outcome {
        if self.side(player).weapon.get().is_none() && self.is_today() {
            self.equip(weapon, player)?;
            return self.resolve(weapon, player, None, true);
        }
        self.attach(weapon, player)?;
        self.resolve(weapon, player, None, true)?;
        self.equip(weapon, player)
    }

    pub(crate) fn claim(&self, body: Id, card: Id, player: Id) {
        self[card].marks.body.set(Some(body));
        self[body].card.set(Some(card));
        self[body].player.set(Some(player));
        self[body].in_game.set(true);
    }

    pub(crate) fn minion_from(&self, card: Id, player: Id) -> Outcome<Id> {
        let minion = self.create_minion(card, player)?;
        self.claim(minion, card, player);
        Ok(minion)
    }

    pub(crate) fn create_minion(&self, card: Id, player: Id) -> Outcome<Id> {
        let is_location = self.card_kind(card) == Some(CardKind::Location);
        if !is_location {
            self.need_card(card, CardKind::Minion, "create_minion")?;
        }
        let minion = match self.hook(card, Hook::CreateMinion, &[player.into()])? {
            Some(minion) => self.need(minion, Kind::MINION, "add_to_board")?,
            None => self.new_minion(self.printed_body(card)?)?,
        };
        self[minion].marks.is_location.set(is_location);
        self.bequeath(card, minion, true);
        Ok(minion)
    }

    pub(crate) fn create_weapon(&self, card: Id, player: Id) -> Outcome<Id> {
        self.need_card(card, CardKind::Weapon, "create_weapon")?;
        let weapon = match self.hook(card, Hook::CreateWeapon, &[player.into()])? {
            Some(weapon) => self.need(weapon, Kind::WEAPON, "equip")?,
            None => self.new_weapon(self.printed_body(card)?)?,
        };
        self.bequeath(card, weapon, true);
        Ok(weapon)
    }

    /// The minion or weapon of a built-in or a declared card.
    pub fn printed_body(&self, card: Id) -> Outcome<Body> {
        let entry = self.spec(card)?.entry;
        entry
            .map(catalogue::Entry::body)
            .or_else(|| self.declared_body(card))
            .ok_or_else(|| Fault::wrong_type("the card has no body"))
    }

    /// Summons a card's minion without its battlecry, if there is room.
    pub fn summon(&self, card: Id, player: Id, index: i64) -> Outcome<Option<Id>> {
        if self.card_kind(card) != Some(CardKind::Location) {
            self.need_card(card, CardKind::Minion, "summon")?;
        }
        self.spend(1)?;
        if !self.has_room(player) {
            return Ok(None);
        }
        self.attach(card, player)?;
        let minion = self.minion_from(card, player)?;
        self.arrive(minion, index).map(|()| Some(minion))
    }

    /// Puts a minion on the board, and says that it was summoned. A Location is only put there.
    pub(crate) fn arrive(&self, minion: Id, index: i64) -> Outcome {
        let player = self.controller(minion)?;
        self.add_to_board(minion, index)?;
        if self[minion].marks.is_location.get() {
            return Ok(());
        }
        for event in [Signal::MinionPlaced, Signal::MinionSummoned, Signal::AfterAdded] {
            self.trigger(player, event, &[minion.into()])?;
        }
        self.happen(self.happening(Event::Summons, minion))
    }

    /// Makes a secret listen, or stop listening.
    pub fn set_secret(&self, secret: Id, player: Id, listening: bool) -> Outcome {
        let (hook, name) =
            if listening { (Hook::Activate, "activate") } else { (Hook::Deactivate, "deactivate") };
        self.need_card(secret, CardKind::Secret, name)?;
        match self.hook(secret, hook, &[player.into()])? {
            Some(_) => Ok(()),
            None => self.base_set_secret(secret, listening),
        }
    }

    pub fn base_set_secret(&self, secret: Id, listening: bool) -> Outcome {
        match &self.spec(secret)?.trap {
            Some(trap) if listening => self.start_effect(trap, secret),
            Some(trap) if trap.holder.owner().is_truthy() => self.stop_effect(trap),
            _ => Ok(()),
        }
    }

    pub fn reveal(&self, secret: Id) -> Outcome {
        self.announce(secret, Signal::SecretRevealed, &[secret.into()])?;
        let player = self.controller(secret)?;
        self.side(player).secrets.remove(&secret)?;
        self.set_secret(secret, player, false)?;
        self.happen(self.happening(Event::Reveals, secret))
    }
}
