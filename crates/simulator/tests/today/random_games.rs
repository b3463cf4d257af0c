//! Seeded random games with the pool and with every reference: no legal move may fail.

use std::collections::HashSet;

use rules::{CardType, Class, Race, School};
use simulator::{CardSpec, Driver, Era, Id, Move, SeededDriver, catalogue};

use crate::table::{Table, design};

const REFERENCES: [&str; 2] = [
    include_str!("../../../training/references/recorded.txt"),
    include_str!("../../../training/references/official.txt"),
];

fn play_out(era: Era, seed: u64, cards: &[CardSpec]) {
    let mut dice = SeededDriver::new(seed);
    let mut below = |count: usize| dice.roll(0, count as i64 - 1) as usize;
    let game = Table::of(era, Class::ALL[below(Class::ALL.len())], seed).game;
    for (index, spec) in cards.iter().enumerate() {
        let (card, player) = (game.new_card(spec.clone()).unwrap(), Id::PLAYERS[index % 2]);
        game.attach(card, player).unwrap();
        game.side(player).hand.push(card);
    }
    let names: Vec<&str> = cards.iter().map(|spec| &*spec.name).collect();
    for _ in 0..70 {
        let state =
            game.observe().unwrap_or_else(|fault| panic!("seed {seed}, {names:?}: {fault}"));
        for side in state.sides.iter().filter(|_| era == Era::Today) {
            assert!(side.minions.len() <= 7 && side.hand.len() <= 10, "seed {seed}, {names:?}");
            assert!(
                state.over || side.minions.iter().all(|it| it.health > 0),
                "seed {seed}, {names:?}"
            );
        }
        let mut moves = state.legal_moves();
        if moves.len() > 2 {
            moves.retain(|step| *step != Move::End);
        }
        let Some(step) = moves.get(below(moves.len().max(1))) else { return };
        game.apply(step)
            .unwrap_or_else(|fault| panic!("seed {seed}, {names:?}: {step:?}: {fault}"));
    }
}

#[test]
fn the_pool_spans_the_game_and_plays() {
    let pool = catalogue::pool();
    let designs: Vec<_> = pool.iter().map(|spec| &spec.design.as_ref().unwrap().design).collect();
    assert!(designs.len() >= 150 && designs.iter().all(|design| design.unknown().is_empty()));
    assert_eq!(
        designs.iter().map(|design| &design.name).collect::<HashSet<_>>().len(),
        designs.len()
    );
    for cost in 0..=10 {
        let has = |kind| designs.iter().any(|it| it.cost == cost && it.card_type == kind);
        assert!(has(CardType::Minion) && has(CardType::Spell), "cost {cost}");
    }
    assert!(Race::ALL.iter().all(|tribe| designs.iter().any(|it| it.tribes.contains(tribe))));
    assert!(School::ALL.iter().all(|&school| designs.iter().any(|it| it.school == Some(school))));
    assert!(
        Class::ALL[1..].iter().all(|class| designs.iter().any(|it| it.classes.contains(class)))
    );
    let specs: Vec<CardSpec> = pool.iter().map(|spec| CardSpec::clone(spec)).collect();
    specs.chunks(12).zip(0..).for_each(|(cards, seed)| play_out(Era::Today, seed, cards));
}

#[test]
fn every_reference_plays_in_either_era() {
    let spec = |line: &str| {
        let (id, abilities) = line.split_once('\t').unwrap();
        let starts_with_action =
            rules::parse(abilities).unwrap().iter().any(|it| it.fits(rules::Kind::Action));
        let head = if starts_with_action || abilities.contains("Secret(") {
            "spell 1"
        } else {
            "2 2/4 Mech"
        };
        CardSpec::declared(&design(id, &format!("{head}: {abilities}"))).unwrap()
    };
    let specs: Vec<CardSpec> =
        REFERENCES.iter().flat_map(|table| table.lines()).map(spec).collect();
    for (cards, seed) in specs.chunks(14).zip(0..) {
        play_out(if seed % 4 == 0 { Era::Hearthbreaker } else { Era::Today }, seed, cards);
    }
}
