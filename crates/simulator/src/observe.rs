//! Reading the state of a game.

use std::rc::Rc;

use crate::language::Change;
use crate::{
    Address, Game, HandCard, Id, Keyword, Kind, List, MinionState, Move, Outcome, SideState, State,
    WeaponState,
};

impl Game {
    /// Asks the driver for nothing: any roll that it needs gives its lowest value.
    pub fn observe(&self) -> Outcome<State> {
        self.looking.set(true);
        self.looked_at_random.set(false);
        let sides = self.budgeted(|| {
            self.refresh()?;
            Ok([self.observe_side(Id::PLAYERS[0])?, self.observe_side(Id::PLAYERS[1])?])
        });
        self.looking.set(false);
        Ok(State { turn: self.current_player().side(), over: self.over.on(), sides: sides? })
    }

    /// The same as [`State::legal_moves`], without the cost of a whole state.
    pub fn legal_moves(&self) -> Outcome<Vec<Move>> {
        if self.over.on() {
            return Ok(Vec::new());
        }
        self.looking.set(true);
        let moves = self.budgeted(|| self.find_moves());
        self.looking.set(false);
        moves
    }

    fn find_moves(&self) -> Outcome<Vec<Move>> {
        let (player, mut moves) = (self.current_player(), Vec::with_capacity(16));
        let (own, side) = (self.side(player), player.side());
        for (index, card) in own.hand.live().enumerate() {
            // A host's card may have its own idea of what can be paid for.
            let is_too_dear = self.read_spec(card.into(), |spec| spec.hooks.is_empty())?
                && self.means(player, card) < self.cost(card)?;
            let is_playable = !is_too_dear && self.can_use(card, player)?;
            moves.extend(is_playable.then_some(Move::Play { index }));
            moves.extend(self.can_trade(card, player).then_some(Move::Trade { index }));
            moves.extend(self.can_forge(card, player).then_some(Move::Forge { index }));
        }
        for (index, minion) in own.minions.live().enumerate() {
            let at = Address::Minion { side, index };
            moves.extend(match self[minion].marks.is_location.get() {
                true => self.can_use_location(minion)?.then_some(Move::Use { location: at }),
                false => self.can_attack(minion)?.then_some(Move::Attack { attacker: at }),
            });
        }
        let attacker = Address::Hero { side };
        moves.extend(self.can_attack(own.hero.get())?.then_some(Move::Attack { attacker }));
        moves.extend(self.can_use_power(self.power_of(player)?)?.then_some(Move::Power));
        moves.push(Move::End);
        Ok(moves)
    }

    fn label(&self, card: Option<Id>) -> Outcome<Rc<str>> {
        let name = |card: Id| self.read_spec(card.into(), |spec| spec.ref_name.clone());
        card.map_or_else(|| Ok("".into()), name)
    }

    fn observe_side(&self, player: Id) -> Outcome<SideState> {
        let (side, active) = (self.side(player), player == self.current_player());
        let (hero, power) = (side.hero.get(), self.power_of(player)?);
        let weapon = |id: Id| {
            Ok(WeaponState {
                name: self.label(self[id].card.get())?,
                attack: self.attack_value(id)?,
                durability: self[id].durability.get(),
            })
        };
        let hand_card = |id| {
            Ok(HandCard {
                name: self.label(Some(id))?,
                cost: self.cost(id)?,
                playable: active && self.can_use(id, player)?,
                tradeable: active && self.can_trade(id, player),
                forgeable: active && self.can_forge(id, player),
            })
        };
        Ok(SideState {
            health: self[hero].health.get(),
            max_health: self.max_health(hero),
            armor: self[hero].armor.get(),
            attack: self.attack_value(hero)?,
            frozen: self[hero].frozen.on(),
            immune: self[hero].immune.on() || self.was_given(hero, Keyword::Immune),
            can_attack: active && self.can_attack(hero)?,
            power: match self[power].card.get() {
                Some(card) => self.label(Some(card))?,
                None => self.power_rules(power)?.name.into(),
            },
            can_power: active && self.can_use_power(power)?,
            mana: side.mana.get(),
            max_mana: side.max_mana.get(),
            overload: side.upcoming_overload.get(),
            locked: side.current_overload.get(),
            spell_damage: side.spell_damage.get(),
            deck: side.deck_left.get(),
            fatigue: side.fatigue.get(),
            secrets: describe(&side.secrets, |id| self.label(Some(id)))?,
            weapon: side.weapon.get().map(weapon).transpose()?,
            hand: describe(&side.hand, hand_card)?,
            minions: describe(&side.minions, |id| self.observe_minion(id))?,
            corpses: side.corpses.get(),
            quests: describe(&side.quests, |id| self.label(Some(id)))?,
        })
    }

    fn observe_minion(&self, id: Id) -> Outcome<MinionState> {
        let minion = self.need(id, Kind::MINION, "charge")?;
        let card = self.card_of(minion, "minion_type")?;
        Ok(MinionState {
            name: self.label(Some(card))?,
            keywords: self.keywords(minion)?,
            attack: self.attack_value(minion)?,
            health: self[minion].health.get(),
            max_health: self.max_health(minion),
            tribe: self[card].tribe.get(),
            tribes: self.tribes_of(minion),
            location: self[minion].marks.is_location.get(),
        })
    }

    /// The keywords of a minion or a weapon in play.
    pub fn keywords(&self, id: Id) -> Outcome<Vec<Keyword>> {
        let (own, attacks) = (&self[id], self.attacks_allowed(id)?);
        let is_minion = own.kind == Kind::Minion;
        let active = self.address(id).side() == Some(self.current_player().side());
        let keywords = [
            (Keyword::CanAttack, active && (self.can_attack(id)? || self.can_use_location(id)?)),
            (Keyword::Charge, self.has_charge(id)?),
            (Keyword::Dead, own.dead.on()),
            (
                Keyword::Deathrattle,
                !own.deathrattles.is_empty() || !self.deathrattles(id).is_empty(),
            ),
            (Keyword::DivineShield, own.divine_shield.on()),
            (
                Keyword::Elusive,
                is_minion
                    && (!own.targetable.on()
                        || (!active && self.was_given(id, Keyword::ElusiveToEnemy))),
            ),
            (Keyword::Frozen, own.frozen.on()),
            (Keyword::Immune, own.immune.on()),
            (Keyword::MegaWindfury, attacks > 2),
            (Keyword::Stealth, own.stealth.on()),
            (Keyword::Taunt, own.taunt.on()),
            (
                Keyword::Windfury,
                attacks == 2 || (self.is_today() && self.has(id, Keyword::Windfury)),
            ),
        ];
        let mut had: Vec<_> = keywords.iter().filter(|(_, has)| *has).map(|(k, _)| *k).collect();
        if !own.marks.grants.is_empty() || !own.marks.aura.is_empty() {
            let given = Keyword::ALL.iter().filter(|&&k| k.is_shown() && self.was_given(id, k));
            had.extend(given);
            had.retain(|&keyword| {
                !own.marks.aura.any(|change| *change == Change::Without(keyword))
            });
            had.sort();
            had.dedup();
        }
        Ok(had)
    }
}

/// Allocates once, where `collect` would grow its list: observing is most of a battle's cost.
fn describe<T>(list: &List<Id>, describe: impl Fn(Id) -> Outcome<T>) -> Outcome<Vec<T>> {
    let mut all = Vec::with_capacity(list.len());
    for id in list.live() {
        all.push(describe(id)?);
    }
    Ok(all)
}
