//! What the panel knows, and how the user moves about in it.

use card::Card;
use card::example::Example;
use leptos::prelude::*;
use report::Failure;
use report::replay::Origin;
use report::scene::{Parting, Scene};
use ui::board::Spot;
use ui::effect;
use ui::{Phase, Start};

use super::correction::Correction;
use super::script::script_of;
use crate::state::State;

/// The element that takes the focus when the control that had it goes.
pub const FOCUS: &str = "battle-stage";

#[derive(Clone, PartialEq)]
pub struct ShownRound {
    pub number: usize,
    /// As it was tested.
    pub card: Card,
    pub program: String,
    pub failure: Option<Failure>,
    /// The other likely programs, if this one was kept as `unsure`.
    pub rivals: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Watch,
    SetUp,
    Correct,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShownBattle {
    /// The battle in which the round failed.
    Failure,
    /// The battle that parts the likely programs.
    Question,
    Scene(usize),
    Example(usize),
}

/// Which of its likely programs the card's maker meant.
pub enum Question {
    /// There is no doubt, no other program, or no battle that parts them.
    Absent,
    Coming,
    Open(Parting),
}

#[derive(Clone)]
pub enum Note {
    Refused(String),
    Changed(Change),
    /// A repair was asked for, with the examples as they were.
    Repair,
}

/// What was done to the examples, and how they were before and after.
#[derive(Clone)]
pub struct Change {
    pub words: String,
    pub before: Vec<Example>,
    pub after: Vec<Example>,
    /// The program that was on show.
    pub program: Option<String>,
}

/// The tester's scenes or its complaint, once it has answered.
pub type Scenes = Option<Result<Vec<Scene>, String>>;

#[derive(Clone, Copy)]
pub struct Session {
    pub state: State,
    pub round: Memo<Option<ShownRound>>,
    pub task: Memo<Task>,
    pub shown: RwSignal<ShownBattle>,
    pub scenes: RwSignal<Scenes>,
    pub question: RwSignal<Question>,
    /// The card's examples, as the round plays them.
    pub example_scenes: RwSignal<Scenes>,
    /// The board and moves being set up, and what the round makes of them.
    pub script: RwSignal<Option<Example>>,
    pub script_scenes: RwSignal<Scenes>,
    pub correction: RwSignal<Option<Correction>>,
    pub picked: RwSignal<Option<Spot>>,
    pub note: RwSignal<Option<Note>>,
    /// The example being edited.
    pub replaces: RwSignal<Option<Example>>,
}

impl Session {
    pub fn new(state: State) -> Self {
        let run = state.runner.run;
        let round = Memo::new(move |_| {
            let rounds = run.rounds.read();
            let last = || rounds.len().checked_sub(1).filter(|_| !run.phase.get().is_running());
            let index = run.chosen.get().or_else(last)?;
            let round = rounds.get(index)?;
            let is_kept = round.code == *run.draft.read();
            Some(ShownRound {
                number: index + 1,
                card: run.card.get()?,
                program: round.code.clone(),
                failure: round.report.failure.clone(),
                rivals: if is_kept { run.rivals.get() } else { Vec::new() },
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
            round,
            task,
            shown: RwSignal::new(ShownBattle::Scene(0)),
            scenes: RwSignal::new(None),
            question: RwSignal::new(Question::Absent),
            example_scenes: RwSignal::new(None),
            script,
            script_scenes: RwSignal::new(None),
            correction,
            picked: RwSignal::new(None),
            note: RwSignal::new(None),
            replaces: RwSignal::new(None),
        };
        session.follow();
        session.keep_asking();
        session
    }

    fn follow(self) {
        effect(move || {
            // One card's correction, or its undo, must not reach the next card.
            self.state.opened.track();
            self.close();
            self.shown.set(ShownBattle::Scene(0));
        });
        effect(move || {
            if let Some(round) = &*self.round.read() {
                self.shown.set(untrack(|| self.first_to_show(round)));
            }
        });
        let fields = Memo::new(move |_| self.state.fields.get());
        effect(move || {
            // A correction is of what one program did as one card. A set-up suits any.
            self.round.track();
            fields.track();
            if self.correction.read_untracked().is_some() {
                untrack(|| self.step_back());
            }
        });
        let run = self.state.runner.run;
        effect(move || {
            // Its Undo would bring back a program from before the new run.
            if *run.start.read() == Start::Card {
                self.note.set(None);
            }
        });
        effect(move || {
            if matches!(run.phase.get(), Phase::Ended { .. }) {
                request_animation_frame(follow_stage);
            }
        });
    }

    /// The failure or the question; else the example on show, to see how a repair plays it; else the
    /// first scene.
    fn first_to_show(self, round: &ShownRound) -> ShownBattle {
        let examples = self.state.examples.read();
        match (round.failure.as_ref().and_then(|it| it.battle.as_ref()), self.shown.get()) {
            (Some(battle), _) => {
                let Origin::Example(number) = battle.origin else { return ShownBattle::Failure };
                let failed = round.card.examples.get(number.wrapping_sub(1));
                let index = examples.iter().position(|example| Some(example) == failed);
                index.map_or(ShownBattle::Failure, ShownBattle::Example)
            }
            (None, _) if !round.rivals.is_empty() => ShownBattle::Question,
            (None, ShownBattle::Example(index)) if index < examples.len() => {
                ShownBattle::Example(index)
            }
            (None, _) => ShownBattle::Scene(0),
        }
    }

    pub fn show(self, shown: ShownBattle) {
        self.close();
        self.shown.set(shown);
    }

    /// Shows it to a user who is elsewhere on the page.
    pub fn go_to(self, shown: ShownBattle) {
        self.show(shown);
        ui::focus(FOCUS);
        document().get_element_by_id(FOCUS).inspect(|stage| stage.scroll_into_view());
    }

    /// Leaves whatever is being set up or corrected.
    fn close(self) {
        self.script.set(None);
        self.correction.set(None);
        self.replaces.set(None);
        self.note.set(None);
    }

    pub fn cancel(self) {
        self.step_back();
        self.begin(None);
    }

    /// From a correction to its set-up, or else to the scenes.
    fn step_back(self) {
        match self.correction.read_untracked().is_some() && self.script.read_untracked().is_some() {
            true => self.correction.set(None),
            false => self.close(),
        }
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
}

/// A repair's rounds push the stage down the page, away from a user who is waiting there.
fn follow_stage() {
    if let Some(stage) = document().active_element().filter(|element| element.id() == FOCUS) {
        let (place, screen) = (stage.get_bounding_client_rect(), ui::screen_height());
        if place.top() > screen / 2.0 && place.bottom() > screen || place.bottom() < 0.0 {
            stage.scroll_into_view();
        }
    }
}
