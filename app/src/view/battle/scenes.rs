//! A choice of scenes, the chosen one's replay, and what can be made of it.

use card::example::{Board, Example};
use leptos::prelude::*;
use report::Failure;
use report::replay::Replay;
use report::scene::Scene;
use ui::Start;
use ui::board::Replayer;
use ui::elements::{Button, group, live, nothing, text};

use super::question;
use crate::battle::session::{Question, Scenes, Session, ShownBattle};
use crate::battle::words;

pub fn view(session: Session) -> AnyView {
    group("watch", vec![live(move || choices(session)), live(move || stage(session))])
}

/// The first scene stands in for a question that turns out not to be needed.
fn shown(session: Session) -> ShownBattle {
    match session.shown.get() {
        ShownBattle::Question if matches!(*session.question.read(), Question::Absent) => {
            ShownBattle::Scene(0)
        }
        shown => shown,
    }
}

fn choices(session: Session) -> AnyView {
    let shown = shown(session);
    let chip = |class: &str, title: String, choice: ShownBattle| {
        Button::new(class).pressed(choice == shown).saying(title, move || session.show(choice))
    };
    let mut chips = Vec::new();
    if failed_battle(session).is_some() {
        chips.push(chip("small failing", "Where it fails".to_owned(), ShownBattle::Failure));
    }
    if matches!(*session.question.read(), Question::Open(_)) {
        chips.push(chip("small asking", question::TITLE.to_owned(), ShownBattle::Question));
    }
    if let Some(Ok(scenes)) = &*session.scenes.read() {
        for (index, scene) in scenes.iter().enumerate() {
            let name = &scene.example.name;
            let mut title = name.clone().unwrap_or_default();
            let namesakes = scenes[..index].iter().filter(|it| it.example.name == *name).count();
            if namesakes > 0 {
                title += &format!(" ({})", namesakes + 1);
            }
            chips.push(chip("small", title, ShownBattle::Scene(index)));
        }
    }
    if let ShownBattle::Example(index) = shown {
        chips.push(chip("small", format!("Example {}", index + 1), shown));
    }
    group("toolbar scenes", chips)
}

fn failed_battle(session: Session) -> Option<(Replay, Failure)> {
    let mut failure = session.round.read().as_ref()?.failure.clone()?;
    Some((*failure.battle.take()?, failure))
}

fn stage(session: Session) -> AnyView {
    let (answer, index) = match shown(session) {
        ShownBattle::Scene(index) => (session.scenes, index),
        ShownBattle::Example(index) => (session.example_scenes, index),
        ShownBattle::Question => {
            return match &*session.question.read() {
                Question::Open(parting) => question::view(session, parting),
                _ => text(
                    "placeholder waiting",
                    "Looking for a battle that parts the likely programs…",
                ),
            };
        }
        ShownBattle::Failure => {
            return failed_battle(session).map_or_else(nothing, |(replay, failure)| {
                view! { <Replayer replay failure /> }.into_any()
            });
        }
    };
    let is_example = answer == session.example_scenes;
    with_scene(&answer.read(), index, &|scene| {
        let actions = match is_example {
            true => for_example(session, scene),
            false => {
                let mut actions = verdicts(session, scene);
                let script = scene.example.clone();
                let vary = move || session.set_up(script.clone(), None);
                actions.push(Button::new("small quiet").saying("Change the board", vary));
                actions
            }
        };
        group("scene", vec![replayer(scene), group("toolbar actions", actions)])
    })
}

/// Draws one scene of an answer, or says why there is none.
pub fn with_scene(answer: &Scenes, index: usize, draw: &dyn Fn(&Scene) -> AnyView) -> AnyView {
    match answer {
        None => text("placeholder waiting", "Playing…"),
        Some(Err(message)) => group("notice", vec![text("", message)]),
        Some(Ok(scenes)) => scenes.get(index).map_or_else(
            || text("placeholder", "The card could not be played on any of the usual boards."),
            draw,
        ),
    }
}

pub fn replayer(scene: &Scene) -> AnyView {
    view! { <Replayer replay=scene.replay.clone() failure=scene.failure.clone() /> }.into_any()
}

fn for_example(session: Session, scene: &Scene) -> Vec<AnyView> {
    let words = match (&scene.failure, scene.example.random) {
        (Some(_), false) => "The program fails this example.",
        (Some(_), true) => "The program fails this example: no throw of the dice gives it.",
        (None, false) => "The program passes this example.",
        (None, true) => "The program passes this example: some throw of the dice gives it.",
    };
    let mut actions = vec![text("question", words)];
    if scene.failure.is_some() {
        actions.push(Button::new("small primary").saying("Repair", move || session.repair()));
    }
    actions
}

/// Accepting and correcting an outcome.
pub fn verdicts(session: Session, scene: &Scene) -> Vec<AnyView> {
    let is_whole = scene.failure.is_none();
    let question = match (is_whole, scene.example.random) {
        (false, _) => "Should this move work?",
        (true, false) => "Is this what should happen?",
        (true, true) => "This outcome is one of several. Is it one that may happen?",
    };
    let save = |class: &str, words: &str, example: Example| {
        Button::new(class).saying(words, move || session.save(example.clone(), Start::Repair))
    };
    let mut actions = vec![text("question", question)];
    if is_whole {
        actions.push(save("small accept", "Accept as an example", scene.example.clone()));
    } else {
        let is_last =
            scene.replay.steps.last().map(|step| &step.action) == scene.example.moves.last();
        let refusal = refusal(scene).filter(|_| is_last);
        actions.extend(refusal.map(|example| save("small accept", "Accept the refusal", example)));
    }
    let corrected = scene.clone();
    let correct = move || session.correct(&corrected, None);
    actions.push(Button::new("small").saying("Correct it", correct));
    actions
}

/// The example which says that a scene's last move must be refused, if it is a player's move.
pub fn refusal(scene: &Scene) -> Option<Example> {
    let mut example = scene.example.clone();
    let refused = example.cannot.take().or_else(|| example.moves.pop())?;
    refused.is_players().then_some(())?;
    let told = words::moves(&scene.example, Some(&scene.replay), &scene.replay.opening.card).pop();
    let name = told.map(|told| words::name(&format!("Not allowed: {told}")));
    Some(Example {
        name,
        expect: Board::default(),
        cannot: Some(refused),
        random: false,
        ..example
    })
}
