//! The card types, and the language's algebra.

use rules::Race;
use simulator::Move;

use crate::table::{FOE, ME, Table};

#[test]
fn a_location_rests_a_turn_between_uses_and_cannot_be_attacked() {
    let table = Table::new(&[], &["1/9"]);
    let step = || Move::Use { location: "0m0".parse().unwrap() };
    table.play("location 0/2: Damage(2, Chosen(minion))").make(step(), "1m0").end();
    assert!(!table.can_attack("1m0", "0m0"));
    assert!(table.end().attempt(step(), "1m0").is_err());
    table.end().end().make(step(), "1m0");
    assert_eq!([table.row(ME), table.row(FOE)], ["", "1/5"]);
}

#[test]
fn a_hero_card_gives_armor_and_may_set_the_power() {
    let table = Table::new(&[], &[]);
    table.play("hero 5: Battlecry(SetPower(PowerToken(1, Armor(4))))").make(Move::Power, "");
    assert_eq!((table.side(ME).armor, table.side(ME).mana), (9, 4));
}

#[test]
fn a_hero_power_card_is_used_at_once_and_stays() {
    let table = Table::new(&[], &[]);
    assert!(!table.play("HeroPower 2: Armor(3)").side(ME).can_power);
    assert_eq!(table.end().end().make(Move::Power, "").side(ME).armor, 6);
}

#[test]
fn a_token_has_its_name_tribe_and_a_cost_to_suit() {
    let table = Table::new(&[], &[]);
    table.play("spell: Summon(Token(3, 5, 'Ash Elemental', Taunt)), Get(Copy(it))");
    let token = &table.side(ME).minions[0];
    assert_eq!((&*token.name, &token.tribes[..]), ("Ash Elemental", &[Race::Elemental][..]));
    assert_eq!(table.costs(), [4]);
}

#[test]
fn it_is_what_the_last_action_touched_and_a_deathrattle_remembers_it() {
    let table = Table::new(&[], &["4/6"]);
    let thief =
        "1/1: Battlecry(Destroy(Chosen(minion)), Give(this, StatsOf(it))), Deathrattle(Summon(it))";
    assert_eq!(table.play_at(thief, "1m0").row(ME), "5/7");
    assert_eq!(table.hit("0m0", 9).row(ME), "4/6");
}

#[test]
fn instead_replaces_the_last_such_action() {
    let card =
        "spell: Damage(1, Chosen(minion)), Armor(1), If(Is(it, Demon), Instead(Damage(4, it)))";
    let table = Table::new(&[], &["1/9", "1/9 Demon"]);
    table.play_at(card, "1m0").play_at(card, "1m1");
    assert_eq!((table.row(FOE), table.side(ME).armor), ("1/8, 1/5".to_owned(), 2));
}

#[test]
fn buffs_reach_the_hand_and_the_deck() {
    let table = Table::new(&[], &[]);
    table.hold("1/1");
    table.play("spell: Give(All(minion, in_hand, in_deck), Stats(1, 2)), Draw(1)");
    table.make(Move::Play { index: 0 }, "").make(Move::Play { index: 0 }, "");
    assert_eq!(table.row(ME), "2/3, 2/3");
}

#[test]
fn durations_end_when_they_say() {
    let table = Table::new(&["1/1"], &[]);
    table.play("spell: Give(All(minion), Attack(2), this_turn), Give(it, Taunt, until_next_turn)");
    assert_eq!(
        [table.row(ME), table.end().row(ME), table.end().row(ME)],
        ["3/1 Taunt", "1/1 Taunt", "1/1"]
    );
    table.play("spell: Lasting(EndOfTurn(Armor(1)), Turns(2)), InTurns(2, Armor(10))");
    assert_eq!((0..8).fold(&table, |table, _| table.end()).side(ME).armor, 12);
}

#[test]
fn next_is_used_up_by_the_first_card_that_fits() {
    let table = Table::new(&[], &[]);
    ["3 1/1 Mech", "3 1/1 Mech", "3 1/1"].iter().for_each(|card| _ = table.hold(card));
    assert_eq!(table.play("spell: Give(Next(Mech), Cheaper(2), Taunt)").costs(), [1, 1, 3]);
    assert_eq!(table.make(Move::Play { index: 0 }, "").costs(), [3, 3]);
    assert_eq!((table.row(ME), table.side(ME).mana), ("1/1 Taunt".to_owned(), 9));
}

#[test]
fn history_is_counted_and_recalled() {
    let table = Table::new(&["2/2 Beast", "3/3"], &["4/4 Beast"]);
    table.hold("9 1/1: Has(Cheaper(2), ForEach(Tally(Dies(minion), this_turn)))");
    assert_eq!(table.play("spell: Destroy(All(minion))").costs(), [3]);
    assert_eq!(table.play("spell: Summon(All(friendly, Beast, Died()))").row(ME), "2/2");
    assert_eq!(table.end().costs(), [9]);
}

#[test]
fn a_quoted_ability_belongs_to_its_new_holder_until_it_is_silenced() {
    let table = Table::new(&[], &["1/1", "1/1"]);
    table
        .play("spell: Give(All(minion), Deathrattle(Armor(3)))")
        .play_at("spell: Silence(Chosen(minion))", "1m0");
    assert_eq!(table.hit("1m0", 1).hit("1m0", 1).side(FOE).armor, 3);
}

#[test]
fn spell_damage_may_be_for_one_school() {
    let table = Table::new(&["1/1: SpellDamage(1)", "1/1: SpellDamage(2, Fire)"], &[]);
    table.play("spell Fire: Damage(1, enemy_hero)").play("spell Frost: Damage(1, enemy_hero)");
    assert_eq!(table.side(FOE).health, 24);
}

#[test]
fn unknown_words_do_nothing_and_the_rest_is_played() {
    assert_eq!(
        Table::new(&[], &[]).play("spell: Unknown('order a pizza'), Armor(2)").side(ME).armor,
        2
    );
}

#[test]
fn a_spells_target_counts_as_controlled() {
    let table = Table::new(&["1/5 Mech"], &[]);
    table.play_at("spell: Damage(1, Chosen(minion)), If(Control(Mech), Armor(2))", "0m0");
    assert_eq!(table.side(ME).armor, 2);
}
