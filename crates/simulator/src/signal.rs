//! The moments that listeners wait for.

use std::rc::Rc;

macro_rules! signals {
    ($($variant:ident $name:literal,)+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Signal {
            $($variant,)+
            /// One that a program made up. Only programs fire it.
            Custom(Rc<str>),
        }

        impl Signal {
            /// The signal that programs call by this name.
            pub fn named(name: &str) -> Self {
                match name {
                    $($name => Self::$variant,)+
                    _ => Self::Custom(name.into()),
                }
            }

            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)+
                    Self::Custom(name) => name,
                }
            }
        }
    };
}

signals! {
    AddedToBoard "added_to_board",
    AfterAdded "after_added",
    AfterDeath "after_death",
    ArmorIncreased "armor_increased",
    Attack "attack",
    AttackChanged "attack_changed",
    AttackCompleted "attack_completed",
    CardDestroyed "card_destroyed",
    CardDiscarded "card_discarded",
    CardDrawn "card_drawn",
    CardPlayed "card_played",
    CardPutBack "card_put_back",
    CardUsed "card_used",
    CharacterAttack "character_attack",
    CharacterDamaged "character_damaged",
    CharacterHealed "character_healed",
    Damaged "damaged",
    Destroyed "destroyed",
    DidDamage "did_damage",
    Died "died",
    Drawn "drawn",
    Enraged "enraged",
    FatigueDamage "fatigue_damage",
    FoundPowerTarget "found_power_target",
    Healed "healed",
    HealthChanged "health_changed",
    HealthDecreased "health_decreased",
    HealthIncreased "health_increased",
    MinionDied "minion_died",
    MinionPlaced "minion_placed",
    MinionPlayed "minion_played",
    MinionRemoved "minion_removed",
    MinionSummoned "minion_summoned",
    PreDamage "pre_damage",
    SecretRevealed "secret_revealed",
    Silenced "silenced",
    SpellTargeted "spell_targeted",
    TurnEnded "turn_ended",
    TurnStarted "turn_started",
    Unenraged "unenraged",
    UsedPower "used_power",
    WeaponDestroyed "weapon_destroyed",
    WeaponEquipped "weapon_equipped",
}
