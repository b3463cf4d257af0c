//! Making, pricing and aiming cards. Where a host may supply a [`Hook`], the plain method asks the
//! host first, and the `base_` method is the rule that the host's code can fall back on.

use std::rc::Rc;

use crate::{
    CardKind, CardSpec, Cause, Fault, Game, Hook, Id, Kind, Lookup, Outcome, Reach, Stat,
    Targeting, Value, board::BOARD_SIZE, catalogue,
};

impl Game {
    pub fn new_card(&self, spec: impl Into<Rc<CardSpec>>) -> Outcome<Id> {
        let (id, spec) = (self.store.add(Kind::Card)?, spec.into());
        self[id].effects.overwrite(spec.effects.clone());
        self[id].buffs.overwrite(spec.buffs.clone());
        self[id].drawn.set(true);
        self[id].target.set(spec.targeting.map(|_| Value::None));
        self.imprint(id, spec);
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
            None if spec.design.is_some() => self.new_card(spec),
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
        let (spec, id) = (self.spec(card)?, self.store.add(Kind::Card)?);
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
    pub(crate) fn hook(&self, card: Id, hook: Hook, arguments: &[Value]) -> Outcome<Option<Value>> {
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
                targets.as_ref().is_some_and(Vec::is_empty) || self.is_in_vain(card, player)?;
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
}
