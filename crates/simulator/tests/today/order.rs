//! Where today's game parts from Hearthbreaker's.

use rules::{Class, Event};
use simulator::{Era, Move};

use crate::table::{FOE, ME, Table, in_both_eras};

#[test]
fn silence_keeps_the_damage_when_the_maximum_rises() {
    let rows = in_both_eras(|table| {
        let table = table.with(&["2/5"], &[]);
        table.play_at("spell: Give(Chosen(minion), FlipStats)", "0m0").hit("0m0", 1);
        table.play_at("spell: Silence(Chosen(minion))", "0m0").row(ME)
    });
    assert_eq!(rows, ["2/4", "2/1"]);
}

#[test]
fn a_minion_frozen_as_it_arrives_misses_its_first_attack() {
    let can_attack = in_both_eras(|table| {
        table.play("3/3").play_at("spell: Freeze(Chosen(minion))", "0m0").end().end();
        table.can_attack("0m0", "1h")
    });
    assert_eq!(can_attack, [false, true]);
}

#[test]
fn lifesteal_counts_armor_but_not_a_shield() {
    let table = Table::new(&["3/4: Lifesteal"], &["1/5: DivineShield", "1/5"]);
    table.hit("0h", 10).play("spell: Armor(5, opponent)").attack("0m0", "1h");
    assert_eq!((table.side(ME).health, table.side(FOE).armor), (23, 2));
    table.play("spell: Lifesteal, Damage(2, All(enemy, minion))");
    assert_eq!(table.side(ME).health, 25);
}

#[test]
fn poison_is_in_a_deathrattle_too() {
    let table =
        Table::new(&["1/1: Poisonous, Deathrattle(Damage(1, All(enemy)))"], &["1/5", "2/7"]);
    assert_eq!((table.hit("0m0", 1).row(FOE), table.side(FOE).health), (String::new(), 29));
}

#[test]
fn a_stolen_minion_with_no_room_is_destroyed() {
    let table = Table::new(&["1/1"; 7], &["5/5"]);
    table.play_at("spell: TakeControl(Chosen(enemy, minion))", "1m0");
    assert_eq!((table.side(ME).minions.len(), table.row(FOE)), (7, String::new()));
}

#[test]
fn a_secret_that_could_do_nothing_stays_hidden() {
    for (friends, secrets) in [(7, 1), (6, 0)] {
        let table = Table::new(&vec!["0/1"; friends], &["2/2"]);
        table
            .play("spell: Secret(Whenever(Attacked(my_hero), Summon(Token(3, 3))))")
            .end()
            .attack("1m0", "0h");
        assert_eq!((table.side(ME).secrets.len(), table.side(ME).minions.len()), (secrets, 7));
    }
}

#[test]
fn a_secret_waits_for_the_opponents_turn_and_can_stop_an_attack() {
    let table = Table::new(&["1/1"], &["2/2"]);
    table.play("spell: Secret(Whenever(Attacks(minion), Destroy(it)))").attack("0m0", "1h");
    assert_eq!(table.row(ME), "1/1");
    table.end().attack("1m0", "0h");
    assert_eq!((table.row(FOE), table.side(ME).health), (String::new(), 30));
}

#[test]
fn all_damage_lands_before_any_trigger() {
    let healer = "1/9: Whenever(Damaged(this), Heal(5, All(other, friendly, minion)))";
    let table = Table::new(&[healer, "1/9"], &[]);
    assert_eq!(table.play("spell: Damage(2, All(minion))").row(ME), "1/7, 1/9");
}

#[test]
fn minions_that_die_together_do_not_see_each_other_die() {
    let table = Table::new(&["1/1", "1/1: Whenever(Dies(friendly, minion), Armor(1))"], &[]);
    assert_eq!(table.play("spell: Damage(1, All(minion))").side(ME).armor, 0);
}

#[test]
fn a_deathrattle_summons_in_the_dead_minions_place() {
    let table = Table::new(&["1/1", "5/5", "2/1: Deathrattle(Summon(Token(7, 7)))", "6/6"], &[]);
    assert_eq!(table.play("spell: Damage(1, All(minion))").row(ME), "5/4, 7/7, 6/5");
}

#[test]
fn a_turn_starts_with_its_triggers_and_then_the_draw() {
    let armor = in_both_eras(|table| {
        table.with(&["1/1: StartOfTurn(Armor(Count(in_hand)))"], &[]).end().end().side(ME).armor
    });
    assert_eq!(armor, [0, 1]);
}

#[test]
fn only_health_that_is_restored_is_healing() {
    let rows = in_both_eras(|table| {
        let table = table.with(&["1/2: Whenever(Healed(), Give(this, Attack(2)))"], &[]);
        table.play("spell: Heal(3, my_hero)").row(ME)
    });
    assert_eq!(rows, ["1/2", "3/2"]);
}

#[test]
fn after_an_attack_comes_after_the_combat_and_before_the_weapon_breaks() {
    let table = Table::new(&[], &["3/9"]);
    table.play("weapon 2/1: After(Attacks(my_hero), Armor(3))").attack("0h", "1m0");
    let side = table.side(ME);
    assert_eq!((side.health, side.armor, side.weapon), (27, 3, None));
}

#[test]
fn a_trigger_does_not_set_itself_off() {
    let table = Table::new(&["1/1: Whenever(GainsArmor(), Armor(1))"], &[]);
    assert_eq!(table.play("spell: Armor(2)").side(ME).armor, 3);
}

#[test]
fn losing_an_aura_only_caps_health() {
    let table = Table::new(&["1/1: Aura(All(other, friendly, minion), Stats(1, 2))", "2/3"], &[]);
    assert_eq!(table.hit("0m1", 1).row(ME), "1/1, 3/4");
    assert_eq!(table.hit("0m0", 1).row(ME), "2/3");
}

#[test]
fn an_immune_minion_cannot_be_picked_out_by_the_opponent() {
    assert!(!Table::new(&["1/1"], &["1/1: Immune"]).can_attack("0m0", "1m0"));
}

#[test]
fn the_later_classes_have_their_powers() {
    let hunter = Table::of(Era::Today, Class::DemonHunter, 0);
    let side = hunter.make(Move::Power, "").side(ME);
    assert_eq!((side.mana, side.attack, side.can_power), (9, 1, false));
    let knight = Table::of(Era::Today, Class::DeathKnight, 0);
    assert_eq!(knight.make(Move::Power, "").row(ME), "1/1 Charge");
    assert_eq!((knight.end().row(ME), knight.side(ME).corpses), (String::new(), 1));
}

#[test]
fn the_history_has_each_event_in_order() {
    let table = Table::new(&[], &["1/1"]);
    table.play_at("spell 1: Damage(1, Chosen())", "1m0");
    let events: Vec<Event> = table.game.history().iter().map(|past| past.event).collect();
    use Event::*;
    assert_eq!(events, [SpendsMana, Plays, Deals, Damaged, Kills, KillsExactly, Dies]);
}

#[test]
fn what_arrives_with_nothing_left_goes_when_the_move_ends() {
    let table = Table::new(&[], &[]);
    table.play("spell: Summon(Token(3, 0, Deathrattle(Armor(2)))), Equip(WeaponToken(2, 0))");
    table.play("1/0: Battlecry(Give(this, Health(1)))");
    assert_eq!((&*table.row(ME), table.side(ME).armor, table.side(ME).weapon), ("1/1", 2, None));
}

#[test]
fn a_drawn_card_that_goes_to_the_other_deck_is_in_that_one_alone() {
    let table = Table::new(&[], &[]);
    table.play("spell: Draw(1), Shuffle(it, opponent)");
    assert_eq!(simulator::Id::PLAYERS.map(|player| table.game.undrawn(player).count()), [7, 9]);
}

#[test]
fn a_spell_that_moves_itself_twice_is_in_one_place() {
    let table = Table::new(&[], &[]);
    table.play("spell: CastsTwice, Shuffle(this)");
    assert_eq!(table.side(ME).deck, 9);
}

#[test]
fn a_card_whose_place_is_taken_as_it_is_paid_for_is_lost() {
    for card in ["1 5/5", "location 1 0/5: Armor(1)"] {
        let table = Table::new(&["1/1: After(SpendsMana(), Summon(6, Token(1, 1)))"], &[]);
        table.play(card);
        assert_eq!(table.row(ME), ["1/1"; 7].join(", "));
    }
}

#[test]
fn a_power_with_nobody_to_aim_at_cannot_be_used() {
    let table = Table::new(&[], &[]);
    assert!(!table.play("spell: Give(All(hero), Elusive)").side(ME).can_power);
}
