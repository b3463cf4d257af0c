//! Hearthbreaker's hero powers, as a table.

#[derive(Debug)]
pub struct Power {
    pub name: &'static str,
    pub(crate) aim: Aim,
    pub(crate) deeds: &'static [Deed],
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
pub(crate) enum Deed {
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

const fn power(name: &'static str, aim: Aim, deeds: &'static [Deed]) -> Power {
    Power { name, aim, deeds }
}

pub static POWERS: [Power; 13] = [
    power("DruidPower", Aim::OwnHero, &[Deed::AttackThisTurn(1), Deed::Armor(1)]),
    power("HunterPower", Aim::EnemyHero, &[Deed::Damage(2), Deed::ResolveDeaths]),
    power("MagePower", Aim::Chosen, &[Deed::Damage(1), Deed::ResolveDeaths]),
    power("PaladinPower", Aim::OwnHero, &[Deed::Summon("Silver Hand Recruit")]),
    power("PriestPower", Aim::Chosen, &[Deed::Heal(2)]),
    power("RoguePower", Aim::OwnHero, &[Deed::Equip("Wicked Knife")]),
    power("ShamanPower", Aim::OwnHero, &[Deed::SummonMissing(TOTEMS)]),
    power("WarlockPower", Aim::OwnHero, &[Deed::Damage(2), Deed::Draw]),
    power("WarriorPower", Aim::OwnHero, &[Deed::Armor(2)]),
    power("JaraxxusPower", Aim::OwnHero, &[Deed::Summon("Infernal")]),
    power("DieInsect", Aim::RandomEnemy, &[Deed::Damage(2)]),
    power("MindSpike", Aim::ChosenLate, &[Deed::Damage(2)]),
    power("MindShatter", Aim::ChosenLate, &[Deed::Damage(3)]),
];
