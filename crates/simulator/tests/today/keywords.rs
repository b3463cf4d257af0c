//! A test for each keyword.

use simulator::{Choices, Move};

use crate::table::{FOE, ME, Table};

fn empty() -> Table {
    Table::new(&[], &[])
}

#[test]
fn rush_attacks_only_minions_at_first() {
    let table = Table::new(&[], &["1/1"]);
    table.play("2/2: Rush");
    assert!(table.can_attack("0m0", "1m0") && !table.can_attack("0m0", "1h"));
    assert!(table.end().end().can_attack("0m0", "1h"));
}

#[test]
fn reborn_comes_back_once_with_one_health() {
    let table = Table::new(&["3/4: Taunt, Reborn"], &[]);
    assert_eq!(table.hit("0m0", 9).row(ME), "3/1 Taunt");
    assert_eq!(table.hit("0m0", 9).row(ME), "");
}

#[test]
fn elusive_stops_spells_but_not_battlecries() {
    let table = Table::new(&[], &["1/5: Elusive"]);
    let index = table.hold("spell: Damage(1, Chosen())");
    assert!(table.attempt(Move::Play { index }, "1m0").is_err());
    assert_eq!(table.play_at("1/1: Battlecry(Damage(1, Chosen()))", "1m0").row(FOE), "1/4 Elusive");
}

#[test]
fn discover_gives_a_card_that_fits() {
    let table = empty();
    assert_eq!(table.play("spell: Discover(Costs(4), minion), Give(it, Cheaper(1))").costs(), [3]);
}

#[test]
fn inspire_follows_the_power() {
    let table = Table::new(&["1/1: Inspire(Armor(Count(enemy, minion)))"], &["1/1", "1/5"]);
    assert_eq!(table.make(Move::Power, "1m0").side(ME).armor, 1);
}

#[test]
fn a_dormant_minion_is_untouched_until_it_awakens() {
    let table = empty();
    table.play("2/2: DormantFor(2), WhenAwakens(Armor(4))").play("spell: Destroy(All(minion))");
    assert_eq!(table.end().end().row(ME), "2/2 Dormant");
    assert_eq!((table.end().end().row(ME), table.side(ME).armor), ("2/2".to_owned(), 4));
}

#[test]
fn magnetic_joins_the_mech_on_its_right() {
    let table = Table::new(&["2/2 Mech"], &[]);
    let step = Move::Play { index: table.hold("1/3 Mech: Magnetic, Taunt") };
    table.game.perform(&step, &Choices { position: Some(0), ..Choices::default() }).unwrap();
    assert_eq!(table.row(ME), "3/5 Taunt");
}

#[test]
fn echo_lasts_a_turn_and_twinspell_repeats_once() {
    let table = empty();
    table.play("spell 1: Echo, Armor(1)").make(Move::Play { index: 0 }, "");
    assert_eq!((table.costs(), table.end().costs()), (vec![1], vec![]));
    let table = empty();
    table.play("spell 1: Twinspell, Armor(1)").make(Move::Play { index: 0 }, "");
    assert_eq!((table.costs(), table.side(ME).armor), (vec![], 2));
}

#[test]
fn recruit_summons_from_the_deck() {
    let table = empty();
    table.bury_in_deck("4/4 Beast: Battlecry(Armor(9))");
    let side = table.play("spell: Recruit(Beast)").side(ME);
    assert_eq!((table.row(ME), side.deck, side.armor), ("4/4".to_owned(), 8, 0));
}

#[test]
fn overkill_and_honorable_kill_go_by_the_excess() {
    for (health, armor) in [(2, 1), (3, 10), (4, 0)] {
        let table = Table::new(
            &["3/9: Overkill(Armor(1)), HonorableKill(Armor(10))"],
            &[&format!("1/{health}")],
        );
        assert_eq!(table.attack("0m0", "1m0").side(ME).armor, armor);
    }
}

#[test]
fn outcast_needs_an_end_of_the_hand() {
    let table = empty();
    (0..3).for_each(|_| _ = table.hold("spell: Outcast(Armor(1))"));
    assert_eq!(table.make(Move::Play { index: 1 }, "").side(ME).armor, 0);
    assert_eq!(table.make(Move::Play { index: 0 }, "").side(ME).armor, 1);
}

#[test]
fn spellburst_and_frenzy_act_once() {
    let table = Table::new(&["1/9: Spellburst(Armor(1)), Frenzy(Armor(10))"], &[]);
    table.play("spell").play("spell").hit("0m0", 1).hit("0m0", 1);
    assert_eq!(table.side(ME).armor, 11);
}

#[test]
fn corrupt_needs_a_dearer_card() {
    for (cost, row) in [(2, "1/1"), (3, "3/3")] {
        let table = empty();
        table.hold("2 1/1: Corrupt(Give(this, Stats(2, 2)))");
        assert_eq!(
            table.play(&format!("spell {cost}")).make(Move::Play { index: 0 }, "").row(ME),
            row
        );
    }
}

#[test]
fn trading_costs_one_and_draws_another_card() {
    let table = empty();
    let side = table.make(Move::Trade { index: table.hold("5 5/5: Tradeable") }, "").side(ME);
    assert_eq!((side.mana, side.deck, table.costs()), (9, 8, vec![0]));
}

#[test]
fn dredge_brings_a_bottom_card_to_the_top() {
    let table = empty();
    (0..3).for_each(|_| table.bury_in_deck("6 6/6"));
    assert_eq!(table.play("spell: Dredge, Draw(1)").costs(), [6]);
}

#[test]
fn infuse_counts_friendly_deaths_in_the_hand() {
    let table = Table::new(&["1/1", "1/1"], &["1/1"]);
    table.hold("spell: Armor(1), Infuse(2, Instead(Armor(5)))");
    table.hit("0m0", 1).hit("1m0", 1);
    table.hold("spell: Armor(1), Infuse(2, Instead(Armor(5)))");
    assert_eq!(table.hit("0m0", 1).make(Move::Play { index: 1 }, "").side(ME).armor, 1);
    assert_eq!(table.make(Move::Play { index: 0 }, "").side(ME).armor, 6);
}

#[test]
fn manathirst_finale_and_combo_are_conditions() {
    let card = "spell 4: Manathirst(8, Armor(1)), Finale(Armor(10)), Combo(Armor(100))";
    assert_eq!(empty().play(card).side(ME).armor, 1);
    let table = empty();
    table.play("spell").make(Move::Mana { side: ME, mana: 4, max: 7 }, "");
    assert_eq!(table.play(card).side(ME).armor, 110);
}

#[test]
fn corpses_come_from_friendly_deaths() {
    let table = Table::new(&["1/1", "1/1"], &["1/1"]);
    table
        .play("spell: Destroy(All(minion))")
        .play("spell: SpendCorpses(3, Armor(9)), SpendCorpses(2, Armor(1))");
    assert_eq!((table.side(ME).armor, table.side(ME).corpses), (1, 0));
}

#[test]
fn forging_costs_two_and_upgrades_once() {
    let table = empty();
    let index = table.hold("5 1/1: Forge(Give(this, Cheaper(3)))");
    assert_eq!((table.make(Move::Forge { index }, "").costs(), table.side(ME).mana), (vec![2], 8));
    assert!(table.attempt(Move::Forge { index }, "").is_err());
}

#[test]
fn quickdraw_is_for_the_turn_that_a_card_arrives() {
    let table = empty();
    table.hold("spell: Quickdraw(Armor(10))");
    table.end().end().make(Move::Play { index: 0 }, "").play("spell: Quickdraw(Armor(1))");
    assert_eq!(table.side(ME).armor, 1);
}

#[test]
fn miniaturize_leaves_a_small_copy() {
    let table = empty();
    assert_eq!(table.play("4 4/4: Miniaturize, Taunt").costs(), [1]);
    assert_eq!(table.make(Move::Play { index: 0 }, "").row(ME), "4/4 Taunt, 1/1 Taunt");
    assert!(table.costs().is_empty());
}

#[test]
fn kindred_needs_its_kind_last_turn() {
    let (table, card) = (empty(), "1/1 Naga: Kindred(Armor(1))");
    assert_eq!(table.play(card).play(card).side(ME).armor, 0);
    assert_eq!(
        table.end().end().play(card).play("spell Fire: Kindred(Armor(9))").side(ME).armor,
        1
    );
}

#[test]
fn a_temporary_card_goes_at_the_end_of_the_turn() {
    let table = empty();
    assert_eq!(table.play("spell: Draw(1), Give(it, Temporary), Draw(1)").end().costs().len(), 1);
}

#[test]
fn casts_when_drawn_casts_and_draws_again() {
    let table = empty();
    table
        .play("spell: PutOnTop(SpellToken('Burr', CastsWhenDrawn, Damage(3, my_hero)), opponent)")
        .end();
    assert_eq!((table.side(FOE).health, table.side(FOE).hand.len()), (27, 1));
}

#[test]
fn a_quest_pays_once_its_goal_is_reached() {
    let table = empty();
    table.play("spell: Quest(2, Summons(Murloc), Armor(7))").play("1/1 Murloc").play("1/1");
    assert_eq!((table.side(ME).quests.len(), table.side(ME).secrets.len()), (1, 0));
    table.play("1/1 Murloc").play("1/1 Murloc");
    assert_eq!((table.side(ME).quests.len(), table.side(ME).armor), (0, 7));
}
