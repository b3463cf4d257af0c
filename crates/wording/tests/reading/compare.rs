//! Invented texts against right and wrong programs.

use wording::Difference;

use crate::{minion, rows};

fn compare(text: &str, abilities: &str) -> Option<Difference> {
    wording::compare(&minion(text), &rules::parse(abilities).unwrap())
}

#[test]
fn right_programs_pass() {
    let table = r#"
        bc: zap their face for 7 => Battlecry(Damage(7, enemy_hero))
        when this guy dies u get two 1/5 moths w/ taunt => Deathrattle(Summon(2, Token(1, 5, "Moth", Taunt)))
        Rush (Can attack minions at once.) => Rush
        Battlecry: Draw a card and order a pizza. => Battlecry(Draw(1), Unknown("order a pizza"))
        If you have more than 6 Armor, draw a card. => If(AtLeast(ArmorOf(my_hero), 7), Draw(1))
        Battlecry: Draw some cards. => Battlecry(Draw(2))
        Give a Naga +2 Attack and +5 Health. => Give(Chosen(Naga), Stats(2, 5))
        tuant, lifestael => Taunt, Lifesteal
        Battlecry: Hit the other guy for 4. => Battlecry(Damage(4, enemy_hero))
        Summon a 3/3 Elemental. => Summon(Token(3, 3, "Elemental"))
    "#;
    for row in rows(table) {
        assert_eq!(compare(row[0], row[1]), None, "{row:?}");
    }
    assert_eq!(compare("", ""), None);
}

#[test]
fn wrong_programs_are_told_why() {
    let table = r#"
        Rush. Battlecry: Gain 9 Armor. => Battlecry(Armor(9)) => the text says Rush, but the program does not
        Gain 9 Armor. => Armor(8) => the text says 9, but the program does not
        Summon a 2/7 Moth. => Summon(Token(7, 2, "Moth")) => the text says 2/7, but
        Deal 6 damage. Gain 7 Armor. => Damage(7, Chosen()), Armor(6) => the text says 6 damage, but
        Battlecry: Order a pizza. => Battlecry(Destroy(Chosen(minion))) => the program says destroy, but the text does not
        Order a pizza => Draw(1) => the program says draw
        Draw a card and order a pizza. => Draw(1) => the text says "order a pizza"
        Take an extra turn. => Draw(1) => the text says extra turn
        Draw a card. Draw a card. => Draw(1) => the text says draw more often
        Taunt Flying => Taunt => the text says "Flying"
    "#;
    for row in rows(table) {
        let message = compare(row[0], row[1]).map(|difference| difference.message);
        assert!(message.as_ref().is_some_and(|m| m.contains(row[2])), "{row:?}: {message:?}");
    }
}

#[test]
fn near_misses_do_not_pass() {
    let table = r#"
        You win the game. => Draw(2)
        Deal 8 damage. Your opponent skips their next turn. => Damage(8, Chosen()), Lasting(Aura(All(enemy, spell, in_hand), SetCost(0)), until_next_turn)
        Give all minions in your hand +7/+1. => Give(All(minion), Stats(7, 1))
        Your Hero Power costs (7). => Aura(All(spell, in_hand), Cheaper(7))
        Your Hero Power deals 7 extra damage. => HealingHurts
        If your deck has no duplicates, draw 7 cards. => If(No(in_hand), Draw(7))
        Battlecry: Look at your opponent's hand. => Battlecry(Return(this))
        Your Nagas cost Health instead of Mana. => Aura(All(Naga, in_hand), SetCost(0))
        Battlecry: Choose one of three random spells to add to your hand. => Battlecry(Get(3, New(spell)))
        Reborn. Can't attack heroes. => Reborn, CantAttack
        Reborn. Can't be Silenced. => Reborn
        Taunt. Can only attack heroes. => Taunt
        Reborn. Your Battlecries trigger twice. => Reborn, DoubleDeathrattles
        After your hero attacks, gain 9 Armor. => Whenever(Attacks(my_hero), Armor(9))
        Whenever this minion kills a minion, gain +7/+2. => Whenever(Dies(minion), Give(this, Stats(7, 2)))
        Deal 7 damage to the left-most enemy minion. => Damage(7, Chosen(enemy, minion))
        Battlecry: Draw a card. It costs (7) less. => Battlecry(Draw(1), Give(this, Cheaper(7)))
        wipe out enemy taunts => Destroy(Random(enemy))
        Choose One - Draw a Naga; or Summon two 7/2 Moths. => Give(Chosen(Naga), DivineShield)
        Secret: After your opponent plays three cards in a turn, gain 9 Armor. => Secret(EndOfTurn(enemy, Armor(9)))
        Freeze all enemy minions. Deal 7 damage to any that were already Frozen. => Freeze(All(enemy, minion)), Damage(7, it)
        Freeze a friendly Naga. => Freeze(Chosen(enemy, Naga))
        Deal 7 damage to an enemy minion. => Damage(7, Random(enemy, minion))
    "#;
    let passed: Vec<_> = rows(table).filter(|row| compare(row[0], row[1]).is_none()).collect();
    assert!(passed.is_empty(), "{passed:#?}");
    assert!(compare("Flying", "").is_some());
    assert!(compare("", "Draw(1)").is_some());
    assert!(compare("", "Give(this, Attack(1))").is_some());
}

#[test]
fn an_effect_that_nothing_asks_for_is_placed() {
    let difference = compare("Taunt. Reborn.", "Taunt, Deathrattle(Armor(9)), Reborn").unwrap();
    assert_eq!(difference.clause, Some(1));
}

#[test]
fn odd_texts_do_not_panic() {
    for text in ["(", "a (b", "? ?x", "99999999999999999999/1", "İ'’ é1é", "{0}{", "tourist", "1/"]
    {
        assert!(compare(text, "Unknown(''), Armor(7)").is_some(), "{text}");
    }
}
