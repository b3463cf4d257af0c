//! What happens in a game, and stretches of time.
//!
//! An event's filters test what it is about, which becomes `it`; `On` and `By` test the other party.
//! An event whose English starts with "you" is yours unless a side is given.

table! {
    Event
    core {
        /// `On` is the card's target.
        Plays "filters:Filter*" "you play {filters}";
        Summons "filters:Filter*" "you summon {filters}";
        Equips "filters:Filter*" "you equip {filters}";
        Draws "filters:Filter*" "you draw {filters}";
        Discards "filters:Filter*" "you discard {filters}";
        /// Any way but by drawing.
        Gets "filters:Filter*" "you add {filters} to your hand";
        Shuffles "filters:Filter*" "you shuffle {filters} into a deck";
        Discovers "filters:Filter*" "you Discover {filters}";
        Trades "filters:Filter*" "you Trade {filters}";
        Forges "filters:Filter*" "you Forge {filters}";
        Reveals "filters:Filter*" "you trigger a Secret";
        UsesPower "filters:Filter*" "you use your Hero Power";
        UsesLocation "filters:Filter*" "you use a location";
        GainsArmor "filters:Filter*" "you gain Armor";
        Overloads "filters:Filter*" "you Overload Mana Crystals";
        /// Its filters test the card that was paid for.
        SpendsMana "filters:Filter*" "you spend Mana[ on {filters}]";
        SpendsCorpses "filters:Filter*" "you spend Corpses";
        TurnStarts "filters:Filter*" "your turn starts";
        TurnEnds "filters:Filter*" "your turn ends";
        GameStarts "filters:Filter*" "the game starts";
        /// `it` is the attacker, unless that is this or your hero: then it is the one attacked.
        Attacks "filters:Filter*" "{filters} attacks";
        /// Likewise, `it` is the attacker if the one attacked is this or your hero.
        Attacked "filters:Filter*" "{filters} is attacked";
        AttacksAndKills "filters:Filter*" "{filters} attacks and kills a minion";
        /// For a weapon, `this` is also its hero's blow. `it` is the one damaged.
        Deals "filters:Filter*" "{filters} deals damage";
        Kills "filters:Filter*" "{filters} kills a minion";
        Overkills "filters:Filter*" "{filters} deals more than lethal damage on its turn";
        KillsExactly "filters:Filter*" "{filters} deals exactly lethal damage on its turn";
        Damaged "filters:Filter*" "{filters} takes damage";
        Survives "filters:Filter*" "{filters} survives damage";
        /// Before the damage, for `Prevent` and `Redirect`.
        WouldBeDamaged "filters:Filter*" "{filters} would take damage";
        WouldDie "filters:Filter*" "{filters} takes fatal damage";
        /// `By(friendly)` is "you restore Health".
        Healed "filters:Filter*" "{filters} is healed";
        Overhealed "filters:Filter*" "{filters} is Overhealed";
        /// Also for a weapon that is destroyed.
        Dies "filters:Filter*" "{filters} dies";
        LosesShield "filters:Filter*" "{filters} loses Divine Shield";
        IsFrozen "filters:Filter*" "{filters} is Frozen";
        GainsStats "filters:Filter*" "{filters} gains stats";
        Awakens "filters:Filter*" "{filters} awakens";
    }
    defined {
        Casts "filters:Filter*" "you cast {filters}" = "Plays(spell, $filters)";
    }
}

table! {
    Time
    core {
        this_turn "" "this turn";
        /// Until your next turn starts. It also says the opponent's "next turn".
        until_next_turn "" "until your next turn";
        /// Only during your next turn.
        next_turn "" "next turn";
        Turns "turns:Amount" "for {turns} turns";
        this_game "" "this game";
        while_alive "" "while this is alive";
        /// Of the past: the last turn of the player concerned.
        last_turn "" "last turn";
        /// Of the past: since this came to the hand.
        while_held "" "while holding this";
    }
    defined {}
}
