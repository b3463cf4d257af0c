//! Setting up a board and moves, and seeing what the program does on it.

use std::sync::Arc;

use card::example::Board;
use leptos::prelude::*;
use ui::elements::{Button, group, live, nothing, text};

use super::controls::Setter;
use super::inspector::{Editor, Purpose};
use super::{moves, scenes};
use crate::battle::session::Session;
use crate::battle::sketch::sketch;

pub fn view(session: Session) -> AnyView {
    let edit: Setter<Board> = Arc::new(move |board| {
        if let Some(it) = &mut *session.script.write() {
            it.given = board;
        }
    });
    let board = live(move || {
        let (script, round) = (session.script.read(), session.round.read());
        let Some((script, round)) = script.as_ref().zip(round.as_ref()) else {
            return nothing();
        };
        let (board, card) = (&script.given, &round.card.name);
        let state = &sketch(board, card, Some(&round.card));
        Editor { session, purpose: Purpose::Start, board, state, card, edit: edit.clone() }
            .draw(Vec::new())
    });
    let outcome =
        live(move || scenes::with_scene(&session.script_scenes.read(), 0, &scenes::replayer));
    let actions = live(move || {
        let trial = session.script_scenes.read();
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
