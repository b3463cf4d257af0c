//! Setting up a board and moves, and seeing what the program does on it.

use std::sync::Arc;

use card::example::{Board, Example, Piece, Sort, Stat, Zone};
use leptos::prelude::*;
use ui::elements::{Button, group, live, nothing, text};

use super::controls::Setter;
use super::inspector::{Editor, Purpose};
use super::session::Session;
use super::sketch::sketch;
use super::{moves, scenes};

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

pub fn view(session: Session) -> AnyView {
    let edit: Setter<Board> = Arc::new(move |board| {
        if let Some(it) = &mut *session.script.write() {
            it.given = board;
        }
    });
    let board = live(move || {
        let (script, subject) = (session.script.read(), session.subject.read());
        let Some((script, subject)) = script.as_ref().zip(subject.as_ref()) else {
            return nothing();
        };
        let (board, card) = (&script.given, &subject.card.name);
        let state = &sketch(board, card, Some(&subject.card));
        Editor { session, purpose: Purpose::Start, board, state, card, edit: edit.clone() }
            .draw(Vec::new())
    });
    let outcome = live(move || scenes::with_scene(&session.trial.read(), 0, &scenes::replayer));
    let actions = live(move || {
        let trial = session.trial.read();
        let scene = trial.as_ref().and_then(|answer| answer.as_ref().ok()?.first());
        // The answer on show may be for the board as it was a moment ago.
        let is_current = |scene: &&report::scene::Scene| {
            let script = session.script.read();
            let shown = &scene.example;
            script.as_ref().is_some_and(|it| it.given == shown.given && it.moves == shown.moves)
        };
        let actions = scene.filter(is_current).map(|scene| scenes::verdicts(session, scene));
        let mut actions = actions.unwrap_or_else(|| vec![text("question", "")]);
        actions.push(Button::new("small").saying("Cancel", move || session.cancel()));
        group("toolbar actions", actions)
    });
    let parts = vec![
        text("title", "The board at the start"),
        board,
        text("title", "The moves"),
        moves::view(session),
        text("title", "What the program does"),
        outcome,
        actions,
    ];
    group("task", parts)
}
