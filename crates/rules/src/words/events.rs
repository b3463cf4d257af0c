//! What happens in a game, and stretches of time.
//!
//! An event's filters test what it is about, which becomes `it`; `On` and `By` test the other party.
//! Those up to `GameStarts` are what a player does, and are yours unless a side is given.

table! {
    Event
    core {
        /// `On` is the card's target.
        Plays "filters:Filter*" "you play {filters:a card}";
        Summons "filters:Filter*" "you summon {filters:a minion}";
        Equips "filters:Filter*" "you equip {filters:a weapon}";
        Draws "filters:Filter*" "you draw {filters:a card}";
        Discards "filters:Filter*" "you discard {filters:a card}";
        /// Any way but by drawing.
        Gets "filters:Filter*" "you add {filters:a card} to your hand";
        Shuffles "filters:Filter*" "you shuffle {filters:a card} into a deck";
        Discovers "filters:Filter*" "you Discover {filters:a card}";
        Trades "filters:Filter*" "you Trade {filters:a card}";
        Forges "filters:Filter*" "you Forge {filters:a card}";
        Reveals "filters:Filter*" "you trigger {filters:a Secret}";
        UsesPower "filters:Filter*" "you use your Hero Power";
        UsesLocation "filters:Filter*" "you use {filters:a location}";
        GainsArmor "filters:Filter*" "you gain Armor";
        Overloads "filters:Filter*" "you Overload Mana Crystals";
        /// Its filters test the card that was paid for.
        SpendsMana "filters:Filter*" "you spend Mana[ on {filters:a card}]";
        SpendsCorpses "filters:Filter*" "you spend Corpses";
        TurnStarts "filters:Filter*" "your turn *start";
        TurnEnds "filters:Filter*" "your turn *end";
        GameStarts "filters:Filter*" "the game *start";
        /// `it` is the attacker, unless that is this or your hero: then it is the one attacked.
        Attacks "filters:Filter*" "{filters} attacks";
        /// Likewise, `it` is the attacker if the one attacked is this or your hero.
        Attacked "filters:Filter*" "{filters} is attacked";
        AttacksAndKills "filters:Filter*" "{filters} attacks and *kill a minion";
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
        Casts "filters:Filter*" "you cast {filters:a spell}" = "Plays(spell, $filters)";
    }
}

impl Event {
    pub fn is_a_players(self) -> bool {
        self as usize <= Self::GameStarts as usize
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
        Turns "turns:Amount" "for {turns} turn(s)";
        this_game "" "this game";
        while_alive "" "while this is alive";
        /// Of the past: the player's last turn; for what befalls a character, since your last turn ended.
        last_turn "" "last turn";
        /// Of the past: since this came to the hand.
        while_held "" "while holding this";
    }
    defined {}
}
