//! Using Hearthbreaker's hero powers.

use rules::Keyword;

use crate::power_table::{Aim, Power, PowerEffect};
use crate::{Game, Id, Kind, Lookup, Number, Outcome, Reach, Signal, Value};

impl Game {
    /// A power that belongs to no hero yet.
    pub fn new_power(&self, power: &'static Power) -> Outcome<Id> {
        let id = self.store.add(Kind::Power)?;
        self[id].power.set(Some(power));
        Ok(id)
    }

    pub fn power_of(&self, player: Id) -> Outcome<Id> {
        self.need(self[self.side(player).hero.get()].partner.get(), &[Kind::Power], "can_use")
    }

    pub(crate) fn power_rules(&self, id: Id) -> Outcome<&'static Power> {
        self[id].power.get().ok_or_else(|| self.lacks(id.into(), "use"))
    }

    /// The cards that a power could summon, if it is one that summons what is missing.
    fn missing(&self, power: &Power, player: Id) -> Outcome<Option<Vec<&'static str>>> {
        let [PowerEffect::SummonMissing(names)] = power.effects else { return Ok(None) };
        let mut missing = names.to_vec();
        for minion in self.side(player).minions.live() {
            let present = self.spec(self.card_of(minion, "name")?)?;
            missing.retain(|name| **name != *present.name);
        }
        Ok(Some(missing))
    }

    pub fn can_use_power(&self, id: Id) -> Outcome<bool> {
        let player = self.controller(self[id].partner.get())?;
        if self[id].card.get().is_some() {
            return self.can_use_declared_power(id, player);
        }
        let summons = |effect: &PowerEffect| {
            matches!(effect, PowerEffect::Summon(_) | PowerEffect::SummonMissing(_))
        };
        if self.is_today()
            && !self.has_room(player)
            && self.power_rules(id)?.effects.iter().any(summons)
        {
            return Ok(false);
        }
        let aim = self.power_rules(id)?.aim;
        let is_aimed = matches!(aim, Aim::Chosen | Aim::ChosenLate)
            || (aim == Aim::EnemyHero && self.has_rule(player, Keyword::PowerHitsMinions));
        let is_open = |id| self.spell_targetable(id);
        if self.is_today()
            && is_aimed
            && !self.sides.iter().any(|side| is_open(side.hero.get()))
            && !self.characters(Reach::CHARACTERS).into_iter().any(is_open)
        {
            return Ok(false);
        }
        let complete = self.missing(self.power_rules(id)?, player)?.is_some_and(|m| m.is_empty());
        Ok(!complete && self.can_afford_power(id, player))
    }

    /// A power that is spent or too dear still works when a card calls for it, and is then free.
    pub fn use_power(&self, id: Id) -> Outcome {
        if self[id].card.get().is_some() {
            return self.use_declared_power(id, self.controller(self[id].partner.get())?);
        }
        let power = self.power_rules(id)?;
        let hero = self.need(self[id].partner.get(), Kind::HERO, "player")?;
        let player = self.controller(hero)?;
        let (side, enemy) = (self.side(player), self.side(player.opponent()));
        let unlocked = power.aim == Aim::EnemyHero
            && (self[hero].power_targets_minions.on()
                || self.has_rule(player, Keyword::PowerHitsMinions));
        let chosen = (unlocked || power.aim == Aim::Chosen).then(|| self.aim_power(hero));
        let chosen = chosen.transpose()?;
        let missing = self.missing(power, player)?.unwrap_or_default();
        let mut happening = None;
        if self.can_use_power(id)? {
            self.trigger(player, Signal::UsedPower, &[])?;
            happening = Some(self.begin_power(id, player, chosen)?);
        }
        let target = match (chosen, power.aim) {
            (Some(target), _) => target,
            (None, Aim::ChosenLate) => self.aim_power(hero)?,
            (None, Aim::EnemyHero) => enemy.hero.get(),
            (None, Aim::RandomEnemy) => {
                self.pick_id(&enemy.minions.live().chain([enemy.hero.get()]).collect::<Vec<_>>())?
            }
            (None, _) => hero,
        };
        let scaled = |amount: i64, factor: &Number| {
            self.power_scaled(player, Number::bound(amount * factor.get()))
        };
        let source = if self.is_today() { id.into() } else { Value::None };
        for effect in power.effects {
            match *effect {
                PowerEffect::Heal(amount) if !side.heal_does_damage.on() => {
                    let amount = self.plain_healing(player, scaled(amount, &side.heal_multiplier));
                    self.heal(target, amount, source)?;
                }
                PowerEffect::Damage(amount) | PowerEffect::Heal(amount) => {
                    let bonus =
                        if power.aim == Aim::OwnHero { 0 } else { self.power_damage(player)? };
                    self.damage(target, scaled(amount + bonus, &side.spell_multiplier), source)?;
                }
                PowerEffect::AttackThisTurn(amount) => self.add_attack_this_turn(target, amount)?,
                PowerEffect::Armor(amount) => self.gain_armor(target, amount)?,
                PowerEffect::Draw => self.draw(player)?,
                PowerEffect::Summon(name) => self.summon_one_of(&[name], player, false)?,
                PowerEffect::SummonMissing(_) => self.summon_one_of(&missing, player, true)?,
                PowerEffect::Equip(name) => self.equip_card(self.deal(name)?, player)?,
                PowerEffect::ResolveDeaths if chosen.is_some() => self.resolve_deaths()?,
                PowerEffect::ResolveDeaths => {}
            }
        }
        happening.map_or(Ok(()), |happening| self.finish_power(happening))
    }

    fn aim_power(&self, hero: Id) -> Outcome<Id> {
        let mut targets = self.characters(Reach::CHARACTERS);
        targets.retain(|&target| self.spell_targetable(target));
        let target = self.choose_target(&targets)?;
        self.trigger(hero, Signal::FoundPowerTarget, &[target.into()])?;
        Ok(target)
    }

    fn summon_one_of(&self, names: &[&str], player: Id, roll: bool) -> Outcome {
        let cards = names.iter().map(|name| self.card_named(name, Lookup::Original));
        let cards = cards.collect::<Outcome<Vec<_>>>()?;
        let card = if roll { self.pick_id(&cards)? } else { cards[0] };
        self.summon(card, player, self.right_edge(player)).map(drop)
    }

    /// Equips a card's weapon without its battlecry.
    pub(crate) fn equip_card(&self, card: Id, player: Id) -> Outcome {
        let weapon = self.create_weapon(card, player)?;
        self[weapon].card.set(Some(card));
        self[card].marks.body.set(Some(weapon));
        self.equip(weapon, player)
    }
}
