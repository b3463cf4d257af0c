use std::rc::Rc;

use arena::{Action, Bot, Effort, Player, RandomPlayer, Table};
use simulator::{CardSpec, Id, Move, SideState, catalogue};

use crate::design;

const ME: Id = Id::PLAYERS[0];
const FOE: Id = Id::PLAYERS[1];

fn card(table: &Table, card: &str) -> Id {
    table.game.new_card(CardSpec::declared(&design(card)).unwrap()).unwrap()
}

/// The bot is to move, and has used its Hero Power.
fn position(mana: i64, hand: &[&str], friends: &[&str], enemies: &[&str]) -> Table {
    let table = Table::of_pool(0).unwrap();
    let game = &table.game;
    game.apply(&Move::Mana { side: 0, mana, max: mana }).unwrap();
    game[game.power_of(ME).unwrap()].used.set(1);
    game.side(ME).hand.replace(hand.iter().map(|it| card(&table, it)).collect());
    game.side(ME).hand.live().for_each(|card| game.attach(card, ME).unwrap());
    for (player, minions) in [(ME, friends), (FOE, enemies)] {
        for (minion, index) in minions.iter().zip(0..) {
            let minion = game.summon(card(&table, minion), player, index).unwrap().unwrap();
            game[minion].exhausted.set(false);
        }
    }
    table
}

fn turn(mut table: Table, effort: Effort) -> [SideState; 2] {
    let mut bot = Bot::new(effort, 0);
    while !table.is_over() && table.step(&mut bot).unwrap().action != Action::End {}
    table.game.observe().unwrap().sides
}

fn row(side: &SideState) -> Vec<(i64, i64)> {
    side.minions.iter().map(|minion| (minion.attack, minion.health)).collect()
}

const EFFORTS: [Effort; 2] = [Effort::Quick, Effort::Full];

#[test]
fn it_buffs_friends_and_removes_the_threat() {
    let hand = ["spell 2: Give(Chosen(minion), Stats(2, 2))", "spell 3: Destroy(Chosen(minion))"];
    for effort in EFFORTS {
        let [own, enemy] = turn(position(5, &hand, &["0/3"], &["0/9", "7/7"]), effort);
        assert_eq!((row(&own), enemy.minions.len()), (vec![(2, 5)], 1));
        assert_eq!(enemy.minions[0].attack, 0);
    }
}

#[test]
fn it_spends_its_mana_well_and_keeps_what_would_hurt_it() {
    let hand = ["4 4/5", "3 3/4", "2 2/3", "spell 0: Damage(5, All(friendly))"];
    for effort in EFFORTS {
        let [own, _] = turn(position(5, &hand, &[], &[]), effort);
        assert_eq!((own.minions.len(), own.hand.len(), own.health), (2, 2, 30));
    }
}

#[test]
fn it_sets_up_a_condition() {
    let hand = ["3 3/4: Battlecry(If(Control(Beast), Give(this, Stats(3, 3))))", "1 1/1 Beast"];
    for effort in EFFORTS {
        let [own, _] = turn(position(4, &hand, &[], &[]), effort);
        assert!(row(&own).contains(&(6, 7)), "{effort:?}: {:?}", row(&own));
    }
}

#[test]
fn it_finds_lethal_through_a_taunt() {
    let hand =
        ["spell 2: Damage(3, Chosen())", "spell 2: Give(Chosen(minion), Attack(3), this_turn)"];
    for effort in EFFORTS {
        let table = position(4, &hand, &["4/4", "2/2"], &["1/3: Taunt", "6/2"]);
        table.game[table.game.side(FOE).hero.get()].health.set(9);
        assert!(turn(table, effort)[1].health <= 0, "{effort:?}");
    }
}

#[test]
fn it_sees_no_hidden_card_and_no_dice() {
    let secrets = [
        "Secret(Whenever(Plays(enemy), Counter))",
        "Secret(Whenever(Attacks(enemy), Destroy(it)))",
    ];
    let (pool, mut moves) = (catalogue::pool(), 0);
    for seed in 0..12 {
        let (mut table, mut random) = (Table::of_pool(seed).unwrap(), RandomPlayer::new(seed));
        while table.game.turn() < 4 + seed as i64 && !table.is_over() {
            table.step(&mut random).unwrap();
        }
        let choice = |variant: usize| {
            let game =
                Rc::new(table.game.fork(simulator::SeededDriver::shared(variant as u64)).unwrap());
            let (own, enemy) = (game.current_player(), game.other_player());
            let other =
                |at: usize| game.new_card(pool[(at * 7 + variant * 31) % 60].clone()).unwrap();
            let side = game.side(enemy);
            side.hand.replace((0..side.hand.len()).map(other).collect());
            side.hand.live().for_each(|card| game.attach(card, enemy).unwrap());
            side.deck.replace((0..side.deck_left.get() as usize).map(other).collect());
            side.deck.live().for_each(|card| game[card].drawn.set(false));
            let secret = CardSpec::declared(&design(&format!("spell: {}", secrets[variant % 2])));
            side.secrets.replace(vec![game.new_card(secret.unwrap()).unwrap()]);
            game.shuffle_deck(own).unwrap();
            Bot::new(Effort::Full, seed).choose(&game).unwrap()
        };
        let first = choice(0);
        moves += u32::from(first.action != Action::End);
        (1..4).for_each(|variant| assert_eq!(choice(variant), first, "seed {seed}"));
    }
    assert!(moves >= 10);
}

#[test]
fn it_does_not_count_on_its_next_card() {
    let choice = |top: &str| {
        let table = position(5, &["spell 2: Draw(1)", "5 5/5"], &[], &[]);
        let (game, deck) = (&table.game, &table.game.side(ME).deck);
        let cards = ["0 30/30: Charge", "9 1/1"].map(|it| (it, card(&table, it)));
        cards.iter().for_each(|(_, card)| game.put_in_deck(ME, (*card).into()).unwrap());
        let (_, wanted) = cards.into_iter().find(|(it, _)| *it == top).unwrap();
        deck.remove(&wanted).unwrap();
        deck.insert(0, wanted);
        Bot::new(Effort::Full, 1).choose(game).unwrap()
    };
    assert_eq!(choice("0 30/30: Charge"), choice("9 1/1"));
}

#[test]
fn it_beats_random_moves() {
    for seed in 0..6 {
        let (mut bot, mut random) = (Bot::new(Effort::Full, seed), RandomPlayer::new(seed));
        let winner = Table::of_pool(seed).unwrap().play_out([&mut random, &mut bot]).unwrap();
        assert_eq!(winner, Some(1), "seed {seed}");
    }
}
