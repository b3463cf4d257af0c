//! An example's board and moves, without what it expects.

use card::example::{Board, Example, Piece, Sort, Stat, Zone};

/// The card in hand, and a minion on each side.
pub fn first_script() -> Example {
    let mut given = Board::default();
    let minion = |stats| vec![Piece { stats: Some(stats), ..Piece::default() }];
    given.friendly.zones.insert(Zone::Hand, vec![Sort::This.into()]);
    given.friendly.zones.insert(Zone::Minions, minion((2, 3)));
    given.enemy.zones.insert(Zone::Minions, minion((4, 5)));
    Example { given, ..Example::default() }
}

/// An example's board and moves alone.
pub fn script_of(example: Example) -> Example {
    let Example { given, mut moves, cannot, .. } = example;
    moves.extend(cannot);
    // The format needs an expectation, though the tester is asked to ignore it.
    let mut expect = Board::default();
    expect.enemy.stats.insert(Stat::Health, 0);
    Example { given, moves, expect, ..Example::default() }
}

/// What a reader of the stored example would object to.
pub fn flaw(example: &Example) -> Option<String> {
    let cause = Example::try_from(serde_json::Value::from(example.clone())).err()?;
    Some(match !example.uses_the_card() {
        true => "This board lacks the card: put it in a hand or in play, or play it.".to_owned(),
        false => format!("This cannot be an example: {cause}."),
    })
}
