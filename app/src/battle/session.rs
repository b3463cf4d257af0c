//! What the panel knows, and the actions that change it.

use std::cell::Cell;
use std::rc::Rc;

use card::Card;
use card::example::{Example, MAX_EXAMPLES};
use leptos::prelude::*;
use repair::Failure;
use repair::replay::{Origin, Scene, SceneRequest, Staging};
use ui::Start;
use ui::board::{Spot, capitalised};

use super::correct::Correction;
use super::set_up::script_of;
use crate::state::State;

/// The element that takes the focus when the control that had it goes.
pub const FOCUS: &str = "battle-stage";

/// The round on show.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub round: usize,
    /// As it was tested.
    pub card: Card,
    pub program: String,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Watch,
    SetUp,
    Correct,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// The battle in which the round failed.
    Failure,
    Scene(usize),
    Example(usize),
}

#[derive(Clone)]
pub enum Note {
    Refused(String),
    /// What was done to the examples, and how they were before and after.
    Changed {
        words: String,
        before: Vec<Example>,
        after: Vec<Example>,
    },
}

/// The tester's scenes or its complaint, once it has answered.
pub type Answer = Option<Result<Vec<Scene>, String>>;

#[derive(Clone, Copy)]
pub struct Session {
    pub state: State,
    pub subject: Memo<Option<Subject>>,
    pub task: Memo<Task>,
    pub shown: RwSignal<Shown>,
    pub telling: RwSignal<Answer>,
    /// The card's examples, as the subject plays them.
    pub judged: RwSignal<Answer>,
    /// The board and moves being set up, and what the subject makes of them.
    pub script: RwSignal<Option<Example>>,
    pub trial: RwSignal<Answer>,
    pub correction: RwSignal<Option<Correction>>,
    pub picked: RwSignal<Option<Spot>>,
    pub note: RwSignal<Option<Note>>,
    /// The example being edited.
    replaces: RwSignal<Option<Example>>,
}

impl Session {
    pub fn new(state: State) -> Self {
        let run = state.runner.run;
        let subject = Memo::new(move |_| {
            let rounds = run.rounds.read();
            let last = || rounds.len().checked_sub(1).filter(|_| !run.phase.get().is_running());
            let index = run.chosen.get().or_else(last)?;
            let round = rounds.get(index)?;
            Some(Subject {
                round: index + 1,
                card: run.card.get()?,
                program: round.code.clone(),
                failure: round.report.failure.clone(),
            })
        });
        let (script, correction) = (RwSignal::new(None), RwSignal::new(None));
        let task =
            Memo::new(move |_| match (correction.read().is_some(), script.read().is_some()) {
                (true, _) => Task::Correct,
                (false, true) => Task::SetUp,
                (false, false) => Task::Watch,
            });
        let session = Self {
            state,
            subject,
            task,
            shown: RwSignal::new(Shown::Scene(0)),
            telling: RwSignal::new(None),
            judged: RwSignal::new(None),
            script,
            trial: RwSignal::new(None),
            correction,
            picked: RwSignal::new(None),
            note: RwSignal::new(None),
            replaces: RwSignal::new(None),
        };
        session.follow();
        session
    }

    fn follow(self) {
        effect(Box::new(move || {
            // One card's correction, or its undo, must not reach the next card.
            self.state.opened.track();
            self.close();
            self.shown.set(Shown::Scene(0));
        }));
        effect(Box::new(move || {
            if let Some(subject) = &*self.subject.read() {
                self.shown.set(untrack(|| self.first_sight(subject)));
            }
        }));
        self.ask(Staging::Telling, self.telling, Box::new(|| Some(Vec::new())));
        let examples = move || Some(self.state.examples.get()).filter(|all| !all.is_empty());
        self.ask(Staging::Examples, self.judged, Box::new(examples));
        let script = move || self.script.get().map(|script| vec![script]);
        self.ask(Staging::Outcomes, self.trial, Box::new(script));
    }

    /// Keeps `answer` in step with the subject and with the `examples` to stage.
    fn ask(
        self,
        staging: Staging,
        answer: RwSignal<Answer>,
        examples: Box<dyn Fn() -> Option<Vec<Example>>>,
    ) {
        let latest = Rc::new(Cell::new(0_u32));
        effect(Box::new(move || {
            let (latest, number) = (latest.clone(), latest.get() + 1);
            latest.set(number);
            let Some((subject, examples)) = self.subject.get().zip(examples()) else {
                return answer.set(None);
            };
            if let Some(reason) = subject.obstacle().or_else(|| flaw(examples.first()?)) {
                return answer.set(Some(Err(reason)));
            }
            // A board that is being set up would flicker.
            if staging != Staging::Outcomes {
                answer.set(None);
            }
            let card = Card { examples, ..subject.card };
            let request = SceneRequest { card, program: subject.program, staging };
            let tester = self.state.runner.tester();
            wasm_bindgen_futures::spawn_local(async move {
                let scenes = tester.scenes(request).await;
                if latest.get() == number {
                    answer.set(Some(scenes.map_err(|fault| sentence(&fault.to_string()))));
                }
            });
        }));
    }

    /// The failure; else the example on show, to see how a repair plays it; else the first scene.
    fn first_sight(self, subject: &Subject) -> Shown {
        let examples = self.state.examples.read();
        match (subject.failure.as_ref().and_then(|it| it.battle.as_ref()), self.shown.get()) {
            (Some(battle), _) => {
                let Origin::Example(number) = battle.origin else { return Shown::Failure };
                let failed = subject.card.examples.get(number.wrapping_sub(1));
                let index = examples.iter().position(|example| Some(example) == failed);
                index.map_or(Shown::Failure, Shown::Example)
            }
            (None, Shown::Example(index)) if index < examples.len() => Shown::Example(index),
            (None, _) => Shown::Scene(0),
        }
    }

    pub fn show(self, shown: Shown) {
        self.close();
        self.shown.set(shown);
    }

    /// Leaves whatever is being set up or corrected.
    fn close(self) {
        self.script.set(None);
        self.correction.set(None);
        self.replaces.set(None);
        self.note.set(None);
    }

    /// Steps back: from a correction to its set-up, or else to the scenes.
    pub fn cancel(self) {
        match self.correction.read_untracked().is_some() && self.script.read_untracked().is_some() {
            true => self.correction.set(None),
            false => self.close(),
        }
        self.begin(None);
    }

    pub fn set_up(self, script: Example, replaces: Option<Example>) {
        self.correction.set(None);
        self.script.set(Some(script_of(script)));
        self.begin(replaces);
    }

    pub fn correct(self, scene: &Scene, replaces: Option<Example>) {
        self.correction.set(Correction::new(scene));
        self.begin(replaces);
    }

    fn begin(self, replaces: Option<Example>) {
        if replaces.is_some() {
            self.replaces.set(replaces);
        }
        self.picked.set(None);
        self.note.set(None);
        ui::focus(FOCUS);
    }

    pub fn refuse(self, reason: String) {
        self.note.set(Some(Note::Refused(reason)));
    }

    /// Adds an example, or puts it in place of the one being edited. False if it is refused.
    pub fn save(self, example: Example) -> bool {
        let edited = self.replaces.get_untracked();
        let mut all = self.state.examples.get_untracked();
        // Two outcomes of the same moves could not both hold, unless dice decide between them.
        let script = script_of(example.clone());
        let clashes = |known: &Example| {
            *known == example
                || !(known.random && example.random) && script_of(known.clone()) == script
        };
        let place = all.iter().position(|known| Some(known) == edited.as_ref());
        let rival = all.iter().position(clashes).filter(|_| place.is_none());
        let index = place.or(rival).unwrap_or(all.len());
        let excess = (index >= MAX_EXAMPLES).then(|| {
            format!("A card can have at most {MAX_EXAMPLES} examples. Remove one to add another.")
        });
        if let Some(reason) = flaw(&example).or(excess) {
            self.refuse(reason);
            return false;
        }
        match all.get_mut(index) {
            Some(known) => *known = example,
            None => all.push(example),
        }
        self.show(Shown::Example(index));
        let how =
            if rival.is_some() { ", in place of one with the same board and moves" } else { "" };
        self.change(all, format!("Saved as example {}{how}.", index + 1));
        true
    }

    pub fn remove(self, index: usize) {
        let mut all = self.state.examples.get_untracked();
        if index < all.len() {
            all.remove(index);
            self.leave_examples();
            self.change(all, format!("Example {} is removed.", index + 1));
        }
    }

    fn change(self, after: Vec<Example>, words: String) {
        let before = self.state.examples.get_untracked();
        self.state.examples.set(after.clone());
        self.note.set(Some(Note::Changed { words, before, after }));
        ui::focus(FOCUS);
    }

    pub fn undo(self) {
        if let Some(Note::Changed { before, .. }) = self.note.get_untracked() {
            self.leave_examples();
            self.state.examples.set(before);
            self.note.set(None);
            ui::focus(FOCUS);
        }
    }

    /// Their numbers are about to change.
    fn leave_examples(self) {
        if matches!(self.shown.get_untracked(), Shown::Example(_)) {
            self.shown.set(Shown::Scene(0));
        }
    }

    pub fn repair(self) {
        let program = untrack(|| self.state.program());
        if crate::view::start_run(self.state, Start::Repair(program)) {
            self.note.set(None);
            ui::focus(FOCUS);
        }
    }
}

impl Subject {
    /// Why the program is not to be played again.
    fn obstacle(&self) -> Option<String> {
        let error = self.failure.as_ref().filter(|failure| failure.battle.is_none())?;
        let runs_away = error.may_be_lost_tester() || error.error_type == "MemoryError";
        runs_away.then(|| "There is no battle to show, as the program runs away.".to_owned())
    }
}

/// Boxed, so that all of them share their code.
fn effect(work: Box<dyn Fn()>) {
    Effect::new(work);
}

/// What a reader of the stored example would object to.
fn flaw(example: &Example) -> Option<String> {
    let cause = Example::try_from(serde_json::Value::from(example.clone())).err()?;
    Some(match !example.uses_the_card() {
        true => "This board lacks the card: put it in a hand or in play, or play it.".to_owned(),
        false => format!("This cannot be an example: {cause}."),
    })
}

fn sentence(message: &str) -> String {
    capitalised(message.trim_end_matches('.')) + "."
}
