//! Making, pricing and using cards. Where a host may supply a [`Hook`], the plain method asks the
//! host first, and the `base_` method is the rule that the host's code can fall back on.

use std::rc::Rc;

use rules::Event;

use crate::today::harm::entity;
use crate::{
    Body, CardKind, CardSpec, Cause, Fault, Game, Hook, Id, Kind, Lookup, Outcome, Reach, Signal,
    Stat, Targeting, Value,
    board::BOARD_SIZE,
    catalogue,
    tag::{Amount, Buff, Status},
};

impl Game {
    pub fn new_card(&self, spec: CardSpec) -> Outcome<Id> {
        let id = self.arena.add(Kind::Card)?;
        self[id].effects.overwrite(spec.effects.clone());
        self[id].buffs.overwrite(spec.buffs.clone());
        self[id].drawn.set(true);
        self[id].target.set(spec.targeting.map(|_| Value::None));
        self.imprint(id, Rc::new(spec));
        Ok(id)
    }

    pub(crate) fn imprint(&self, id: Id, spec: Rc<CardSpec>) {
        let own = &self[id];
        own.mana.set(spec.cost);
        own.class.set(spec.class);
        own.rarity.set(spec.rarity);
        own.tribe.set(spec.tribe);
        own.overload.set(spec.overload);
        own.collectible.set(spec.collectible);
        own.spec.replace(Some(spec));
        self.print_clauses(id);
    }

    pub(crate) fn find_card(&self, name: &str, lookup: Lookup) -> Outcome<Option<Id>> {
        match self.scripts.card_named(name, lookup)? {
            Some(card) => Ok(Some(card)),
            None => {
                let built_in = catalogue::find(name).map(catalogue::Entry::spec);
                built_in
                    .or_else(|| catalogue::declared(name))
                    .map(|spec| self.new_card(spec))
                    .transpose()
            }
        }
    }

    /// A new card, by its reference name.
    pub fn card_named(&self, name: &str, lookup: Lookup) -> Outcome<Id> {
        let unknown = || Fault::new(Cause::NoSuchCard, format!("there is no card named '{name}'"));
        self.find_card(name, lookup)?.ok_or_else(unknown)
    }

    /// A new card, as a deck or a move names it.
    pub fn deal(&self, name: &str) -> Outcome<Id> {
        self.card_named(name, Lookup::Original)
    }

    /// A new card of the same design.
    pub(crate) fn card_like(&self, card: Id) -> Outcome<Id> {
        let spec = self.spec(card)?;
        match spec.entry {
            _ if spec.scripted => self.scripts.card_like(card),
            Some(entry) => self.new_card(entry.spec()),
            None => self.new_card(CardSpec {
                effects: spec.effects.iter().map(|effect| effect.renewed()).collect(),
                buffs: spec.buffs.iter().map(|buff| buff.renewed()).collect(),
                ..CardSpec::clone(&spec)
            }),
        }
    }

    /// A copy of a card as it stands. It shares the original's buffs, effects and listeners, so a
    /// buff on one is a buff on both until either is played.
    pub fn copy_card(&self, card: Id) -> Outcome<Id> {
        let (spec, id) = (self.spec(card)?, self.arena.add(Kind::Card)?);
        let (old, new) = (&self[card], &self[id]);
        self.imprint(id, spec.clone());
        new.bindings.share(&old.bindings);
        new.effects.share(&old.effects);
        new.auras.share(&old.auras);
        new.buffs.share(&old.buffs);
        new.player.set(old.player.get());
        new.target.set(old.target.get());
        new.current_target.set(old.current_target.get());
        new.placeholder.set(old.placeholder.get());
        new.attached.set(old.attached.get());
        new.mana.set(old.mana.get());
        new.overload.set(old.overload.get());
        new.cancel.set(old.cancel.get());
        new.drawn.set(old.drawn.get());
        self.copy_grants(card, id);
        if spec.scripted {
            self.scripts.card_copied(card, id)?;
        }
        Ok(id)
    }

    /// A copy that shares nothing. Its buffs still count, but its effects no longer listen.
    pub fn copy_card_deeply(&self, card: Id) -> Outcome<Id> {
        let id = self.copy_card(card)?;
        let own = &self[id];
        own.bindings.replace(Vec::new());
        own.effects.replace(own.effects.live().map(|effect| effect.renewed()).collect());
        own.auras.replace(own.auras.live().map(|aura| aura.renewed()).collect());
        own.buffs.replace(own.buffs.live().map(|buff| buff.renewed()).collect());
        Ok(id)
    }

    /// Swaps a card in a hand for another.
    pub fn replace_card(&self, old: Id, new: Id) -> Outcome {
        let player = self.controller(old)?;
        let hand = &self.side(player).hand;
        let missing = || Fault::new(Cause::NotThere, "the card to replace is not in the hand");
        let index = hand.position(&old).ok_or_else(missing)?;
        self.detach(old)?;
        self.attach(new, player)?;
        hand.set(index as i64, new);
        Ok(())
    }

    #[inline]
    fn hook(&self, card: Id, hook: Hook, arguments: &[Value]) -> Outcome<Option<Value>> {
        let supplied = self.read_spec(card.into(), |spec| spec.hooks.contains(&hook))?;
        supplied.then(|| self.nested(|| self.scripts.call_hook(card, hook, arguments))).transpose()
    }

    pub fn cost(&self, card: Id) -> Outcome<i64> {
        match self.hook(card, Hook::ManaCost, &[])? {
            Some(Value::Number(cost)) => Ok(cost),
            Some(_) => Err(Fault::wrong_type("mana_cost() must return a number")),
            None => self.base_cost(card).map(|cost| self.changed_cost(card, cost)),
        }
    }

    /// Spells count their buffs before auras, and other cards after.
    pub fn base_cost(&self, card: Id) -> Outcome<i64> {
        let printed = self[card].mana.get();
        if printed >= 0 && self.is_plain(card, Stat::Cost) {
            return Ok(printed);
        }
        if self.card_kind(card) == Some(CardKind::Spell) {
            return self.stat(card, Stat::Cost, printed);
        }
        self.fold_buffs(card, Stat::Cost, self.fold_auras(card, Stat::Cost, printed)?)
    }

    pub fn can_choose(&self, card: Id, player: Id) -> Outcome<bool> {
        match self.hook(card, Hook::CanChoose, &[player.into()])? {
            Some(answer) => Ok(answer.is_truthy()),
            None => self.base_can_choose(card, player),
        }
    }

    pub fn base_can_choose(&self, card: Id, player: Id) -> Outcome<bool> {
        if self.card_kind(card) != Some(CardKind::Choice) {
            return Ok(true);
        }
        self[card].player.set(Some(player));
        self.can_use(card, player)
    }

    pub fn can_use(&self, card: Id, player: Id) -> Outcome<bool> {
        match self.hook(card, Hook::CanUse, &[player.into(), Id::GAME.into()])? {
            Some(answer) => Ok(answer.is_truthy()),
            None => self.base_can_use(card, player),
        }
    }

    pub fn base_can_use(&self, card: Id, player: Id) -> Outcome<bool> {
        let (spec, side) = (self.spec(card)?, self.side(player));
        if matches!(spec.kind, CardKind::Minion | CardKind::Location) && !self.has_room(player) {
            return Ok(false);
        }
        if spec.design.is_some() && matches!(spec.kind, CardKind::Spell | CardKind::Power) {
            let targets = self.declared_targets(card, player)?;
            let is_useless =
                targets.as_ref().is_some_and(Vec::is_empty) || self.lacks_room(card, player);
            self[card].targets.replace(targets.unwrap_or_default());
            if is_useless {
                return Ok(false);
            }
        }
        // An option that is data picks its own target when it is used.
        if let Some(targeting) = spec.targeting
            && (spec.kind == CardKind::Spell || !spec.steps.is_empty())
        {
            let targets = match targeting {
                Targeting::Within(reach) => Some(self.spell_targets(reach)),
                Targeting::Scripted(handle) => self.nested(|| self.scripts.targets(handle))?,
            };
            let none_found = targets.as_ref().is_some_and(Vec::is_empty);
            self[card].targets.replace(targets.unwrap_or_default());
            if none_found {
                return Ok(false);
            }
        }
        if self.over.on() || self.means(player, card) < self.cost(card)? {
            return Ok(false);
        }
        if spec.kind == CardKind::Secret {
            side.secrets.live().try_for_each(|secret| self.spec(secret).map(drop))?;
            if !self.has_secret_room(card, player) {
                return Ok(false);
            }
        }
        Ok(!spec.needs_room || self.has_room(player))
    }

    /// Minions before heroes, and within each the enemy's first.
    pub fn characters(&self, reach: Reach) -> Vec<Id> {
        let sides = [(reach.enemies, self.other_player()), (reach.friends, self.current_player())];
        let sides = || sides.iter().filter(|(wanted, _)| *wanted).map(|(_, id)| self.side(*id));
        let heroes = sides().filter(|_| reach.heroes).map(|side| side.hero.get());
        let mut found = Vec::with_capacity(2 * (BOARD_SIZE + 1));
        sides().for_each(|side| found.extend(side.minions.live()));
        found.retain(|&id| !self.is_untouchable(id));
        found.extend(heroes);
        found
    }

    pub(crate) fn spell_targets(&self, reach: Reach) -> Vec<Id> {
        let mut targets = self.characters(reach);
        targets.retain(|&id| self.spell_targetable(id) && !self[id].dead.on());
        targets
    }

    /// What a spell of either language could be aimed at; `None` if it takes no target.
    pub(crate) fn spell_offers(&self, card: Id, player: Id) -> Outcome<Option<Vec<Id>>> {
        match self.spec(card)?.targeting {
            Some(Targeting::Within(reach)) => Ok(Some(self.spell_targets(reach))),
            Some(Targeting::Scripted(handle)) => self.nested(|| self.scripts.targets(handle)),
            None => self.declared_targets(card, player),
        }
    }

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
