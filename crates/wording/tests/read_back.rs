//! Invented programs, and how they read.

use rules::{CardType, Design, Word, parse};

fn read(card_type: CardType, abilities: &str) -> String {
    let abilities = parse(abilities).unwrap();
    wording::read_back(&Design { abilities, ..Design::new("Ember Fox", card_type) })
}

fn check(card_type: CardType, table: &str) {
    let rows = table.trim().lines().map(|line| line.trim().split_once(" => ").unwrap());
    let wrong = rows.map(|(abilities, text)| (read(card_type, abilities), text));
    let wrong: Vec<_> = wrong.filter(|(read, text)| read != text).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn minions_read_as_the_game_prints_them() {
    check(
        CardType::Minion,
        r#"
        Rush, Reborn, Overload(4) => Rush, Reborn, Overload: (4)
        Battlecry(If(Holding(Naga), Damage(9, Chosen(enemy, minion)))) => Battlecry: If you're holding a Naga, deal 9 damage to an enemy minion.
        Battlecry(Give(this, Stats(1, 3), ForEach(Count(other, friendly, Quilboar)))) => Battlecry: Gain +1/+3 for each other friendly Quilboar.
        Aura(All(Fel, in_hand), Cheaper(3)) => Your Fel spells cost (3) less.
        Taunt, Deathrattle(Summon(2, Token(8, 1, "Ash Wolf", Rush), opponent)) => Taunt. Deathrattle: Summon two 8/1 Ash Wolves with Rush for your opponent.
        After(Plays(enemy, Totem), Summon(Token(8, 2, "Eel"))) => After your opponent plays a Totem, summon an 8/2 Eel.
        Has(Cheaper(3), ForEach(Tally(Casts(Frost)))) => Costs (3) less for each Frost spell you've cast this game.
        EndOfTurn(enemy, Heal(7, Random(other, friendly, Mech))) => At the end of your opponent's turn, restore 7 Health to another random friendly Mech.
        Battlecry(Draw(1), Unknown("order a  PIZZA")) => Battlecry: Draw a card. order a  PIZZA.
        "#,
    );
}

#[test]
fn spells_read_as_the_game_prints_them() {
    check(
        CardType::Spell,
        r#"
        Draw(7, opponent) => Your opponent draws 7 cards.
        Draw(2, Naga), Give(it, Cheaper(4)) => Draw 2 Nagas. They cost (4) less.
        Armor(Times(3, Count(enemy, Mech))) => Gain 3 Armor for each enemy Mech.
        Damage(CostOf(my_weapon), All(enemy)) => Deal damage equal to your weapon's Cost to all enemies.
        Give(Chosen(Totem), Deathrattle(Armor(9))) => Give a Totem "Deathrattle: Gain 9 Armor."
        ChooseOne(Option(Freeze(All(Pirate))), Option(GainCorpses(1))) => Choose One - Freeze all Pirates; or Gain a Corpse.
        Secret(Whenever(Attacks(Demon, On(my_hero)), Silence(it))) => Secret: When a Demon attacks your hero, Silence it.
        Summon(board_space, Token(1, 4, "Ant")) => Fill your board with 1/4 Ants.
        Shuffle(3, Copy(Chosen(Dragon))) => Shuffle 3 copies of a Dragon into your deck.
        PutOnTop(New(Elemental), opponent) => Your opponent puts a random Elemental on top of their deck.
        "#,
    );
}

#[test]
fn programs_that_play_differently_read_differently() {
    let pairs = [
        ("If(my_turn, Draw(1), Armor(2))", "If(my_turn, Draw(1)), Armor(2)"),
        ("Combo(Draw(1), Armor(2))", "Combo(Draw(1)), Armor(2)"),
        ("Deathrattle(Draw(1), Armor(2))", "Deathrattle(Draw(1)), Armor(2)"),
        ("Get(New(Beast))", "Get(Random(Beast))"),
        ("Destroy(New(Beast))", "Destroy(Random(Beast))"),
        ("Summon(2, Random(Beast, in_deck))", "Summon(Random(2, Beast, in_deck))"),
        ("Summon(Token(1, 2, 'Pin'))", "Summon(WeaponToken(1, 2, 'Pin'))"),
        ("Whenever(Casts(), Freeze(it))", "After(Casts(), Freeze(it))"),
        ("After(Casts(), Freeze(it))", "After(Casts(), Freeze(subject))"),
        ("After(UsesPower(), Draw(1))", "After(UsesPower(both_sides), Draw(1))"),
        ("Discard(Random(in_hand))", "Discard(Random(enemy, in_hand))"),
        ("Armor(Times(2, Less(corpses, 1)))", "Armor(Less(Times(2, corpses), 1))"),
    ];
    for (one, other) in pairs {
        assert_ne!(read(CardType::Minion, one), read(CardType::Minion, other));
    }
}

#[test]
fn a_words_english_is_shown_without_marks() {
    let english = |name| wording::english(Word::named(name).unwrap());
    assert_eq!(english("Damage"), "deal {amount} damage to {targets}");
    assert_eq!(english("Holding"), "you are holding {filters}");
    assert_eq!(english("CostAtMost"), "that costs ({amount}) or less");
}
