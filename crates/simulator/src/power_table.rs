//! Hearthbreaker's hero powers, as a table.

#[derive(Debug)]
pub struct Power {
    pub name: &'static str,
    pub(crate) aim: Aim,
    pub(crate) effects: &'static [PowerEffect],
}

impl Power {
    pub fn named(name: &str) -> Option<&'static Self> {
        POWERS.iter().find(|power| power.name == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    OwnHero,
    /// Or a chosen character, while the hero's power may target minions.
    EnemyHero,
    Chosen,
    /// Chosen after `used_power` has fired.
    ChosenLate,
    RandomEnemy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PowerEffect {
    Damage(i64),
    Heal(i64),
    AttackThisTurn(i64),
    Armor(i64),
    Draw,
    Summon(&'static str),
    /// Summons a random one of these that is not on the board.
    SummonMissing(&'static [&'static str]),
    Equip(&'static str),
    /// Only after a choice of target. Powers without it leave their victims on the board.
    ResolveDeaths,
}

const TOTEMS: &[&str] =
    &["Healing Totem", "Searing Totem", "Stoneclaw Totem", "Wrath of Air Totem"];

const fn power(name: &'static str, aim: Aim, effects: &'static [PowerEffect]) -> Power {
    Power { name, aim, effects }
}

pub static POWERS: [Power; 13] = [
    power("DruidPower", Aim::OwnHero, &[PowerEffect::AttackThisTurn(1), PowerEffect::Armor(1)]),
    power("HunterPower", Aim::EnemyHero, &[PowerEffect::Damage(2), PowerEffect::ResolveDeaths]),
    power("MagePower", Aim::Chosen, &[PowerEffect::Damage(1), PowerEffect::ResolveDeaths]),
    power("PaladinPower", Aim::OwnHero, &[PowerEffect::Summon("Silver Hand Recruit")]),
    power("PriestPower", Aim::Chosen, &[PowerEffect::Heal(2)]),
    power("RoguePower", Aim::OwnHero, &[PowerEffect::Equip("Wicked Knife")]),
    power("ShamanPower", Aim::OwnHero, &[PowerEffect::SummonMissing(TOTEMS)]),
    power("WarlockPower", Aim::OwnHero, &[PowerEffect::Damage(2), PowerEffect::Draw]),
    power("WarriorPower", Aim::OwnHero, &[PowerEffect::Armor(2)]),
    power("JaraxxusPower", Aim::OwnHero, &[PowerEffect::Summon("Infernal")]),
    power("DieInsect", Aim::RandomEnemy, &[PowerEffect::Damage(2)]),
    power("MindSpike", Aim::ChosenLate, &[PowerEffect::Damage(2)]),
    power("MindShatter", Aim::ChosenLate, &[PowerEffect::Damage(3)]),
];
