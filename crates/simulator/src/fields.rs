//! The numbers that cards read and write by name.

use crate::{Game, Id, Kind, Number, Outcome, Value};

pub struct Field {
    pub name: &'static str,
    pub kinds: &'static [Kind],
    pub of: fn(&Game, Id) -> &Number,
}

macro_rules! fields {
    ($($kinds:expr => { $($name:ident : $place:ident . $field:ident),+ $(,)? })+) => {
        &[$($(Field { name: stringify!($name), kinds: $kinds, of: |game, id| &game.$place(id).$field },)+)+]
    };
}

pub static FIELDS: &[Field] = fields! {
    Kind::CHARACTER => {
        health: entity.health, dead: entity.dead, removed: entity.removed, born: entity.born,
        frozen: entity.frozen, immune: entity.immune, stealth: entity.stealth,
        divine_shield: entity.divine_shield, enraged: entity.enraged,
        base_health: entity.base_health, health_delta: entity.health_delta,
        attacks_performed: entity.attacks_performed,
    }
    Kind::MINION => {
        index: entity.index, taunt: entity.taunt, exhausted: entity.exhausted,
        can_be_targeted_by_spells: entity.targetable,
    }
    Kind::HERO => { armor: entity.armor, power_targets_minions: entity.power_targets_minions }
    Kind::BODY => { base_attack: entity.base_attack }
    Kind::WEAPON => { durability: entity.durability }
    Kind::CARD => {
        mana: entity.mana, rarity: entity.rarity, overload: entity.overload,
        minion_type: entity.tribe, cancel: entity.cancel, collectible: entity.collectible,
    }
    &[Kind::Card, Kind::Hero] => { character_class: entity.class }
    // A card can shuffle a minion itself into a deck.
    &[Kind::Card, Kind::Minion] => { drawn: entity.drawn }
    Kind::PLAYER => {
        mana: side.mana, max_mana: side.max_mana, fatigue: side.fatigue,
        upcoming_overload: side.upcoming_overload, current_overload: side.current_overload,
        cards_played: side.cards_played, spell_damage: side.spell_damage,
        spell_multiplier: side.spell_multiplier, heal_multiplier: side.heal_multiplier,
        heal_does_damage: side.heal_does_damage, double_deathrattle: side.double_deathrattle,
    }
    &[Kind::Deck] => { left: side.deck_left }
    &[Kind::Power] => { used: entity.used }
};

impl Game {
    /// A named number of something that should have it.
    pub fn field(&self, holder: impl Into<Value>, name: &str) -> Outcome<&Number> {
        let holder = holder.into();
        if let Value::Entity(id) = holder {
            let fits = |field: &&Field| field.name == name && field.kinds.contains(&self[id].kind);
            if let Some(field) = FIELDS.iter().find(fits) {
                return Ok((field.of)(self, id));
            }
        }
        Err(self.lacks(holder, name))
    }
}
