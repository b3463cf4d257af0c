//! Trying moves on a copy of a game, and moves that state their own decisions.

use std::{cell::RefCell, rc::Rc};

use simulator::{
    CardKind, Cause, Choices, Driver, Game, Move, NoScripts, SeededDriver, Setup, SharedDriver,
    State,
    catalogue::{self, HEROES},
};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn random_game(seed: u64, driver: SharedDriver) -> Game {
    let mut dice = SeededDriver::new(seed);
    let mut below = |count: usize| dice.roll(0, count as i64 - 1) as usize;
    let cards: Vec<_> = (catalogue::entries().iter())
        .filter(|it| !matches!(it.kind, CardKind::Choice | CardKind::Hero) && it.name != "Panther")
        .collect();
    let heroes = [0; 2].map(|_| HEROES[below(9)].to_owned());
    let decks =
        [0; 2].map(|_| (0..30).map(|_| cards[below(cards.len())].ref_name.to_owned()).collect());
    let game = Game::new(Rc::new(NoScripts), driver);
    game.start(&Setup { heroes, decks }).unwrap();
    (0..2).for_each(|side| game.apply(&Move::Draw { side, count: 4 }).unwrap());
    game
}

/// The states after each of up to `count` random moves.
fn play_on(game: &Game, seed: u64, count: usize) -> Vec<State> {
    let mut dice = SeededDriver::new(seed);
    let step = |_| {
        let moves = game.observe().unwrap().legal_moves();
        let last = moves.len().checked_sub(1)?;
        game.apply(&moves[dice.roll(0, last as i64) as usize]).unwrap();
        game.observe().ok()
    };
    (0..count).map_while(step).collect()
}

#[test]
fn a_fork_plays_on_identically_and_leaves_the_original_untouched() {
    for seed in 0..30 {
        let driver = Rc::new(RefCell::new(SeededDriver::new(seed)));
        let game = random_game(seed, driver.clone());
        let never_forked = random_game(seed, SeededDriver::shared(seed));
        for stretch in 0..8 {
            let astray = game.fork(SeededDriver::shared(99)).unwrap();
            play_on(&astray, 99, 15);
            let fork = game.fork(Rc::new(RefCell::new(driver.borrow().clone()))).unwrap();
            let expected = play_on(&never_forked, stretch, 15);
            assert_eq!(play_on(&fork, stretch, 15), expected, "the fork, seed {seed}");
            assert_eq!(play_on(&game, stretch, 15), expected, "the original, seed {seed}");
        }
    }
}

fn position(hand: &[&str]) -> Game {
    let game = Game::new(Rc::new(NoScripts), SeededDriver::shared(0));
    let heroes = [HEROES[0], HEROES[1]].map(String::from);
    game.start(&Setup { heroes, decks: Default::default() }).unwrap();
    for step in [
        Move::Summon { side: 0, cards: names(&["Gilded Page", "Marsh Otter"]) },
        Move::Summon { side: 1, cards: names(&["Quarry Colossus"; 3]) },
        Move::Give { side: 0, cards: names(hand) },
        Move::Mana { side: 0, mana: 10, max: 10 },
    ] {
        game.apply(&step).unwrap();
    }
    game
}

fn aimed(address: &str) -> Choices {
    Choices { target: Some(address.parse().unwrap()), ..Choices::default() }
}

#[test]
fn a_stated_target_is_the_one_that_is_hit() {
    for step in [Move::Play { index: 0 }, Move::Attack { attacker: "0m0".parse().unwrap() }] {
        for index in 0..3 {
            let game = position(&["Static Jolt"]);
            let whole = game.observe().unwrap().sides[1].minions[0].health;
            game.perform(&step, &aimed(&format!("1m{index}"))).unwrap();
            let minions = &game.observe().unwrap().sides[1].minions;
            let hurt: Vec<_> = (0..3).filter(|&at| minions[at].health < whole).collect();
            assert_eq!(hurt, [index]);
        }
    }
}

#[test]
fn a_stated_position_is_where_the_minion_goes() {
    for place in 0..3 {
        let game = position(&["Dust Mote"]);
        let choices = Choices { position: Some(place), ..Choices::default() };
        game.perform(&Move::Play { index: 0 }, &choices).unwrap();
        assert_eq!(&*game.observe().unwrap().sides[0].minions[place].name, "Dust Mote");
    }
}

#[test]
fn a_choice_that_is_not_on_offer_is_illegal_and_changes_nothing() {
    let game = position(&["Static Jolt", "Dust Mote"]);
    let before = game.observe().unwrap();
    for (step, choices) in [
        (Move::Attack { attacker: "0m0".parse().unwrap() }, aimed("0m1")),
        (Move::Play { index: 0 }, aimed("1m5")),
        (Move::Play { index: 1 }, Choices { position: Some(3), ..Choices::default() }),
    ] {
        assert_eq!(game.perform(&step, &choices).unwrap_err().kind, Cause::IllegalMove);
        assert_eq!(game.observe().unwrap(), before);
    }
    game.apply(&Move::Play { index: 1 }).unwrap();
}
