//! By Hearthbreaker's rules, the language plays as Hearthbreaker's usual program for a text does.
//! Where those programs disagree, it follows the most common. Besides the habits tested here:
//!
//! - A spell that gives a weapon Attack gives the hero as much this turn.
//! - A spell returns the oldest minion first, and clears those that it destroys before it summons.
//! - A Secret ignores a minion that has gone. It acts even in vain, unless it has a condition,
//!   summons a copy, redirects or picks at random.
//! - "Each player" starts with the opponent.
//! - A hero that is Immune while attacking still loses Armor.

use simulator::Move;

use crate::table::{FOE, ME, in_both_eras};

#[test]
fn the_oldest_of_two_equal_auras_ends_when_either_minion_dies() {
    let rows = in_both_eras(|table| {
        let leader = "2/2: Aura(All(other, friendly, minion), Attack(1))";
        table.with(&[leader, leader], &[]).hit("0m1", 9).row(ME)
    });
    assert_eq!(rows, ["2/2", "3/2"]);
}

#[test]
fn a_spell_needs_its_random_minions() {
    let is_playable = in_both_eras(|table| {
        let table = table.with(&[], &["1/1"]);
        let index = table.hold("spell: Damage(2, Random(2, enemy, minion))");
        table.attempt(Move::Play { index }, "").is_ok()
    });
    assert_eq!(is_playable, [true, false]);
}

#[test]
fn a_spells_taunt_outlasts_silence() {
    let rows = in_both_eras(|table| {
        let table = table.with(&["2/2"], &[]);
        table.play_at("spell: Give(Chosen(minion), Taunt)", "0m0");
        table.play_at("spell: Silence(Chosen(minion))", "0m0").row(ME)
    });
    assert_eq!(rows, ["2/2", "2/2 Taunt"]);
}

#[test]
fn a_spell_counts_the_minions_that_it_has_killed() {
    let armor = in_both_eras(|table| {
        let table = table.with(&[], &["1/1", "1/5"]);
        table.play("spell: Damage(1, All(minion)), Armor(Count(minion))").side(ME).armor
    });
    assert_eq!(armor, [1, 2]);
}

#[test]
fn a_played_minion_comes_back_without_its_discount() {
    let costs = in_both_eras(|table| {
        let table = table.with(&[], &["1/1"]);
        table.play("5 3/3: Has(Cheaper(2), ForEach(Count(enemy, minion)))");
        table.play_at("spell: Return(Chosen(minion))", "0m0").costs()
    });
    assert_eq!(costs, [[3], [5]]);
}

#[test]
fn a_battlecry_with_no_target_still_does_what_needs_none() {
    let armor = in_both_eras(|table| {
        table.play("1/1: Battlecry(Freeze(Chosen(enemy, minion)), Armor(3))").side(ME).armor
    });
    assert_eq!(armor, [0, 3]);
}

#[test]
fn a_blow_that_armor_takes_still_freezes() {
    let is_frozen = in_both_eras(|table| {
        let table = table.with(&["1/1: Freezing"], &[]);
        table.play("spell: Armor(5, opponent)").attack("0m0", "1h").side(FOE).frozen
    });
    assert_eq!(is_frozen, [true, true]);
}

#[test]
fn a_keyword_that_is_lost_for_a_turn_comes_back() {
    let can_attack = in_both_eras(|table| {
        let table = table.with(&["2/2: CantAttack"], &[]);
        table.play_at("spell: Give(Chosen(minion), Without(CantAttack), this_turn)", "0m0");
        [table.can_attack("0m0", "1h"), table.end().end().can_attack("0m0", "1h")]
    });
    assert_eq!(can_attack, [[true, false]; 2]);
}
