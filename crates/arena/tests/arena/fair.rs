use arena::fair::{self, Batch, Beyond, Estimate, Study, Tally};
use arena::{Ending, Match, Phase};
use simulator::{Driver, SeededDriver};

use crate::design;

/// With each round's batches recorded in their order, or in reverse.
fn study(card: &str, games: u32, is_reversed: bool) -> Estimate {
    let (design, mut study) = (design(card), Study::new(3, Some(games)));
    while !study.is_done() {
        let mut round: Vec<Batch> = std::iter::from_fn(|| study.next_batch()).collect();
        if is_reversed {
            round.reverse();
        }
        round.into_iter().for_each(|batch| study.record(fair::play(&design, batch).unwrap()));
    }
    study.estimate().unwrap()
}

#[test]
fn neither_the_printed_cost_nor_the_order_of_work_counts() {
    let estimate = study("0 4/4: Battlecry(Damage(2, Chosen()))", 120, false);
    assert_eq!(estimate, study("9 4/4: Battlecry(Damage(2, Chosen()))", 120, true));
    assert_eq!((estimate.games, estimate.seldom_worked), (120, false));
}

#[test]
fn the_ladders_own_minion_wins_one_game_of_each_pair() {
    let tally =
        fair::play(&design("3/4"), Batch { seed: 0, cost: 3, first_pair: 0, pairs: 8 }).unwrap();
    assert_eq!(tally.pairs, [0, 0, 8, 0, 0]);
}

#[test]
fn a_card_off_the_ladder_is_said_to_be_and_has_a_story() {
    let estimate = study("0 30/30: Charge", 120, false);
    assert_eq!((estimate.fair_cost, estimate.beyond), (10.0, Some(Beyond::Above)));
    assert!(estimate.headline(0).starts_with("Plays like more than a 10"));
    let story = fair::story(&design("0 30/30: Charge"), 3, estimate.witness.unwrap()).unwrap();
    assert!(story.is_won && !story.steps.is_empty());
    assert_eq!(Match::resume(&story.record).unwrap().phase(), Phase::Over(Ending::Won));
}

#[test]
fn an_effect_that_never_works_and_unknown_words_are_caveats() {
    let card = "3/3: Battlecry(If(AtLeast(corpses, 99), Draw(1))), Unknown('Fly')";
    let estimate = study(card, 22, false);
    let caveats = estimate.caveats(&design(card));
    assert!(estimate.seldom_worked && estimate.played > 0.5);
    assert!(caveats[0].starts_with("\"Fly\" was not played") && caveats[1].contains("only 0%"));
}

/// Pairs are drawn as if the win rate fell in a line, through one half at the fair cost.
#[test]
fn the_interval_narrows_to_a_mana_and_holds_the_truth() {
    let (mut dice, mut held) = (SeededDriver::new(0), 0);
    let mut chance = move || dice.roll(0, 9999) as f64 / 1e4;
    for step in 0..60 {
        let (truth, mut study) = (0.3 + 0.16 * f64::from(step), Study::new(0, None));
        while let Some(Batch { cost, pairs, .. }) = study.next_batch() {
            let (rate, mut tally) =
                (0.5 + 0.09 * (truth - cost as f64), Tally { cost, ..Tally::default() });
            (0..pairs)
                .for_each(|_| tally.pairs[2 * (0..2).filter(|_| chance() < rate).count()] += 1);
            study.record(tally);
        }
        let [low, high] = study.estimate().unwrap().interval;
        assert!(high - low < 1.05, "{low} to {high}");
        held += u32::from((low - 0.05..=high + 0.05).contains(&truth));
    }
    assert!(held >= 53, "{held} of 60");
}

#[test]
fn many_wins_at_a_cost_outweigh_a_few_unlucky_games_above_it() {
    let mut study = Study::new(0, None);
    study.record(Tally { cost: 0, pairs: [5, 0, 75, 0, 80], ..Tally::default() });
    (1..=10)
        .for_each(|cost| study.record(Tally { cost, pairs: [2, 0, 2, 0, 0], ..Tally::default() }));
    assert!(study.estimate().unwrap().interval[0] > 0.3);
}
