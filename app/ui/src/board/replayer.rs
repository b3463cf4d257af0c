//! Steps through a battle. Its last step shows what was expected beside what happened.

use std::sync::Arc;

use gloo::timers::callback::Interval;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use report::Failure;
use report::replay::{Replay, State};

use super::caption::caption;
use super::difference::{Difference, differences};
use super::spot::Spot;
use super::table::Table;
use crate::elements::{Button, group, live, nothing, text};

/// How long a step is shown while a replay plays.
pub const STEP_MILLISECONDS: u32 = 1500;
/// A replay that plays by itself skips all but these last steps.
const AUTOPLAY_STEPS: usize = 4;

/// It opens at the last step, which is the one that a replay is made for.
#[component]
pub fn Replayer(
    replay: Replay,
    /// What went wrong in the last step.
    #[prop(default = None, into)]
    failure: Option<Failure>,
    /// Plays once, and has no controls.
    #[prop(optional)]
    autoplay: bool,
) -> impl IntoView {
    let last = replay.steps.len();
    let stepper = Stepper { last, step: RwSignal::new(last), timer: RwSignal::new_local(None) };
    if autoplay && !crate::controls::prefers_stillness() {
        stepper.play_from(last.saturating_sub(AUTOPLAY_STEPS));
    }
    let replay = Arc::new(replay);
    let told = replay.clone();
    let heading = live(move || {
        let (replay, step) = (&told, stepper.step.get());
        let words = match step.checked_sub(1) {
            Some(index) => {
                caption(&replay.steps[index].action, replay.state(index), &replay.opening.card)
            }
            None => "The board at the start.".to_owned(),
        };
        group("", vec![text("step", format!("Step {step} of {last}")), text("move", words)])
    });
    let controls = if autoplay { nothing() } else { live(move || stepper.controls()) };
    let boards = live(move || boards(&replay, stepper.step.get(), failure.as_ref()));
    view! {
        <div
            class="replayer"
            data-testid="replayer"
            role="group"
            aria-label="Replay of a battle"
            tabindex=(!autoplay).then_some("0")
            on:keydown=move |event| stepper.follow(&event)
        >
            <div class="replayer-head">
                <div class="narration" aria-live=if autoplay { "off" } else { "polite" }>
                    {heading}
                </div>
                {controls}
            </div>
            {boards}
        </div>
    }
    .into_any()
}

#[derive(Clone, Copy)]
struct Stepper {
    last: usize,
    /// How many moves have been made.
    step: RwSignal<usize>,
    /// Present while it plays.
    timer: RwSignal<Option<Interval>, LocalStorage>,
}

impl Stepper {
    fn go(self, step: usize) {
        self.timer.set(None);
        self.step.set(step.min(self.last));
    }

    fn play_from(self, step: usize) {
        self.step.set(step);
        self.timer.set(Some(Interval::new(STEP_MILLISECONDS, move || {
            match self.step.get_untracked() + 1 {
                next if next < self.last => self.step.set(next),
                next => self.go(next),
            }
        })));
    }

    fn follow(self, event: &KeyboardEvent) {
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        }
        let step = self.step.get_untracked();
        self.go(match event.key().as_str() {
            "ArrowLeft" => step.saturating_sub(1),
            "ArrowRight" => step + 1,
            "Home" => 0,
            "End" => self.last,
            _ => return,
        });
        event.prevent_default();
    }

    fn controls(self) -> AnyView {
        let (step, is_playing) = (self.step.get(), self.timer.read().is_some());
        let jump = |class, label, to: usize| {
            let button = Button::new(class).label(label).off(to.min(self.last) == step);
            button.saying("", move || self.go(to))
        };
        let (class, label) = if is_playing { ("pause", "Pause") } else { ("play", "Play") };
        let play =
            Button::new(class).label(label).off(self.last == 0).saying(
                "",
                move || match is_playing {
                    true => self.go(step),
                    false => self.play_from(if step == self.last { 0 } else { step }),
                },
            );
        let buttons = vec![
            jump("first", "First step", 0),
            jump("previous", "Previous step", step.saturating_sub(1)),
            play,
            jump("next", "Next step", step + 1),
            jump("last", "Last step", self.last),
        ];
        group("transport", buttons)
    }
}

fn boards(replay: &Replay, step: usize, failure: Option<&Failure>) -> AnyView {
    let is_last = step == replay.steps.len();
    let before = step.checked_sub(1).and_then(|step| replay.state(step));
    let table = |state: &State, marked: Vec<Spot>| {
        Table { state, card: &replay.opening.card, before, marked, picker: None }.draw()
    };
    let (actual, mut parts) = (replay.state(step), Vec::new());
    let mut is_told = !is_last;
    if let Some((actual, expected)) = actual.zip(replay.expected.as_ref().filter(|_| is_last)) {
        let found = differences(actual, expected);
        let marks = |spot: fn(&Difference) -> Option<Spot>| {
            found.iter().filter_map(spot).collect::<Vec<_>>()
        };
        let pair = vec![
            outcome("expected", "Expected", table(expected, marks(|found| found.expected))),
            outcome("actual", "Actual", table(actual, marks(|found| found.actual))),
        ];
        let is_met = found.is_empty() && failure.is_none();
        parts.push(group(if is_met { "outcomes met" } else { "outcomes" }, pair));
        parts.extend(is_met.then(|| remark("met", "It goes as expected.")));
        is_told = !found.is_empty();
        let sentences = found.into_iter().map(|found| text("difference", found.sentence));
        parts.push(group("differences", sentences.collect()));
    } else {
        // A move that raised or was refused leaves the board as it was.
        parts.extend(actual.or(before).map(|state| table(state, Vec::new())));
    }
    if actual.is_none() && failure.is_none() {
        parts.push(remark("met", "This move is refused."));
    }
    parts.extend(failure.filter(|_| !is_told).map(account));
    group("stage", parts)
}

fn outcome(class: &str, heading: &str, content: AnyView) -> AnyView {
    group(format!("outcome {class}"), vec![text("heading", heading), content])
}

fn remark(class: &str, words: &str) -> AnyView {
    group(format!("differences {class}"), vec![text("difference", words)])
}

/// The tester's messages on moves are worded for the model.
const GLOSSES: [(&str, &str); 9] = [
    ("target count is 0", "The program takes no target in this move."),
    ("target count is 1, expected 0", "This move needs a target."),
    ("targetable is false", "This target is not allowed."),
    ("targetable is true", "This target should not be allowed."),
    ("option count is", "The program offers other options than this move chooses from."),
    ("playable is false", "This card cannot be played now: it lacks mana, room or a target."),
    ("can attack is false", "This character cannot attack now."),
    ("usable is false", "The hero power cannot be used now."),
    ("game over is true", "The game is over before this move."),
];

/// For a failure that no pair of boards shows.
fn account(failure: &Failure) -> AnyView {
    let gloss = GLOSSES.iter().find(|(words, _)| failure.message.contains(words));
    let mut lines: Vec<_> = gloss.iter().map(|(_, gloss)| text("difference", *gloss)).collect();
    lines.push(text("message", failure.to_string()));
    let mut parts = vec![group("differences", lines)];
    if let Some((expected, actual)) = failure.expected.as_ref().zip(failure.actual.as_ref()) {
        let pair = vec![
            outcome("expected", "Expected", text("quoted", expected)),
            outcome("actual", "Actual", text("quoted", actual)),
        ];
        parts.push(group("outcomes in-words", pair));
    }
    group("stage", parts)
}
