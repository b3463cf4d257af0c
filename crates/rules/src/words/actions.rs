//! What a card does. An action that takes a `player` is done by or for that player, by default you.

table! {
    Action
    core {
        /// From a spell, Spell Damage is added.
        Damage "amount:Amount targets:Selection" "deal {amount} damage{...} to {targets}";
        Split "amount:Amount targets:Selection" "deal {amount} damage{...} randomly split among {targets}";
        /// The first deals the damage.
        DamageFrom "source:Selection amount:Amount targets:Selection" "{source} deals {amount} damage{...} to {targets}";
        Heal "amount:Amount targets:Selection" "restore {amount} Health to {targets}";
        SplitHeal "amount:Amount targets:Selection" "restore {amount} Health randomly split among {targets}";
        FullHeal "targets:Selection" "restore {targets} to full Health";
        Armor "amount:Amount player:Player?" "gain {amount} Armor";
        /// All of it, without an amount.
        LoseArmor "amount:Amount? player:Player?" "lose {amount} Armor";
        /// Anything in any zone: minions, weapons, Secrets, cards in a hand or a deck.
        Destroy "targets:Selection" "destroy {targets}";
        Silence "targets:Selection" "Silence {targets}";
        Freeze "targets:Selection" "Freeze {targets}";
        /// Every lasting change, in any zone: gain, give, set, change a Cost, grant a quoted ability.
        Give "targets:Selection boons:Boon+ time:Time?" "give {targets} {boons}[ {time}]";
        /// Both stats, unless one is named. `by_cost` swaps Costs.
        Swap "stat:Stat? first:Selection second:Selection?" "swap the {stat} of {first}[ and {second}]";
        /// Moves a card from a hand or a deck, and revives a dead minion. A weapon is equipped, and a Secret put into play.
        Summon "count:Amount? cards:Selection player:Player?" "summon [{count:word} ]{cards}";
        Equip "cards:Selection player:Player?" "equip {cards}";
        /// Adds to the hand.
        Get "count:Amount? cards:Selection player:Player?" "add [{count:a} ]{cards} to your hand";
        /// To its owner's hand.
        Return "targets:Selection" "return {targets} to its owner's hand";
        Shuffle "count:Amount? cards:Selection player:Player?" "shuffle [{count:a} ]{cards} into your deck";
        PutOnTop "count:Amount? cards:Selection player:Player?" "put [{count:word} ]{cards} on top of your deck";
        PutOnBottom "count:Amount? cards:Selection player:Player?" "put [{count:word} ]{cards} on the bottom of your deck";
        /// The top cards; with filters, random ones that fit.
        Draw "count:Amount filters:Filter* player:Player?" "draw {count:a} {filters:card}";
        DrawUntil "size:Amount filters:Filter* player:Player?" "draw {filters:cards} until your hand has {size:whole} card(s)";
        Discard "cards:Selection player:Player?" "discard {cards}";
        /// Puts one of three in your hand: from the pool, or a copy from the zone that a filter names. From your own deck it is drawn.
        Discover "filters:Filter*" "Discover {filters:a card}";
        Dredge "" "Dredge";
        Transform "targets:Selection into:Selection" "transform {targets} into {into}";
        Evolve "targets:Selection amount:Amount" "transform {targets} into a random minion that costs ({amount}) more";
        Devolve "targets:Selection amount:Amount" "transform {targets} into a random minion that costs ({amount}) less";
        /// A minion that finds no room is destroyed.
        TakeControl "targets:Selection time:Time? player:Player?" "take control of {targets}[ {time}]";
        /// Forces each of the first to attack. The second is picked again for each.
        Fight "attackers:Selection defenders:Selection" "{attackers} attacks {defenders}";
        /// A target that is not stated is random.
        Cast "count:Amount? cards:Selection on:Selection? player:Player?" "cast [{count:a} ]{cards}[ on {on}]";
        TriggerDeathrattle "targets:Selection" "trigger the Deathrattle of {targets}";
        RepeatBattlecry "targets:Selection" "repeat the Battlecry of {targets}";
        /// Without a number, until it is awakened.
        Sleep "targets:Selection turns:Amount?" "{targets} goes Dormant[ for {turns} turn(s)]";
        Awaken "targets:Selection" "awaken {targets}";
        AttackAgain "targets:Selection" "{targets} may attack again";
        Reopen "targets:Selection" "reopen {targets}";
        GainMana "amount:Amount" "gain {amount} Mana Crystal(s) this turn only";
        GainCrystals "amount:Amount player:Player?" "gain {amount:a} Mana Crystal(s)";
        EmptyCrystals "amount:Amount player:Player?" "gain {amount:a} empty Mana Crystal(s)";
        LoseCrystals "amount:Amount player:Player?" "destroy {amount} of your Mana Crystals";
        SetCrystals "amount:Amount player:Player?" "set your Mana Crystals to {amount:whole}";
        /// All, without an amount.
        RefreshMana "amount:Amount?" "refresh {amount:a} Mana Crystal(s)";
        /// Sets `that_much`.
        SpendAllMana "" "spend all your Mana";
        /// Overload as an effect, where it has a condition or falls on the opponent.
        LockMana "amount:Amount player:Player?" "Overload {amount:a} Mana Crystal(s)";
        UnlockMana "" "unlock your Overloaded Mana Crystals";
        GainCorpses "amount:Amount" "gain {amount:a} Corpse(s)";
        /// Only if there are enough.
        SpendCorpses "amount:Amount do:Action+" "spend {amount:a} Corpse(s) to {do}";
        /// All, without an amount. Sets `that_much`.
        SpendCorpsesUpTo "amount:Amount?" "spend up to {amount} Corpse(s)";
        RefreshPower "" "refresh your Hero Power";
        SetPower "power:Selection player:Player?" "your Hero Power becomes {power}";
        ExtraTurn "player:Player?" "take an extra turn";
        /// Stops the card that set the trigger off.
        Counter "" "Counter it";
        /// Stops the damage or the attack that set the trigger off.
        Prevent "" "prevent it";
        /// The attack, spell or damage that set the trigger off goes to this.
        Redirect "targets:Selection" "{targets} becomes the new target";
        /// Only sets `it`: for "choose a minion" and "reveal a spell".
        Pick "targets:Selection" "choose {targets}";
        If "condition:Condition do:Action+ otherwise:Else?" "if {condition}, {do}[. {otherwise}]";
        /// Inside a condition or a keyword. These take the place of the last such action before it, or else of the last action.
        Instead "do:Action+" "{do} instead";
        Repeat "times:Amount do:Action+" "{do}, {times:times}";
        /// Each in turn is `it`.
        Each "targets:Selection do:Action+" "for each of {targets}, {do}";
        /// Does the whole effect again: "cast this again", "repeat this".
        Again "" "repeat this";
        ChooseOne "options:Option+" "Choose One - {options}";
        OneOf "options:Option+" "at random, {options}";
        /// At the start of your turn, so many turns from now.
        InTurns "turns:Amount do:Action+" "in {turns} turn(s), {do}";
        AtTurnEnd "do:Action+" "at the end of this turn, {do}";
        /// Words that the language cannot say, or that the text does not settle. It does nothing, and the card is unsupported.
        Unknown "words:Words" "{words}";
    }
    defined {
        Combo "do:Action+" "Combo: {do}" = "If(Happened(Plays(other), this_turn), $do)";
        Outcast "do:Action+" "Outcast: {do}" = "If(at_hand_edge, $do)";
        Finale "do:Action+" "Finale: {do}" = "If(Exactly(mana_left, 0), $do)";
        Quickdraw "do:Action+" "Quickdraw: {do}" = "If(Exactly(turns_held, 0), $do)";
        Kindred "do:Action+" "Kindred: {do}" = "If(Happened(Plays(SameKind(this)), last_turn), $do)";
        Manathirst "amount:Amount do:Action+" "Manathirst ({amount}): {do}" = "If(AtLeast(crystals, $amount), $do)";
        Recruit "count:Amount? filters:Filter*" "Recruit {count:a} {filters:minion}" = "Summon(Random($count, minion, $filters, in_deck))";
        /// Abilities that belong to the player: "for the rest of the game", "this turn", "lasts 3 turns".
        Lasting "abilities:Ability+ time:Time" "{time}, {abilities}" = "Give(my_hero, $abilities, $time)";
        NextTurn "do:Action+" "at the start of your next turn, {do}" = "InTurns(1, $do)";
        ChooseTwice "options:Option+" "Choose Twice - {options}" = "Repeat(2, ChooseOne($options))";
        Adapt "targets:Selection" "Adapt {targets}" = "Repeat(1, Pick($targets), OneOf(Option(Give(it, Attack(3))), Option(Give(it, Health(3))), Option(Give(it, Stats(1, 1))), Option(Give(it, Taunt)), Option(Give(it, Windfury)), Option(Give(it, DivineShield)), Option(Give(it, Poisonous)), Option(Give(it, Elusive)), Option(Give(it, Stealth, until_next_turn)), Option(Give(it, Deathrattle(Summon(2, Token(1, 1, 'Plant')))))))";
        /// One of eight keywords, at random.
        BonusEffect "targets:Selection" "give {targets} a random Bonus Effect" = "Each($targets, OneOf(Option(Give(it, Taunt)), Option(Give(it, Rush)), Option(Give(it, Windfury)), Option(Give(it, DivineShield)), Option(Give(it, Poisonous)), Option(Give(it, Elusive)), Option(Give(it, Lifesteal)), Option(Give(it, Reborn))))";
    }
}

table! {
    Part
    core {
        Option: Option "do:Action+" "{do}";
        Else: Else "do:Action+" "otherwise, {do}";
    }
    defined {}
}

table! {
    Player
    core {
        opponent "" "your opponent";
        each_player "" "each player";
        /// The owner of the cards that the action moves, or else of `it`.
        its_owner "" "its owner";
    }
    defined {}
}
