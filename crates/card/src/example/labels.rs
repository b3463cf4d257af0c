//! The sides, numbers and zones that an example names.

use rules::labelled;

labelled! {
    /// The friendly side owns the card.
    Side { Friendly = "friendly", Enemy = "enemy" }
}

labelled! {
    /// A number of a player or their hero. `Frozen` is 0 or 1.
    Stat {
        Health = "health", Armor = "armor", Mana = "mana", MaxMana = "max_mana",
        Attack = "attack", Overload = "overload", SpellDamage = "spell_damage", Frozen = "frozen",
        Corpses = "corpses",
    }
}

labelled! {
    /// A number that is printed on the card under test.
    Printed {
        Cost = "cost", Attack = "attack", Health = "health", Durability = "durability",
        Armor = "armor",
    }
}

labelled! {
    Zone {
        Minions = "minions", Weapon = "weapon", Secrets = "secrets", Hand = "hand", Deck = "deck",
    }
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Friendly { Self::Enemy } else { Self::Friendly }
    }
}

impl Zone {
    pub fn capacity(self) -> usize {
        match self {
            Self::Minions => 7,
            Self::Weapon => 1,
            Self::Secrets => 5,
            Self::Hand => 10,
            Self::Deck => 60,
        }
    }
}
