//! The keywords that a card either has or lacks. Those that wrap an effect are in `words`.

use serde::{Deserialize, Serialize};

/// Where a keyword can be written and seen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// Programs write it, and a minion on the board shows it.
    Shown,
    /// Programs write it, and it shows only in play.
    Played,
    /// The engine works it out for a minion on the board.
    Derived,
}

macro_rules! keywords {
    ($($name:ident $usage:ident $label:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Keyword {
            $($name),+
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$name),+];
            const ROWS: &[(&str, Use, &str)] = &[$((stringify!($name), Use::$usage, $label)),+];
        }
    };
}

keywords! {
    // Those of 2015 come first, in the order in which Hearthbreaker's recorded games list them.
    CanAttack Derived "Can attack";
    Charge Shown "Charge";
    Dead Derived "Dead";
    Deathrattle Derived "Deathrattle";
    DivineShield Shown "Divine Shield";
    Elusive Shown "Elusive";
    Frozen Shown "Frozen";
    Immune Shown "Immune";
    MegaWindfury Shown "Mega-Windfury";
    Stealth Shown "Stealth";
    Taunt Shown "Taunt";
    Windfury Shown "Windfury";

    Rush Shown "Rush";
    Lifesteal Shown "Lifesteal";
    Poisonous Shown "Poisonous";
    Reborn Shown "Reborn";
    Dormant Shown "Dormant";
    Magnetic Played "Magnetic";
    Echo Played "Echo";
    Twinspell Played "Twinspell";
    Tradeable Played "Tradeable";
    Temporary Played "Temporary";
    Miniaturize Played "Miniaturize";
    Gigantify Played "Gigantify";
    CastsWhenDrawn Played "Casts When Drawn";
    SummonedWhenDrawn Played "Summoned When Drawn";
    CantAttack Played "Can't attack";
    CantAttackHeroes Played "Can't attack heroes";
    CantBeAttacked Played "Can't be attacked";
    CantBeFrozen Played "Can't be Frozen";
    CantBeSilenced Played "Can't be Silenced";
    ElusiveToEnemy Played "Only you can target this with spells and Hero Powers";
    IgnoresTaunt Played "Ignores Taunt";
    UnlimitedAttacks Played "Can attack any number of times each turn";
    ImmuneWhileAttacking Played "Immune while attacking";
    Cleave Played "Also damages the minions next to whomever this attacks";
    Freezing Played "Freeze any character damaged by this";
    Forgetful Played "50% chance to attack the wrong enemy";
    TakesDoubleDamage Played "Takes double damage";
    DealsDoubleDamage Played "Deals double damage";
    TakesOneDamage Played "Can only take 1 damage at a time";
    KeepsDurability Played "Doesn't lose Durability";
    CostsHealth Played "Costs Health instead of Mana";
    CostsArmor Played "Costs Armor instead of Mana";
    CostsCorpses Played "Costs Corpses instead of Mana";
    CastsTwice Played "Casts twice";
    AttackEqualsHealth Played "This minion's Attack is always equal to its Health";
    DoubleBattlecries Played "Your Battlecries trigger twice";
    DoubleDeathrattles Played "Your Deathrattles trigger twice";
    DoubleEndOfTurn Played "Your end of turn effects trigger twice";
    DoubleHealing Played "Your healing is doubled";
    DoubleSpells Played "Double the damage and healing of your spells";
    DoublePower Played "Double the damage and healing of your Hero Power";
    HealingHurts Played "Your healing effects deal damage instead";
    BothChoices Played "Your Choose One cards have both effects combined";
    PowerTwice Played "You can use your Hero Power twice a turn";
    PowerUnlimited Played "You can use your Hero Power any number of times";
    PowerHitsMinions Played "Your Hero Power can target minions";
}

impl Keyword {
    /// Its name in programs.
    pub fn name(self) -> &'static str {
        Self::ROWS[self as usize].0
    }

    /// As a card prints it.
    pub fn label(self) -> &'static str {
        Self::ROWS[self as usize].2
    }

    pub fn is_written(self) -> bool {
        Self::ROWS[self as usize].1 != Use::Derived
    }

    /// Whether the state of a game lists it on a minion.
    pub fn is_shown(self) -> bool {
        Self::ROWS[self as usize].1 != Use::Played
    }
}

impl std::fmt::Display for Keyword {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.label())
    }
}
