//! What holds after every move of seeded random games, over all the built-in cards.

use std::collections::HashSet;
use std::rc::Rc;

use simulator::{
    Address, CardKind, Driver, Game, Id, Keyword, Move, NoScripts, SeededDriver, Setup, State,
    catalogue::{self, HEROES},
};

const GAMES: u64 = 60;

/// Plays legal moves at random until a hero dies, calling `check` with the state before each move,
/// the move and the state after it.
fn play(seed: u64, mut check: impl FnMut(&Game, &State, &Move, &State)) {
    let mut dice = SeededDriver::new(seed);
    let mut below = |count: usize| dice.roll(0, count as i64 - 1) as usize;
    // The Panther cannot die, as in Hearthbreaker.
    let cards: Vec<_> = (catalogue::entries().iter())
        .filter(|it| !matches!(it.kind, CardKind::Choice | CardKind::Hero) && it.name != "Panther")
        .collect();
    let heroes = [0; 2].map(|_| HEROES[below(9)].to_owned());
    let decks =
        [0; 2].map(|_| (0..30).map(|_| cards[below(cards.len())].ref_name.to_owned()).collect());
    let game = Game::new(Rc::new(NoScripts), SeededDriver::shared(seed));
    game.start(&Setup { heroes, decks }).unwrap();
    for side in 0..2 {
        game.apply(&Move::Draw { side, count: 4 }).unwrap();
    }
    let mut before = game.observe().unwrap();
    for _ in 0..5000 {
        let moves = before.legal_moves();
        if moves.is_empty() {
            return;
        }
        let step = &moves[below(moves.len())];
        game.apply(step).unwrap_or_else(|fault| panic!("seed {seed}: legal {step:?}: {fault}"));
        let after = game.observe().unwrap();
        check(&game, &before, step, &after);
        before = after;
    }
    panic!("seed {seed}: fatigue did not end the game");
}

fn always(check: impl Fn(&Game, &State, &Move, &State) -> bool) {
    for seed in 0..GAMES {
        play(seed, |game, before, step, after| {
            assert!(check(game, before, step, after), "seed {seed}: {step:?}: {after:#?}");
        });
    }
}

#[test]
fn numbers_stay_within_the_rules() {
    always(|_, _, _, state| {
        state.sides.iter().all(|side| {
            side.minions.len() <= 7
                && side.secrets.len() <= 5
                && (0..=10).contains(&side.max_mana)
                && side.health <= side.max_health
                && side.armor >= 0
                && side.deck >= 0
                && side.weapon.iter().all(|weapon| weapon.durability > 0)
                && side.minions.iter().all(|it| it.attack >= 0 && it.health <= it.max_health)
        })
    });
}

#[test]
fn only_the_dead_have_no_health() {
    always(|_, _, _, state| {
        let mut minions = state.sides.iter().flat_map(|side| &side.minions);
        minions.all(|minion| minion.health > 0 || minion.keywords.contains(&Keyword::Dead))
            && (state.over || state.sides.iter().all(|side| side.health > 0))
    });
}

#[test]
fn each_minion_is_in_one_place_and_knows_it() {
    always(|game, _, _, _| {
        let mut seen = HashSet::new();
        Id::PLAYERS.into_iter().all(|player| {
            game.side(player).minions.live().zip(0..).all(|(id, index)| {
                seen.insert(id)
                    && game[id].index.get() == index
                    && game.controller(id) == Ok(player)
            })
        })
    });
}

#[test]
fn the_turn_passes_only_when_it_is_ended() {
    always(|_, before, step, after| {
        let waiting = &after.sides[1 - after.turn];
        let is_idle = !waiting.can_attack
            && !waiting.can_power
            && waiting.hand.iter().all(|card| !card.playable)
            && waiting.minions.iter().all(|it| !it.keywords.contains(&Keyword::CanAttack));
        is_idle && (after.over || (after.turn != before.turn) == (*step == Move::End))
    });
}

#[test]
fn a_move_that_is_not_offered_is_refused_and_changes_nothing() {
    always(|game, _, _, state| {
        let (side, legal) = (state.turn, state.legal_moves());
        let own = &state.sides[side];
        let plays = (0..=own.hand.len()).map(|index| Move::Play { index });
        let minions = (0..=own.minions.len()).map(|index| Address::Minion { side, index });
        let attacks = minions.map(|attacker| Move::Attack { attacker });
        let mut others = plays.chain(attacks).filter(|step| !legal.contains(step));
        state.over
            || others.all(|step| game.apply(&step).is_err()) && game.observe().as_ref() == Ok(state)
    });
}

#[test]
fn a_seed_decides_the_whole_game() {
    let states = |seed| {
        let mut states = Vec::new();
        play(seed, |_, _, _, after| states.push(after.clone()));
        states
    };
    for seed in 0..GAMES {
        assert_eq!(states(seed), states(seed));
        assert_ne!(states(seed), states(seed + 1));
    }
}
