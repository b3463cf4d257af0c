//! Whom or what an action is done to.
//!
//! Filters pick from the characters on the board, unless one of them names another place: a zone, a
//! type that stands elsewhere, or a selection. Hands, decks and played cards are yours unless a side
//! is given.

table! {
    Selection
    core {
        this "" "this";
        /// What the last action touched or made, one or many. At first, what the trigger is about; in a Deathrattle, what the Battlecry touched. `this` and the heroes never become `it`.
        it "" "it";
        /// What the player chose, where `it` has moved on.
        target "" "the target";
        /// What the trigger is about, where `it` has moved on.
        subject "" "that one";
        /// The event's other party: whom `On` and `By` test.
        other_party "" "the other one";
        my_hero "" "your hero";
        enemy_hero "" "the enemy hero";
        All "filters:Filter*" "all {filters:characters}";
        /// The player aims it. A card has one target, so a second `Chosen` is the same one.
        Chosen "filters:Filter*" "{filters}";
        /// Different ones.
        Random "count:Amount? filters:Filter*" "{count:word} random {filters:character}";
        Highest "count:Amount? stat:Stat filters:Filter*" "the [{count:word} ]highest {stat} {filters:character}";
        Lowest "count:Amount? stat:Stat filters:Filter*" "the [{count:word} ]lowest {stat} {filters:character}";
        Leftmost "count:Amount? filters:Filter*" "the [{count:word} ]left-most {filters:character}";
        Rightmost "count:Amount? filters:Filter*" "the [{count:word} ]right-most {filters:character}";
        /// On the board or in the hand.
        Neighbors "of:Selection" "the minions next to {of}";
        /// The enemy minions that face it.
        Opposite "of:Selection" "the minions opposite {of}";
        Both "parts:Selection+" "{parts}";
        WithNeighbors "of:Selection" "{of} and its neighbors";
        /// One of each name.
        Distinct "of:Selection" "one of each of {of}";
        /// A random card of the pool.
        New "filters:Filter*" "a random {filters:card}";
        Copy "of:Selection boons:Boon*" "a copy(s) of {of}[ with {boons}]";
        /// With no damage and nothing that it was given. `Fresh(this)` is how a card names itself.
        Fresh "of:Selection" "a new copy(s) of {of}";
        /// A tribe in its name is its tribe.
        Token "attack:Amount health:Amount name:Name? traits:Trait*" "a {attack}/{health} {name}[ with {traits}]";
        WeaponToken "attack:Amount health:Amount name:Name? traits:Trait*" "a {attack}/{health} {name} weapon(s)[ with {traits}]";
        /// It costs 1, unless the text gives a Cost.
        SpellToken "cost:Amount? name:Name? traits:Trait+" "a [{cost}-Cost ]spell(s)[ named {name}] with {traits}";
        /// It costs 2, unless the text gives a Cost.
        PowerToken "cost:Amount? name:Name? traits:Trait+" "a [{cost}-Cost ]Hero Power[ named {name}] with {traits}";
        Card "name:BuiltIn" "a {name}";
    }
    defined {
        my_weapon "" "your weapon" = "All(friendly, weapon)";
        enemy_weapon "" "your opponent's weapon" = "All(enemy, weapon)";
        my_power "" "your Hero Power" = "All(friendly, hero_power)";
        enemy_power "" "your opponent's Hero Power" = "All(enemy, hero_power)";
        Top "count:Amount? filters:Filter*" "the top [{count} ]{filters:card} of {your} deck" = "Leftmost($count, $filters, in_deck)";
        Bottom "count:Amount? filters:Filter*" "the bottom [{count} ]{filters:card} of {your} deck" = "Rightmost($count, $filters, in_deck)";
        /// With `Played`, `Died` or the like.
        Last "count:Amount? filters:Filter*" "the last [{count:word} ]{filters:card}" = "Rightmost($count, $filters)";
        /// Only for `Give`: the next such cards that are played, or the next use of the `hero_power`.
        Next "count:Amount? filters:Filter*" "{your} next [{count:word} ]{filters:card}" = "Leftmost($count, $filters, yet_to_play)";
        basic_totem "" "a random basic Totem(s)" = "Random(Both(Card('Healing Totem'), Card('Searing Totem'), Card('Stoneclaw Totem'), Card('Wrath of Air Totem')))";
        spare_part "" "a Spare Part(s)" = "Random(Both(Card('Armor Plating'), Card('Emergency Coolant'), Card('Finicky Cloakfield'), Card('Time Rewinder'), Card('Reversing Switch'), Card('Rusty Horn'), Card('Whirling Blades')))";
        dream_card "" "a Dream Card(s)" = "Random(Both(Card('Dream'), Card('Emerald Drake'), Card('Laughing Sister'), Card('Nightmare'), Card('Ysera Awakens')))";
        beast_companion "" "a random Animal Companion(s)" = "Random(Both(Card('Huffer'), Card('Leokk'), Card('Misha')))";
        jade_golem "" "a Jade Golem(s)" = "Token(Sum(1, Tally(Summons(Named('Jade Golem')))), Sum(1, Tally(Summons(Named('Jade Golem')))), 'Jade Golem')";
    }
}

table! {
    Side
    core {
        friendly "" "friendly";
        enemy "" "enemy";
        /// Only where yours is the default.
        both_sides "" "either player's";
    }
    defined {}
}

table! {
    Filter
    core {
        /// Not this. On a spell, not its target either.
        other "" "other";
        minion "" "minion";
        spell "" "spell";
        weapon "" "weapon";
        secret "" "Secret";
        location "" "location";
        hero "" "hero";
        hero_power "" "Hero Power";
        damaged "" "damaged";
        /// Killed, even if it has not left the board yet.
        dead "" "dead";
        with_battlecry "" "Battlecry";
        with_deathrattle "" "Deathrattle";
        with_combo "" "Combo";
        with_overload "" "Overload";
        with_spell_damage "" "Spell Damage";
        with_choose_one "" "Choose One";
        with_discover "" "Discover";
        with_outcast "" "Outcast";
        with_corrupt "" "Corrupt";
        with_inspire "" "Inspire";
        with_quest "" "Quest";
        with_tribe "" "with a minion type";
        with_school "" "with a spell school";
        my_class "" "from your class";
        enemy_class "" "from your opponent's class";
        other_class "" "from another class";
        odd_cost "" "odd-Cost";
        even_cost "" "even-Cost";
        created "" "that didn't start in your deck";
        Costs "amount:Amount" "{amount}-Cost";
        CostAtLeast "amount:Amount" "that *cost ({amount}) or more";
        CostAtMost "amount:Amount" "that *cost ({amount}) or less";
        AttackIs "amount:Amount" "{amount}-Attack";
        AttackAtLeast "amount:Amount" "with {amount} or more Attack";
        AttackAtMost "amount:Amount" "with {amount} or less Attack";
        HealthIs "amount:Amount" "{amount}-Health";
        HealthAtLeast "amount:Amount" "with {amount} or more Health";
        HealthAtMost "amount:Amount" "with {amount} or less Health";
        Named "name:Name" "{name}";
        SameName "of:Selection" "with the same name as {of}";
        /// It shares a tribe or a school.
        SameKind "of:Selection" "of the same type as {of}";
        Non "filter:Filter" "non-{filter}";
        Either "filters:Filter+" "{filters:or}";
        /// With `in_deck` or `on_board` beside it, each of those places.
        in_hand "" "in {your} hand";
        in_deck "" "in {your} deck";
        /// Only beside another zone.
        on_board "" "on the battlefield";
        /// What `Next` picks from.
        yet_to_play "" "{you} will play";
        /// The cards that such events were about, oldest first.
        Recalled "event:Event time:Time?" "where {event:past} {time:game}";
        /// In an event: the one attacked, damaged, killed or aimed at.
        On "filters:Filter+" "on {filters}";
    }
    defined {
        undamaged "" "undamaged" = "Non(damaged)";
        alive "" "alive" = "Non(dead)";
        /// Of either side, unless one is given. This game, unless a time is.
        Died "time:Time?" "that died {time:game}" = "Recalled(Dies(minion), $time)";
        Played "time:Time?" "{you} played {time:game}" = "Recalled(Plays(), $time)";
        Discarded "time:Time?" "{you} discarded {time:game}" = "Recalled(Discards(), $time)";
        /// In an event: the attacker, or the source of the damage.
        By "filters:Filter+" "by {filters}" = "On($filters)";
    }
}

table! {
    Stat
    core {
        by_attack "" "Attack";
        by_health "" "Health";
        by_cost "" "Cost";
    }
    defined {}
}
