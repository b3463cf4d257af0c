//! What a card has, and what can be given to one.

table! {
    Ability
    core {
        Battlecry "do:Action+" "Battlecry: {do}";
        Deathrattle "do:Action+" "Deathrattle: {do}";
        BattlecryAndDeathrattle "do:Action+" "Battlecry and Deathrattle: {do}";
        /// Acts before the event has its effect. Also for "when".
        Whenever "event:Event do:Action+" "whenever {event}, {do}";
        After "event:Event do:Action+" "after {event}, {do}";
        /// The trigger is lost once it has acted.
        Once "trigger:Ability" "once only, {trigger}";
        /// It waits for the opponent's turn, and stays hidden if it could do nothing. An `If` that is its only action must hold for it to be revealed.
        Secret "trigger:Ability" "Secret: {trigger}";
        /// Events that have an amount count by that amount. Also for a Sidequest.
        Quest "goal:Amount event:Event do:Action+" "Quest: {event} {goal:times}. Reward: {do}";
        /// Lasts while this is in play.
        Aura "targets:Selection boons:Boon+" "{targets} *have {boons}";
        /// An aura on this alone. It also holds in the hand, so it is how a card changes its own Cost.
        Has "boons:Boon+" "has {boons}";
        While "condition:Condition abilities:Ability+" "while {condition}, {abilities}";
        /// These work in the hand, and not in play.
        InHand "abilities:Ability+" "while this is in your hand, {abilities}";
        InDeck "abilities:Ability+" "while this is in your deck, {abilities}";
        /// With a school, only for its spells.
        SpellDamage "amount:Amount school:School?" "[{school} ]Spell Damage +{amount}";
        PowerDamage "amount:Amount" "your Hero Power deals {amount} extra damage";
        Overload "amount:Amount" "Overload: ({amount})";
        DormantFor "turns:Amount" "Dormant for {turns} turn(s)";
        /// The keyword is lost at the start of its owner's next turn.
        ForOneTurn "keyword:Keyword" "{keyword} for 1 turn";
        /// Once this has happened so often while the card is in the hand, it is changed: what it gives `this` is given at once, and the rest is done when it is played.
        Upgrade "goal:Amount event:Event do:Action+" "if {event:perfect} {goal:times} while holding this, {do}";
    }
    defined {
        EndOfTurn "whose:Side? do:Action+" "at the end of {your} turn, {do}" = "Whenever(TurnEnds($whose), $do)";
        StartOfTurn "whose:Side? do:Action+" "at the start of {your} turn, {do}" = "Whenever(TurnStarts($whose), $do)";
        Inspire "do:Action+" "Inspire: {do}" = "After(UsesPower(), $do)";
        Spellburst "do:Action+" "Spellburst: {do}" = "Once(After(Casts(), $do))";
        Frenzy "do:Action+" "Frenzy: {do}" = "Once(After(Survives(this), $do))";
        Overkill "do:Action+" "Overkill: {do}" = "After(Overkills(this), $do)";
        HonorableKill "do:Action+" "Honorable Kill: {do}" = "After(KillsExactly(this), $do)";
        Overheal "do:Action+" "Overheal: {do}" = "After(Overhealed(this), $do)";
        WhenAwakens "do:Action+" "when this awakens, {do}" = "After(Awakens(this), $do)";
        WhenDrawn "do:Action+" "when you draw this, {do}" = "InHand(Whenever(Draws(this), $do))";
        WhenDiscarded "do:Action+" "when you discard this, {do}" = "InHand(Whenever(Discards(this), $do))";
        WhenTraded "do:Action+" "after you Trade this, {do}" = "InDeck(After(Trades(this), $do))";
        StartOfGame "do:Action+" "Start of Game: {do}" = "InDeck(Whenever(GameStarts(), $do))";
        /// Also for "has ... while damaged".
        Enrage "boons:Boon+" "has {boons} while damaged" = "While(Is(this, damaged), Has($boons))";
        Corrupt "do:Action+" "Corrupt: {do}" = "Upgrade(1, Plays(CostAtLeast(Sum(CostOf(this), 1))), $do)";
        Infuse "goal:Amount do:Action+" "Infuse ({goal}): {do}" = "Upgrade($goal, Dies(friendly, minion), $do)";
        Forge "do:Action+" "Forge: {do}" = "Upgrade(1, Forges(this), $do)";
    }
}

table! {
    Boon
    core {
        /// On a weapon, the second is Durability.
        Stats "attack:Amount health:Amount" "+{attack}/+{health}";
        Attack "attack:Amount" "+{attack} Attack";
        Health "health:Amount" "+{health} Health";
        LessStats "attack:Amount health:Amount" "-{attack}/-{health}";
        LessAttack "attack:Amount" "-{attack} Attack";
        LessHealth "health:Amount" "-{health} Health";
        SetStats "attack:Amount health:Amount" "stats of {attack}/{health}";
        SetAttack "attack:Amount" "an Attack of {attack:whole}";
        /// A hero keeps its maximum, unless this is higher.
        SetHealth "health:Amount" "a Health of {health:whole}";
        /// Sets the Health that is left, and not the maximum.
        HealthLeft "health:Amount" "{health} Health remaining";
        DoubleAttack "" "doubled Attack";
        DoubleHealth "" "doubled Health";
        FlipStats "" "swapped Attack and Health";
        Cheaper "cost:Amount least:Number?" "costs ({cost}) less[, but not less than {least}]";
        Dearer "cost:Amount" "costs ({cost}) more";
        SetCost "cost:Amount" "costs ({cost})";
        /// Multiplies the numbers of the boons beside it.
        ForEach "times:Amount" "times {times:whole}";
        Without "keyword:Keyword" "loses {keyword}";
        DeathrattleOf "cards:Selection" "the Deathrattle of {cards}";
        /// The Attack and Health of these, added together.
        StatsOf "cards:Selection" "the stats of {cards}";
        /// Sets both to those of another.
        SameStats "cards:Selection" "the same stats as {cards}";
        /// It cannot be brought below this.
        LeastHealth "health:Amount" "can't be reduced below {health} Health";
    }
    defined {
        Durability "amount:Amount" "+{amount} Durability" = "Health($amount)";
        LessDurability "amount:Amount" "-{amount} Durability" = "LessHealth($amount)";
    }
}
