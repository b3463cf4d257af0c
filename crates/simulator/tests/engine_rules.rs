//! Short games of built-in cards, with no host.

use std::rc::Rc;

use simulator::{
    Body, Cause, Game, Id, Keyword, Move, NoScripts, SeededDriver, Setup, Signal, State,
    catalogue::{self, HEROES, PROPS},
    tag::{Action, ActionTag, Amount, Effect, Event, Selector},
};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn start(heroes: [&str; 2], deck: &[&str], seed: u64) -> Game {
    let game = Game::new(Rc::new(NoScripts), SeededDriver::shared(seed));
    game.start(&Setup { heroes: heroes.map(String::from), decks: [names(deck), names(deck)] })
        .unwrap();
    game
}

fn boards(own: &[&str], enemy: &[&str]) -> Game {
    let game = start([HEROES[0], HEROES[1]], &["Dust Mote"; 5], 0);
    game.apply(&Move::Summon { side: 0, cards: names(own) }).unwrap();
    game.apply(&Move::Summon { side: 1, cards: names(enemy) }).unwrap();
    game.apply(&Move::Mana { side: 0, mana: 10, max: 10 }).unwrap();
    game
}

fn after(game: &Game, step: Move) -> State {
    game.apply(&step).unwrap();
    game.observe().unwrap()
}

fn attack(address: &str) -> Move {
    Move::Attack { attacker: address.parse().unwrap() }
}

fn hit(address: &str, amount: i64) -> Move {
    Move::Damage { hits: vec![(address.parse().unwrap(), amount)] }
}

#[test]
fn taunt_draws_the_attack_and_a_shield_takes_the_answer() {
    let game = boards(&["Gilded Page"], &["Marsh Otter", "Gate Warden"]);
    let state = after(&game, attack("0m0"));
    let health: Vec<_> = state.sides[1].minions.iter().map(|minion| minion.health).collect();
    assert_eq!(health, [3, 4]);
    assert_eq!(state.sides[0].minions[0].health, 1);
    assert_eq!(state.sides[0].minions[0].keywords, []);
}

#[test]
fn an_aura_ends_with_its_minion_and_a_deathrattle_fires() {
    let game = boards(&["Leokk", "Powder Monkey"], &[]);
    assert_eq!(game.observe().unwrap().sides[0].minions[1].attack, 3);
    assert_eq!(after(&game, hit("0m0", 4)).sides[0].minions[0].attack, 2);
    assert_eq!(after(&game, hit("0m0", 1)).sides[1].health, 28);
}

#[test]
fn spell_damage_and_overload_count() {
    let game = boards(&["Rune Scribe"], &["Quarry Colossus"]);
    game.apply(&Move::Give { side: 0, cards: names(&["Do two damage to all enemy minions"]) })
        .unwrap();
    assert_eq!(after(&game, Move::Play { index: 0 }).sides[1].minions[0].health, 4);
    game.apply(&Move::Give { side: 0, cards: names(&["Static Jolt"]) }).unwrap();
    assert_eq!(after(&game, Move::Play { index: 0 }).sides[0].overload, 1);
    game.apply(&Move::End).unwrap();
    let own = &after(&game, Move::End).sides[0];
    assert_eq!((own.mana, own.locked, own.overload), (9, 1, 0));
}

#[test]
fn a_secret_springs_once() {
    let game = boards(&["Gale Dancer"], &[]);
    game.apply(&Move::Secret { side: 1, cards: names(&["Hidden Rampart"]) }).unwrap();
    let state = after(&game, attack("0m0"));
    assert_eq!((state.sides[1].armor, state.sides[1].secrets.len()), (5, 0));
    assert!(state.sides[0].minions[0].keywords.contains(&Keyword::CanAttack));
    assert_eq!(after(&game, attack("0m0")).sides[1].armor, 2);
}

#[test]
fn fatigue_grows_until_the_game_is_over() {
    let game = start([HEROES[0], HEROES[1]], &[], 0);
    assert_eq!(after(&game, Move::Draw { side: 0, count: 3 }).sides[0].health, 24);
    let state = after(&game, Move::Draw { side: 0, count: 5 });
    assert!(state.over);
    assert_eq!(state.legal_moves(), []);
}

#[test]
fn bad_moves_are_faults() {
    let game = boards(&["Dust Mote"], &[]);
    let kind = |step| game.apply(&step).unwrap_err().kind;
    assert_eq!(kind(Move::Play { index: 0 }), Cause::NothingAt);
    assert_eq!(kind(attack("0m3")), Cause::NothingAt);
    assert_eq!(kind(attack("0h")), Cause::IllegalMove);
    assert_eq!(kind(Move::Draw { side: 2, count: 1 }), Cause::IllegalMove);
    assert_eq!(kind(Move::Give { side: 0, cards: names(&["No Such Card"]) }), Cause::NoSuchCard);
}

#[test]
fn an_effect_that_feeds_itself_is_stopped() {
    let game = boards(&[], &[]);
    let again = ActionTag::new(vec![Action::Damage(Amount::Fixed(0))], Selector::Source);
    let effects = vec![Effect::new(Event::own(Signal::Damaged), vec![again.into()]).into()];
    let minion = game.new_minion(Body { health: 5, effects, ..Body::default() }).unwrap();
    game[minion].player.set(Some(Id::PLAYERS[0]));
    game[minion].in_game.set(true);
    game.add_to_board(minion, 0).unwrap();
    assert_eq!(game.apply(&hit("0m0", 1)).unwrap_err().kind, Cause::TooDeep);
}

#[test]
fn the_props_are_the_collection() {
    let mut props = PROPS.to_vec();
    props.sort_unstable();
    let collection = catalogue::collection(Vec::new());
    assert_eq!(collection.iter().map(|spec| &*spec.ref_name).collect::<Vec<_>>(), props);
}
