//! The two workers and the run on show, and the actions that change them.

use card::Card;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use messages::inspection::UnknownWord;
use messages::{BackendChoice, BackendInfo};
use repair::{Event, Job, Round, RunError};
use report::Verdict;

use crate::fault::Fault;
use crate::task::TaskSlot;
use crate::workers::{Model, Tester};

#[derive(Clone, Debug, PartialEq)]
pub enum ModelStatus {
    Loading,
    Ready(BackendInfo),
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Idle,
    Writing,
    Testing,
    Stopped,
    /// A worker failed, so there is no verdict.
    Interrupted,
    Ended {
        verdict: Verdict,
        seconds: f64,
    },
}

impl Phase {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Writing | Self::Testing)
    }
}

/// What a run begins with.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Start {
    /// The card alone.
    #[default]
    Card,
    /// This program is tested, and that is all.
    Test(String),
    /// This program is tested, and repaired if it fails. It is kept unless a repair succeeds.
    Repair(String),
}

/// The run on show.
#[derive(Clone, Copy)]
pub struct Run {
    pub card: RwSignal<Option<Card>>,
    pub start: RwSignal<Start>,
    pub phase: RwSignal<Phase>,
    pub rounds: RwSignal<Vec<Round>>,
    /// The program being written or tested.
    pub draft: RwSignal<String>,
    /// The round whose failure the model was shown for the program being written.
    pub repairs: RwSignal<Option<usize>>,
    /// The round whose program is shown in place of the draft, as an index into `rounds`.
    pub chosen: RwSignal<Option<usize>>,
    /// If the verdict is `unsure`, the other likely programs that failed no test, likeliest first.
    pub rivals: RwSignal<Vec<String>>,
}

impl Run {
    /// The round that the verdict is of, which need not be the last.
    pub fn kept(self) -> Option<Round> {
        matches!(self.phase.get(), Phase::Ended { .. }).then_some(())?;
        self.rounds.read().iter().find(|round| round.code == *self.draft.read()).cloned()
    }

    fn reset(self, card: Option<Card>, start: Start, phase: Phase) {
        self.start.set(start);
        self.card.set(card);
        self.phase.set(phase);
        self.rounds.set(Vec::new());
        self.draft.set(String::new());
        self.repairs.set(None);
        self.chosen.set(None);
        self.rivals.set(Vec::new());
    }

    fn follow(self, event: Event<'_>) {
        match event {
            Event::Writing { repairs, .. } => {
                self.repairs.set(repairs);
                self.phase.set(Phase::Writing);
            }
            Event::Draft { code } => self.draft.set(code.to_owned()),
            Event::Testing { code } => {
                self.draft.set(code.to_owned());
                self.phase.set(Phase::Testing);
            }
            Event::Tested(round) => self.rounds.write().push(round.clone()),
        }
    }
}

type Drive = fn(Runner, Card, Start) -> LocalBoxFuture<'static, ()>;

#[derive(Clone, Copy)]
pub struct Runner {
    pub run: Run,
    pub choice: RwSignal<BackendChoice>,
    pub model_status: RwSignal<ModelStatus>,
    /// What went wrong with a worker, in words for the visitor.
    pub trouble: RwSignal<Option<String>>,
    model: StoredValue<Option<Model>, LocalStorage>,
    tester: StoredValue<Tester, LocalStorage>,
    /// The loop, once [`Self::arm`] has given it.
    drive: StoredValue<Option<Drive>>,
    task: TaskSlot,
}

impl Runner {
    /// Starts both workers.
    pub fn new(choice: BackendChoice) -> Self {
        let runner = Self::unarmed(choice);
        runner.arm();
        runner
    }

    /// As [`Self::new`], but a run waits for [`Self::arm`]. So the code of the loop and its reports
    /// can come in a later download.
    pub fn unarmed(choice: BackendChoice) -> Self {
        let trouble = RwSignal::new(None);
        let tester = Tester::start(move |fault| trouble.set(Some(explain("tester", fault))));
        let state = Self {
            run: Run {
                card: RwSignal::new(None),
                start: RwSignal::default(),
                phase: RwSignal::new(Phase::Idle),
                rounds: RwSignal::default(),
                draft: RwSignal::default(),
                repairs: RwSignal::new(None),
                chosen: RwSignal::new(None),
                rivals: RwSignal::default(),
            },
            choice: RwSignal::new(choice),
            model_status: RwSignal::new(ModelStatus::Loading),
            trouble,
            model: StoredValue::new_local(None),
            tester: StoredValue::new_local(tester),
            drive: StoredValue::new(None),
            task: TaskSlot::default(),
        };
        state.use_backend(choice);
        state
    }

    pub fn arm(self) {
        let drive: Drive = |runner, card, start| runner.drive(Job::new(card), start).boxed_local();
        self.drive.set_value(Some(drive));
        if self.run.phase.get_untracked().is_running() {
            self.retry();
        }
    }

    /// Runs the loop on a card, in place of any run in progress.
    pub fn begin(self, card: Card, start: Start) {
        // First, so that the old run gives up its worker before the new one asks for it.
        self.task.cancel();
        self.revive();
        self.run.reset(Some(card.clone()), start.clone(), Phase::Writing);
        let Some(drive) = self.drive.get_value() else { return };
        self.task.start(drive(self, card, start));
    }

    pub fn stop(self) {
        self.task.cancel();
        if self.run.phase.get_untracked().is_running() {
            self.run.phase.set(Phase::Stopped);
        }
    }

    pub fn clear(self) {
        self.task.cancel();
        self.run.reset(None, Start::Card, Phase::Idle);
    }

    /// Moves the model to another backend. An unfinished run starts again there.
    pub fn use_backend(self, choice: BackendChoice) {
        self.task.cancel();
        self.choice.set(choice);
        self.model_status.set(ModelStatus::Loading);
        self.model.set_value(Some(Model::start(choice, move |loaded| match loaded {
            Ok(info) => self.model_status.set(ModelStatus::Ready(info)),
            Err(fault) => {
                self.model_status.set(ModelStatus::Failed);
                self.trouble.set(Some(explain("model", &fault)));
            }
        })));
        self.retry();
    }

    /// Starts again whatever failed, and any unfinished run.
    pub fn retry(self) {
        let phase = self.run.phase.get_untracked();
        match self.run.card.get_untracked() {
            Some(card) if phase.is_running() || phase == Phase::Interrupted => {
                self.begin(card, self.run.start.get_untracked())
            }
            _ => self.revive(),
        }
    }

    fn revive(self) {
        self.trouble.set(None);
        if self.model_status.get_untracked() == ModelStatus::Failed {
            self.model_status.set(ModelStatus::Loading);
        }
        self.model().revive();
        self.tester.read_value().revive();
    }

    /// `None` while the model is not ready.
    pub async fn unknown_words(self, text: &str) -> Option<Vec<UnknownWord>> {
        self.model().unknown_words(text).await
    }

    /// Says that these cards will be run next, so that a GPU can take many at once.
    pub fn expect(self, cards: Vec<Card>) {
        self.model().expect_later(cards);
    }

    pub fn tester(self) -> Tester {
        self.tester.get_value()
    }

    fn model(self) -> Model {
        self.model.get_value().expect("`new` starts the model")
    }

    async fn drive(self, mut job: Job, start: Start) {
        let run = self.run;
        let began = js_sys::Date::now();
        let (mut model, mut tester) = (self.model(), self.tester.get_value());
        let program = match &start {
            Start::Card => None,
            Start::Test(program) | Start::Repair(program) => Some(program.as_str()),
        };
        if matches!(start, Start::Test(_)) {
            job.rounds = 1;
        }
        let follow = |event: Event<'_>| run.follow(event);
        match repair::run_from(&job, program, &mut model, &mut tester, follow).await {
            Ok(mut outcome) => {
                // The given program may have passed until an example was added.
                if let (Verdict::Fails, Some(program)) = (outcome.verdict, program) {
                    outcome.code = program.to_owned();
                }
                run.chosen.set(outcome.rounds.iter().position(|round| round.code == outcome.code));
                run.rounds.set(outcome.rounds);
                run.rivals.set(outcome.rivals);
                run.draft.set(outcome.code);
                let seconds = (js_sys::Date::now() - began) / 1000.0;
                run.phase.set(Phase::Ended { verdict: outcome.verdict, seconds });
            }
            Err(error) => {
                self.trouble.set(Some(match error {
                    RunError::Generator(fault) => explain("model", &fault),
                    RunError::Tester(fault) => explain("tester", &fault),
                }));
                run.phase.set(Phase::Interrupted);
            }
        }
    }
}

/// Why a worker failed, in words for the visitor.
pub fn explain(part: &str, fault: &Fault) -> String {
    format!("The {part} could not run: {}.", fault.to_string().trim_end_matches('.'))
}
