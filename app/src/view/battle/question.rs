//! "Which did you mean?": one battle, as each of the likely programs plays it.

use leptos::prelude::*;
use report::scene::{Answer, Parting, Scene};
use ui::board::{Table, differences};
use ui::elements::{Button, group, live, text};

use crate::battle::session::{Question, Session, ShownBattle};
use crate::battle::words;

pub const TITLE: &str = "Which did you mean?";

pub fn view(session: Session, parting: &Parting) -> AnyView {
    let answers = &parting.answers;
    let stories: Vec<String> = answers.iter().map(|answer| story(&answer.scene)).collect();
    // A move names its target, and programs may differ in whether they take one.
    let shared = stories.first().filter(|first| stories.iter().all(|story| story == *first));
    let brief = "The text can be read in more than one way. Your answer becomes an example.";
    let mut head = vec![text("title", TITLE), text("hint", brief)];
    head.extend(shared.map(|story| text("story", story)));

    let draw = |(index, story): (usize, &String)| {
        outcome(session, answers, index, Some(story).filter(|_| shared.is_none()))
    };
    let outcomes = stories.iter().enumerate().map(draw).collect();
    let played = answers.iter().find(|answer| !is_refused(&answer.scene)).or(answers.first());
    let scene = played.map(|answer| answer.scene.clone());
    let none = Button::new("small").saying("None of these", move || {
        scene.iter().for_each(|scene| session.correct(scene, None));
    });
    let parts = vec![
        group("brief", head),
        group("answers", outcomes),
        group("toolbar actions", vec![text("question", ""), none]),
    ];
    view! { <div class="task" data-testid="question">{parts}</div> }.into_any()
}

fn outcome(session: Session, answers: &[Answer], index: usize, story: Option<&String>) -> AnyView {
    let answer = &answers[index];
    let replay = &answer.scene.replay;
    let does = match answer.read_back.as_str() {
        "" => "Nothing beyond its stats.",
        said => said,
    };
    let chosen = answer.clone();
    let pick = Button::new("small primary")
        .label(format!("I meant this: {does}"))
        .saying("I meant this", move || session.answer(&chosen));
    let mut told = vec![text("does", does)];
    told.extend(story.map(|story| text("story", story)));
    if is_refused(&answer.scene) {
        told.push(text("refusal", "It does not allow the last move."));
    }
    let mut parts = vec![group("answer-head", vec![group("", told), pick])];
    parts.extend(replay.outcome().map(|state| {
        let others = answers.iter().filter(|other| !is_refused(&other.scene));
        let others = others.filter_map(|other| other.scene.replay.outcome());
        let found = others.flat_map(|other| differences(state, other));
        let marked = found.filter_map(|found| found.actual).filter(|_| !is_refused(&answer.scene));
        let (card, before) = (&replay.opening.card, replay.state(0));
        Table { state, card, before, marked: marked.collect(), picker: None }.draw()
    }));
    view! { <div class="answer" data-testid="answer">{parts}</div> }.into_any()
}

fn story(scene: &Scene) -> String {
    words::moves(&scene.example, Some(&scene.replay), &scene.replay.opening.card).join(" ")
}

fn is_refused(scene: &Scene) -> bool {
    scene.example.cannot.is_some()
}

/// The button that leads from an `unsure` verdict to what can settle it.
pub fn next_step(session: Session) -> AnyView {
    live(move || {
        let (words, shown) = match *session.question.read() {
            Question::Absent => ("Check it in battle", ShownBattle::Scene(0)),
            Question::Coming | Question::Open(_) => (TITLE, ShownBattle::Question),
        };
        Button::new("small primary next-step").saying(words, move || session.go_to(shown))
    })
}
