//! Correcting an outcome by editing its board.

use std::sync::Arc;

use card::example::{Board, Example, Player, Side};
use leptos::prelude::*;
use ui::Start;
use ui::elements::{Button, group, live, text};

use super::controls::Setter;
use super::inspector::{Editor, Purpose};
use super::scenes;
use crate::battle::correction::Correction;
use crate::battle::saving::NextRun;
use crate::battle::session::Session;
use crate::battle::words;

pub fn view(session: Session) -> AnyView {
    let edit: Setter<Board> = Arc::new(move |board| {
        if let Some(it) = &mut *session.correction.write() {
            it.wanted = board;
        }
    });
    live(move || {
        let correction = session.correction.read();
        let Some(correction) = correction.as_ref() else { return text("", "") };
        let Correction { scene, wanted, .. } = correction;
        let (card, found) = (&scene.replay.opening.card, correction.differences());
        let editor = Editor {
            session,
            purpose: Purpose::Outcome,
            board: wanted,
            state: &correction.draw(wanted),
            card,
            edit: edit.clone(),
        };
        let moves = words::moves(&scene.example, Some(&scene.replay), card).join(" ");
        let marked = found.iter().filter_map(|found| found.expected).collect();
        let mut lines: Vec<_> = found.iter().map(|found| text("", &found.sentence)).collect();
        if lines.is_empty() {
            lines.push(text("hint", "Nothing is corrected yet."));
        }
        let parts = vec![
            group(
                "brief",
                vec![text("title", "Make the board what it should be"), text("", moves)],
            ),
            editor.draw(marked),
            view! { <div class="readback" data-testid="readback" aria-live="polite">{lines}</div> }
                .into_any(),
            group("toolbar actions", actions(session, correction, !found.is_empty())),
        ];
        group("task", parts)
    })
}

fn actions(session: Session, correction: &Correction, is_changed: bool) -> Vec<AnyView> {
    let save = |button: Button, words: &str, example: Example, next_run: NextRun| {
        button.saying(words, move || session.save(example.clone(), next_run))
    };
    let (example, script) = (correction.example(), correction.scene.example.clone());
    let is_empty = Side::ALL.iter().all(|&side| *example.expect.player(side) == Player::default());
    let mut actions = vec![
        save(
            Button::new("small primary").off(!is_changed),
            "Save and repair",
            example.clone(),
            Start::Repair,
        ),
        save(Button::new("small").off(is_empty), "Save", example, Start::Test),
        Button::new("small").saying("Cancel", move || session.cancel()),
        text("question", ""),
    ];
    actions.extend(scenes::refusal(&correction.scene).map(|example| {
        save(Button::new("small quiet"), "Forbid the last move", example, Start::Repair)
    }));
    let vary = move || session.set_up(script.clone(), None);
    actions.push(Button::new("small quiet").saying("Change the board", vary));
    actions
}
