//! The card's examples, in words, and how the program on show fares in each.

use card::example::{Example, MAX_EXAMPLES};
use leptos::prelude::*;
use report::scene::Scene;
use ui::elements::{Button, group, nothing, text};

use crate::battle::session::{FOCUS, Session, ShownBattle};
use crate::battle::words;

pub fn view(session: Session) -> AnyView {
    let (examples, judged) = (session.state.examples.read(), session.example_scenes.read());
    if examples.is_empty() {
        return nothing();
    }
    let scenes = judged.as_ref().and_then(|answer| answer.as_deref().ok()).unwrap_or_default();
    let name = session.state.fields.read().name.clone();
    let card = if name.trim().is_empty() { "this card" } else { &name };
    let row = |(index, example): (usize, &Example)| {
        let scene = scenes.get(index).filter(|scene| scene.example == *example);
        row(session, index, example, scene, card)
    };
    let rows: Vec<AnyView> = examples.iter().enumerate().map(row).collect();

    let tally = text("hint", format!("{} of at most {MAX_EXAMPLES}", examples.len()));
    let is_failing = scenes.iter().any(|scene| scene.failure.is_some());
    let repair = is_failing
        .then(|| Button::new("small").saying("Repair against them", move || session.repair()));
    view! {
        <div class="own-examples">
            <div class="toolbar"><h3>"Your examples"</h3>{tally}{repair}</div>
            <ol>{rows}</ol>
        </div>
    }
    .into_any()
}

fn row(
    session: Session,
    index: usize,
    example: &Example,
    scene: Option<&Scene>,
    card: &str,
) -> AnyView {
    let number = index + 1;
    let (tone, status) = match scene.map(|scene| scene.failure.is_some()) {
        Some(true) => ("fail", "fails"),
        Some(false) => ("pass", "passes"),
        None => ("halted", "not played"),
    };
    let button = |verb: &str| Button::new("small quiet").label(format!("{verb} example {number}"));
    let replay = button("Replay").off(scene.is_none()).saying("Replay", move || {
        session.show(ShownBattle::Example(index));
        ui::focus(FOCUS);
    });
    let edited = scene.cloned();
    let edit = button("Edit").off(scene.is_none()).saying("Edit", move || {
        session.show(ShownBattle::Example(index));
        match &edited {
            Some(Scene { example, .. }) if example.cannot.is_some() => {
                session.set_up(example.clone(), Some(example.clone()));
            }
            Some(scene) => session.correct(scene, Some(scene.example.clone())),
            None => {}
        }
    });
    let remove = button("Remove").saying("Remove", move || session.remove(index));
    let title = format!("{number}. {}", example.name.as_deref().unwrap_or("Example"));
    let head =
        vec![text("title", title), text("badge", status), group("", vec![replay, edit, remove])];

    let story = words::story(example, scene.map(|scene| &scene.replay), card);
    let story = story.into_iter().filter(|(_, words)| !words.is_empty());
    let story = story.flat_map(|(heading, words)| [text("label", heading), text("", words)]);
    let parts = vec![group("heading", head), group("story", story.collect())];
    view! { <li data-testid="own-example" data-tone=tone>{parts}</li> }.into_any()
}
