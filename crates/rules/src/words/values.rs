//! Amounts and conditions.

table! {
    Amount
    core {
        Between "least:Amount most:Amount" "{least}-{most}";
        Count "filters:Filter*" "the number of {filters:characters}";
        /// Of several, their sum.
        AttackOf "of:Selection" "the Attack of {of}";
        /// Or a weapon's Durability.
        HealthOf "of:Selection" "the Health of {of}";
        CostOf "of:Selection" "the Cost of {of}";
        ArmorOf "of:Selection" "the Armor of {of}";
        MissingHealthOf "of:Selection" "the damage on {of}";
        /// This game, unless a time is given.
        Tally "event:Event time:Time?" "the number of times {event:perfect} {time:game}";
        /// The events' amounts added up: damage, healing, Armor, Mana or Corpses.
        Total "event:Event time:Time?" "the total amount when {event:past} {time:game}";
        /// The amount of the last damage, healing or spending, or else of the trigger's event.
        that_much "" "that much";
        /// What the last damage dealt beyond its target's Health.
        excess "" "the excess damage";
        Sum "amounts:Amount+" "the sum of {amounts}";
        Less "amount:Amount less:Amount" "{amount} minus {less}";
        Times "factor:Amount amount:Amount" "{factor} times {amount}";
        Half "amount:Amount" "half of {amount}";
        mana_left "" "your unspent Mana";
        crystals "" "your Mana Crystals";
        enemy_crystals "" "your opponent's Mana Crystals";
        overloaded "" "your Overloaded Mana Crystals";
        spell_damage "" "your Spell Damage";
        corpses "" "your Corpses";
        /// For "fill your board".
        board_space "" "as many as fit your board";
        hand_space "" "as many as fit your hand";
        /// How many of your turns have started with this in your hand.
        turns_held "" "the turns this has been in your hand";
        /// How many tribes or schools these have between them.
        Kinds "filters:Filter*" "the number of different types among {filters:characters}";
    }
    defined {}
}

table! {
    Condition
    core {
        AtLeast "amount:Amount bound:Amount" "{amount} is {bound} or more";
        AtMost "amount:Amount bound:Amount" "{amount} is {bound} or less";
        Exactly "amount:Amount bound:Amount" "{amount} is exactly {bound}";
        MoreThan "amount:Amount bound:Amount" "{amount} is more than {bound}";
        /// Some one of them is.
        Is "of:Selection filters:Filter+" "{of} *be {filters:is}";
        Not "condition:Condition" "it's not true that {condition}";
        And "conditions:Condition+" "{conditions}";
        Or "conditions:Condition+" "{conditions:or}";
        Chance "percent:Amount" "a {percent}% chance comes up";
        my_turn "" "it's your turn";
        no_duplicates "" "your deck has no duplicates";
        /// Reveals a minion in each deck, or a card that fits the filters. Yours becomes `it`.
        Joust "filters:Filter*" "a revealed {filters:minion} in your deck costs more than one in your opponent's";
        at_hand_edge "" "this was played from the left or right end of your hand";
    }
    defined {
        Holding "filters:Filter*" "{you} *be holding {filters:a card}" = "AtLeast(Count(other, $filters, in_hand), 1)";
        /// This does not count.
        Control "filters:Filter+" "you control {filters}" = "AtLeast(Count(Non(this), friendly, $filters), 1)";
        /// For what `Holding` and `Control` cannot say.
        Any "filters:Filter+" "there is {filters}" = "AtLeast(Count($filters), 1)";
        No "filters:Filter+" "there are no {filters:characters}" = "Exactly(Count($filters), 0)";
        DeckHasOnly "filter:Filter" "your deck has only {filter} cards" = "Exactly(Count(Non($filter), in_deck), 0)";
        Happened "event:Event time:Time?" "{event:perfect} {time:game}" = "AtLeast(Tally($event, $time), 1)";
        enemy_turn "" "it's your opponent's turn" = "Not(my_turn)";
    }
}
